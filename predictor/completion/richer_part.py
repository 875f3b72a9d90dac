"""The class, topic, cache and trigger models as one part of the mixture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.completion.mixture import Ranked
from predictor.lm.archive import Array
from predictor.lm.trie import Handicap
from predictor.lm.vocabulary import Vocabulary

if TYPE_CHECKING:
    from predictor.lm.richer.component import Forecast


def factors_of(handicap: Handicap, size: int) -> Array:
    """What each word's probability is multiplied by."""
    return 10 ** np.array([handicap.of(word) for word in range(size)])


class RicherPart:
    """A forecast, scaled to sum to one. It keeps the probabilities of the last prefix asked for."""

    def __init__(self, vocabulary: Vocabulary, forecast: Forecast, factors: Array) -> None:
        self.vocabulary, self.forecast, self.factors = vocabulary, forecast, factors
        self.span, self.known = range(0), np.zeros(0)

    def probability(self, word: str) -> float:
        index = self.vocabulary.table.get(word)
        if index in self.span:
            return float(self.known[index - self.span.start])
        return 0.0 if index < 0 else float(self._between(index, index + 1)[0])

    def ranked(self, prefix: str, k: int) -> Ranked:
        low, high = self.vocabulary.starting_with(prefix)
        if self.span != range(low, high):
            self.span, self.known = range(low, high), self._between(low, high)
        # The kth best of a sample is a floor that few words pass, and those are quick to sort.
        sample = np.sort(self.known[::32])
        floor = max(sample[-k] if len(sample) >= k else 0, np.finfo(float).tiny)
        best = np.flatnonzero(self.known >= floor)
        best = best[np.argsort(-self.known[best], kind="stable")[:k]]
        word = self.vocabulary.table.word
        return [(word(low + at), float(self.known[at])) for at in best.tolist()]

    def _between(self, low: int, high: int) -> Array:
        return self.forecast.between(low, high) * self.factors[low:high] / self.forecast.say
