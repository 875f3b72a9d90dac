"""The kernel of the small neural network that weighs a reading against leaving the word alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

HOPELESS = -4.0  # the log odds of most readings are below this, and one network is enough to say so


def layer_shapes(features: int) -> list[tuple[int, int]]:
    """Two rectified layers of 64 and 32 units, and one output. The last row of each is its bias.

    `Ranker.output` has these sizes as literals, so that its loops vectorise.
    """
    return [(features + 1, 64), (64 + 1, 32), (32 + 1, 1)]


class Ranker:
    """One network or the mean of several, which evens out the luck of each one's fit.

    `weights` has the layers of each network in turn, as fitted on the features `fitted_names`.
    The rows that it will be given have the features `names`.
    """

    def __init__(self, weights: Array, fitted_names: Sequence[str], names: Sequence[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        if lacking := [name for name in fitted_names if name not in columns]:
            raise ValueError(f"the ranker needs the feature {lacking[0]}; fit it again")
        self.columns = np.array([columns[name] for name in fitted_names], np.int64).data
        self.size = sum([rows * units for rows, units in layer_shapes(len(fitted_names))])
        self.networks = len(weights.reshape(-1, self.size))
        self.weights: FloatView = np.ascontiguousarray(weights, np.float32).data
        # The first features are the same for all readings of a site, so they are summed only once.
        of_readings = [name.startswith(("reading.", "rescorer.")) for name in fitted_names]
        self.shared, self.summed = [*of_readings, True].index(True), 0
        self.sums: FloatView = np.zeros((self.networks, 64), np.float32).data

    def start_site(self) -> int:
        """Call this before the rows of each site."""
        self.summed = 0
        return 0

    def log_odds(self, rows: FloatView, row: int) -> float:
        """ln P(reading) / P(the word as typed), from a row of features."""
        total = self.output(0, rows, row)
        if total < HOPELESS:
            return total
        for network in range(1, self.networks):
            total += self.output(network, rows, row)
        return total / self.networks

    def output(self, network: int, rows: FloatView, row: int) -> float:
        """The output of one of the networks."""
        first, second = [0.0] * 64, [0.0] * 32
        start = self.shared if network < self.summed else 0
        at = network * self.size + 64 * start
        for unit in range(64 if start else 0):
            first[unit] = self.sums[network, unit]
        for feature in range(start, len(self.columns) + 1):
            if feature == self.shared and network == self.summed:
                for unit in range(64):
                    self.sums[network, unit] = first[unit]
                self.summed += 1
            value = rows[row, self.columns[feature]] if feature < len(self.columns) else 1.0
            if value != 0:
                for unit in range(64):
                    first[unit] += value * self.weights[at + unit]
            at += 64
        for feature in range(65):
            value = first[feature] if feature < 64 else 1.0
            if value > 0:
                for unit in range(32):
                    second[unit] += value * self.weights[at + unit]
            at += 32
        total = self.weights[at + 32]
        for unit in range(32):
            total += max(second[unit], 0.0) * self.weights[at + unit]
        return total
