"""Prometheus metrics. Each process counts in a small mapped file, and a scrape adds them up.

prometheus_client only formats the scrape. Its own multi-process counters take locks, and add 6% to
the processor time of a short completion and 10% to a short correction (46 to 51 µs, with the
application called in-process).
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np
from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

# Labels come from these lists alone, so nothing that a client sends becomes one.
ROUTES = (
    "other",
    "/v1/correct",
    "/v1/complete",
    "/v1/score",
    "/v1/opensearch",
    "/v2/check",
    "/healthz",
    "/",
)
STATUSES = ("1xx", "2xx", "3xx", "4xx", "5xx")
BOUNDS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1.0, 5.0, float("inf"))
OUTCOMES = ("refused", "accepted")

_ROUTE_ROWS = {route: row for row, route in enumerate(ROUTES)}
_COUNTS = np.dtype(
    [
        ("requests", "f8", (len(ROUTES), len(STATUSES), len(BOUNDS))),
        ("seconds", "f8", len(ROUTES)),
        ("loads", "f8", len(OUTCOMES)),
    ]
)


class Metrics:
    """One process's counters. They take no lock, so each kind is counted by one thread alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._map(bytes(_COUNTS.itemsize))

    def restore(self) -> None:
        """Write the file again if it is gone, as old files in a temporary folder often are."""
        with suppress(OSError):
            if not self._path.exists():
                self._map(self._counts.tobytes())

    def _map(self, counts: bytes) -> None:
        self.folder.mkdir(0o700, exist_ok=True)
        draft = self.folder / uuid4().hex
        draft.write_bytes(counts)
        # A scrape never meets half a file, and Windows renames none that is mapped.
        self._path = draft.rename(draft.with_suffix(".metrics"))
        self._counts = np.memmap(self._path, _COUNTS, "r+")
        self._requests, self._seconds, self._loads = (
            self._counts[name][0].data for name in ("requests", "seconds", "loads")
        )

    def count_request(self, path: str, status: int, seconds: float) -> None:
        route = _ROUTE_ROWS.get(path, 0)
        self._requests[route, status // 100 - 1, bisect_left(BOUNDS, seconds)] += 1
        self._seconds[route] += seconds

    def count_load(self, accepted: bool) -> None:
        self._loads[accepted] += 1

    def collect(self) -> Iterator[Metric]:
        others = (path for path in self.folder.glob("*.metrics") if path != self._path)
        files = np.concatenate([self._counts, *(np.fromfile(path, _COUNTS) for path in others)])
        requests = CounterMetricFamily(
            "predictor_requests", "Requests answered.", labels=["route", "status"]
        )
        seconds = HistogramMetricFamily(
            "predictor_request_seconds", "Time taken to answer.", labels=["route"]
        )
        for route, counts, total in zip(
            ROUTES, files["requests"].sum(0), files["seconds"].sum(0), strict=True
        ):
            for status, count in zip(STATUSES, counts.sum(1), strict=True):
                requests.add_metric([route, status], count)
            limits = [*map(str, BOUNDS[:-1]), "+Inf"]
            seconds.add_metric(
                [route], list(zip(limits, counts.sum(0).cumsum(), strict=True)), total
            )
        loads = CounterMetricFamily(
            "predictor_model_loads", "Model files tried.", labels=["outcome"]
        )
        for outcome, count in zip(OUTCOMES, files["loads"].sum(0), strict=True):
            loads.add_metric([outcome], count)
        yield from (requests, seconds, loads)
