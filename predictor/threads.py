"""Spreading work over the cores. The kernels release the GIL, so threads are enough."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

MAX_THREADS = 8  # more would only wait for the Python between the kernels


def cores() -> int:
    """How many threads are worth running."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_THREADS)


def in_threads(function: Callable[[T], U], items: Iterable[T], threads: int = 0) -> Iterator[U]:
    """`map`, in order, with a few items in hand at a time. A lone item starts no thread."""
    items = iter(items)
    head = list(islice(items, 2))
    if len(head) < 2 or (threads := threads or cores()) == 1:
        yield from map(function, chain(head, items))
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        pending = deque(pool.submit(function, head.pop(0)) for _ in range(2))
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def batches(texts: Iterable[str], characters: int) -> Iterator[list[str]]:
    """Runs of texts with about that many characters in each."""
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
