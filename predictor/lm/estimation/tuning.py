"""Fit a smoother's parameters to held-out tokens."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget, Values, context_batches
from predictor.lm.arrays.external_sort import Rows, joined
from predictor.lm.arrays.kernels import find_children
from predictor.lm.arrays.levels import Level
from predictor.lm.estimation.counting import PAD, Counts
from predictor.lm.vocabulary import BOS

SAMPLE_TOKENS = 50_000  # plenty for a handful of parameters


class HeldOutCounts(NamedTuple):
    """The counts that predict held-out tokens, with a row a token and a column an order."""

    counts: Array  # c(h w)
    totals: Array  # c(h *)
    orders: Array  # the highest order that the token's place in its sentence allows
    times: Array  # how often the token occurs with that history


class Sample:
    """A seeded sample of the tokens of some counts, each with its history."""

    def __init__(self, counts: Counts) -> None:
        self.order = counts.order
        self._share = min(SAMPLE_TOKENS / counts.frequencies.sum(), 1)
        self._rng = np.random.default_rng(0)
        self._taken = [Rows(np.zeros((0, self.order), np.uint32), np.zeros(0, np.int64))]

    @classmethod
    def of(cls, counts: Counts) -> Sample:
        """Draw a sample from counts whose rows nothing else needs to read."""
        sample = cls(counts)
        for _ in sample.passing(counts.rows):
            pass
        return sample

    def passing(self, batches: Iterable[Rows]) -> Iterator[Rows]:
        """Pass the rows on, which can be read only once, and draw the sample as they go by."""
        for rows in batches:
            times = self._rng.binomial(rows.counts, self._share)
            self._taken.append(Rows(rows.ids[times > 0], times[times > 0]))
            yield rows

    def trials(
        self, levels: Sequence[Level], counts: Sequence[Values], budget: Budget, is_counted: bool
    ) -> HeldOutCounts:
        """Look up each sampled token. If it `is_counted` in the counts, subtract it from them."""
        ids, times = self._tokens()
        found = np.zeros((2, len(ids), self.order))
        starts = np.zeros(ids.shape, np.int64)  # the node of the n-gram that starts at each place
        for length, (level, level_counts) in enumerate(zip(levels, counts, strict=True), 1):
            words = ids[:, length - 1 :]
            parents = np.where(words >= 0, starts[:, : words.shape[1]], -1)
            starts, *values = _look_up(level, level_counts, parents, words, budget)
            found[:, :, length - 1] = [each[:, -1] for each in values]
        found[1, :, 0] -= counts[0][:][BOS]
        pairs, totals = np.maximum(found - is_counted, 0)
        return HeldOutCounts(pairs, totals, (ids >= 0).sum(axis=1), times)

    def _tokens(self) -> Rows:
        """Rows that end in the token, with -1 for the history before the start of a sentence."""
        ids, times = joined(self._taken)
        by_length = []
        for length in range(min(2, self.order), self.order + 1):
            wanted = (ids[:, length - 1] != PAD) & ((ids[:, 0] == BOS) | (length == self.order))
            rows = np.full((wanted.sum(), self.order), -1)
            rows[:, self.order - length :] = ids[wanted, :length]
            by_length.append(Rows(rows, times[wanted]))
        return joined(by_length)


def best_k(trials: HeldOutCounts, vocabulary: int) -> float:
    """The k that maximises the sum of log (c(h w) + k) / (c(h *) + k V), by ever finer grids."""
    highest = np.arange(len(trials.orders)), trials.orders - 1
    counts, totals = trials.counts[highest], trials.totals[highest]
    if not totals.any():
        return 1.0
    centre = -3.0
    for step in (1, 0.2, 0.04, 0.008):
        grid = centre + step * np.arange(-5, 6)
        k = 10 ** grid[:, None]
        centre = grid[np.argmax(np.log((counts + k) / (totals + k * vocabulary)) @ trials.times)]
    return float(10**centre)


def best_weights(trials: HeldOutCounts, vocabulary: int, rounds: int = 100) -> list[float]:
    """Jelinek and Mercer's weights, by EM.

    A token is drawn by walking down the orders, and stopping at each with its weight. A round
    sets the weight to the expected stops over the expected visits; half a stop and half a pass
    more keep it from 0 and 1.
    """
    usable = trials.totals.T > 0
    frequencies = trials.counts.T / np.maximum(trials.totals.T, 1)
    weights = np.full(len(usable), 0.5)
    for _ in range(rounds):
        stop = weights[:, None] * usable
        reach = np.cumprod(np.vstack([1 - stop, np.ones(len(trials.times))])[::-1], axis=0)[::-1]
        shares = reach * np.vstack([np.full(len(trials.times), 1 / vocabulary), stop * frequencies])
        shares *= trials.times / shares.sum(axis=0)
        visits = (shares.cumsum(axis=0)[1:] * usable).sum(axis=1)
        weights = (shares[1:].sum(axis=1) + 0.5) / (visits + 1)
    return list(map(float, weights))


# The smoothers that have a parameter to fit: its name, and how.
TUNED: dict[str, tuple[str, Callable[[HeldOutCounts, int], object]]] = {
    "add-k": ("k", best_k),
    "jelinek-mercer": ("weights", best_weights),
}


def _look_up(level: Level, counts: Values, parents: Array, words: Array, budget: Budget) -> Array:
    """For each context and word: the n-gram's node or -1, c(h w), and c(h *)."""
    found = np.zeros((3, *parents.shape), np.int64)
    found[0] = -1
    for contexts, starts in context_batches(level.starts, budget.run):
        asked = (parents >= contexts.start) & (parents < contexts.stop)
        span, own = slice(starts[0], starts[-1]), parents[asked] - contexts.start
        starts, targets = starts - span.start, words[asked].astype(np.uint32)
        nodes = find_children(starts.data, level.words[span].data, own.data, targets.data)
        running = np.append(0, counts[span].cumsum())
        found[:, asked] = (
            np.where(nodes >= 0, nodes + span.start, -1),
            np.append(counts[span], 0)[nodes],
            running[starts[own + 1]] - running[starts[own]],
        )
    return found
