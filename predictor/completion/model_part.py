"""The n-gram model as a part of the mixture."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from predictor.completion.mixture import Ranked
from predictor.lm.archive import Array
from predictor.lm.trie import Context, Handicap
from predictor.lm.vocabulary import Vocabulary


class Handicaps(NamedTuple):
    """log10 P(the case of the first letter | word), and -inf for words that are not offered."""

    untyped: Handicap
    capital: Handicap
    small: Handicap

    @classmethod
    def of(cls, offered: Array, capitalised: Array | None) -> Handicaps:
        shares = np.zeros(len(offered), np.uint8) if capitalised is None else capitalised
        classes = np.maximum(shares, 1) * offered
        share = np.r_[0, 0, np.arange(2, 256) / 255]
        # People capitalise a few common words, and type a good many names in lower case.
        capital = np.ones(256) if capitalised is None else 0.02 + 0.98 * share
        tables = np.log10([np.ones(256), capital, 1 - 0.8 * share])
        tables[:, 0] = -np.inf
        return cls(*(Handicap(classes, table) for table in tables))


class ModelPart:
    def __init__(self, vocabulary: Vocabulary, context: Context, handicap: Handicap) -> None:
        self.vocabulary, self.context, self.handicap = vocabulary, context, handicap

    def probability(self, word: str) -> float:
        index = self.vocabulary.table.get(word)
        return 0.0 if index < 0 else 10 ** (self.context.logprob(index) + self.handicap.of(index))

    def ranked(self, prefix: str, k: int) -> Ranked:
        word = self.vocabulary.table.word
        best = self.context.top(*self.vocabulary.starting_with(prefix), k, self.handicap)
        return [(word(index), 10**logprob) for index, logprob in best]
