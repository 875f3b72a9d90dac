"""New back-off weights for n-grams whose probabilities were mixed or pruned."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget, Values
from predictor.lm.arrays.levels import Level, Weights, contexts_of, exp10, log10, suffix_links
from predictor.lm.estimation.smoothing import Estimate, NgramsByContext, backed_off

# The least probability that a context leaves for the words that it does not list. Quantising
# rounds a probability near one by about this much, so a smaller remainder is only noise.
MIN_SPARE = 1e-4


def normalised(
    levels: Sequence[Level], logprobs: Sequence[Array], links: Sequence[Values] | None
) -> list[Weights]:
    """Pair log probabilities with the back-off weights that make each context sum to one.

    `links` are the levels' `suffix_links`, if the caller already has them.
    """
    links = links or suffix_links(levels, Budget())
    weights = [Weights(values, np.zeros(0, np.float32)) for values in logprobs]
    unigrams = exp10(logprobs[0])
    weights[0] = weights[0]._replace(logprobs=log10(unigrams / unigrams.sum()))
    for order in range(1, len(levels)):
        p, backoffs = with_backoffs(*successors(levels, weights, links, order))
        weights[order] = weights[order]._replace(logprobs=log10(p))
        weights[order - 1] = weights[order - 1]._replace(backoffs=log10(backoffs))
    return weights


def with_backoffs(seen: NgramsByContext, p: Array) -> Estimate:
    """The probabilities of some contexts' n-grams, and the back-off weight of each context.

    Stored probabilities are rounded, so those of one context may add up to one or more. That would
    give every other word a probability of zero, so they are first scaled down to leave MIN_SPARE.
    """
    excess = np.maximum(seen.per_context(p) / (1 - MIN_SPARE), 1)
    return backed_off(seen, seen.divided(p, excess), np.ones(len(p), bool))


def successors(
    levels: Sequence[Level], weights: Sequence[Weights], links: Sequence[Values], order: int
) -> tuple[NgramsByContext, Array]:
    """The n-grams of levels[order] by context, and their probabilities."""
    starts = levels[order].starts[:]
    lower = exp10(weights[order - 1].logprobs[:].take(links[order][:]))
    seen = NgramsByContext(lower, contexts_of(starts), len(starts) - 1)
    return seen, exp10(weights[order].logprobs[:])
