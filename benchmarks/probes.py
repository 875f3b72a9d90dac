"""Measurements that run in a fresh process: `python -m benchmarks.probes PEERS NAME ARGS...`."""

from __future__ import annotations

import json
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.peers.adapters import open_peer
from predictor import LanguageModel, Predictor, read_lines, read_pairs, read_text
from predictor.evaluation import (
    Figures,
    score_completion,
    score_correction,
    score_suggestions,
    spread,
)
from predictor.text.scanner import COMPILED


class Ours:
    """The product behind the methods that the peers' adapters have."""

    def __init__(self, model: str | None, rescore: bool) -> None:
        self.predictor = Predictor.load(model, rescore=rescore)
        self.correct("A frist call opens the lexicon, as loading does for the peers.")
        self.complete("and so does th", 5)

    def correct(self, text: str) -> str:
        return self.predictor.correct(text).text

    def suggest(self, word: str, k: int) -> list[str]:
        return [found.text for found in self.predictor.suggest(word, k)]

    def complete(self, text: str, k: int) -> list[str]:
        return [found.text for found in self.predictor.complete(text, k)]


def system(name: str, model: str = "") -> Any:
    if name == "jamspell":  # one very long word makes it exhaust memory
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
    if name in ("predictor", "n-grams"):  # with the second look, and without
        return Ours(model or None, rescore=name == "predictor")
    return open_peer(name, model or None)


def labels_grammar(path: str | Path) -> bool:
    """Only these sets mark the wrong article and doubled words as errors."""
    return Path(path).name.startswith(("code-", "commits-", "chat-"))


def correct(path: str, *who: str) -> Figures:
    figures = score_correction(system(*who).correct, read_pairs(path), labels_grammar(path))
    return {**figures, "seconds": 1 / figures["words_per_s"]}


def suggest(path: str, *who: str) -> Figures:
    figures = score_suggestions(system(*who).suggest, read_pairs(path))
    return {**figures, "seconds": 1 / figures["words_per_s"]}


def complete(path: str, limit: str, learned: str, *who: str) -> Figures:
    """`learned` is empty, "typed" to learn each line, or a file of 100,000 words to learn first."""
    completer = system(*who)
    if learned not in ("", "typed"):
        words = 0
        for line in read_lines(learned):
            completer.predictor.learn(line)
            if (words := words + len(line.split())) >= 100_000:
                break
    lines = spread([line for line in read_lines(path) if line], int(limit))
    figures = score_completion(
        completer.complete, lines, completer.predictor.learn if learned == "typed" else None
    )
    return {**figures, "seconds": figures["median_us"] / 1e6}


def correct_text(path: str, joiner: str, *who: str) -> Figures:
    text, corrector = read_text(path).replace("\n", joiner), system(*who)
    return {"seconds": _timed(lambda: corrector.correct(text)) / len(text.split())}


def score(path: str, how: str, model: str) -> Figures:
    """Seconds a token. The pages of the model are touched once first, for every system."""
    lines = list(read_lines(path))
    if Path(model).name.startswith("kenlm"):
        import kenlm

        scorer = kenlm.Model(model)
    else:
        scorer = LanguageModel.load(model)

    def each(some: list[str]) -> list[float]:
        return [scorer.score(line) for line in some]

    def in_threads() -> None:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(getattr(scorer, "score_many", each), (lines[n::400] for n in range(400))))

    ways = {
        "each": lambda: each(lines),
        "batch": lambda: getattr(scorer, "score_many", each)(lines),
        "threads": in_threads,
    }
    ways[how]()
    return {"seconds": _timed(ways[how]) / sum(len(line.split()) + 1 for line in lines)}


def generate(sentences: str, calls: str) -> Figures:
    """Seconds a sentence, from the bundled model as it is just after loading."""
    model, count = LanguageModel.load(), int(sentences) // int(calls)
    seconds = _timed(lambda: [model.generate(count=count, seed=n) for n in range(int(calls))])
    return {"seconds": seconds / int(sentences)}


def repl_key(path: str, place: str) -> Figures:
    from benchmarks.repl_keys import key_costs

    text = read_text(path)
    text, cursor = ("\n" + text, 0) if place == "start" else (text + "\n", len(text) + 1)
    return {"seconds": median(key_costs(Predictor.load(), text, cursor))}


def server(path: str, size: str, message: str) -> Figures:
    from benchmarks.documentation import time_server

    return {"seconds": time_server(read_text(path).replace("\n", "\n\n"), int(size))[message]}


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    if not COMPILED:
        sys.exit("the kernels are not compiled, so their speed says nothing")
    peers, name, *arguments = sys.argv[1:]
    sys.path += map(str, Path(peers).glob("venv/lib/*/site-packages"))
    print("\n" + json.dumps(globals()[name](*arguments)))
