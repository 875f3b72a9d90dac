"""Prometheus metrics, in prometheus_client's multi-process mode.

Each worker counts in its own mapped files in a shared folder, and a scrape adds them all up.
"""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import product
from pathlib import Path

from prometheus_client import Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

# Labels come from these lists alone, so nothing that a client sends becomes one.
ROUTES = (
    "/v1/correct",
    "/v1/complete",
    "/v1/score",
    "/v1/opensearch",
    "/v2/check",
    "/healthz",
    "/",
)
OTHER_ROUTE = "other"
STATUSES = ("1xx", "2xx", "3xx", "4xx", "5xx")
OUTCOMES = ("refused", "accepted")
BUCKETS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1.0, 5.0)  # in seconds


class Metrics:
    """One worker's counters."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open()

    def restore(self) -> None:
        """Count anew if a file is gone, as old files in a temporary folder often are."""
        with suppress(OSError):
            if not all(map(Path.exists, self._files)):
                self._open()

    def _open(self) -> None:
        self.folder.mkdir(0o700, exist_ok=True)
        # The library chooses its mode when it is imported, which is before there is a folder.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(self.folder)
        values.ValueClass = values.MultiProcessValue()  # type: ignore[no-untyped-call]
        requests = Counter(
            "predictor_requests", "Requests answered.", ["route", "status"], registry=None
        )
        seconds = Histogram(
            "predictor_request_seconds",
            "Time taken to answer.",
            ["route"],
            registry=None,
            buckets=BUCKETS,
        )
        loads = Counter("predictor_model_loads", "Model files tried.", ["outcome"], registry=None)
        # Every series is made now, so that a scrape shows it at zero.
        routes = (*ROUTES, OTHER_ROUTE)
        self._requests = {each: requests.labels(*each) for each in product(routes, STATUSES)}
        self._seconds = {route: seconds.labels(route) for route in routes}
        self._loads = [loads.labels(outcome) for outcome in OUTCOMES]
        self._files = list(self.folder.glob(f"*_{os.getpid()}.db"))

    def count_request(self, path: str, status: int, seconds: float) -> None:
        route = path if path in ROUTES else OTHER_ROUTE
        self._requests[route, STATUSES[status // 100 - 1]].inc()
        self._seconds[route].observe(seconds)

    def count_load(self, accepted: bool) -> None:
        self._loads[accepted].inc()

    def scrape(self) -> bytes:
        """The sums over all the workers, including those that have ended."""
        return generate_latest(MultiProcessCollector(None, self.folder))  # type: ignore[no-untyped-call]
