"""Letters as six-bit codes, so that a trie node's children are the bits of one integer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from predictor.array_types import Array

# A word is written START, its letters, END. OTHER is any letter that the alphabet lacks.
START, END, FIRST_LETTER, OTHER = 1, 2, 3, 63
START_MARK, END_MARK, OTHER_MARK = "\x02", "\x03", "\x1a"
MAX_WORD_LENGTH = 48
MAX_LETTERS = (
    MAX_WORD_LENGTH + 3
)  # the size of an array with a slot for each, START, END and one more


class Alphabet:
    """Up to 60 letters. `codes` has the code of each code point, and ends in an OTHER."""

    def __init__(self, letters: str) -> None:
        if len(letters) > OTHER - FIRST_LETTER:
            raise ValueError("there are too many letters")
        self.letters = letters
        self.symbols = ("\0" + START_MARK + END_MARK + letters).ljust(OTHER, "\0") + OTHER_MARK
        self.codes = np.full(max(map(ord, self.symbols)) + 2, OTHER, np.uint8)
        self.codes[list(map(ord, self.symbols))] = np.arange(OTHER + 1)
        self.codes[0] = 0

    @classmethod
    def of(cls, words: Sequence[str]) -> Alphabet:
        """The letters that the words use most."""
        commonest = Counter("".join(words)).most_common(OTHER - FIRST_LETTER)
        return cls("".join(sorted(letter for letter, _ in commonest)))

    def encode(self, strings: Sequence[str]) -> Array:
        """A row of codes for each string, padded with zeros."""
        points = np.array(strings, str).reshape(-1, 1).view(np.uint32)
        return self.codes.take(points, mode="clip")
