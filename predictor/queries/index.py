"""Logged queries, and the most popular of those with a prefix.

The queries are sorted, so a prefix is a range of them. Each has a rank, 0 for the most popular.
Each block of queries lists its best ranks, so a wide range is read only at its two ends.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.wordtable import read_table, table_of
from predictor.text.characters import sort_key

LOG = "queries"
BLOCK, LEADERS = 1024, 32
_FEW = 64  # Python sorts this many ranks sooner than numpy is called


def index_sections(counts: Mapping[str, float]) -> dict[str, Array]:
    """The sections of a QueryIndex. Equally popular queries rank in alphabetical order."""
    queries = sorted(sorted(counts), key=sort_key)
    times = np.array([counts[query] for query in queries], np.float64)
    by_rank = np.argsort(-times, kind="stable").astype(np.uint32)
    ranks = np.argsort(by_rank).astype(np.uint32)
    blocks = ranks[: len(ranks) // BLOCK * BLOCK].reshape(-1, BLOCK)
    return {
        **table_of(queries).sections(LOG),
        f"{LOG}.shares": times / times.sum(),
        f"{LOG}.ranks": ranks,
        f"{LOG}.by_rank": by_rank,
        f"{LOG}.leaders": np.sort(blocks)[:, :LEADERS],
    }


class QueryIndex:
    """The queries whose sections start with `name`. It is empty if the archive has none."""

    def __init__(self, archive: Archive | None = None, name: str = LOG) -> None:
        if archive is None or f"{name}.ranks" not in archive:
            self._table = table_of(())
            return
        self._table = read_table(archive, name)
        size = len(self._table)
        self._shares = archive.checked(f"{name}.shares", np.float64, size).data
        self._ranks = archive.checked(f"{name}.ranks", np.uint32, size, below=size)
        self._by_rank = archive.checked(f"{name}.by_rank", np.uint32, size, below=size).data
        self._leaders = archive.checked(
            f"{name}.leaders", np.uint32, size // BLOCK, min(BLOCK, LEADERS), below=size
        )

    def __contains__(self, query: str) -> bool:
        return self._table.get(query) >= 0

    def items(self) -> Iterator[tuple[str, float]]:
        """Each query, with its share of the whole."""
        return ((self._table.word(at), self._shares[at]) for at in range(len(self._table)))

    def share(self, query: str) -> float:
        """A query's share of the whole, or 0 if it is not here."""
        return self._shares[at] if (at := self._table.get(query)) >= 0 else 0.0

    def most_popular(self, prefix: str, k: int) -> list[tuple[str, float]]:
        """The top k queries with a prefix, accents aside, each with its share of the whole."""
        key = sort_key(prefix)
        if (low := self._first(key)) is None:
            return []
        high = self._table.first_from(key + "\U0010ffff", low, len(self._table))
        best = [self._by_rank[rank] for rank in self._best_ranks(low, high, k)]
        return [(self._table.word(each), self._shares[each]) for each in best]

    def _first(self, key: str) -> int | None:
        """The place of the first query whose sort key starts with `key`, if there is one."""
        at = self._table.first_from(key, 0, len(self._table))
        return at if at < len(self._table) and self._table.sort_key(at).startswith(key) else None

    def _best_ranks(self, low: int, high: int, k: int) -> Sequence[int]:
        """The k lowest ranks among the queries from `low` up to `high`."""
        ranks = self._ranks[low:high]
        if len(ranks) <= max(k, _FEW):
            return sorted(ranks.tolist())[:k]
        first, last = -(-low // BLOCK), high // BLOCK
        if first < last and k <= LEADERS:
            ends = self._ranks[low : first * BLOCK], self._ranks[last * BLOCK : high]
            ranks = np.concatenate([*ends, self._leaders[first:last, :k].ravel()])
        return sorted(np.partition(ranks, k - 1)[:k].tolist())
