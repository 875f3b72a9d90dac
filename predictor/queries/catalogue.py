"""A catalogue in a model's file: its terms, how often each is used, and which follows which.

A *term* is a whole entry, a word, or a part of a word, as words.py has them.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA

from predictor.files.archive import Archive
from predictor.lm.wordtable import read_table
from predictor.queries.finding import Finder
from predictor.queries.near_keys import NearKeys
from predictor.queries.records import Records
from predictor.queries.rewrites import Rewrites
from predictor.queries.words import key_of


class Catalogue:
    """The sections that `CatalogueCounts.stored` wrote. A term's id is -1 if it is not here.

    Attributes:
        uses: How often each term stands in the catalogue as a word or a part.
        named: The weight of each term as the name of an entry.
        novelty: The Good-Turing estimate of how often a word is one that the catalogue lacks.
        unit: The popularity that gave an entry the weight 1, or 0 if none had any.
        has_entries: Whether its records include whole entries, so that it knows what it answers.
    """

    def __init__(self, archive: Archive, records: Records) -> None:
        self.terms, self.records = read_table(archive, "catalogue.terms"), records
        size = len(self.terms)
        self.uses = archive.checked("catalogue.uses", np.uint32, size).data
        self.named = archive.checked("catalogue.named", np.float32, size).data
        followers = archive.checked("catalogue.followers", np.uint32, below=2 * size)
        self._followers = followers.data
        self._pair_uses = archive.checked("catalogue.pair_uses", np.uint32, len(followers)).data
        self._starts = archive.starts("catalogue.pair_starts", size + 1, len(followers)).data
        postings = archive.checked("catalogue.postings", np.uint32, None, 2)
        buckets = archive.starts("catalogue.buckets", size + 2, len(postings))
        archive.require((postings[:, 1] < size).all(), "catalogue.postings")
        self._near = NearKeys(buckets, postings)
        archive.require(len(records.keywords) == size, "catalogue.terms")
        self._index, self._keywords = records.index, records.keywords.data
        uses = np.asarray(self.uses)
        self.total_uses = int(uses.sum(dtype=np.int64)) + 1
        self.total_named = float(np.sum(self.named, dtype=np.float64)) or 1.0
        self.novelty = (int((uses == 1).sum()) + 0.5) / (self.total_uses + 1)
        with archive.reading():
            header = archive.header["catalogue"]
            self.weak_words = frozenset(header["weak_words"])
            self.rewrites = Rewrites(header["rewrites"])
            self.synonyms = [list(group) for group in header.get("synonyms", ())]
            self.unit, self.has_entries = float(header.get("unit", 0)), bool(header.get("entries"))
            alike = [*self.synonyms, *self.rewrites.rules.items()]
            self.finder = Finder(records, alike, self.weak_words)

    def __contains__(self, term: str) -> bool:
        return self.terms.get(term) >= 0

    def near(self, key: str, edits: int) -> list[tuple[int, str, str, int]]:
        """The id, text, key and distance of each term whose key is within that many edits."""
        found = []
        for term in sorted(self._near.candidates(key, edits)):
            other = key_of(text := self.terms.word(term))
            if (distance := OSA.distance(key, other)) <= edits:
                found.append((term, text, other, distance))
        return found

    def pair_uses(self, first: int, second: int, joined: bool) -> int:
        """How often one part follows another: inside a word if `joined`, or else after a space."""
        if first < 0 or second < 0:
            return 0
        follower, low, high = 2 * second + joined, self._starts[first], self._starts[first + 1]
        while low < high:
            middle = (low + high) >> 1
            if self._followers[middle] == follower:
                return self._pair_uses[middle]
            low, high = (middle + 1, high) if self._followers[middle] < follower else (low, middle)
        return 0

    def together(self, first: int, second: int) -> float:
        """The share of the entries with one term that have another too, anywhere."""
        if first < 0 or second < 0:
            return 0.0
        return self._index.together(self._keywords[first], self._keywords[second])

    def follower_count(self, term: int) -> int:
        """How many different parts follow a term."""
        return self._starts[term + 1] - self._starts[term]

    def pairs(self) -> Iterator[tuple[int, int, bool, int]]:
        """Each pair of parts, as `pair_uses` takes it, with its uses."""
        for first in range(len(self.terms)):
            for at in range(self._starts[first], self._starts[first + 1]):
                second, joined = divmod(self._followers[at], 2)
                yield first, second, bool(joined), self._pair_uses[at]
