"""Word classes from bigram counts."""

from __future__ import annotations

import numpy as np

from predictor.array_types import Array
from predictor.lm.mixture.clustering_kernel import Exchange, Side
from predictor.lm.vocabulary import SPECIALS

SETTLED = 0.02  # the share of the words that may still move in the last round


def exchange_clustering(
    first: Array, second: Array, counts: Array, words: int, classes: int, rounds: int = 10
) -> Array:
    """A class for each id below `words`, from the counts of the bigrams (first, second).

    <unk>, <s> and </s> keep classes 0 to 2 to themselves, and `classes` more follow. The
    commonest words start in a class each, and all the others in the last, where those that are
    in no bigram stay.
    """
    reserved, size = len(SPECIALS), len(SPECIALS) + classes
    uses = np.bincount(first, counts, words) + np.bincount(second, counts, words)
    ranked = reserved + np.argsort(-uses[reserved:], kind="stable")
    found = np.arange(words)
    found[ranked] = np.minimum(np.arange(reserved, words), size - 1)
    left, right = Side(first, second, counts, found, size), Side(second, first, counts, found, size)
    exchange, seen = Exchange(left, right, found, reserved), ranked[uses[ranked] > 0]
    # The common words decide what the classes are, and settle at a small part of the cost.
    for movable in (seen[: 4 * classes], seen[: 16 * classes], seen):
        for _ in range(rounds):
            if exchange.sweep(movable) <= SETTLED * len(movable):
                break
    return found
