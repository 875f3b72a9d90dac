"""The words that were corrected unasked, followed through later edits so that they stay marked."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator


class CorrectedWords:
    """The places of corrected words. A word that is changed again is no longer among them."""

    def __init__(self) -> None:
        self._words: list[tuple[int, str]] = []  # each with its start, in the order of the text

    def add(self, start: int, word: str) -> None:
        insort(self._words, (start, word))

    def follow(self, place: int, growth: int) -> None:
        """Note that `growth` characters were put in at `place` or, if it is negative, taken out."""
        first = bisect_left(self._words, (place,))
        self._words[first:] = [
            (start + growth, word) for start, word in self._words[first:] if start + growth >= place
        ]

    def between(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The spans of the corrected words that touch a span of the text."""
        first, last = bisect_left(self._words, (start,)), bisect_left(self._words, (end,))
        for place, word in self._words[max(first - 1, 0) : last]:
            if place + len(word) > start and text.startswith(word, place):
                yield place, place + len(word)
