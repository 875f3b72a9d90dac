"""Turns tables of n-grams and their counts into the rows that `NgramCounter` takes.

A table seldom lists all that follows an n-gram h. The rest of the count of h is given to h <unk>,
so that c(h *) is the table's own total. Smoothers that back off then drop h <unk>, which hands its
share to the shorter context.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.lm.arrays.external_sort import Rows, summed
from predictor.lm.arrays.from_ngram_lists import Listed, arrange
from predictor.lm.arrays.levels import rows_of
from predictor.lm.estimation.counting import PAD, NgramCounter
from predictor.lm.vocabulary import BOS, EOS, SPECIALS, UNK
from predictor.text.languages import ENGLISH, Language
from predictor.text.scanner import scan
from predictor.text.token_fields import CAPITALS


class CountTable:
    """Listed n-grams of any orders. An n-gram that is listed twice gets the sum of its counts.

    `unit` is the smallest count of its shortest n-grams. A table may be per million words, or cut
    off at 40 uses, so the corrector takes that count as one use.
    """

    def __init__(
        self, entries: Iterable[tuple[str, int]], verbatim: bool, language: Language = ENGLISH
    ) -> None:
        self._ids = {word: index for index, word in enumerate(SPECIALS)}
        self._verbatim, self._fold = verbatim, language.fold
        self._capitals: list[tuple[int, int, int, int]] = []
        id_of = cache(self._id)
        listed: dict[int, tuple[array[int], array[int]]] = {}
        for text, count in entries:
            text = text if isinstance(text, str) else " ".join(text)
            words = [word for word in text.split(" " if verbatim else None) if word]
            ids = list(map(id_of, words))
            if count and ids and BOS not in ids[1:] and EOS not in ids[:-1]:
                rows, counts = listed.setdefault(len(ids), (array("I"), array("q")))
                rows.extend(ids)
                counts.append(count)
                if len(ids) == 1 and not verbatim and not text.islower() and ids[0] > EOS:
                    self._capitals.append((UNK, ids[0], scan(words[0]).row(0)[CAPITALS], count))
        if not listed:
            raise InputError("the count tables have no count above 0; give one that has")
        self.order, self.unit = max(listed), min(listed[min(listed)][1])
        self._listed = [
            Rows(np.array(rows, np.uint32).reshape(-1, length), np.array(counts, np.int64))
            for length in range(1, self.order + 1)
            for rows, counts in [listed.get(length, (array("I"), array("q")))]
        ]

    def add_to(self, counter: NgramCounter) -> None:
        ids = counter.add_rows(self._ids, self._rows(counter.order))
        capitals = np.array(self._capitals, np.int64).reshape(-1, 4)
        capitals = capitals[capitals[:, 2] > 0]
        counter.add_capitals(Rows(capitals[:, :3].astype(np.uint32), capitals[:, 3]), ids)
        counter.has_gaps = True

    def _id(self, word: str) -> int:
        is_special = word.lower() in SPECIALS  # web tables write <S>, </S> and <UNK>
        key = word.lower() if is_special else word if self._verbatim else self._fold(word)
        return self._ids.setdefault(key, len(self._ids))

    def _rows(self, order: int) -> Iterator[Rows]:
        """For each n-gram, a row with the part of its count that longer ones do not explain."""
        listed = [summed(rows) for rows in self._listed]
        levels = arrange(len(self._ids), [rows.ids for rows in listed[1:]])
        counts = _consistent_counts(levels, listed)
        ngrams = list(rows_of(each.level for each in levels))
        explained, needed = np.zeros(len(counts[-1]), np.int64), np.zeros(len(counts[-1]), bool)
        for length in range(self.order, 0, -1):
            level, ids = levels[length - 1], ngrams[length - 1]
            rest = counts[length - 1] - explained
            goes_on = (ids[:, -1] != EOS) & (length < min(self.order, order))
            rows = np.full((len(rest), max(order, length) + 1), PAD, np.uint32)
            rows[:, :length], rows[goes_on, length] = ids, UNK
            wanted = (rest > 0) | (needed & goes_on)  # the suffix of h <unk> must be there too
            yield Rows(rows[wanted], rest[wanted])
            size = len(counts[max(length - 2, 0)])
            explained = _sums(level.contexts, counts[length - 1], size)
            needed = _sums(level.suffixes, wanted & goes_on, size) > 0


def _consistent_counts(levels: Sequence[Listed], listed: Sequence[Rows]) -> list[Array]:
    """Each n-gram's count: as listed, but at least the sum of those that extend it either way."""
    counts = [_sums(listed[0].ids[:, 0], listed[0].counts, len(levels[0].level))]
    for level, rows in zip(levels[1:], listed[1:], strict=True):
        counts.append(np.append(rows.counts, 0)[level.source])
    for (longer, shorter), level in zip(pairwise(counts[::-1]), levels[::-1], strict=False):
        for links in (level.contexts, level.suffixes):
            np.maximum(shorter, _sums(links, longer, len(shorter)), out=shorter)
    return counts


def _sums(groups: Array, values: Array, size: int) -> Array:
    sums = np.zeros(size, np.int64)
    np.add.at(sums, groups, values.astype(np.int64))
    return sums
