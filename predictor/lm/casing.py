"""The kernel of truecasing: each word's usual capitals, and exceptions such as "United States"."""

from __future__ import annotations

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
        pair, low, high = previous << 32 | word, 0, len(self._pairs)
        while low < high:  # `bisect` would make a Python integer of each pair that it reads
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if self._pairs[middle] < pair else (low, middle)
        listed = low < len(self._pairs) and self._pairs[low] == pair
        return self._patterns[low] if listed else self.usual[word]
