"""Count cut-offs: which n-grams are treated as unseen, and the model without them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from predictor.lm.arrays.disk_arrays import Budget, Column, Values, context_batches, spans
from predictor.lm.arrays.levels import Level, Weights
from predictor.lm.vocabulary import UNK


def above_cutoffs(
    levels: Sequence[Level],
    counts: Sequence[Values],
    cutoffs: Sequence[int],
    keeps_unknown: bool,
    budget: Budget,
) -> list[Values]:
    """For each order, a mask of the n-grams whose count is above the cut-off.

    All unigrams stay, and so do the context and the suffix of every n-gram that stays.
    """
    kept: list[Values] = [np.ones(len(levels[0]), bool)]
    for level, level_counts, cutoff in zip(levels[1:], counts[1:], cutoffs[1:], strict=False):
        column = Column(bool)
        for contexts, starts in context_batches(level.starts, budget.batch):
            span = slice(starts[0], starts[-1])
            stays = np.repeat(kept[-1][contexts], np.diff(starts)) & (level_counts[span] > cutoff)
            column.append(stays & (keeps_unknown | (level.words[span] != UNK)))
        kept.append(column)
    return kept


def only_kept(
    levels: Sequence[Level], weights: Sequence[Weights], kept: Sequence[Values], budget: Budget
) -> tuple[list[Level], list[Weights]]:
    """The levels and weights without the n-grams that the masks `kept` leave out."""

    def chosen(values: Values, keep: Values) -> Column:
        batches = spans(len(values), budget.batch)
        return Column(values.dtype, (values[span][keep[span]] for span in batches))

    smaller = [levels[0]]
    for level, keep, keep_context in zip(levels[1:], kept[1:], kept, strict=False):
        new_starts, before = Column(np.int64, [np.zeros(1)]), 0
        for contexts, starts in context_batches(level.starts, budget.batch):
            running = before + np.append(0, keep[starts[0] : starts[-1]].cumsum())
            new_starts.append(running[starts[1:] - starts[0]][keep_context[contexts]])
            before = running[-1]
        smaller.append(Level(new_starts, chosen(level.words, keep)))
    return smaller, [
        Weights(chosen(logprobs, keep), chosen(backoffs, keep))
        for (logprobs, backoffs), keep in zip(weights, kept, strict=True)
    ]
