"""What a search can find, as it is stored: entries, their phrases, and logged queries."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, takewhile
from math import sqrt
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.wordtable import read_table, table_of
from predictor.queries.inverted_index import InvertedIndex
from predictor.queries.rewrites import Rewrites
from predictor.queries.sorted_words import SortedWords, packed
from predictor.queries.words import SHOWN, as_query, normalised, pieces_of
from predictor.text.characters import fold

SECTION = "catalogue.records"
_REMARK = re.compile(r"(?<=\S)\s+(?:\([^()]*\)|\[[^\[\]]*\])$")  # "Emma (Penguin Classics, #7)"


class Record(NamedTuple):
    """One thing to be found. A line of prose has no text, and so is never suggested.

    Attributes:
        text: The query that is suggested for it.
        weight: How popular it is. A logged query that is neither entry nor phrase has 0.
        name, id: Those of an entry, as they were written. Either may be empty.
        description: The words that it has besides those of its name.
    """

    text: str
    weight: float
    name: str = ""
    id: str = ""
    description: str = ""


class Records:
    """The sections that `record_sections` wrote."""

    def __init__(self, archive: Archive) -> None:
        def section(name: str, *shape: int | None, below: int | None = None) -> Array:
            return archive.checked(f"{SECTION}.{name}", np.uint32, *shape, below=below)

        self._letters = section("letters", below=0x110000)
        self._letter_starts = archive.starts(f"{SECTION}.letter_starts", None, len(self._letters))
        self.words = SortedWords(self._letters, self._letter_starts)
        self._strings = read_table(archive, f"{SECTION}.strings")
        self._weights = archive.checked(f"{SECTION}.weights", np.float32)
        size, words = len(self._weights), self.words.count
        self._labels = section("labels", size, 3, below=len(self._strings)).data
        self._by_text = section("by_text", len(self._strings), below=size + 1).data
        self._pieces = section("pieces", below=words)
        self._rows = section("rows", size + 1, 4)
        archive.require(self._rows[:, :3].max() <= len(self._pieces), f"{SECTION}.rows")
        postings = section("postings", below=size)
        self.index = InvertedIndex(
            self._rows,
            self._pieces,
            archive.checked(f"{SECTION}.priors", np.float32, size),
            archive.starts(f"{SECTION}.posting_starts", words + 1, len(postings)),
            postings,
            archive.checked(f"{SECTION}.is_small", np.uint8, words),
        )
        self.keywords = archive.checked(f"{SECTION}.keywords", np.int32, below=words)
        self.total_weight = float(self._weights.sum(dtype=np.float64)) or 1.0

    def __len__(self) -> int:
        return len(self._weights)

    def __getitem__(self, number: int) -> Record:
        """A record, without its description."""
        string, labels = self._strings.word, self._labels
        text, weight = string(labels[number, 0]), self._weights.item(number)
        return Record(text, weight, string(labels[number, 1]), string(labels[number, 2]))

    def most_popular(self, k: int) -> list[int]:
        """The numbers of the k likeliest records that have a text, no two of one group."""
        rows, labels = self._rows.data, self._labels
        offered = takewhile(lambda number: labels[number, 0], range(len(self)))
        return list(islice((number for number in offered if rows[number, 3] == number), k))

    def with_text(self, text: str) -> Record | None:
        """The most popular record that has this text."""
        string = self._strings.get(text)
        return self[self._by_text[string] - 1] if string >= 0 and self._by_text[string] else None

    def whole(self) -> Iterator[Record]:
        """Every record, with the pieces of its description."""
        letters, starts = "".join(map(chr, self._letters.tolist())), self._letter_starts.tolist()
        for number in range(len(self)):
            pieces = self._pieces[self._rows[number, 2] : self._rows[number + 1, 0]].tolist()
            description = " ".join(letters[starts[each] : starts[each + 1]] for each in pieces)
            yield self[number]._replace(description=description)


def with_texts(entries: Sequence[Record], rewrites: Rewrites) -> list[Record]:
    """The entries, each with the words of its name as its text.

    A remark in brackets is left out, unless it tells one entry from another.

    >>> names = ["Emma (Classics, #7)", "Mug (Red)", "Mug (Blue)"]
    >>> [each.text for each in with_texts([Record("", 1, name) for name in names], Rewrites({}))]
    ['emma', 'mug (red)', 'mug (blue)']
    """
    short = {
        name: as_query(SHOWN.findall(_REMARK.sub("", name)) or SHOWN.findall(name))
        for name in {normalised(entry.name) for entry in entries}
    }
    uses = Counter(short.values())

    def text_of(name: str) -> str:
        remark = _REMARK.search(name) if uses[short[name]] > 1 else None
        return rewrites.applied(short[name]) + (remark[0] if remark else "")

    return [entry._replace(text=text_of(normalised(entry.name))) for entry in entries]


def record_sections(
    records: Iterable[Record],
    log: Mapping[str, float],
    terms: Sequence[str],
    small_words: Container[str],
) -> dict[str, Array]:
    """The sections of a Records. Its `keywords` are the longest piece of each of the `terms`."""
    ranked = _by_prior(records, log)
    strings = {"": 0}
    labels = [
        [strings.setdefault(each, len(strings)) for each in (record.text, record.name, record.id)]
        for _, record in ranked
    ]
    by_text = np.zeros(len(strings), np.uint32)  # a record's number plus one, or 0
    groups: dict[tuple[str, str], int] = {}
    rows, pieces = [], list[str]()
    for number, (_, record) in enumerate(ranked):
        by_text[strings[record.text]] = by_text[strings[record.text]] or number + 1
        title, name, description = _pieces_of(record, record.text in log)
        start, group = len(pieces), groups.setdefault((record.text, record.id), number)
        rows.append((start, start + title, start + len(name), group))
        pieces += chain(name, description)
    words = sorted(set(pieces))
    ids = {word: at for at, word in enumerate(words)}
    table = np.array([*rows, (len(pieces),) * 4], np.uint32)
    numbered = np.fromiter(map(ids.__getitem__, pieces), np.int64, len(pieces))
    pairs = np.unique(numbered << 32 | np.repeat(np.arange(len(rows)), np.diff(table[:, 0])))
    keywords = [ids.get(max(pieces_of(term), key=len, default=""), -1) for term in terms]
    letters, letter_starts = packed(words)
    sections = {
        "letters": letters,
        "letter_starts": letter_starts,
        "is_small": np.array([word in small_words for word in words], np.uint8),
        "posting_starts": (pairs >> 32).searchsorted(range(len(words) + 1)).astype(np.uint32),
        "postings": pairs.astype(np.uint32),
        "rows": table,
        "pieces": numbered.astype(np.uint32),
        "priors": np.array([prior for prior, _ in ranked], np.float32),
        "weights": np.array([record.weight for _, record in ranked], np.float32),
        "labels": np.array(labels, np.uint32).reshape(-1, 3),
        "by_text": by_text,
        "keywords": np.array(keywords, np.int32),
        **table_of(strings).sections("strings"),
    }
    return {f"{SECTION}.{name}": array for name, array in sections.items()}


def _by_prior(records: Iterable[Record], log: Mapping[str, float]) -> list[tuple[float, Record]]:
    """The records and the logged queries, likeliest first. Logged ones come before all others.

    The prior is the square root of the weight, as people look for rare things too.
    """
    records = list(records)
    texts, rarest = {record.text for record in records}, min(log.values(), default=1)
    most = max((record.weight for record in records), default=1)
    records += [Record(query, 0) for query in log if query not in texts]

    def prior(record: Record) -> float:
        if record.text in log:
            return sqrt(2 * most * log[record.text] / rarest)
        return sqrt(record.weight) if record.text else 0

    ranked = [(prior(record), record) for record in records]
    ranked.sort(key=lambda each: (-each[0], -each[1].weight, len(each[1].text), each[1]))
    return ranked


def _pieces_of(record: Record, is_logged: bool) -> tuple[int, list[str], list[str]]:
    """How many pieces a record's title has, the pieces of its name, and its other pieces.

    The title is the name less any remark. A phrase has none, so a title that is typed comes first.
    """
    name = fold(record.name) or record.text
    pieces, end = pieces_of(name), _REMARK.search(name)
    title = len(pieces_of(name[: end.start()])) if end else len(pieces)
    return title if record.name or is_logged else 0, pieces, pieces_of(record.description)
