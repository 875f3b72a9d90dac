"""The kernel of the fitted model that weighs a reading against leaving the word alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.spelling.decoder.lattice_fields import FEATURES

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

# Two rectified layers of 64 and 32 units. The sizes are literals so that the loops vectorise.
SHAPES = ((FEATURES + 1, 64), (64 + 1, 32), (32 + 1, 1))
SIZE = sum(rows * columns for rows, columns in SHAPES)
HOPELESS = -4.0  # most readings are, and one network is enough to say so


class Ranker:
    """One network or the mean of several, which evens out the luck of each one's fit.

    For each network, `weights` holds SHAPES in turn; the last row of each is its bias.
    """

    def __init__(self, weights: Array) -> None:
        self.size = SIZE
        self.networks, spare = divmod(len(weights), SIZE)
        if spare or not self.networks:
            raise ValueError("the ranker was fitted on other features")
        self.weights: FloatView = np.ascontiguousarray(weights, np.float32).data

    def log_odds(self, rows: FloatView, row: int) -> float:
        """ln P(reading) / P(the word as typed), from a row of features."""
        total = self.output(0, rows, row)
        if total < HOPELESS:
            return total
        for network in range(1, self.networks):
            total += self.output(network * self.size, rows, row)
        return total / self.networks

    def output(self, at: int, rows: FloatView, row: int) -> float:
        first, second = [0.0] * 64, [0.0] * 32
        for feature in range(FEATURES + 1):
            value = rows[row, feature] if feature < FEATURES else 1.0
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
