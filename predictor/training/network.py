"""Fit a Ranker's weights: a softmax over each word's readings, by Adam, in numpy."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from predictor.array_types import Array
from predictor.spelling.decoder.ranker import layer_shapes

_BATCH, _RATE, _DECAY = 512, 0.004, 0.15  # the decay gave the least loss on sites kept back


@dataclass
class Examples:
    """Rows of features; site i has sizes[i] of them. `right` marks those that were meant. If a
    site has none, the word was right as typed.
    """

    names: Sequence[str]
    rows: Array
    right: Array
    sizes: Array
    weights: Array

    def only(self, pattern: re.Pattern[str]) -> Examples:
        """The same sites, with the features whose names match a pattern."""
        columns = [column for column, name in enumerate(self.names) if pattern.match(name)]
        names = [self.names[column] for column in columns]
        return replace(self, names=names, rows=self.rows.take(columns, axis=1))


def fit_ranker(examples: Examples, steps: int, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    some = examples.rows[:: len(examples.rows) // 200_000 + 1].astype(np.float32)
    mean, spread = some.mean(axis=0), some.std(axis=0)
    scale = np.where(spread > 1e-3, 1 / np.maximum(spread, 0.2), 0).astype(np.float32)
    shapes = layer_shapes(len(examples.names))
    layers = [(rng.normal(size=shape) / np.sqrt(shape[0])).astype(np.float32) for shape in shapes]
    moments = [np.zeros((2, *shape), np.float32) for shape in shapes]
    starts = examples.sizes.cumsum() - examples.sizes
    odds = examples.weights.cumsum()
    recent = 0.0
    for step in range(1, steps + 1):
        sites = odds.searchsorted(rng.random(_BATCH) * odds[-1])
        sizes = examples.sizes[sites]
        firsts = sizes.cumsum() - sizes
        rows = np.repeat(starts[sites] - firsts, sizes) + np.arange(sizes.sum())
        inputs = (examples.rows.take(rows, axis=0) - mean) * scale
        loss, gradients = _gradients(layers, inputs, examples.right[rows], firsts, sizes)
        recent += (loss - recent) / min(step, 1000)
        rate = _RATE * min(step / 100, 1 - step / (steps + 1))
        for layer, moment, gradient in zip(layers, moments, gradients, strict=True):
            moment[0] += 0.1 * (gradient - moment[0])
            moment[1] += 0.005 * (gradient**2 - moment[1])
            layer -= rate * (
                moment[0] / (np.sqrt(moment[1] / (1 - 0.995**step)) + 1e-7) + _DECAY * layer
            )
    logging.getLogger(__name__).info(
        "%d sites, %d rows, loss %.4f", len(starts), len(examples.rows), recent
    )
    layers[0][:-1] *= scale[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    weights = np.concatenate([layer.ravel() for layer in layers])
    return np.where(abs(weights) < 1e-12, 0, weights).astype(np.float32)  # denormals are slow


def _gradients(
    layers: list[Array], inputs: Array, right: Array, firsts: Array, sizes: Array
) -> tuple[float, list[Array]]:
    """The mean of -ln P(what was meant), where the typed word has a logit of zero."""
    activations = [inputs]
    for layer in layers:
        outputs = activations[-1] @ layer[:-1] + layer[-1]
        activations.append(outputs if layer is layers[-1] else np.maximum(outputs, 0))
    odds = np.exp(activations.pop()[:, 0].clip(-40, 40).astype(np.float64))
    total = 1 + np.add.reduceat(odds, firsts)
    meant = np.add.reduceat(odds * right, firsts)
    meant[meant == 0] = 1
    error = odds / np.repeat(total, sizes) - right * odds / np.repeat(meant, sizes)
    error = (error / len(sizes)).astype(np.float32)[:, None]
    gradients = []
    for layer, activation in zip(reversed(layers), reversed(activations), strict=True):
        gradients.append(np.vstack([activation.T @ error, error.sum(axis=0)]))
        if activation is not inputs:
            error = (error @ layer[:-1].T) * (activation > 0)
    return float(np.log(total / meant).mean()), gradients[::-1]
