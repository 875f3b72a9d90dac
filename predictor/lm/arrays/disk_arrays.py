"""Arrays that move to disk when they are large, and the memory budget for working on them."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from math import prod
from tempfile import SpooledTemporaryFile
from typing import TypeVar

import numpy as np
from numpy.typing import DTypeLike

from predictor.array_types import Array
from predictor.files.archive import Stream
from predictor.files.writing import using_temporary_space
from predictor.threads import cores, in_threads

T = TypeVar("T")
U = TypeVar("U")


class Column:
    """An array that is appended to and read in slices.

    Past a megabyte it moves to a temporary file that has no name, so that the system's cache
    holds what it can, and nothing is left behind however the process ends. 64-bit integers are
    stored in 32 bits for as long as all of them fit.
    """

    def __init__(self, dtype: DTypeLike, pieces: Iterable[Array] = (), width: int = 0) -> None:
        self.dtype = np.dtype(dtype)
        self._row_shape = (width,) if width else ()
        self._lock = threading.Lock()
        self._start_file(np.dtype(np.uint32) if self.dtype == np.int64 else self.dtype)
        for piece in pieces:
            self.append(piece)

    def _start_file(self, stored: np.dtype) -> None:
        self._stored, self._length = stored, 0
        self._row_bytes = stored.itemsize * prod(self._row_shape)
        self._file = SpooledTemporaryFile(1 << 20, buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def __len__(self) -> int:
        return self._length

    def append(self, values: Array) -> None:
        values = np.asarray(values, self.dtype)
        if self._stored != self.dtype and np.bitwise_or.reduce(values, axis=None) >> 32:
            narrow = copy(self)
            self._start_file(self.dtype)
            for span in spans(len(narrow), 1 << 18):
                self.append(narrow[span])
            narrow._file.close()
        data = _bytes_of(np.ascontiguousarray(values, self._stored))
        with self._lock, using_temporary_space():
            self._file.seek(self._length * self._row_bytes)
            while data:
                data = data[self._file.write(data) :]
            self._length += len(values)

    def __getitem__(self, span: slice) -> Array:
        start, stop, _ = span.indices(self._length)
        values = np.empty((max(stop - start, 0), *self._row_shape), self._stored)
        data = _bytes_of(values)
        with self._lock:
            self._file.seek(start * self._row_bytes)
            while data:
                data = data[self._file._file.readinto(data) :]  # type: ignore[attr-defined]
        return values.astype(self.dtype, copy=False)

    def stream(self, span: slice) -> Stream:
        """Part of the column, as a section of an archive."""
        starts = range(span.start, span.stop, 1 << 18)
        pieces = (self[start : min(start + (1 << 18), span.stop)] for start in starts)
        return Stream(self.dtype, (span.stop - span.start, *self._row_shape), pieces)


Values = Column | Array


def _bytes_of(values: Array) -> memoryview:
    return values.reshape(-1).view(np.uint8).data


@dataclass(frozen=True)
class Budget:
    """How many rows are held in memory at once, and how many threads work on them."""

    batch: int = 1 << 18  # rows that a thread streams through
    run: int = 1 << 20  # rows that a thread sorts
    window: int = 1 << 26  # entries of a table that is held for random access
    threads: int = field(default_factory=cores)

    @classmethod
    def of(cls, memory: int) -> Budget:
        """A budget whose arrays take about half of `memory`; words and the program get the rest."""
        threads = max(1, min(cores(), memory >> 27))
        run = min(1 << 20, memory // (400 * threads))
        return cls(run // 4, run, memory // 32, threads)

    def map(self, function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
        return in_threads(function, items, self.threads)


def spans(length: int, size: int) -> Iterator[slice]:
    """Slices of at most `size` that cover range(length)."""
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def context_batches(starts: Values, size: int) -> Iterator[tuple[slice, Array]]:
    """Cut a level into batches of about `size` n-grams, never inside a context.

    `starts` is the level's `starts`. Each batch is a slice of the contexts, and their `starts`.
    """
    first = 0
    while first < len(starts) - 1:
        bounds = starts[first : first + size + 1]
        count = max(1, int(bounds.searchsorted(bounds[0] + size, "right")) - 1)
        bounds = bounds[: count + 1].copy()
        yield slice(first, first + count), bounds
        first += count


def gather(table: Values, index: Values, budget: Budget) -> Column:
    """table[index], with one window of the table in memory at a time."""
    result = Column(table.dtype)
    for window in spans(len(table), budget.window):
        result = _gather_window(table[window], window.start, index, result, budget)
    return result


def _gather_window(
    held: Array, first: int, index: Values, so_far: Column, budget: Budget
) -> Column:
    def look_up(span: slice) -> Array:
        wanted = index[span].astype(np.int64) - first
        found = held.take(wanted, mode="clip")
        return np.where(wanted >= 0, found, so_far[span]) if first else found

    return Column(held.dtype, budget.map(look_up, spans(len(index), budget.batch)))


def tally(index: Values, length: int, budget: Budget) -> Iterator[Array]:
    """How often each of range(length) occurs in `index`, a window at a time."""
    for window in spans(length, budget.window):
        counts = np.zeros(window.stop - window.start, np.uint32)
        for span in spans(len(index), budget.batch):
            wanted = index[span]
            if len(counts) < length:
                wanted = wanted[(wanted >= window.start) & (wanted < window.stop)] - window.start
            np.add.at(counts, wanted, np.uint32(1))
        yield counts
