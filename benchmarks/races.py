"""What is timed: each feature through each interface, small and large, beside the peers."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.processes import PREDICTOR, Entry, commands, probe, processor_time
from benchmarks.workspace import Workspace


class Race(NamedTuple):
    name: str
    unit: str  # what the seconds are for
    ours: Entry
    peers: dict[str, Entry]


def training(space: Workspace) -> Iterator[Race]:
    out, arpa, build = (
        space.work / "scratch.model",
        space.work / "scratch.arpa",
        space.program("build_binary"),
    )
    binary = space.work / "scratch.kenlm"
    ready = [PREDICTOR, "train", "--tokenizer", "whitespace", "-o", out]
    for name, text, one_core in [
        ("train, 25M ready tokens", space.tokens("train"), False),
        ("train, 25M ready tokens, one core", space.tokens("train"), True),
        ("train, 1M ready tokens", space.tokens("test"), False),
    ]:
        kenlm = commands(space.lmplz(text, arpa), [build, arpa, binary], one_core=one_core)
        yield Race(name, "run", commands([*ready, text], one_core=one_core), {"KenLM": kenlm})
    yield Race(
        "train, 26M tokens of raw text",
        "run",
        commands([PREDICTOR, "train", space.raw(), "-o", out]),
        {},
    )
    convert = commands([PREDICTOR, "convert", space.arpa(), out])
    yield Race("read ARPA", "run", convert, {"KenLM": commands([build, space.arpa(), binary])})


def scale(space: Workspace) -> Iterator[Race]:
    for name, one_in in (
        ("a tenth of the corpus", 10),
        ("a third of the corpus", 3),
        ("the corpus", 1),
    ):
        command = [
            PREDICTOR,
            "train",
            space.share(one_in),
            "--memory",
            "1GB",
            "-o",
            space.work / "scratch.model",
        ]
        yield Race(f"train in 1 GB, {name}", "run", commands(command), {})


def cluster(space: Workspace) -> Iterator[Race]:
    from distributed import LocalCluster

    # The cluster sets this variable in our own environment, and it makes numpy twice as slow.
    plain = ["env", "-u", "MALLOC_TRIM_THRESHOLD_"]
    train = [*plain, PREDICTOR, "train", space.share(3), "-o", space.work / "scratch.model"]
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as workers:
        yield Race(
            "train with Dask, the client's processor time",
            "run",
            commands([*train, "--scheduler", workers.scheduler_address], clock=processor_time),
            {"predictor alone": commands(train, clock=processor_time)},
        )


def generation(space: Workspace) -> Iterator[Race]:
    for name, calls in (("generate", 1), ("generate, a sentence a call", 1000)):
        yield Race(name, "sentence", probe(space, "generate", 1000, calls), {})


def importing(space: Workspace) -> Iterator[Race]:
    profile = space.work / "scratch.profile"
    for name, one_in in (("1.3 MB", 300), ("13 MB", 30)):
        command = [PREDICTOR, "profile", "--profile", profile, "import", space.share(one_in)]
        yield Race(f"profile import, {name}", "run", commands(["rm", "-f", profile], command), {})


def scoring(space: Workspace) -> Iterator[Race]:
    text = space.tokens("test")
    for name, how, one_core in [
        ("score_many", "batch", False),
        ("score_many, one core", "batch", True),
        ("score_many, four threads", "threads", False),
        ("score, a sentence a call", "each", True),
    ]:
        ours, probing, trie = (
            probe(space, "score", text, how, model, one_core=one_core)
            for model in (space.model(), space.kenlm("probing"), space.kenlm("trie"))
        )
        yield Race(name, "token", ours, {"KenLM probing": probing, "KenLM trie": trie})
    query = commands([space.program("query"), "-v", "sentence", space.kenlm("probing")], stdin=text)
    ours = commands([PREDICTOR, "score", "--model", space.model()], stdin=text)
    yield Race("predictor score, 1M tokens", "run", ours, {"KenLM probing": query})


def correction(space: Workspace) -> Iterator[Race]:
    for name in ("web-dev", "learners-dev"):
        path = space.sets / f"{name}.jsonl"
        peers = {"JamSpell": probe(space, "correct", path, "jamspell", space.jamspell())}
        peers["SymSpell"] = probe(space, "correct", path, "symspell")
        yield Race(f"correct, {name}", "word", probe(space, "correct", path, "predictor"), peers)
        yield Race(
            f"correct, {name}, n-grams", "word", probe(space, "correct", path, "n-grams"), peers
        )
    for name in ("essay-words-dev", "hard-words-dev"):
        ours, aspell, symspell = (
            probe(space, "suggest", space.sets / f"{name}.tsv", who)
            for who in ("predictor", "aspell", "symspell")
        )
        yield Race(f"suggest, {name}", "word", ours, {"Aspell": aspell, "SymSpell": symspell})
    for name, size, joiner in (
        ("1 MB", 10**6, "\n"),
        ("10 MB", 10**7, "\n"),
        ("10 MB on one line", 10**7, " "),
    ):
        yield Race(
            f"correct, {name}",
            "word",
            probe(space, "correct_text", space.prose(size), joiner, "predictor"),
            {},
        )
    text = space.prose(10**6)
    aspell = commands([space.program("aspell"), "-a"], stdin=space.for_ispell(text))
    yield Race(
        "predictor correct, 1 MB",
        "run",
        commands([PREDICTOR, "correct"], stdin=text),
        {"Aspell": aspell},
    )


def completion(space: Workspace) -> Iterator[Race]:
    text = space.sets / "web-clean-dev.txt"
    presage = {"Presage": probe(space, "complete", text, 100, "", "presage")}
    for name, learned in (("complete", ""), ("complete, 100,000 words learned", space.share(10))):
        yield Race(
            name, "call, median", probe(space, "complete", text, 0, learned, "predictor"), presage
        )
    yield Race(
        "complete, n-grams",
        "call, median",
        probe(space, "complete", text, 0, "", "n-grams"),
        presage,
    )


def editors(space: Workspace) -> Iterator[Race]:
    text, aspell = space.prose(10**6), [space.program("aspell"), "-a"]
    small = space.prose(1000)  # a larger one repeats its paragraphs, which `check` reads only once
    check = commands([PREDICTOR, "check", "--no-profile", "--no-cache", small])
    peers = {"Aspell": commands(aspell, stdin=space.for_ispell(small))}
    yield Race("predictor check, 1 KB", "run", check, peers)
    for name, size in (("1 KB", 1000), ("1 MB", 10**6)):
        for message in ("edit", "complete"):
            yield Race(
                f"predictor lsp, {message} in {name}",
                "message",
                probe(space, "server", text, size, message, one_core=False),
                {},
            )
    lines = space.for_ispell(text)
    pipe = commands([f"{PREDICTOR}-ispell", "-a"], stdin=lines)
    yield Race("predictor-ispell -a, 1 MB", "run", pipe, {"Aspell": commands(aspell, stdin=lines)})
    for place in ("start", "end"):
        yield Race(
            f"REPL, at the {place} of 1 MB", "key", probe(space, "repl_key", text, place), {}
        )


def start_up(space: Workspace) -> Iterator[Race]:
    yield Race("import numpy", "run", commands([sys.executable, "-c", "import numpy"]), {})
    for call in ("complete('thank you very m')", "correct('I dont beleive it')"):
        code = f"from predictor import Predictor; Predictor.load().{call}"
        yield Race(
            f"load and first {call.partition('(')[0]}",
            "run",
            commands([sys.executable, "-c", code]),
            {},
        )
    yield Race(
        "predictor correct, one sentence",
        "run",
        commands([PREDICTOR, "correct", "I dont beleive it"]),
        {},
    )


GROUPS: dict[str, Callable[[Workspace], Iterator[Race]]] = {
    group.__name__: group
    for group in (
        start_up,
        completion,
        correction,
        editors,
        scoring,
        generation,
        importing,
        training,
        scale,
        cluster,
    )
}
