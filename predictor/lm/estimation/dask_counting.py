"""Counting on a Dask cluster, with the code that counts on one machine.

Workers read the corpus twice: for the vocabulary, and for rows over it. The rows are cut into
ranges of keys, each range is summed on one worker, and the client takes the ranges in order.
To train a model, dask_training.py keeps the rows on the workers instead.
Every task can be run again from the files, so a worker that dies costs only time.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Collection, Iterable, Iterator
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
from predictor.lm.wordtable import table_of

PIECE_BYTES = 1 << 25
RANGE_ROWS, MAX_RANGES = 1 << 22, 512
WAIT_SECONDS = 30
_FAN_IN = 16  # vocabularies that one task merges

Words = tuple[list[str], Array]  # words, and how often each occurs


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


@dataclass(frozen=True)
class Corpus:
    """Files on a cluster, whose vocabulary is known."""

    client: Any
    pieces: list[Piece]
    words: Any  # the future of their `Words`
    outline: Counts  # the words and their frequencies, with no rows yet

    @property
    def ranges(self) -> int:
        """Into how many parts the n-grams are cut: enough to be small, and to use every thread."""
        tokens, threads = int(self.outline.frequencies.sum()), sum(self.client.nthreads().values())
        return min(max(tokens // RANGE_ROWS + 2, min(threads, tokens >> 16)), MAX_RANGES)

    def submit(self, function: Callable[..., object], *arguments: object) -> Any:
        return self.client.submit(function, *arguments, pure=False)

    def counts(self) -> Counts:
        """Count the rows on the workers, which hand them over as they are read."""
        order, ranges = self.outline.order, self.ranges
        counted = [self.submit(_count, piece, order, self.words, ranges) for piece in self.pieces]
        sums = [
            self.submit(_sum, *(self.submit(getitem, each, part) for each in counted))
            for part in range(ranges + 1)
        ]
        del counted
        capitals = sums.pop().result()

        def rows() -> Iterator[Rows]:
            while sums:
                ids, counts = sums.pop(0).result()
                yield from (Rows(ids[span], counts[span]) for span in spans(len(ids), 1 << 19))

        return replace(self.outline, rows=rows(), capitals=capitals)


@contextmanager
def on_cluster(
    address: str,
    files: Iterable[FilePath],
    order: int,
    tokenizer: str,
    min_count: int,
    vocabulary: Collection[str] | None,
    encoding: str | None,
) -> Iterator[Corpus]:
    """Connect to a cluster, and fix the vocabulary. Its workers see the files at the same paths."""
    with _connected(address) as client:
        try:
            client.wait_for_workers(1, WAIT_SECONDS)
        except (TimeoutError, asyncio.TimeoutError):  # they differ before Python 3.11
            raise InputError(f"{address} has no workers; start one with `dask worker`") from None
        threads = sum(client.nthreads().values())
        pieces = list(_pieces(files, tokenizer, encoding, threads))
        seen = client.map(_word_counts, pieces, pure=False)
        while len(seen) > _FAN_IN:
            groups = [seen[span] for span in spans(len(seen), _FAN_IN)]
            seen = client.map(_merged_words, groups, pure=False)
        fixed = None if vocabulary is None else "\n".join(vocabulary)  # Dask would walk a list
        words = client.submit(_final_words, seen, tokenizer, min_count, fixed, pure=False)
        del seen
        yield Corpus(client, pieces, words, outline_of(words.result(), order, tokenizer))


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


def outline_of(words: Words, order: int, tokenizer: str) -> Counts:
    """Counts that have only their words and frequencies."""
    return Counts(order, tokenizer, table_of(words[0]), words[1], iter(()), _no_rows(3))


def counts_of(piece: Piece, order: int, words: Words) -> tuple[Rows, Rows]:
    """A piece's sorted rows over the final words, and its capitals."""
    counts = piece.counter(order).sorted(1, words[0])
    return joined([_no_rows(order), *counts.rows]), counts.capitals


def _no_rows(width: int) -> Rows:
    return Rows(np.zeros((0, width), np.uint32), np.zeros(0, np.int64))


def _word_counts(piece: Piece) -> Words:
    return _words_of(piece.counter(1))


def _merged_words(parts: list[Words]) -> Words:
    return _words_of(_counter_of(parts, "whitespace"))


def _final_words(parts: list[Words], tokenizer: str, min_count: int, fixed: str | None) -> Words:
    vocabulary = None if fixed is None else list(filter(None, fixed.split("\n")))
    counts = _counter_of(parts, tokenizer).finish(min_count, vocabulary)
    return counts.words.words(), counts.frequencies


def _words_of(counter: NgramCounter) -> Words:
    counts = counter.frequencies()
    return list(counts), np.array(list(counts.values()), np.int64)


def _counter_of(parts: list[Words], tokenizer: str) -> NgramCounter:
    counter = NgramCounter(1, tokenizer, Budget(threads=1))
    for words, counts in parts:
        counter.add_rows(words, [Rows(np.arange(len(counts), dtype=np.uint32)[:, None], counts)])
    return counter


def _count(piece: Piece, order: int, words: Words, ranges: int) -> list[Rows]:
    """A piece's sorted rows, cut into `ranges` ranges of keys, followed by its capitals."""
    (rows, capitals), frequencies = counts_of(piece, order, words), words[1]
    # Were words independent, this would be the number of rows that sort before each row.
    before, total = frequencies.cumsum() - frequencies, frequencies.sum()
    first, second = rows.ids[:, 0], rows.ids[:, min(order, 2) - 1]
    place = before[first] + np.floor(frequencies[first] * (before[second] / total))
    cuts = [0, *place.searchsorted(np.arange(1, ranges) * total / ranges), len(place)]
    return [*(Rows(rows.ids[a:b], rows.counts[a:b]) for a, b in pairwise(cuts)), capitals]


def _sum(*batches: Rows) -> Rows:
    return summed(joined(batches))
