"""The kernel that tells a whole word from a piece of one, by the marks around it."""

from __future__ import annotations

from predictor.text.scanner import Tokens
from predictor.text.token_fields import (
    CODE,
    END,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    NEW_LINE,
    PUNCTUATION,
    START,
    STOP,
    TOUCHING,
    WORD,
)

MAX_MARKS = 3  # between two pieces


class Marks:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens

    def is_piece(self, index: int) -> bool:
        """Whether a word is like those of "**B**old", "couldn''t", "comin'" and "pre- and",
        or is either half of one that is hyphenated at the end of a line.
        """
        before = index - 2 if self.tokens.rows[index, GAP] == NEW_LINE else index - 1
        if self.ends_softly(index) or (before >= 0 and self.ends_softly(before)):
            return True
        if before == index - 2 and before > 0 and self.is_broken_off(before - 1):
            return True
        return self.is_broken_off(index) or self.is_tied(index, -1) or self.is_tied(index, 1)

    def is_shortened(self, index: int) -> bool:
        """Whether a word is an elision, or an abbreviation with its full stop."""
        start, end = self.tokens.rows[index, START], self.tokens.rows[index, END]
        if self.tokens.keys[self.tokens.rows[index, KEY_END] - 1] == ord("'"):
            return True
        has_stop = self.mark(index + 1) == ord(".") and self.tokens.rows[index + 1, GAP] == TOUCHING
        return has_stop and self.tokens.is_abbreviation(start, end)

    def is_tied(self, word: int, side: int) -> bool:
        """Whether only emphasis, brackets or quotes part a word from another on one side."""
        index = word
        for marks in range(MAX_MARKS + 1):
            if not 0 <= index + side < self.tokens.count:
                break
            if self.tokens.rows[max(index, index + side), GAP] != TOUCHING:
                break
            index += side
            kind = self.tokens.rows[index, KIND]
            if kind != PUNCTUATION:
                return marks > 0 and (kind == WORD or (kind == CODE and side < 0))
            if not is_enclosing(self.mark(index)):
                break
        return False

    def is_broken_off(self, index: int) -> bool:
        """Whether a word ends in a loose hyphen, or has an apostrophe for the g of "-ing"."""
        if self.tokens.rows[index, KIND] != WORD or self.tokens.rows[index + 1, GAP] != TOUCHING:
            return False
        following, end = self.mark(index + 1), self.tokens.rows[index, KEY_END]
        if following == ord("'") and end - self.tokens.rows[index, KEY_START] > 2:
            return self.tokens.keys[end - 2] == ord("i") and self.tokens.keys[end - 1] == ord("n")
        if following != ord("-"):
            return False
        return (
            self.tokens.rows[index + 2, KIND] == STOP
            or self.tokens.rows[index + 2, GAP] != TOUCHING
        )

    def ends_softly(self, index: int) -> bool:
        """Whether a token ends in a soft hyphen, U+00AD, as lines from a PDF do."""
        end = self.tokens.rows[index, KEY_END]
        if end - self.tokens.rows[index, KEY_START] < 2:
            return False
        return self.tokens.keys[end - 2] == 0xC2 and self.tokens.keys[end - 1] == 0xAD

    def mark(self, index: int) -> int:
        """The character of a token that is one ASCII mark, or a run of asterisks; otherwise 0."""
        start, end = self.tokens.rows[index, KEY_START], self.tokens.rows[index, KEY_END]
        if self.tokens.rows[index, KIND] != PUNCTUATION:
            return 0
        return (
            self.tokens.keys[start]
            if end - start == 1 or self.tokens.keys[start] == ord("*")
            else 0
        )


def is_enclosing(code: int) -> bool:
    return code in (ord("*"), ord("["), ord("]"), ord("("), ord(")"), ord("'"), ord('"'))
