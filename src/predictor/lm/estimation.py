"""Run a smoother over the levels of a model, from unigrams up, a batch of contexts at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from predictor.lm.archive import Array
from predictor.lm.columns import Budget, Column, Values, families, gather, spans, tally
from predictor.lm.levels import Level, Weights, contexts_of, suffix_links
from predictor.lm.smoothing import Smoother, Successors
from predictor.lm.vocabulary import BOS

_COUNTS_OF_COUNTS = 16


def estimate(
    levels: Sequence[Level], counts: Sequence[Values], smoother: Smoother, budget: Budget
) -> list[Weights]:
    links = suffix_links(levels, budget)
    if smoother.uses_continuation_counts:
        counts = list(continuation_counts(levels, counts, links, budget))
    predictable = np.arange(len(levels[0])) != BOS
    counts = [counts[0][:] * predictable, *counts[1:]]
    lower: Values = log10(predictable / predictable.sum())
    logprobs: list[Values] = []
    backoffs: list[Values] = []
    for level, level_counts, level_links in zip(levels, counts, links, strict=True):
        if logprobs:
            lower = gather(logprobs[-1], level_links, budget)
        smooth = partial(_smooth, smoother, level_counts, lower, counts_of_counts(level_counts))
        own, of_contexts = Column(np.float32), Column(np.float32)
        for batch, batch_backoffs in budget.map(smooth, families(level.starts, budget.batch)):
            own.append(batch)
            of_contexts.append(batch_backoffs)
        logprobs.append(own)
        backoffs.append(of_contexts)
    return list(map(Weights, logprobs, [*backoffs[1:], np.zeros(0, np.float32)]))


def continuation_counts(
    levels: Sequence[Level], counts: Sequence[Values], links: Sequence[Values], budget: Budget
) -> Iterator[Values]:
    """Below the top order: how many different words precede each n-gram.

    Nothing precedes <s>, so the n-grams that start with it keep their plain counts.
    """
    low, high = BOS, BOS + 1
    for level, plain, longer, longer_links in zip(
        levels, counts, levels[1:], links[1:], strict=False
    ):
        column = Column(np.int64)
        for window in tally(longer_links, len(level), budget):
            for span in spans(len(window), budget.batch):
                at, part = len(column), window[span].astype(np.int64)
                first, last = (min(max(edge - at, 0), len(part)) for edge in (low, high))
                part[first:last] = plain[at + first : at + last]
                column.append(part)
        yield column
        low, high = (int(longer.starts[edge : edge + 1][0]) for edge in (low, high))
    yield counts[-1]


def counts_of_counts(counts: Values) -> Array:
    total = np.zeros(_COUNTS_OF_COUNTS + 1, np.int64)
    for span in spans(len(counts), 1 << 18):
        total += np.bincount(np.minimum(counts[span], _COUNTS_OF_COUNTS), minlength=len(total))
    return total[:-1]


def log10(probabilities: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log10(probabilities).astype(np.float32)


def exp10(logprobs: Array) -> Array:
    return np.exp(logprobs.astype(np.float64) * np.log(10))


def _smooth(
    smoother: Smoother, counts: Values, lower: Values, n: Array, family: tuple[slice, Array]
) -> tuple[Array, Array]:
    _, starts = family
    span = slice(starts[0], starts[-1])
    seen = Successors(counts[span], exp10(lower[span]), contexts_of(starts), len(starts) - 1, n)
    probabilities, backoffs = smoother.formula(seen)
    return log10(probabilities), log10(backoffs)
