"""Counting on a Dask cluster, with the code that counts on one machine.

Workers read the corpus twice: for the vocabulary, and for rows over it. The rows are cut into
ranges of keys, each range is summed on one worker, and the client takes the ranges in order.
Every task can be run again from the files, so a worker that dies costs only time.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from operator import getitem
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError, needs_extra
from predictor.files.archive import Archive, is_archive
from predictor.files.text_io import STANDARD_INPUT, FilePath, read_blocks
from predictor.lm.arrays.disk_arrays import Budget, spans
from predictor.lm.arrays.external_sort import Rows, joined, summed
from predictor.lm.estimation.counting import Counts, NgramCounter

PIECE_BYTES = 1 << 25
RANGE_ROWS, MAX_RANGES = 1 << 22, 512
WAIT_SECONDS = 30


@dataclass(frozen=True)
class Piece:
    """One task's share of a file: every `parts`-th block, from block number `part` on."""

    path: str
    part: int
    parts: int
    tokenizer: str
    encoding: str | None

    def counter(self, order: int) -> NgramCounter:
        counter = NgramCounter(order, self.tokenizer, Budget(threads=1))
        if is_archive(self.path):
            counter.add_counts(Archive.open_large(self.path))
        else:
            blocks = read_blocks(self.path, self.encoding)
            counter.add_text(islice(blocks, self.part, None, self.parts))
        return counter


@contextmanager
def counted_on_cluster(
    address: str,
    files: Iterable[FilePath],
    counter: NgramCounter,
    min_count: int,
    vocabulary: Collection[str] | None,
    encoding: str | None,
) -> Iterator[Counts]:
    """Count files on a cluster, with the order and tokenizer of an empty `counter`.

    The workers must see the files at the same paths.
    """
    with _connected(address) as client:
        try:
            client.wait_for_workers(1, WAIT_SECONDS)
        except TimeoutError:
            raise InputError(f"{address} has no workers; start one with `dask worker`") from None
        threads = sum(client.nthreads().values())
        pieces = list(_pieces(files, counter.tokenizer, encoding, threads))
        for future in client.map(_word_counts, pieces, pure=False):
            words, rows = future.result()
            counter.add_rows(words, [Rows(np.repeat(rows.ids, counter.order, 1), rows.counts)])
        yield _counts(client, pieces, counter.finish(min_count, vocabulary))


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """A client of the scheduler. The cluster's failures are reported as errors of ours."""
    with needs_extra("cluster"):
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import get_address_host_port
        from distributed.comm.core import CommClosedError

    try:
        if not 0 < get_address_host_port(address)[1] < 1 << 16:
            raise ValueError(address)
    except (ValueError, NotImplementedError):
        raise InputError(f"{address!r} is not an address; write it like tcp://host:8786") from None
    with Client(address, timeout=WAIT_SECONDS, set_as_default=False) as client:  # type: ignore[no-untyped-call]
        try:
            yield client
        except KilledWorker:
            raise InputError(
                "a task has killed several workers; give them more memory, or use smaller files"
            ) from None
        except Exception as error:
            if client.status == "running" and not isinstance(
                error, CancelledError | CommClosedError
            ):
                raise
            raise InputError(f"the scheduler at {address} has stopped; start it again") from None


def _pieces(
    files: Iterable[FilePath], tokenizer: str, encoding: str | None, threads: int
) -> Iterator[Piece]:
    for file in files:
        if file == STANDARD_INPUT:
            raise InputError("a cluster cannot read standard input; name files that it can reach")
        parts = 1 if is_archive(file) else min(os.path.getsize(file) // PIECE_BYTES + 1, threads)
        for part in range(parts):
            yield Piece(os.path.abspath(file), part, parts, tokenizer, encoding)


def _counts(client: Any, pieces: list[Piece], outline: Counts) -> Counts:
    """Count the rows on the workers. `outline` has the final words and their frequencies."""
    ranges = min(int(outline.frequencies.sum()) // RANGE_ROWS + 2, MAX_RANGES)
    shared = client.submit(_identity, (outline.words.words(), outline.frequencies), pure=False)
    counted = [client.submit(_count, p, outline.order, shared, ranges, pure=False) for p in pieces]
    sums = [
        client.submit(_sum, *(client.submit(getitem, each, part) for each in counted))
        for part in range(ranges + 1)
    ]
    del counted
    capitals = sums.pop().result()

    def rows() -> Iterator[Rows]:
        while sums:
            ids, counts = sums.pop(0).result()
            yield from (Rows(ids[span], counts[span]) for span in spans(len(ids), 1 << 19))

    return replace(outline, rows=rows(), capitals=capitals)


def _word_counts(piece: Piece) -> tuple[list[str], Rows]:
    counts = piece.counter(1).frequencies()
    ids = np.arange(len(counts), dtype=np.uint32)[:, None]
    return list(counts), Rows(ids, np.array(list(counts.values()), np.int64))


def _count(piece: Piece, order: int, shared: tuple[list[str], Array], ranges: int) -> list[Rows]:
    """A piece's sorted rows, cut into `ranges` ranges of keys, followed by its capitals."""
    words, frequencies = shared
    counts = piece.counter(order).sorted(1, words)
    rows = joined([Rows(np.zeros((0, order), np.uint32), np.zeros(0, np.int64)), *counts.rows])
    # Were words independent, this would be the number of rows that sort before each row.
    before, total = frequencies.cumsum() - frequencies, frequencies.sum()
    first, second = rows.ids[:, 0], rows.ids[:, min(order, 2) - 1]
    place = before[first] + np.floor(frequencies[first] * (before[second] / total))
    cuts = [0, *place.searchsorted(np.arange(1, ranges) * total / ranges), len(place)]
    return [*(Rows(rows.ids[a:b], rows.counts[a:b]) for a, b in pairwise(cuts)), counts.capitals]


def _sum(*batches: Rows) -> Rows:
    return summed(joined(batches))


def _identity(value: Any) -> Any:
    return value
