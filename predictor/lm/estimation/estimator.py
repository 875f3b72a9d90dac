"""Run a smoother over the levels of a model, from unigrams up, a batch of contexts at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays import disk_arrays
from predictor.lm.arrays.disk_arrays import Budget, Column, Values, context_batches, spans
from predictor.lm.arrays.levels import Level, Weights, contexts_of, exp10, log10, suffix_links
from predictor.lm.estimation.discounts import CountsOfCounts
from predictor.lm.estimation.smoothing import Estimate, Smoother, Successors
from predictor.lm.vocabulary import BOS, UNK


def estimate(
    levels: Sequence[Level],
    counts: Sequence[Values],
    smoother: Smoother,
    budget: Budget,
    kept: Sequence[Values] | None = None,
    has_gaps: bool = False,
) -> list[Weights]:
    """The probability and back-off weight of every n-gram.

    An n-gram that is not `kept` is treated as unseen. `has_gaps` says that count tables were used.
    """
    links = [] if smoother.is_flat else suffix_links(levels, budget)
    if smoother.uses_continuation_counts:
        continued = continuation_counts_with_gaps if has_gaps else continuation_counts
        counts = list(continued(levels, counts, links, budget))
    predictable = np.arange(len(levels[0])) != BOS
    counts = [counts[0][:] * predictable, *counts[1:]]
    size = len(predictable) - 1
    logprobs: list[Values] = []
    backoffs: list[Values] = []
    for at, level in enumerate(levels):
        lower = disk_arrays.gather(logprobs[-1], links[at], budget) if at and links else None
        histogram, keep = CountsOfCounts.of(counts[at]), None if kept is None else kept[at]
        own, of_contexts = smooth_level(
            smoother, at + 1, size, histogram, level.starts, counts[at], lower, keep, budget
        )
        logprobs.append(own if at else np.where(predictable, own[:], np.float32(-np.inf)))
        backoffs.append(of_contexts)
    return list(map(Weights, logprobs, [*backoffs[1:], np.zeros(0, np.float32)]))


def smooth_level(
    smoother: Smoother,
    order: int,
    vocabulary: int,
    histogram: CountsOfCounts,
    starts: Values,
    counts: Values,
    lower: Values | None,
    kept: Values | None,
    budget: Budget,
) -> tuple[Column, Column]:
    """The log probabilities of n-grams of one order, and the back-off weights of their contexts.

    `starts` groups them by context, and `lower` has the log probabilities of their suffixes.
    """
    known = partial(Successors, counts_of_counts=histogram, order=order, vocabulary=vocabulary)
    smooth = partial(_smooth, smoother.formula, known, counts, lower, kept, vocabulary)
    logprobs, backoffs = Column(np.float32), Column(np.float32)
    for own, of_contexts in budget.map(smooth, context_batches(starts, budget.batch)):
        logprobs.append(own)
        backoffs.append(of_contexts)
    return logprobs, backoffs


def continuation_counts(
    levels: Sequence[Level], counts: Sequence[Values], links: Sequence[Values], budget: Budget
) -> Iterator[Values]:
    """Kneser-Ney's counts: below the top order, how many different words precede each n-gram.

    Nothing precedes <s>, so the n-grams that start with it keep their plain counts.
    """
    low, high = BOS, BOS + 1
    for level, plain, longer, longer_links in zip(
        levels, counts, levels[1:], links[1:], strict=False
    ):
        column = Column(np.int64)
        for window in disk_arrays.tally(longer_links, len(level), budget):
            for span in spans(len(window), budget.batch):
                at, part = len(column), window[span].astype(np.int64)
                first, last = (min(max(edge - at, 0), len(part)) for edge in (low, high))
                part[first:last] = plain[at + first : at + last]
                column.append(part)
        yield column
        low, high = (int(longer.starts[edge : edge + 1][0]) for edge in (low, high))
    yield counts[-1]


def continuation_counts_with_gaps(
    levels: Sequence[Level], counts: Sequence[Values], links: Sequence[Values], budget: Budget
) -> Iterator[Values]:
    """Continuation counts for count tables, which do not list every longer n-gram.

    Each use that no longer n-gram explains is taken to follow a new word, as in Siivola's revised
    Kneser pruning: a(g) = c(g) - sum over the words v before g of (c(v g) - 1).
    """
    for level, plain, longer, longer_links in zip(
        levels, counts, counts[1:], links[1:], strict=False
    ):
        adjusted = plain[:].copy()
        for span in spans(len(longer), budget.batch):
            np.subtract.at(adjusted, longer_links[span], np.maximum(longer[span] - 1, 0))
        # The <unk> that ends a table's unexplained uses is counted in no shorter n-gram.
        yield np.where(level.words[:] == UNK, np.maximum(adjusted, 0), adjusted)
    yield counts[-1]


def _smooth(
    formula: Callable[[Successors], Estimate],
    known: Callable[..., Successors],
    counts: Values,
    lower: Values | None,
    kept: Values | None,
    vocabulary: int,
    batch: tuple[slice, Array],
) -> tuple[Array, Array]:
    """Apply the formula to one batch of contexts: log probabilities and log back-off weights."""
    _, starts = batch
    span, length = slice(starts[0], starts[-1]), starts[-1] - starts[0]
    seen = known(
        lower=np.full(length, 1 / vocabulary) if lower is None else exp10(lower[span]),
        context=contexts_of(starts),
        contexts=len(starts) - 1,
        counts=counts[span],
        kept=np.ones(length, bool) if kept is None else kept[span],
    )
    probabilities, backoffs = formula(seen)
    return log10(probabilities), log10(backoffs)
