"""From text to sorted counts.

Each token gives one row: itself and the tokens that follow it, padded at the end of the sentence.
The counts of all orders are sums over those rows, so one sorted table holds them all.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from operator import index

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.archive import Archive, Stream
from predictor.files.text_io import with_plain_line_ends
from predictor.lm.arrays.disk_arrays import Budget, Column, Values, spans
from predictor.lm.arrays.external_sort import Rows, Spool, joined, merged, summed
from predictor.lm.arrays.kernels import shared_prefixes
from predictor.lm.arrays.levels import Level, unigram_level
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, EOS, SPECIALS, UNK, in_id_order
from predictor.lm.wordtable import Interner, WordTable, read_table, table_of
from predictor.text.characters import compose
from predictor.text.languages import ENGLISH, Language
from predictor.text.scanner import Tokens, rules_of, scan
from predictor.text.token_fields import CAPITALS, CUTS, KIND, PROSE, STOP

PAD = BOS  # <s> follows nothing, so its id is free to mean "the sentence has ended"
_OPENERS = ('"', "'", "(", "[", ":", "*", "•")  # a capital after one says nothing about the word
_PIECE_CHARACTERS = 1 << 19
_ROWS_PER_SECTION = 1 << 26


@dataclass
class Counts:
    """The vocabulary and the sorted n-gram counts of a corpus. `rows` can be read only once."""

    order: int
    tokenizer: str
    words: WordTable
    frequencies: Array
    rows: Iterator[Rows]
    capitals: Rows  # (previous word, word, pattern); <s> stands for any opener
    has_gaps: bool = False  # whether count tables are among them; see count_tables.py
    language: Language = ENGLISH  # whose rules cut the text

    def archive(self) -> Archive:
        """The counts in the form in which they are saved, merged, and sent between machines."""
        spool = Spool(self.order)
        spool.extend(self.rows)
        sections: dict[str, Array | Stream] = {
            **self.words.sections("words"),
            "capitals.ids": self.capitals.ids,
            "capitals.counts": self.capitals.counts,
        }
        for part, whole in enumerate(spans(len(spool), _ROWS_PER_SECTION)):
            for name, column in (("ids", spool.ids), ("counts", spool.counts)):
                sections[f"rows.{part}.{name}"] = column.stream(whole)
        header = {"kind": "counts", "order": self.order, "tokenizer": self.tokenizer}
        return Archive.build({**header, "gaps": self.has_gaps}, sections)


class NgramCounter:
    """Counts n-grams. Add text, ids or counts, and then call `finish`.

    Until then, word ids are provisional, as the vocabulary is not yet known.
    """

    def __init__(
        self, order: int, tokenizer: str, budget: Budget, language: Language = ENGLISH
    ) -> None:
        self.order, self.tokenizer, self.budget, self.language = order, tokenizer, budget, language
        self._words = Interner()
        self._words.add_words(SPECIALS)
        self._frequencies = np.zeros(len(SPECIALS), np.int64)
        self._text = Column(np.uint32)
        self._rows, self._capitals = Spool(order), Spool(3)
        self.has_gaps = False

    def add_text(self, blocks: Iterable[str]) -> None:
        """Count blocks of whole lines."""
        for tokens in self.budget.map(self._scan, pieces(blocks)):
            ids, table = self._words.add_tokens(tokens, EOS), np.asarray(tokens.rows)
            real = (ids != BOS) & ((ids != EOS) | (table[: len(ids), KIND] == STOP))
            patterns = table[: len(ids), CAPITALS]
            if not real.all():  # the text marks its own sentences with <s> and </s>
                ids, patterns = ids[real], patterns[real]
            if not tokens.verbatim:
                self._count_capitals(ids, patterns)
            ids = np.insert(ids, np.flatnonzero(np.roll(ids, 1) == EOS), BOS)
            self._count_words(ids, 1)
            self._text.append(ids)

    def add_ids(self, words: Iterable[str], ids: Array) -> None:
        """Count sentences of ids into `words`. Each sentence runs from <s> to </s>."""
        ids = self._words.add_words(words)[ids]
        self._count_words(ids, 1)
        self._text.append(ids)

    def add_lines(self, lines: Mapping[str, int]) -> None:
        """Count lines, given as a mapping from each line to how often it occurs."""
        by_times: dict[int, list[str]] = {}
        for line, times in lines.items():
            if times > 0:
                by_times.setdefault(times, []).append(line)
        self.add_text(["\n".join(by_times.pop(1, []))])
        for times, group in by_times.items():
            once = NgramCounter(self.order, self.tokenizer, self.budget, self.language)
            once.add_text(["\n".join(group)])
            counts = once.sorted(1, None)
            batches = (Rows(rows.ids, rows.counts * times) for rows in counts.rows)
            ids = self.add_rows(counts.words.words(), batches)
            self.add_capitals(Rows(counts.capitals.ids, counts.capitals.counts * times), ids)

    def add_rows(self, words: Iterable[str], batches: Iterable[Rows]) -> Array:
        """Add counted rows whose ids index `words`. Return this counter's id for each word."""
        ids = self._words.add_words(words)
        for rows in batches:
            rows = Rows(ids[rows.ids[:, : self.order]], rows.counts)
            self._count_words(rows.ids[:, 0], rows.counts)
            self._rows.extend([rows])
        return ids

    def add_counts(self, saved: Archive) -> None:
        """Add what `Counts.archive` wrote."""
        header = saved.header
        if header.get("kind") != "counts":
            raise InputError(f"{saved.name} is a model; training takes text or saved counts")
        with saved.reading():
            order, tokenizer = index(header["order"]), header["tokenizer"]
        if order < self.order or tokenizer != self.tokenizer:
            raise InputError(
                f"{saved.name} was counted with --order {order} --tokenizer {tokenizer}; "
                "use that tokenizer and no higher order, or count again"
            )
        words = read_table(saved, "words").words()
        parts = [name[:-4] for name in saved if name.startswith("rows") and name.endswith(".ids")]
        batches = (self._saved_rows(saved, part, order, len(words)) for part in parts)
        ids = self.add_rows(words, chain.from_iterable(batches))
        for capitals in self._saved_rows(saved, "capitals", 3, len(words), id_columns=2):
            self.add_capitals(capitals, ids)
        self.has_gaps |= bool(header.get("gaps"))

    def add_capitals(self, capitals: Rows, ids: Array) -> None:
        """Add rows like `Counts.capitals`, over the words for which `add_rows` returned `ids`."""
        self._capitals.extend([_renamed(capitals, ids, 2)])

    def frequencies(self) -> dict[str, int]:
        return dict(zip(self._words.words(), self._frequencies.tolist(), strict=False))

    def finish(self, min_count: int = 1, vocabulary: Collection[str] | None = None) -> Counts:
        """Fix the vocabulary, read every other word as <unk>, and sort."""
        if not self._frequencies[len(SPECIALS) :].any():
            raise InputError("the corpus has no words; give at least one line of text")
        counts = self.sorted(min_count, vocabulary)
        if len(counts.words) == len(SPECIALS):
            raise InputError("no word is left; lower the minimum count, or list some words")
        return counts

    def sorted(self, min_count: int, vocabulary: Collection[str] | None) -> Counts:
        """Like `finish`, but for one piece of a corpus, so it accepts having no words."""
        frequencies = self._frequencies[: len(self._words)]
        words, final = self._final_ids(min_count, vocabulary)
        runs = self._runs(partial(self._text_rows, final), len(self._text))
        runs += self._runs(lambda span: _renamed(self._rows[span], final), len(self._rows))
        capitals = self._runs(lambda s: _renamed(self._capitals[s], final, 2), len(self._capitals))
        return Counts(
            self.order,
            self.tokenizer,
            words,
            np.bincount(final, frequencies, len(words)).astype(np.int64),
            self._sorted(runs, self.order),
            joined([self._capitals[:0], *self._sorted(capitals, 3)]),
            self.has_gaps,
            self.language,
        )

    def _saved_rows(
        self, saved: Archive, part: str, width: int, words: int, id_columns: int | None = None
    ) -> Iterator[Rows]:
        length = len(saved.checked(f"{part}.ids", np.uint32, None, width))
        saved.checked(f"{part}.counts", np.int64, length)
        for span in spans(length, self.budget.batch):
            rows = Rows(*(saved.read(f"{part}.{n}", span.start, span.stop) for n in Rows._fields))
            saved.require(rows.ids[:, :id_columns].max() < words and rows.counts.min() >= 0, part)
            yield rows

    def _scan(self, text: str) -> Tokens:
        cut = CUTS[self.tokenizer]
        text = with_plain_line_ends(compose(text) if cut == PROSE else text)
        return scan(text, cut, rules_of(self.language))

    def _count_words(self, ids: Array, counts: Array | int) -> None:
        if len(self._frequencies) < len(self._words):
            self._frequencies = np.pad(self._frequencies, (0, len(self._words)))
        np.add.at(self._frequencies, ids, counts)

    def _count_capitals(self, ids: Array, patterns: Array) -> None:
        previous = np.roll(ids, 1)
        for opener in (EOS, *map(self._words.get, _OPENERS)):
            previous[previous == max(opener, EOS)] = BOS
        # Sentence starts are noted with any pattern, so that they can be discounted later.
        noted = np.flatnonzero((patterns != 0) | (previous == BOS))
        rows = np.stack([previous[noted], ids[noted], patterns[noted].astype(np.uint32)], axis=1)
        self._capitals.extend([Rows(rows, np.ones(len(rows), np.int64))])

    def _final_ids(self, min_count: int, fixed: Collection[str] | None) -> tuple[WordTable, Array]:
        """The final vocabulary, and the final id for each provisional one."""
        seen = self._words.words()
        if fixed is None:
            frequent = np.flatnonzero(self._frequencies >= min_count).tolist()
            fixed = [seen[word] for word in frequent]
        words = table_of(in_id_order(fixed))
        final = words.ids_of(self._words, UNK)
        if self.tokenizer == "default" and max(map(words.get, (ANY_NUMBER, ANY_CODE))) >= 0:
            from predictor.text.tokens import tokenize

            stand_ins = {"number": words.get(ANY_NUMBER, UNK), "code": words.get(ANY_CODE, UNK)}
            for word in np.flatnonzero(final == UNK)[1:].tolist():
                final[word] = stand_ins.get(tokenize(seen[word] + " .")[0].kind, UNK)
        return words, final

    def _text_rows(self, final: Array, span: slice) -> Rows:
        """A row for each token in a span of the text: the token and those that follow it."""
        length = span.stop - span.start
        ids = final.take(self._text[span.start : span.stop + self.order])
        ids = np.pad(ids, (0, self.order), constant_values=PAD)
        rows = np.empty((length, self.order), np.uint32)
        rows[:, 0] = ids[:length]
        ended = np.zeros(length, bool)
        for column in range(1, self.order):
            following = ids[column : column + length]
            ended |= following == BOS
            rows[:, column] = np.where(ended, PAD, following)
        return Rows(rows, np.ones(length, np.int64))

    def _runs(self, read: Callable[[slice], Rows], length: int) -> list[Callable[[], Rows]]:
        return [partial(read, span) for span in spans(length, self.budget.run)]

    def _sorted(self, runs: list[Callable[[], Rows]], width: int) -> Iterator[Rows]:
        return merged(self.budget.map(lambda read: summed(read()), runs), width, self.budget)


def _renamed(rows: Rows, ids: Array, columns: int | None = None) -> Rows:
    renamed = rows.ids.copy()
    renamed[:, :columns] = ids[renamed[:, :columns]]
    return Rows(renamed, rows.counts)


def pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Cut blocks of text at line ends, into pieces that are small enough to tokenise at once."""
    for block in blocks:
        start = 0
        while start < len(block):
            end = block.find("\n", start + _PIECE_CHARACTERS) + 1 or len(block)
            yield block[start:end]
            start = end


def split_orders(counts: Counts, budget: Budget) -> tuple[list[Level], list[Values]]:
    """Turn sorted rows into one level for each order, with the count of each n-gram."""
    builders = [_LevelBuilder(length) for length in range(2, counts.order + 1)]
    first_words = []
    last = np.full((1, counts.order), np.iinfo(np.uint32).max, np.uint32)
    for ids, weights in counts.rows:
        shared = shared_prefixes(np.concatenate([last, ids]).data)[1:]
        last = ids[-1:]
        parents = np.flatnonzero(shared == 0)
        first_words.append(ids[parents, 0])
        for builder in builders:
            parents = builder.add(ids, weights, shared, parents)
    levels = [unigram_level(len(counts.words))] + [builder.finish() for builder in builders]
    if builders:  # a fixed vocabulary has words that start no row
        seen = np.concatenate(first_words).searchsorted(np.arange(len(counts.words) + 1))
        levels[1].starts = levels[1].starts[:][seen]
    return levels, [counts.frequencies, *(builder.counts for builder in builders)]


class _LevelBuilder:
    """Collects the n-grams of one length from batches of sorted rows."""

    def __init__(self, length: int) -> None:
        self.length = length
        self.starts, self.words = Column(np.int64), Column(np.uint32)
        self.counts = Column(np.int64)
        self._open = 0  # the count so far of the last n-gram, which the next batch may add to

    def add(self, ids: Array, counts: Array, shared: Array, parents: Array) -> Array:
        """Take a batch of rows, and return the indices of those that begin a new n-gram.

        `parents` is what the builder of the order below returned for the same batch. `shared` is
        how many words each row has in common with the row before it.
        """
        words = ids[:, self.length - 1]
        present = words != PAD
        begins = present & (shared < self.length)
        firsts = np.flatnonzero(begins)
        self.starts.append(len(self.words) + (begins.cumsum() - begins).take(parents))
        counts = counts * present
        running = counts.cumsum()
        edges = np.concatenate([[-self._open], (running - counts).take(firsts)])
        self.counts.append(np.diff(edges)[0 if len(self.words) else 1 :])
        self._open = int(running[-1] - edges[-1])
        self.words.append(words.take(firsts))
        return firsts

    def finish(self) -> Level:
        self.starts.append(np.array([len(self.words)]))
        self.counts.append(np.array([self._open] if len(self.words) else []))
        return Level(self.starts, self.words)
