"""The shared language model as components of the completion mixture."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.completion.top_k import Ranked
from predictor.lm.trie import Context, WordPenalty
from predictor.lm.vocabulary import Vocabulary

if TYPE_CHECKING:
    from predictor.lm.mixture.component import NextWordDistribution


class WordPenalties(NamedTuple):
    """A word penalty for each start of the word: no letter, a capital or a small letter.

    Each holds log10 P(the case of the first letter | word), and -inf for words never offered.
    """

    untyped: WordPenalty
    capital: WordPenalty
    small: WordPenalty

    @classmethod
    def of(cls, offered: Array, capitalised: Array | None) -> WordPenalties:
        """Build the penalties from two arrays over the vocabulary.

        `offered` is 1 for a word that may be offered. `capitalised` is the share of its uses that
        have a capital, out of 255.
        """
        shares = np.zeros(len(offered), np.uint8) if capitalised is None else capitalised
        classes = np.maximum(shares, 1) * offered
        share = np.r_[0, 0, np.arange(2, 256) / 255]
        # People capitalise a few common words, and type a good many names in lower case.
        capital = np.ones(256) if capitalised is None else 0.02 + 0.98 * share
        tables = np.log10([np.ones(256), capital, 1 - 0.8 * share])
        tables[:, 0] = -np.inf
        return cls(*(WordPenalty(classes, table) for table in tables))


class NgramComponent:
    """The n-gram model's next-word distribution, with a word penalty applied."""

    def __init__(self, vocabulary: Vocabulary, context: Context, penalty: WordPenalty) -> None:
        self.vocabulary, self.words = vocabulary, vocabulary.table
        self.context, self.penalty = context, penalty

    def probability(self, word: str) -> float:
        index = self.words.get(word)
        return 0.0 if index < 0 else 10 ** (self.context.logprob(index) + self.penalty.of(index))

    def ranked(self, prefix: str, k: int) -> Ranked:
        low, high = self.vocabulary.starting_with(prefix)
        best = self.context.top(low, high, k, self.penalty)
        return [(self.words.word(index), 10**logprob) for index, logprob in best]


def factors_of(penalty: WordPenalty, size: int) -> Array:
    """A word penalty as an array of factors, one for each of the `size` word ids."""
    return 10 ** np.array([penalty.of(word) for word in range(size)])


class EnrichedComponent:
    """The next-word distribution of the class, topic, cache and trigger models together.

    It is scaled to sum to one. The probabilities for the last prefix asked for are cached.
    """

    def __init__(
        self, vocabulary: Vocabulary, distribution: NextWordDistribution, factors: Array
    ) -> None:
        self.vocabulary, self.distribution, self.factors = vocabulary, distribution, factors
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
        return (
            self.distribution.between(low, high) * self.factors[low:high] / self.distribution.mass
        )
