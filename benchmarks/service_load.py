"""The service under wrk on loopback: its request rate beside a bare app, and a soak with reloads.

    python -m benchmarks.service_load rates MODEL QUERIES --wrk PATH
    python -m benchmarks.service_load soak MODEL QUERIES --wrk PATH

QUERIES has pairs, as `read_pairs` takes them. Each request asks for the next of the typed ones;
for completion, it is cut at a random place. The service has no cache of answers.
"""

from __future__ import annotations

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote_plus
from urllib.request import ProxyHandler, build_opener

import click
import psutil
from fastapi import FastAPI, Response

from predictor import read_pairs

SCRIPT = """
local requests, at = {}, 0
function init(args)
  for path in io.lines(args[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
"""

bare = FastAPI()


@bare.get("/v1/correct")
async def usual(q: str) -> dict[str, str]:
    """A route as FastAPI's manual writes one."""
    return {"text": "a constant"}


@bare.get("/v1/barest")
async def barest() -> Response:
    """FastAPI at its fastest: no parameters, no thread and nothing to encode."""
    return Response(b'{"text":"a constant"}', media_type="application/json")


def running(*arguments: object) -> AbstractContextManager[tuple[str, psutil.Process]]:
    """A Python module that serves a FastAPI application and takes `--port`."""
    command = [sys.executable, "-m", *map(str, arguments)]
    return listening(lambda port: [*command, "--port", str(port)], "/openapi.json")


@contextmanager
def listening(
    command_for: Callable[[int], list[str]], probe: str
) -> Iterator[tuple[str, psutil.Process]]:
    """The address and the process of a server on loopback, once it answers at the path `probe`."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    command = command_for(port)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                if process.poll() is not None:
                    raise RuntimeError(f"{command} failed")
                with suppress(OSError):
                    _get(f"http://127.0.0.1:{port}{probe}")
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()


def paths_of(queries: Path) -> dict[str, list[str]]:
    rng, typed = Random(0), [text for text, _ in read_pairs(queries) if text]
    return {
        "correct": [f"/v1/correct?q={quote_plus(text)}" for text in typed],
        "complete": [
            f"/v1/complete?q={quote_plus(text[: rng.randint(1, len(text))])}" for text in typed
        ],
    }


def load(wrk: str, url: str, paths: list[str], seconds: int) -> dict[str, int]:
    with TemporaryDirectory() as folder:
        script, listed = Path(folder, "cycle.lua"), Path(folder, "paths")
        script.write_text(SCRIPT)
        listed.write_text("\n".join(paths))
        command = [wrk, "-t1", "-c16", f"-d{seconds}s", "-s", script, url, "--", listed]
        report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    faults = re.findall(r"(?:connect|read|write|timeout|responses:) (\d+)", report)
    (requests,) = re.findall(r"(\d+) requests in", report)
    return {"requests": int(requests), "errors": sum(map(int, faults))}


def rates(wrk: str, model: Path, queries: Path, seconds: int, rounds: int = 3) -> dict[str, Any]:
    """Median requests a second; and a second of the server's CPU, which other work sways less."""
    paths = paths_of(queries)
    paths["bare"] = paths["correct"]
    paths["barest"] = [path.replace("correct", "barest", 1) for path in paths["correct"]]
    quiet = ("--no-access-log", "--no-server-header", "--log-level", "warning")
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in paths}
    with (
        running("uvicorn", "benchmarks.service_load:bare", *quiet) as theirs,
        running("predictor", "serve", "--model", model) as ours,
    ):
        for name in list(runs) * rounds:
            url, process = theirs if name.startswith("bare") else ours
            before = sum(process.cpu_times()[:2])
            done = load(wrk, url, paths[name], seconds)
            if done["errors"]:
                raise RuntimeError(f"{name} had {done['errors']} errors")
            used = sum(process.cpu_times()[:2]) - before
            runs[name].append((done["requests"] / seconds, done["requests"] / used))
    medians = {name: list(map(median, zip(*each, strict=True))) for name, each in runs.items()}
    return {
        name: {
            "per second": round(rate),
            "share of bare": round(rate / medians["bare"][0], 2),
            "share of barest": round(rate / medians["barest"][0], 2),
            "per CPU second": round(work),
            "share of bare by CPU": round(work / medians["bare"][1], 2),
        }
        for name, (rate, work) in medians.items()
    }


def soak(wrk: str, model: Path, queries: Path, seconds: int, every: float = 5) -> dict[str, Any]:
    """Errors under load while the model is replaced, and the memory before each replacement."""
    paths = paths_of(queries)
    mixed = [path for pair in zip(*paths.values(), strict=True) for path in pair]
    megabytes = []
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        served = shutil.copy(model, Path(folder, "served"))
        with running("predictor", "serve", "--model", served, "--workers", 2) as (url, process):
            result = pool.submit(load, wrk, url, mixed, seconds)
            while not result.done():
                Path(shutil.copy(model, Path(folder, "next"))).replace(served)
                time.sleep(every)
                family = [each.memory_info() for each in (process, *process.children())]
                megabytes.append(sum(each.rss - each.shared for each in family) >> 20)
            loads = json.loads(_get(f"{url}/healthz"))["loads"]
    return {**result.result(), "reloads": loads - 1, "MB, besides mapped files": megabytes}


def _get(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url, timeout=30) as reply:
        return reply.read()


@click.command(help=__doc__)
@click.argument("task", type=click.Choice(["rates", "soak"]))
@click.argument("model", type=click.Path(exists=True, path_type=Path))
@click.argument("queries", type=click.Path(exists=True, path_type=Path))
@click.option("--wrk", default="wrk", help="The program.")
@click.option("--seconds", type=click.IntRange(1), help="[default: 10 a run; 300 for the soak]")
def main(task: str, model: Path, queries: Path, wrk: str, seconds: int | None) -> None:
    run, default = (rates, 10) if task == "rates" else (soak, 300)
    for name, figures in run(wrk, model, queries, seconds or default).items():
        click.echo(f"{name}: {figures}")


if __name__ == "__main__":
    main()
