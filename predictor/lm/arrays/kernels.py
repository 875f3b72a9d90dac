"""The training kernels: the few loops over flat arrays that numpy has no fast form for."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

if TYPE_CHECKING:
    from predictor.array_types import Array


def deposit(words: memoryview, positions: memoryview, values: memoryview) -> None:
    """Write each value into a zeroed bit string, which has a spare word, at its bit position."""
    with cython.nogil:
        for index in range(len(values)):
            at, value = positions[index], values[index]
            shift = at & 63
            words[at >> 6] |= (value << shift) & ALL_BITS
            words[(at >> 6) + 1] |= value >> 1 >> (63 - shift)


def find_children(
    starts: memoryview, words: memoryview, parents: memoryview, targets: memoryview
) -> Array:
    """For each i, where targets[i] is in words[starts[p]:starts[p + 1]], with p = parents[i].

    The answer is -1 if it is not there, or if there is no such parent. The unfinished searches of
    a batch take their steps in turn, so that their cache misses overlap.
    """
    result = np.empty(len(parents), np.int64)
    low = result.data
    span, lanes = [0] * 256, [0] * 256
    with cython.nogil:
        for first in range(0, len(parents), 256):
            size, active = min(256, len(parents) - first), 0
            for lane in range(size):
                parent = parents[first + lane]
                exists = 0 <= parent < len(starts) - 1
                span[lane] = starts[parent + 1] - starts[parent] if exists else 0
                low[first + lane] = starts[parent] if span[lane] else -1
                lanes[active] = lane
                active += span[lane] > 1
            while active:
                searches, active = active, 0
                for search in range(searches if cython.compiled else 0):
                    middle = low[first + lanes[search]] + (span[lanes[search]] >> 1)
                    prefetch(cython.address(words[middle]))  # type: ignore[name-defined]  # noqa: F821
                for search in range(searches):
                    lane = lanes[active] = lanes[search]
                    half = span[lane] >> 1
                    below = words[low[first + lane] + half] <= targets[first + lane]
                    low[first + lane] += half * below
                    span[lane] -= half
                    active += span[lane] > 1
            for lane in range(size):
                if span[lane] and words[low[first + lane]] != targets[first + lane]:
                    low[first + lane] = -1
    return result


def summed_in_order(rows: memoryview, counts: memoryview, order: memoryview) -> tuple[Array, Array]:
    """rows[order], with one of each run of equal rows, and the sum of the counts of each run."""
    size, width, kept = len(order), rows.shape[1], 0  # type: ignore[index]
    row_array, sum_array = np.empty((size, width), np.uint32), np.zeros(size, np.int64)
    distinct, sums = row_array.data, sum_array.data
    with cython.nogil:
        for at in range(size):
            if cython.compiled and at + 32 < size:
                prefetch(cython.address(rows[order[at + 32], 0]))  # type: ignore[name-defined]  # noqa: F821
                prefetch(cython.address(counts[order[at + 32]]))  # type: ignore[name-defined]  # noqa: F821
            row, before, is_new = order[at], order[max(at - 1, 0)], at == 0
            for column in range(width):
                is_new |= rows[row, column] != rows[before, column]
                distinct[kept, column] = rows[row, column]
            kept += is_new
            sums[kept - 1] += counts[row]
    return row_array[:kept], sum_array[:kept]


def shared_prefixes(rows: memoryview) -> Array:
    """How many leading columns each row has in common with the row before it."""
    result = np.zeros(len(rows), np.uint8)
    shared = result.data
    with cython.nogil:
        for row in range(1, len(rows)):
            same = count = 0
            for column in range(rows.shape[1]):  # type: ignore[index]
                same = (column == count) & (rows[row, column] == rows[row - 1, column])
                count += same
            shared[row] = count
    return result


ALL_BITS = 2**64 - 1
