"""The usual capitals of each word, and the words after which it has others ("United States")."""

from __future__ import annotations

from bisect import bisect_left

from predictor.lm.archive import Archive


class Casing:
    def __init__(self, archive: Archive) -> None:
        self.usual = archive["casing.usual"].data
        self.capitalised = archive["casing.capitalised"]  # share of uses, out of 255
        self._pairs = archive["casing.pairs"].data  # previous id << 32 | word id, sorted
        self._patterns = archive["casing.patterns"].data

    def pattern(self, previous: int, word: int) -> int:
        """The capitals of a word, as `with_capitals` takes them."""
        pair = previous << 32 | word
        at = bisect_left(self._pairs, pair)
        listed = at < len(self._pairs) and self._pairs[at] == pair
        return self._patterns[at] if listed else self.usual[word]
