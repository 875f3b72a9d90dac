"""The cache model (Kuhn and De Mori): a word that was used lately is likely to come again."""

from __future__ import annotations

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.mixture.component import NextWordDistribution, summed_shares
from predictor.lm.vocabulary import EOS

PRIOR_COUNT = {1: 30.0, 2: 1.0}  # by order: with this many uses of the context, the mass is a half


class Cache:
    """A cache of single words (order 1), or of words after the previous token (order 2).

    P(w | h) = c(h w) / (c(h *) + PRIOR_COUNT), counted over the words of the last `size` tokens.
    """

    def __init__(self, size: int, order: int) -> None:
        self.size, self.order = size, order

    def predict(self, history: Array) -> NextWordDistribution:
        contexts = self._contexts(history)
        matches = (contexts[:-1] == contexts[-1]) & (history > EOS)
        words = history[-self.size :][matches[-self.size :]]
        return summed_shares(words, np.full(len(words), 1 / (len(words) + PRIOR_COUNT[self.order])))

    def score_tokens(self, texts: Texts) -> tuple[Array, Array]:
        contexts, is_word = self._contexts(texts.ids)[:-1], texts.ids > EOS
        first = np.maximum(np.arange(len(texts.ids)) - self.size, texts.openings)
        uses = _repeats(contexts, is_word, first)
        total = uses + PRIOR_COUNT[self.order]
        return _repeats(contexts << 32 | texts.ids, is_word, first) / total, uses / total

    def _contexts(self, ids: Array) -> Array:
        """The context of each token, and of the one to come."""
        return np.insert(ids, 0, EOS).astype(np.int64) * (self.order - 1)


def _repeats(keys: Array, counted: Array, first: Array) -> Array:
    """For each place i, how many counted places from first[i] up to i have the key of i."""
    order = np.argsort(keys, kind="stable")
    runs = (np.diff(keys[order], prepend=0) != 0).cumsum() * len(keys)
    before = np.append(0, counted[order].cumsum())
    repeats = np.empty(len(keys), np.int64)
    repeats[order] = before[:-1] - before[(runs + order).searchsorted(runs + first[order])]
    return repeats
