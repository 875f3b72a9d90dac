"""Compare two builds of predictor, such as an abi3 wheel and a build from source.

    python benchmarks/builds.py TEXT FIRST/bin/python SECOND/bin/python

Each interpreter must have its build installed. They take turns on one core, and the table gives
the least processor time of each, and the second's as a multiple of the first's.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

ROUNDS = 5
LINES = 1500


def seconds_of_each_task(path: str) -> dict[str, float]:
    import predictor

    lines = list(predictor.read_lines(path))[:LINES]
    typed = [line[:stop] for line in lines[:60] for stop in range(1, min(len(line), 60))]
    model = predictor.LanguageModel.load()
    plain = predictor.Predictor(model, rescore=False)
    full = predictor.Predictor(model)
    full.correct("I dont beleive it")
    plain.correct("I dont beleive it")

    def each(function: Callable[[str], object], texts: Iterable[str]) -> Callable[[], object]:
        return lambda: [function(text) for text in texts]

    tasks = {
        "score_many": lambda: model.score_many(lines * 100),
        "score": each(model.score, lines * 30),
        "tokenize": each(predictor.tokenize, lines * 10),
        "correct, n-grams alone": each(plain.correct, lines),
        "correct": each(full.correct, lines),
        "correct, one long text": lambda: full.correct("\n\n".join(lines)),
        "complete, n-grams alone": each(plain.complete, typed),
        "complete": each(full.complete, typed),
        "train": lambda: predictor.train([path] * 20),
    }
    seconds = {}
    for name, task in tasks.items():
        start = time.process_time()
        task()
        seconds[name] = time.process_time() - start
    return seconds


def compare(path: str, first: str, second: str) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    runs: dict[str, list[dict[str, float]]] = {first: [], second: []}
    for python in [first, second] * ROUNDS:
        # -I keeps the clone from hiding the installed build.
        runs[python].append(json.loads(subprocess.check_output([python, "-I", __file__, path])))
    print("| task | first | second | ratio |\n|---|--:|--:|--:|")
    for task in runs[first][0]:
        a, b = (min(run[task] for run in runs[python]) for python in (first, second))
        print(f"| {task} | {a:.3f} s | {b:.3f} s | {b / a:.2f} |")


if __name__ == "__main__":
    if len(sys.argv) == 2:
        print(json.dumps(seconds_of_each_task(sys.argv[1])))
    elif len(sys.argv) == 4 and Path(sys.argv[1]).is_file():
        compare(*sys.argv[1:])
    else:
        sys.exit(__doc__)
