"""Run the jobs of a stage on all cores."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

Result = TypeVar("Result")
_jobs: Sequence[Callable[[], Any]] = ()


def in_processes(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """The result of each job. The workers are forked, so the jobs' data is never copied."""
    global _jobs
    _jobs = jobs
    try:
        with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
            return list(pool.map(_run, range(len(jobs))))
    finally:
        _jobs = ()


def _run(number: int) -> Any:
    return _jobs[number]()
