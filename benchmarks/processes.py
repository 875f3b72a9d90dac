"""Ways to run one contestant once, in a fresh process. Each gives figures, with "seconds"."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.workspace import Workspace

Entry = Callable[[], dict[str, Any]]
PREDICTOR = str(Path(sys.executable).with_name("predictor"))


def _pinned(one_core: bool) -> Callable[[], None] | None:
    return (lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])) if one_core else None


def probe(space: Workspace, *arguments: object, one_core: bool = True) -> Entry:
    """A function of benchmarks/probes.py."""
    command = [sys.executable, "-m", "benchmarks.probes", *map(str, (space.peers, *arguments))]

    def run() -> dict[str, Any]:
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=_pinned(one_core))
        if done.returncode:
            raise RuntimeError(f"{arguments} failed:\n{done.stderr}")
        return json.loads(done.stdout.splitlines()[-1])

    return run


def processor_time() -> float:
    """A clock for `commands`: the processor seconds of all the child processes that have ended."""
    return os.times().children_user + os.times().children_system


def commands(
    *steps: Sequence[object],
    stdin: Path | None = None,
    one_core: bool = False,
    clock: Callable[[], float] = time.perf_counter,
) -> Entry:
    """The wall time of whole commands, one after another, and the peak memory of any."""

    def run() -> dict[str, Any]:
        started, peak = clock(), 0
        for step in steps:
            with open(stdin or os.devnull, "rb") as source:
                done = subprocess.run(
                    ["time", "--quiet", "-f", "\n%M", *map(str, step)],
                    stdin=source,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    preexec_fn=_pinned(one_core),
                )
            if done.returncode > ("check" in step):
                raise RuntimeError(f"{step} failed:\n{done.stderr.decode()}")
            peak = max(peak, int(done.stderr.split()[-1]) * 1024)
        return {"seconds": clock() - started, "bytes": peak}

    return run
