"""rapidfuzz as the second source of candidates, for words that are too far gone for the beam.

The beam search pays for each edit as it goes, so it loses a word whose middle is garbled:
"immatsion" for "imitation". rapidfuzz compares whole words. To stay quick it scans only the common
words that start with the typed letter.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from predictor.spelling.lexicon.word_fields import OFFERED

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.lm.vocabulary import Vocabulary

COMMONEST, MAX_FOUND = 18_000, 6  # words that are scanned in all, and that one scan gives
MIN_SIMILARITY = 55  # the letters that two words share in order, as a percentage of their letters


class NearWords:
    def __init__(self, vocabulary: Vocabulary, frequencies: Array, flags: Array) -> None:
        self._vocabulary, self._frequencies, self._flags = vocabulary, frequencies, flags
        self._by_letter: dict[str, tuple[list[str], list[int]]] = {}

    @cached_property
    def _is_common(self) -> Array:
        uses = self._frequencies * (self._flags[: len(self._frequencies)] & OFFERED)
        return uses > (np.partition(uses, -COMMONEST)[-COMMONEST] if len(uses) > COMMONEST else 0)

    def __call__(self, typed: str) -> list[int]:
        """The ids of the words that are most like a folded word."""
        from rapidfuzz import fuzz, process

        if typed[0] not in self._by_letter:
            low, high = self._vocabulary.starting_with(typed[0])
            ids = (low + np.flatnonzero(self._is_common[low:high])).tolist()
            self._by_letter[typed[0]] = [self._vocabulary.table.word(i).lower() for i in ids], ids
        words, ids = self._by_letter[typed[0]]
        found = process.extract(
            typed, words, scorer=fuzz.ratio, limit=MAX_FOUND, score_cutoff=MIN_SIMILARITY
        )
        return [ids[at] for _, _, at in found]
