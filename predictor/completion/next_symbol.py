"""The kernel that ranks the next word by the transformer.

The network runs once for each word, and only over the symbols that are new since its last run. The
keys of one word then only search its scores.
"""

from __future__ import annotations

from math import log

import cython
import numpy as np

from predictor.array_types import Array, FloatView
from predictor.lm.trie import Best, WordPenalty
from predictor.rescoring.fields import CAPITAL, LINE, MAX_SYMBOLS
from predictor.rescoring.rescorer import Rescorer
from predictor.text.scanner import Tokens
from predictor.text.token_fields import GAP, KIND, NEW_LINE, START, STOP

# The context starts at a multiple of HOP characters, at least MIN_CONTEXT before the word. So it
# stays put for many words, and yet depends on the text alone.
MIN_CONTEXT, HOP = 80, 100
LN_10 = log(10)


class NextSymbol:
    """One thread's state. `model_ids` has the n-gram model's id for each of the network's words."""

    def __init__(self, rescorer: Rescorer, model_ids: Array) -> None:
        self.symbols, self.transformer = rescorer.symbols, rescorer.transformer()
        self.model_ids = model_ids.data
        self.logprobs: FloatView = np.zeros(CAPITAL, np.float32).data
        self.count = self.same = self.low = self.high = 0  # `logprobs` is filled from low to high

    def read(self, tokens: Tokens, index: int, offset: int) -> int:
        """Get ready for token `index`. The tokens' text starts at `offset` in the whole text."""
        earliest = max(offset + tokens.rows[index, START] - MIN_CONTEXT, 0) // HOP * HOP - offset
        first = index
        while first > 0 and tokens.rows[first, GAP] < NEW_LINE:
            if tokens.rows[first - 1, START] < earliest or index - first == MAX_SYMBOLS - 1:
                break
            first -= 1
        known, self.count, self.same = self.count, 0, 0
        if tokens.rows[first, GAP] >= NEW_LINE or first == index:
            self.put(LINE, known)
        for token in range(first, index):
            if tokens.rows[token, KIND] != STOP:
                self.put(self.symbols.of_token(tokens, token), known)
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

    def logprob(self, symbol: int, penalty: WordPenalty) -> float:
        """log10 P(symbol), plus its word's penalty."""
        logprob = cython.cast(cython.double, self.transformer.logprob(symbol))
        return min(logprob, 0.0) / LN_10 + penalty.of(self.model_ids[symbol])

    def top(self, low: int, high: int, k: int, penalty: WordPenalty) -> list[tuple[int, float]]:
        """The k best symbols from low to high, by `logprob`."""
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
                and (score := self.logprob(symbol, penalty)) > best.floor
            ):
                best.offer(symbol, score)
        return best.ranked()
