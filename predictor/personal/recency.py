"""The cache of the tokens learned last. What a person has just written, they soon write again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from predictor.personal.context_counts import ContextCounts
from predictor.personal.word_record import WordRecord

CACHE_LENGTH = 1500
# The probability that a word comes again falls as a power of its age, and that of a pair faster.
_WORD_WEIGHTS = [(1 + age / 60) ** -1.5 for age in range(CACHE_LENGTH)]
_PAIR_WEIGHTS = [(1 + age / 200) ** -2.0 for age in range(CACHE_LENGTH)]
# A short cache is not scaled up, so the few words of a new profile do not weigh much.
_MIN_TOTAL = sum(_WORD_WEIGHTS) / 3


class RecencyCache:
    """Word and pair counts over the latest tokens, each use weighted by its recency.

    `tokens` holds (id, rarity) pairs, newest first. Rarity scales a word's weight, so that "the"
    gains little from being recent.
    """

    def __init__(
        self, tokens: Iterable[tuple[int, float]], words: Mapping[int, WordRecord]
    ) -> None:
        self.tokens, self._words = list(tokens)[:CACHE_LENGTH], words
        self._ages: dict[int, list[int]] = {}
        self._followers: dict[int, ContextCounts | None] = {}
        weights: dict[str, float] = {}
        for age, (id, share) in enumerate(self.tokens):
            self._ages.setdefault(id, []).append(age)
            if share and (word := words.get(id)) and word.text:
                weights[word.text] = weights.get(word.text, 0.0) + share * _WORD_WEIGHTS[age]
        self.words = ContextCounts(weights, max(sum(weights.values()), _MIN_TOTAL))

    def followers(self, token: int) -> ContextCounts | None:
        """The words that recently followed a token id, or None if there are none."""
        if token in self._ages and token not in self._followers:
            weights: dict[str, float] = {}
            total = 0.0
            for age in filter(None, self._ages[token]):
                total += _PAIR_WEIGHTS[age]
                if (word := self._words.get(self.tokens[age - 1][0])) and word.text:
                    weights[word.text] = weights.get(word.text, 0.0) + _PAIR_WEIGHTS[age]
            self._followers[token] = ContextCounts(weights, total) if weights else None
        return self._followers.get(token)
