"""The kernel for the features that say how people really use a word.

The recipe counts, in labelled chat and in labelled text of programmers, how often each word was
right as typed, how often it was an error, and what was meant by it. So "its" is suspect in chat,
and "pls" is not.
"""

from __future__ import annotations

import numpy as np

from predictor.array_types import FloatView
from predictor.lm.vocabulary import UNK
from predictor.spelling.decoder.feature_rows import FeatureRows
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import ENTRY, FIRST_WORD, MAX_POSITIONS, OWN
from predictor.spelling.lexicon.word_fields import (
    CHATTY,
    IS_CHAT_SPELLING,
    MENDED_IN_CHAT,
    MENDED_IN_CODE,
    PER_LOG_USE,
    RIGHT_IN_CHAT,
    RIGHT_IN_CODE,
    WRONG_IN_CHAT,
    WRONG_IN_CODE,
)
from predictor.text.token_fields import KEY_END, KEY_START, KIND, WORD


class UsageFeatures:
    def __init__(self, lattice: Lattice, rows: FeatureRows) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.rows, self.usage, self.mends = rows, self.lexicon.usage, self.lexicon.mends
        self.rows_by_word = np.zeros(len(self.lexicon.words), np.int32).data
        self.chatty: FloatView = np.zeros(MAX_POSITIONS).data  # by position
        self.total_chatty = 0.0

    def survey(self) -> int:
        """Add up what the features of the paragraph need."""
        self.total_chatty = 0.0
        for at in range(self.lattice.size):
            is_word = self.lattice.field(at, KIND) == WORD
            self.chatty[at] = self.chattiness(self.row_at(at)) if is_word else 0.0
            self.total_chatty += self.chatty[at]
        return 0

    def row_at(self, at: int) -> int:
        """The row of `usage` for the token at a position."""
        if self.readings[at, FIRST_WORD] == self.readings[at, ENTRY]:
            return self.row_of(self.readings[at, ENTRY])
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        return self.usage.keys.first(self.lexicon.words.hash(self.lattice.tokens.keys, start, end))

    def row_of(self, word: int) -> int:
        """The row of `usage` for one of the model's words. These are cached."""
        if not self.rows_by_word[word]:
            self.rows_by_word[word] = 1 + self.usage.keys.first(self.lexicon.word_hash(word))
        return self.rows_by_word[word] - 1

    def chattiness(self, row: int) -> float:
        """log10 of how much commoner a word is in chat than in other text."""
        level = self.usage.rows[row, CHATTY]
        return (level - 128) / 32.0 if level else 0.0

    def put_paragraph(self, at: int, others: float) -> int:
        """`others` is the number of the paragraph's other words."""
        return self.rows.put("chattiness", (self.total_chatty - self.chatty[at]) / (others + 2))

    def put_typed(self, at: int) -> int:
        row = self.row_at(at)
        self.rows.put("wrong_in_chat", self.usage.rows[row, WRONG_IN_CHAT] / PER_LOG_USE)
        self.rows.put("right_in_code", self.usage.rows[row, RIGHT_IN_CODE] / PER_LOG_USE)
        self.rows.put("wrong_in_code", self.usage.rows[row, WRONG_IN_CODE] / PER_LOG_USE)
        self.rows.put("is_chat_spelling", self.usage.rows[row, IS_CHAT_SPELLING])
        return self.put_word(row)

    def put_candidate(self, reading: int, at: int) -> int:
        """How often this very change was needed, and how chat uses the reading's rarest word."""
        row = self.mends.keys.first(self.lattice.pair_key(reading, at))
        self.rows.put("mended_in_chat", self.mends.rows[row, MENDED_IN_CHAT] / PER_LOG_USE)
        self.rows.put("mended_in_code", self.mends.rows[row, MENDED_IN_CODE] / PER_LOG_USE)
        is_own = self.readings[reading, OWN] >= 0
        return self.put_word(self.row_of(UNK if is_own else self.readings[reading, ENTRY]))

    def put_word(self, row: int) -> int:
        self.rows.put("right_in_chat", self.usage.rows[row, RIGHT_IN_CHAT] / PER_LOG_USE)
        return self.rows.put("chattiness", self.chattiness(row))
