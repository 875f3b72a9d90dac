"""Truecasing: each word's usual capitals, and the exceptions after some words ("United States")."""

from __future__ import annotations

from bisect import bisect_left

import numpy as np

from predictor.files.archive import Archive


class Casing:
    """Reads the casing sections of a model's file. estimation/truecasing.py writes them."""

    def __init__(self, archive: Archive) -> None:
        words = len(archive["words.starts"]) - 1
        self.usual = archive.checked("casing.usual", np.uint16, words).data
        self.capitalised = archive.checked("casing.capitalised", np.uint8, words)  # out of 255
        # Each is previous id << 32 | word id, and they are sorted.
        self._pairs = archive.checked("casing.pairs", np.uint64).data
        self._patterns = archive.checked("casing.patterns", np.uint16, len(self._pairs)).data

    def pattern(self, previous: int, word: int) -> int:
        """The capitals of `word` after `previous`, in the form that `with_capitals` takes."""
        pair = previous << 32 | word
        at = bisect_left(self._pairs, pair)
        listed = at < len(self._pairs) and self._pairs[at] == pair
        return self._patterns[at] if listed else self.usual[word]
