"""The kernel of the transformer, which predicts a word from its left or from both sides.

    x = widen(norm(embedding of each symbol))
    for each layer:
        x += mix(attention(qkv(norm(x))))
        x += down(relu(up(norm(x))) ** 2)
    ln P(word) = embedding(word) . narrow(norm(x)) + bias(word)

Training kept the softmax's divisor near 1, so none is computed. Matrices are multiplied in
integers, one symbol's row at a time, so a result never depends on what else was computed with it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np

from predictor.rescoring.fields import CAPITAL, HEAD, HIDDEN, LAYERS, MAX_SYMBOLS, WIDTH

if not cython.compiled:
    from math import exp, sqrt

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

STEPS = 16383.0  # of an input's largest value; a sum of HIDDEN products then fits in 32 bits
LANES = 32


class Matrix:
    """Rows of 8-bit weights, widened to 16 bits, each with the factor that it is scaled by.

    The matrices of all layers are stacked, and each has `size` rows.
    """

    def __init__(self, weights: Array, scales: Array, size: int) -> None:
        self.size, self.width = size, weights.shape[1]
        self.weights = weights.astype(np.int16).data
        self.scales: FloatView = scales.data


class Transformer:
    """One thread's working memory. Fill `symbols`, and call `run`."""

    def __init__(
        self, words: Array, scales: Array, matrices: list[Matrix], bias: Array, extra: Array
    ) -> None:
        self.words = words.data  # each word's embedding in 8 bits, for the input and the output
        self.word_scales: FloatView = scales.data
        self.widen, self.qkv, self.mix, self.up, self.down, self.narrow = matrices
        self.bias: FloatView = bias.data
        self.extra: FloatView = extra.data  # what is added for a capital, and for both sides
        rows = MAX_SYMBOLS + 1  # `multiply` takes them in pairs
        self.symbols = np.zeros(MAX_SYMBOLS, np.int64).data
        self.x: FloatView = np.zeros((rows, WIDTH), np.float32).data
        self.work: FloatView = np.zeros((rows, HIDDEN), np.float32).data
        self.rounded = np.zeros((rows, HIDDEN), np.int16).data
        self.largest: FloatView = np.zeros(LANES, np.float32).data
        self.units: FloatView = np.zeros(rows, np.float32).data
        self.keys: FloatView = np.zeros((LAYERS * WIDTH, MAX_SYMBOLS), np.float32).data
        self.values: FloatView = np.zeros((LAYERS * MAX_SYMBOLS, WIDTH), np.float32).data
        self.shares: FloatView = np.zeros(MAX_SYMBOLS, np.float32).data
        angles = np.outer(range(MAX_SYMBOLS), 200.0 ** np.linspace(0, -1, HEAD // 2, False))
        self.cos: FloatView = np.cos(angles).astype(np.float32).data
        self.sin: FloatView = np.sin(angles).astype(np.float32).data
        self.target = 0

    def run(self, first: int, count: int, target: int, both_sides: bool) -> int:
        """Read `count` symbols, and get ready to score the word at or after symbol `target`.

        From `both_sides`, that symbol is <mask>. From the left alone, the word is the next one, and
        the symbols before `first` may be those of the last run, whose keys and values are kept.
        """
        self.embed(first, count, both_sides)
        stop, self.target = count, target
        for layer in range(LAYERS):
            self.normalise(first, stop)
            self.multiply(self.qkv, layer, first, stop)
            for at in range(first, stop):
                self.remember(layer, at)
            if layer == LAYERS - 1:  # nothing reads the other rows any more
                first, stop = target, target + 1
            for at in range(first, stop):
                self.attend(layer, at, count if both_sides else at + 1)
            self.multiply(self.mix, layer, first, stop)
            self.add_to_x(first, stop)
            self.normalise(first, stop)
            self.multiply(self.up, layer, first, stop)
            for at in range(first, stop):
                for unit in range(HIDDEN):
                    self.work[at, unit] *= max(self.work[at, unit], 0)
            self.multiply(self.down, layer, first, stop)
            self.add_to_x(first, stop)
        self.normalise(first, stop)
        self.multiply(self.narrow, 0, first, stop)
        return self.round(target, WIDTH)

    def logprob(self, symbol: int) -> float:
        """ln P(symbol), after `run`."""
        total = 0
        for unit in range(WIDTH):
            total += self.words[symbol, unit] * self.rounded[self.target, unit]
        return total * self.word_scales[symbol] * self.units[self.target] + self.bias[symbol]

    def embed(self, first: int, stop: int, both_sides: bool) -> int:
        for at in range(first, stop):
            word = self.symbols[at] % CAPITAL
            for unit in range(WIDTH):
                self.x[at, unit] = self.words[word, unit] * self.word_scales[word]
        self.normalise(first, stop)
        self.multiply(self.widen, 0, first, stop)
        for at in range(first, stop):
            is_capital = self.symbols[at] >= CAPITAL
            for unit in range(WIDTH):
                added = is_capital * self.extra[0, unit] + both_sides * self.extra[1, unit]
                self.x[at, unit] = self.work[at, unit] + added
        return 0

    def normalise(self, first: int, stop: int) -> int:
        """work = x / (its root mean square)"""
        for at in range(first, stop):
            squares = 0.0
            for unit in range(WIDTH):
                squares += self.x[at, unit] * self.x[at, unit]
            factor = 1 / sqrt(squares / WIDTH + 1e-6)
            for unit in range(WIDTH):
                self.work[at, unit] = self.x[at, unit] * factor
        return 0

    def add_to_x(self, first: int, stop: int) -> int:
        for at in range(first, stop):
            for unit in range(WIDTH):
                self.x[at, unit] += self.work[at, unit]
        return 0

    def remember(self, layer: int, at: int) -> int:
        """Turn a symbol's query and key by its position, and store its key and value."""
        half = HEAD // 2
        for head in range(2 * WIDTH // HEAD):
            for unit in range(half):
                place = head * HEAD + unit
                a, b = self.work[at, place], self.work[at, place + half]
                self.work[at, place] = a * self.cos[at, unit] - b * self.sin[at, unit]
                self.work[at, place + half] = a * self.sin[at, unit] + b * self.cos[at, unit]
        for unit in range(WIDTH):
            self.keys[layer * WIDTH + unit, at] = self.work[at, WIDTH + unit]
            self.values[layer * MAX_SYMBOLS + at, unit] = self.work[at, 2 * WIDTH + unit]
        return 0

    def attend(self, layer: int, at: int, seen: int) -> int:
        """Replace each head's query by softmax(query . keys / sqrt(HEAD)) . values."""
        for head in range(WIDTH // HEAD):
            start = head * HEAD
            for other in range(seen):
                self.shares[other] = 0
            for unit in range(start, start + HEAD):
                query, self.work[at, unit] = self.work[at, unit] / sqrt(HEAD), 0
                for other in range(seen):
                    self.shares[other] += query * self.keys[layer * WIDTH + unit, other]
            highest, total = self.shares[0], 0.0
            for other in range(seen):
                highest = max(highest, self.shares[other])
            for other in range(seen):
                self.shares[other] = exp(self.shares[other] - highest)
                total += self.shares[other]
            for other in range(seen):
                share = self.shares[other] / total
                for unit in range(start, start + HEAD):
                    self.work[at, unit] += share * self.values[layer * MAX_SYMBOLS + other, unit]
        return 0

    def round(self, at: int, width: int) -> int:
        """Write a row of `work` as whole multiples of units[at]."""
        for lane in range(LANES):
            self.largest[lane] = 1e-20
        for start in range(width // LANES):
            for lane in range(LANES):  # unlike one running maximum, these are found together
                value = self.work[at, start * LANES + lane]
                self.largest[lane] = max(self.largest[lane], max(value, -value))
        largest = self.largest[0]
        for lane in range(LANES):
            largest = max(largest, self.largest[lane])
        self.units[at], factor = largest / STEPS, STEPS / largest
        for unit in range(width):
            self.rounded[at, unit] = cython.cast(cython.short, self.work[at, unit] * factor)
        return 0

    def multiply(self, matrix: Matrix, layer: int, first: int, stop: int) -> int:
        """work[first:stop] = work[first:stop] . (the layer's part of a matrix), transposed.

        Four rows of weights meet two symbols at a time, so that the compiler loads each number
        once for several products, and does eight products in one instruction.
        """
        size, base = matrix.size, layer * matrix.size
        for at in range(first, stop):
            self.round(at, matrix.width)
        if not cython.compiled:
            with cython.gil:
                return _multiply_by_numpy(self, matrix, base, first, stop)
        for row in range(base, base + size, 4):
            for ahead in range(row + 8, min(row + 12, base + size)):  # as they outgrow the cache
                for unit in range(0, matrix.width, 32):
                    prefetch(cython.address(matrix.weights[ahead, unit]))  # type: ignore[name-defined]  # noqa: F821
            for at in range(first, stop, 2):
                a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = 0
                for unit in range(matrix.width):
                    a, b = self.rounded[at, unit], self.rounded[at + 1, unit]
                    w0, w1 = matrix.weights[row, unit], matrix.weights[row + 1, unit]
                    w2, w3 = matrix.weights[row + 2, unit], matrix.weights[row + 3, unit]
                    a0, a1, a2, a3 = a0 + a * w0, a1 + a * w1, a2 + a * w2, a3 + a * w3
                    b0, b1, b2, b3 = b0 + b * w0, b1 + b * w1, b2 + b * w2, b3 + b * w3
                self.store(matrix, row, row - base, at, a0, a1, a2, a3)
                if at + 1 < stop:
                    self.store(matrix, row, row - base, at + 1, b0, b1, b2, b3)
        return 0

    def store(
        self, matrix: Matrix, row: int, unit: int, at: int, s0: int, s1: int, s2: int, s3: int
    ) -> int:
        """Scale the sums of four rows of weights back from integers."""
        self.work[at, unit] = s0 * matrix.scales[row] * self.units[at]
        self.work[at, unit + 1] = s1 * matrix.scales[row + 1] * self.units[at]
        self.work[at, unit + 2] = s2 * matrix.scales[row + 2] * self.units[at]
        self.work[at, unit + 3] = s3 * matrix.scales[row + 3] * self.units[at]
        return 0


def _multiply_by_numpy(network: Any, matrix: Any, base: int, first: int, stop: int) -> int:
    """The same products for an install with no compiler, where the loops would take minutes."""
    rows = slice(base, base + matrix.size)
    inputs = np.asarray(network.rounded, np.int32)[first:stop, : matrix.width]
    sums = inputs @ np.asarray(matrix.weights)[rows].T * np.asarray(matrix.scales)[rows]
    np.asarray(network.work)[first:stop, : matrix.size] = (
        sums * np.asarray(network.units)[first:stop, None]
    )
    return 0
