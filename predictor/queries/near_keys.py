"""The kernel that narrows a million keys down to the few that may be within two edits of one.

A key is cut into four blocks. Two edits leave at least two of them whole, so the key is filed under
each of the six pairs of its blocks. A search tries the few places to which edits may have moved a
pair. Each key also has a *sketch*, with one bit for each letter that it has an odd number of times.
An edit flips two bits at most, so the sketch rules out nearly every key that merely shares a pair.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cython
import numpy as np

if TYPE_CHECKING:
    from predictor.array_types import Array

MAX_EDITS, MAX_KEY_LENGTH = 2, 64  # a longer key is never found
BLOCKS, PAIRS = 4, 6


class NearKeys:
    """Bucket b is postings[starts[b]:starts[b + 1]]. A posting is a key's sketch, and its id."""

    def __init__(self, starts: Array, postings: Array) -> None:
        self.starts, self.postings = starts.data, postings.data

    def candidates(self, key: str, edits: int) -> set[int]:
        """The ids of all keys within that many edits of `key`, and of a few others."""
        found: set[int] = set()
        codes, size = [0] * 66, len(key)
        if size > MAX_KEY_LENGTH + edits or not 0 <= edits <= MAX_EDITS:
            return found
        sketch, buckets = read(key, codes), [0] * 54  # six pairs, each moved in up to nine ways
        for length in range(max(size - edits, 1), min(size + edits, MAX_KEY_LENGTH) + 1):
            growth, count = size - length, 0
            slack = (edits - abs(growth)) // 2  # a move beyond the growth has to be undone
            least, most = min(growth, 0) - slack, max(growth, 0) + slack
            for first in range(BLOCKS):
                for second in range(first + 1, BLOCKS):
                    if edits < 2 and not (second == 1 or (first == 2 and edits == 1)):
                        continue  # one edit leaves a whole half
                    for shift in range(least, most + 1):
                        for later in range(least, most + 1):
                            if may_move(first, second, shift, later, growth, edits):
                                code = signature(codes, size, length, first, second, shift, later)
                                buckets[count] = code * (len(self.starts) - 1) >> 31
                                count += code >= 0
            self.collect(buckets, count, sketch, 2 * edits - abs(growth), found)
        return found

    def collect(
        self, buckets: list[int], count: int, sketch: int, max_flips: int, found: set[int]
    ) -> int:
        """Add the keys with a near sketch. All the buckets are fetched first, so waits overlap."""
        if cython.compiled:
            for each in range(count):
                if (at := self.starts[buckets[each]]) < len(self.postings):
                    prefetch(cython.address(self.postings[at, 0]))  # type: ignore[name-defined]  # noqa: F821
        for each in range(count):
            for at in range(self.starts[buckets[each]], self.starts[buckets[each] + 1]):
                flipped = self.postings[at, 0] ^ sketch
                for _ in range(max_flips):
                    flipped &= flipped - 1  # clears the lowest bit
                if not flipped:
                    found.add(self.postings[at, 1])
        return 0


def read(key: str, codes: list[int]) -> int:
    """Copy a key's code points, and return its sketch."""
    sketch, one = 0, 1
    for at in range(len(key)):
        codes[at] = ord(key[at])
        sketch ^= one << (codes[at] & 31)
    return sketch


def may_move(first: int, second: int, shift: int, later: int, growth: int, edits: int) -> bool:
    """Whether edits in the other blocks can move two blocks this far, and add `growth` letters."""
    if (first == 0 and shift) or (second == first + 1 and later != shift):
        return False
    if second == BLOCKS - 1 and later != growth:
        return False
    return abs(shift) + abs(later - shift) + abs(growth - later) <= edits


def signature(
    codes: list[int], size: int, length: int, first: int, second: int, shift: int, later: int
) -> int:
    """The hash of two blocks of a key of that `length`, read where they have been moved to.

    A swap at the end of a block spoils the next letter too, so that letter is left out. The result
    is -1 if a block would lie outside the `size` codes.
    """
    low = first * length // BLOCKS + (first > 0)
    high = max(second * length // BLOCKS + (second > first + 1), low)
    code = 16 * length + BLOCKS * first + second
    code = hashed(code, codes, size, low + shift, (first + 1) * length // BLOCKS + shift)
    return hashed(code, codes, size, high + later, (second + 1) * length // BLOCKS + later)


def hashed(code: int, codes: list[int], size: int, start: int, end: int) -> int:
    if code < 0 or (start < end and (start < 0 or end > size)):
        return -1
    for at in range(start, end):
        code = (code * 0x01000193 ^ codes[at]) & 0x7FFFFFFF
    return code * 0x2C1B3C6D & 0x7FFFFFFF


def filed(keys: Sequence[str]) -> tuple[Array, Array]:
    """The `starts` and `postings` of a NearKeys, in which each key's id is its index."""
    table = np.empty((PAIRS * len(keys), 3), np.uint32)
    rows, codes, count, buckets = table.data, [0] * 66, 0, len(keys) + 1
    for index, key in enumerate(keys):
        size = len(key)
        if size > MAX_KEY_LENGTH:
            continue
        sketch = read(key, codes)
        for first in range(BLOCKS):
            for second in range(first + 1, BLOCKS):
                bucket = signature(codes, size, size, first, second, 0, 0) * buckets >> 31
                rows[count, 0], rows[count, 1], rows[count, 2] = sketch, index, bucket
                count += 1
    starts = np.append(0, np.bincount(table[:count, 2], minlength=buckets).cumsum())
    return starts.astype(np.uint32), table[:, :2][table[:count, 2].argsort(kind="stable")]
