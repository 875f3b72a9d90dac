"""The kernel that makes the transformer a component of the completion mixture.

The network runs once for each word, and only over the symbols that are new since its last run. The
keys of one word then only search its scores.
"""

from __future__ import annotations

from math import log

import cython
import numpy as np

from predictor.array_types import FloatView
from predictor.lm.trie import Best, WordPenalty
from predictor.lm.vocabulary import UNK, Vocabulary
from predictor.rescoring.fields import CAPITAL, FIRST_LISTED, LINE, MAX_SYMBOLS
from predictor.rescoring.rescorer import Rescorer
from predictor.text.scanner import Tokens
from predictor.text.token_fields import GAP, KIND, NEW_LINE, START, STOP

# The context starts at a multiple of HOP characters, at least MIN_CONTEXT before the word. So it
# stays put for many words, and yet depends on the text alone.
MIN_CONTEXT, HOP = 80, 100
LN_10 = log(10)


class RescorerComponent:
    """One thread's component, which stands for the cursor that it last read up to.

    The word penalties of the n-gram `model` apply, so it offers only what that model may offer.
    """

    def __init__(self, rescorer: Rescorer, model: Vocabulary) -> None:
        self.symbols, self.transformer = rescorer.symbols, rescorer.transformer()
        self.vocabulary, self.words = rescorer.vocabulary, rescorer.vocabulary.table
        self.model_ids = model.table.ids_of(self.words, UNK).data
        self.logprobs: FloatView = np.zeros(CAPITAL, np.float32).data
        self.count = self.same = self.low = self.high = 0  # `logprobs` is filled from low to high

    def read(self, tokens: Tokens, index: int, offset: int, penalty: WordPenalty) -> int:
        """Get ready for token `index`. The tokens' text starts at `offset` in the whole text."""
        self.penalty = penalty
        earliest = max(offset + tokens.rows[index, START] - MIN_CONTEXT, 0) // HOP * HOP - offset
        first = index
        while first > 0 and tokens.rows[first, GAP] < NEW_LINE:
            if tokens.rows[first - 1, START] < earliest or index - first == MAX_SYMBOLS - 1:
                break
            first -= 1
        known, self.count, self.same = self.count, 0, 0
        if tokens.rows[first, GAP] >= NEW_LINE:
            self.put(LINE, known)
        for token in range(first, index):
            if tokens.rows[token, KIND] != STOP:
                self.put(self.symbols.of_token(tokens, token), known)
        if not self.count:  # only spaces are in reach
            self.put(LINE, known)
        if not self.same == self.count == known:
            with cython.nogil:
                last = self.count - 1
                self.transformer.run(min(self.same, last), self.count, last, False)
            self.low = self.high = 0
        return 0

    def put(self, symbol: int, known: int) -> int:
        """Add a symbol, and count those at the start that are as in the last run's `known`."""
        if self.same == self.count < known and self.transformer.symbols[self.count] == symbol:
            self.same += 1
        self.transformer.symbols[self.count] = symbol
        self.count += 1
        return 0

    def logprob(self, symbol: int) -> float:
        """log10 P(symbol), plus its word's penalty."""
        logprob = cython.cast(cython.double, self.transformer.logprob(symbol))
        return min(logprob, 0.0) / LN_10 + self.penalty.of(self.model_ids[symbol])

    def probability(self, word: str) -> float:
        symbol = self.words.get(word)
        return 10 ** self.logprob(symbol) if symbol >= 0 else 0.0

    def ranked(self, prefix: str, k: int) -> list[tuple[str, float]]:
        low, high = self.vocabulary.starting_with(prefix, FIRST_LISTED)
        if min(k, high - low) <= 0:
            return []
        if low < self.low or high > self.high:
            with cython.nogil:
                for symbol in range(low, high):
                    self.logprobs[symbol] = self.transformer.logprob(symbol)
            self.low, self.high = low, high
        best = Best(min(k, high - low))
        for symbol in range(low, high):
            if (
                self.logprobs[symbol] > best.floor * LN_10
                and (score := self.logprob(symbol)) > best.floor
            ):
                best.offer(symbol, score)
        return [(self.words.word(symbol), 10**score) for symbol, score in best.ranked()]
