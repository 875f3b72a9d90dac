"""Counts a catalogue's entries, words and phrases, and stores them for catalogue.py to read."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from itertools import pairwise
from math import log2, sqrt
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.wordtable import table_of
from predictor.queries.catalogue import Catalogue
from predictor.queries.near_keys import filed
from predictor.queries.phrases import phrases_of
from predictor.queries.records import Record, Records, record_sections, with_texts
from predictor.queries.rewrites import Rewrites
from predictor.queries.words import MAX_QUERY_LENGTH, WORD, key_of, parts_in
from predictor.text.characters import fold

MAX_NAME_LENGTH = 100  # characters; a longer line is prose, and only its words and phrases count
# Beside the weight of an entry's whole name, these are the weights of its other texts.
FIRST_WORD, IN_NAME, IN_DESCRIPTION = 0.25, 0.25, 0.05
_CELL_END = re.compile(r"\t|: | [-–—|] ")
_BRACKET = re.compile(r" [(\[]")
_ROUNDING = 1e-3  # what may be left of a weight of 32 bits when its parts are taken away
_MAX_USES = 2**32 - 1


class CatalogueCounts:
    """The counts of a site's entries. `stored` adds those of its log and its rules.

    Args:
        weak_words: Words that no phrase starts or ends with.
        typos: Words that the entries have by mistake. They are not learned.
    """

    def __init__(self, weak_words: Collection[str], typos: Container[str] = ()) -> None:
        self.weak_words, self.typos = weak_words, typos
        self.uses: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str, bool]] = Counter()
        self.named: Counter[str] = Counter()  # of weights, which Counter adds as it does counts
        self.phrases: defaultdict[str, float] = defaultdict(float)
        self.rewrites: dict[str, str] = {}
        self.synonyms: list[list[str]] = []
        self.entries: list[Record] = []
        self.unit = 0.0  # the popularity that has the weight 1
        self.language: str | None = None  # the model that stands for general text, if not its own

    def add_entries(self, entries: Iterable[tuple[Sequence[str], bool, float, str]]) -> None:
        """Count some entries, each given as its texts, whether it is a row, its weight and its id.

        The name of a row is its first text. That of a line ends at any tab, colon or dash.
        """
        weighed = []
        for texts, is_row, weight, key in entries:
            cells = [cell for text in texts for cell in _CELL_END.split(text)]
            if not (folded := [fold(cell) for cell in cells]):
                continue
            for cell in folded:
                self.add_words(WORD.findall(cell))
            for title in {folded[0], _BRACKET.split(folded[0], 1)[0]}:
                self._add_name(WORD.findall(title), weight)
            weighed += [(folded[0], IN_NAME * weight)]
            weighed += [(cell, IN_DESCRIPTION * weight) for cell in folded[1:]]
            name, *others = texts if is_row else cells
            if len(name) > (2 * MAX_QUERY_LENGTH if is_row else MAX_NAME_LENGTH):
                name, others = "", cells
                self._offer_words(WORD.findall(" ".join(folded)), IN_DESCRIPTION * weight)
            if name.strip() or "".join(others).strip():
                self.entries.append(Record("", weight, name.strip(), key, fold(" ".join(others))))
        for phrase, weight in phrases_of(weighed, self.weak_words, self.typos).items():
            self.phrases[phrase] += weight

    def add_terms(self, uses: Mapping[str, int]) -> None:
        """Make a term of each word that is not one already, and offer it as a completion."""
        for word, times in uses.items():
            if WORD.fullmatch(word) and word not in self.uses:
                self.add_words([word])
                self.uses[word] = times
                self._offer_words([word], IN_NAME * times)

    def add_catalogue(self, old: Catalogue, log: Mapping[str, float]) -> None:
        """Add an earlier model's entries and rules. What its log and rules added is left out."""
        terms = old.terms.words()
        self.uses.update(dict(zip(terms, old.uses, strict=True)))
        self.named.update(dict(zip(terms, old.named, strict=True)))
        self.pairs.update({(terms[a], terms[b], joined): n for a, b, joined, n in old.pairs()})
        for record in old.records.whole():
            if record.name or record.description:
                self.entries.append(record)
            elif record.weight:
                self.phrases[record.text] += record.weight
        self.rewrites, self.synonyms, self.unit = dict(old.rewrites.rules), old.synonyms, old.unit
        searched = self._searched(log)
        self.uses -= searched.uses
        self.pairs -= searched.pairs
        self.named.subtract(searched.named)
        self.named = Counter({term: n for term, n in self.named.items() if n > _ROUNDING})

    def has_phrase(self, phrase: str) -> bool:
        """Whether the catalogue has some words in a row."""
        words = phrase.split(" ")
        pairs = ((parts_in(a)[-1], parts_in(b)[0], False) for a, b in pairwise(words))
        return all(word in self.uses for word in words) and all(p in self.pairs for p in pairs)

    def catalogue(self, log: Mapping[str, float]) -> Catalogue:
        archive = Archive.build(*self.stored(log))
        return Catalogue(archive, Records(archive))

    def stored(self, log: Mapping[str, float]) -> tuple[dict[str, Any], dict[str, Array]]:
        """The header entry and the sections of a Catalogue, given each logged query's count."""
        searched, rewrites = self._searched(log), Rewrites(self.rewrites)
        uses, named, pairs = searched.uses, searched.named, searched.pairs
        uses.update(self.uses)
        named.update(self.named)
        pairs.update(self.pairs)
        terms = sorted({*uses, *named})
        ids = {term: at for at, term in enumerate(terms)}
        keys = np.fromiter((ids[a] << 32 | 2 * ids[b] + joined for a, b, joined in pairs), np.int64)
        order = keys.argsort()
        buckets, postings = filed([key_of(term) for term in terms])
        entries = with_texts(self.entries, rewrites)
        phrases, texts = rewrites.of_all(self.phrases.items()), {each.text for each in entries}
        records = [*entries, *(Record(*each) for each in phrases.items() if each[0] not in texts)]
        sections = {
            **table_of(terms).sections("catalogue.terms"),
            "catalogue.uses": _counts(uses[term] for term in terms),
            "catalogue.named": np.array([named[term] for term in terms], np.float32),
            "catalogue.pair_starts": _counts((keys[order] >> 32).searchsorted(range(len(ids) + 1))),
            "catalogue.followers": keys[order].astype(np.uint32),
            "catalogue.pair_uses": _counts(pairs.values())[order],
            "catalogue.buckets": buckets,
            "catalogue.postings": postings,
            **record_sections(records, log, terms, self.weak_words),
        }
        header = {
            "weak_words": sorted(self.weak_words),
            "rewrites": self.rewrites,
            "synonyms": self.synonyms,
            "entries": len(entries),
            "unit": self.unit,
            "language": self.language,
        }
        return {"catalogue": header}, sections

    def _searched(self, log: Mapping[str, float]) -> CatalogueCounts:
        """The counts of the log and of the rules' phrases, so that typos lead to those too."""
        counts, rarest = CatalogueCounts(self.weak_words), min(log.values(), default=1)
        popularity = dict.fromkeys([*self.rewrites, *self.rewrites.values()], 1.0)
        popularity |= {query: 2 + log2(times / rarest) for query, times in log.items()}
        for query, each in popularity.items():
            counts.add_words(words := WORD.findall(query))
            counts._add_name(words, each)
        return counts

    def _offer_words(self, words: Iterable[str], weight: float) -> None:
        """Suggest some words by themselves, as no name has them."""
        for word in words:
            is_weak = word in self.weak_words or word.isdigit() or len(word) < 2
            if not (is_weak or word in self.typos):
                self.phrases[word] += weight

    def add_words(self, words: list[str]) -> None:
        """Count some words in a row, with their parts and the pairs of those."""
        previous = None
        for word in words:
            parts, joined = parts_in(word), False
            if parts != [word]:
                self.uses[word] += 1
            for part in parts:
                if part in self.typos and len(parts) == 1:
                    previous = None
                    continue
                for form in {part, part.removesuffix("'s")}:
                    self.uses[form] += 1
                    if previous:
                        self.pairs[previous, form, joined] += 1
                previous, joined = part, True

    def _add_name(self, words: list[str], popularity: float) -> None:
        """Count an entry's name, if it is one. A name of one word is never taken for a typo."""
        name, weight = " ".join(words), sqrt(popularity)  # rare entries are looked up too
        if len(words) > 1 and words[0] not in self.typos and words[0] not in self.weak_words:
            self.named[words[0]] += FIRST_WORD * weight  # type: ignore[assignment]
        has_typo = len(words) > 1 and any(word in self.typos for word in words)
        if not has_typo and 0 < len(name) <= MAX_NAME_LENGTH:
            self.named[name] += weight  # type: ignore[assignment]


def _counts(values: Iterable[int]) -> Array:
    return np.fromiter(values, np.int64).clip(max=_MAX_USES).astype(np.uint32)
