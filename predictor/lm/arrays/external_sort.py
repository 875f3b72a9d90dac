"""Sorting and summing rows of word ids, in runs that are spilled to disk and merged."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget, Column
from predictor.lm.arrays.kernels import summed_in_order

_FAN_IN = 128


class Rows(NamedTuple):
    """Rows of word ids, and how often each occurs."""

    ids: Array
    counts: Array


def row_order(ids: Array) -> Array:
    """The indices that sort the rows stably, found by a radix sort from the last column.

    Each pass sorts plain 64-bit keys, which numpy does fastest. A key holds as many columns as fit,
    and in its low bits the row's place after the previous pass.
    """
    length, width = ids.shape
    place_bits, id_bits = length.bit_length(), max(int(ids.max(initial=0)).bit_length(), 1)
    step = (64 - place_bits) // id_bits
    places, order = np.arange(length, dtype=np.uint64), None
    for stop in range(width, 0, -step):
        keys = np.zeros(length, np.uint64)
        for column in range(max(stop - step, 0), stop):
            keys <<= np.uint64(id_bits)
            keys |= ids[:, column]
        if order is not None:
            keys = keys.take(order)
        keys <<= np.uint64(place_bits)
        keys |= places
        keys.sort()
        keys &= np.uint64((1 << place_bits) - 1)
        order = keys.view(np.int64) if order is None else order.take(keys.view(np.int64))
    assert order is not None
    return order


def summed(rows: Rows) -> Rows:
    """The distinct rows in order, each with the sum of its counts."""
    ids, counts = np.ascontiguousarray(rows.ids), np.ascontiguousarray(rows.counts, np.int64)
    return Rows(*summed_in_order(ids.data, counts.data, row_order(ids).data))


def joined(parts: Iterable[Rows]) -> Rows:
    """The rows of several batches, one after another."""
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))


class Spool:
    """Rows on disk, in the order in which they were added."""

    def __init__(self, width: int) -> None:
        self.ids, self.counts = Column(np.uint32, width=width), Column(np.int64)

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, span: slice) -> Rows:
        return Rows(self.ids[span], self.counts[span])

    def extend(self, batches: Iterable[Rows]) -> range:
        """Add rows, and return where they lie."""
        start = len(self)
        for rows in batches:
            self.ids.append(rows.ids)
            self.counts.append(rows.counts)
        return range(start, len(self))


def merged(runs: Iterable[Rows], width: int, budget: Budget) -> Iterator[Rows]:
    """Merge sorted runs into sorted batches, in which equal rows have their counts added up."""
    spool = Spool(width)
    places = [spool.extend([run]) for run in runs]
    while len(places) > _FAN_IN:
        fewer = Spool(width)
        groups = [places[at : at + _FAN_IN] for at in range(0, len(places), _FAN_IN)]
        places = [fewer.extend(_merge(spool, group, budget)) for group in groups]
        spool = fewer
    return _merge(spool, places, budget)


def _merge(spool: Spool, runs: list[range], budget: Budget) -> Iterator[Rows]:
    batches = _key_ranges(spool, runs, budget.run // 2)
    return batches if len(runs) == 1 else budget.map(summed, batches)


def _key_ranges(spool: Spool, runs: list[range], size: int) -> Iterator[Rows]:
    """Batches of up to `size` rows; each holds every run's rows in one range of keys."""
    while runs := [run for run in runs if run]:
        share = max(size // len(runs), 1)
        heads = [spool[run.start : min(run.start + share, run.stop)] for run in runs]
        cut_short = [head for head, run in zip(heads, runs, strict=True) if len(run) > share]
        if cut_short:
            bound = min(head.ids[-1].tolist() for head in cut_short)
            cuts = [bisect_right(head.ids, bound, key=np.ndarray.tolist) for head in heads]
            heads = [Rows(h.ids[:cut], h.counts[:cut]) for h, cut in zip(heads, cuts, strict=True)]
        yield joined(heads)
        runs = [run[len(head.ids) :] for head, run in zip(heads, runs, strict=True)]
