"""The kernel that finds words by their start, with or without typos.

The words are sorted, so those with one start are a range of ids. Each further letter narrows the
range, as a step down a trie would.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from predictor.array_types import Array

# What a typo leaves of a match's weight. A stray letter is less likely, as it may be any letter.
LEFT_OUT_OR_SWAPPED, STRAY = 2.0**-6, 2.0**-8


class WordRange:
    """The words with ids from `low` up to `high`, and how well they fit what was typed."""

    def __init__(self, low: int, high: int, weight: float, is_whole: bool) -> None:
        self.low, self.high, self.weight, self.is_whole = low, high, weight, is_whole


class SortedWords:
    """Word i is the code points letters[starts[i]:starts[i + 1]]."""

    def __init__(self, letters: Array, starts: Array) -> None:
        self.letters, self.starts, self.count = letters.data, starts.data, len(starts) - 1

    def near(self, typed: str, edits: int, is_start: bool, weight: float) -> list[WordRange]:
        """The words that are, or that start with, a text within that many edits of `typed`."""
        found: list[WordRange] = []
        self.walk(typed, 0, 0, self.count, 0, edits, is_start, weight, found)
        return found

    def get(self, word: str) -> int:
        """The id of a word, or -1."""
        for found in self.near(word, 0, False, 1.0):
            return found.low
        return -1

    def walk(
        self,
        typed: str,
        at: int,
        low: int,
        high: int,
        depth: int,
        edits: int,
        is_start: bool,
        weight: float,
        found: list[WordRange],
    ) -> int:
        """Go on from typed[at], among some words that share their first `depth` letters."""
        size = len(typed)
        while low < high:
            if at == size and is_start:
                found.append(WordRange(low, high, weight, False))
                return 0
            if at == size and self.letter(low, depth) < 0:
                found.append(WordRange(low, low + 1, weight, True))
            if edits:
                self.walk_typos(typed, at, low, high, depth, edits - 1, is_start, weight, found)
            if at == size:
                return 0
            low = self.first(low, high, depth, ord(typed[at]))
            high = self.first(low, high, depth, ord(typed[at]) + 1)
            at, depth = at + 1, depth + 1
        return 0

    def walk_typos(
        self,
        typed: str,
        at: int,
        low: int,
        high: int,
        depth: int,
        edits: int,
        is_start: bool,
        weight: float,
        found: list[WordRange],
    ) -> int:
        """`walk` on after each typo that may have been made at typed[at]."""
        size, slip, stray = len(typed), weight * LEFT_OUT_OR_SWAPPED, weight * STRAY
        if at < size:  # the letter is one too many
            extra = slip if at and typed[at] == typed[at - 1] else stray
            self.walk(typed, at + 1, low, high, depth, edits, is_start, extra, found)
        if at + 1 < size and typed[at] != typed[at + 1]:
            swapped = typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :]
            self.walk(swapped, at, low, high, depth, edits, is_start, slip, found)
        low = self.first(low, high, depth, 0)
        while low < high:  # each letter that may have been left out here, or replaced
            letter = self.letter(low, depth)
            end = self.first(low + 1, high, depth, letter + 1)
            if at == size or letter != ord(typed[at]):
                self.walk(typed, at, low, end, depth + 1, edits, is_start, slip, found)
                if at + is_start < size:  # a start's last letter is as good as one too many
                    self.walk(typed, at + 1, low, end, depth + 1, edits, is_start, stray, found)
            low = end
        return 0

    def letter(self, word: int, depth: int) -> int:
        """A word's code point at some index, or -1 past its end."""
        at = self.starts[word] + depth
        if at >= self.starts[word + 1]:
            return -1
        return self.letters[at]

    def first(self, low: int, high: int, depth: int, letter: int) -> int:
        """The first word in low:high whose letter at `depth` is not below this one."""
        while low < high:
            middle = (low + high) >> 1
            if self.letter(middle, depth) < letter:
                low = middle + 1
            else:
                high = middle
        return low


def packed(words: Sequence[str]) -> tuple[Array, Array]:
    """The `letters` and `starts` of some sorted words."""
    letters = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), "<u4")
    return letters.astype(np.uint32), np.cumsum([0, *map(len, words)], dtype=np.uint32)
