"""Fit a Ranker's weights: a softmax over each word's readings, by Adam, in numpy."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from predictor.array_types import Array
from predictor.spelling.decoder.ranker import layer_shapes
from predictor.spelling.speller import Fitted
from predictor.training.rankers.examples import Examples

# A ranker that is not fitted yet. It gives every reading even odds, so each word stays as typed.
BLANK = Fitted(np.zeros(sum(rows * units for rows, units in layer_shapes(0)), np.float32), [])
_BATCH, _RATE, _DECAY = 512, 0.004, 0.25  # the decay gave the least loss on sites kept back
_STEPS_A_UNIT, _ROWS_AT_ONCE = 256, 4096


def fit_network(
    examples: Examples, steps: int, seed: int, weights: Mapping[str, float] | None = None
) -> Array:
    """The layers of one network, end to end. A ranker is the mean of a few, with different seeds.

    `weights` says how much a site of each source counts, if they do not all count the same.
    """
    rng = np.random.default_rng(seed)
    some = examples.rows[:: len(examples.rows) // 200_000 + 1].astype(np.float32)
    mean, spread = some.mean(axis=0), some.std(axis=0)
    scale = np.where(spread > 1e-3, 1 / np.maximum(spread, 0.2), 0).astype(np.float32)
    standard = _standardised(examples.rows, mean, scale)
    shapes = layer_shapes(len(examples.names))
    layers = [(rng.normal(size=shape) / np.sqrt(shape[0])).astype(np.float32) for shape in shapes]
    moments = [np.zeros((2, *shape), np.float32) for shape in shapes]
    starts = examples.sizes.cumsum() - examples.sizes
    odds = np.cumsum([weights[source] if weights else 1.0 for source in examples.sources])
    for step in range(1, steps + 1):
        sites = odds.searchsorted(rng.random(_BATCH) * odds[-1])
        sizes = examples.sizes[sites]
        firsts = sizes.cumsum() - sizes
        rows = np.repeat(starts[sites] - firsts, sizes) + np.arange(sizes.sum())
        inputs = standard.take(rows, axis=0).astype(np.float32)
        inputs /= _STEPS_A_UNIT
        gradients = _gradients(layers, inputs, examples.right[rows], firsts, sizes)
        rate = _RATE * min(step / 100, 1 - step / (steps + 1))
        for layer, moment, gradient in zip(layers, moments, gradients, strict=True):
            moment[0] += 0.1 * (gradient - moment[0])
            moment[1] += 0.005 * (gradient**2 - moment[1])
            layer -= rate * (
                moment[0] / (np.sqrt(moment[1] / (1 - 0.995**step)) + 1e-7) + _DECAY * layer
            )
    layers[0][:-1] *= scale[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    flat = np.concatenate([layer.ravel() for layer in layers])
    return np.where(abs(flat) < 1e-12, 0, flat).astype(np.float32)  # denormals are slow


def _standardised(rows: Array, mean: Array, scale: Array) -> Array:
    """The rows in standard units, as 16-bit integers. numpy widens those far faster than floats."""
    standard, limit = np.empty(rows.shape, np.int16), np.iinfo(np.int16).max
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        standard[part] = np.rint((rows[part] - mean) * (scale * _STEPS_A_UNIT)).clip(-limit, limit)
    return standard


def _activations(layers: list[Array], inputs: Array) -> list[Array]:
    """The inputs, and the output of each layer. The last is the log odds of each row."""
    activations = [inputs]
    for layer in layers:
        outputs = activations[-1] @ layer[:-1] + layer[-1]
        activations.append(outputs if layer is layers[-1] else np.maximum(outputs, 0))
    return activations


def _odds(log_odds: Array, right: Array, firsts: Array) -> tuple[Array, Array, Array]:
    """The odds of each row; and for each site, those of all its readings and of what was meant.

    The word as typed has odds of one.
    """
    odds = np.exp(log_odds.clip(-40, 40).astype(np.float64))
    meant = np.add.reduceat(odds * right, firsts)
    return odds, 1 + np.add.reduceat(odds, firsts), np.where(meant == 0, 1, meant)


def _gradients(
    layers: list[Array], inputs: Array, right: Array, firsts: Array, sizes: Array
) -> list[Array]:
    """The gradient of the mean loss, for each layer."""
    activations = _activations(layers, inputs)
    odds, total, meant = _odds(activations.pop()[:, 0], right, firsts)
    error = odds / np.repeat(total, sizes) - right * odds / np.repeat(meant, sizes)
    error = (error / len(sizes)).astype(np.float32)[:, None]
    gradients = []
    for layer, activation in zip(reversed(layers), reversed(activations), strict=True):
        gradients.append(np.vstack([activation.T @ error, error.sum(axis=0)]))
        if activation is not inputs:
            error = (error @ layer[:-1].T) * (activation > 0)
    return gradients[::-1]
