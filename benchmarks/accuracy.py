"""The accuracy table: every set, for us and for each peer that can do the task."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from benchmarks.probes import labels_grammar
from benchmarks.processes import probe
from benchmarks.workspace import Workspace
from predictor import Predictor, apply_edits, read_pairs
from predictor.evaluation import word_errors

EDGES = [0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1.01]
CORRECTION = [
    ("correct", "code-clean-dev.jsonl", "damage"),
    ("correct", "code-dev.jsonl", "left"),
    ("correct", "commits-dev.jsonl", "left"),
    ("correct", "commits-dev.jsonl", "damage"),
    ("correct", "chat-dev.jsonl", "left"),
    ("correct", "chat-dev.jsonl", "damage"),
    ("correct", "web-dev.jsonl", "left"),
    ("correct", "edited-dev.jsonl", "damage"),
    ("correct", "learners-dev.jsonl", "left"),
    ("correct", "ambiguous-dev.jsonl", "left"),
    ("correct", "children-dev.jsonl", "left"),
    ("correct", "queries-dev.jsonl", "left"),
    ("suggest", "essay-words-dev.tsv", "top1"),
    ("suggest", "hard-words-dev.tsv", "top1"),
]


def accuracy_rows(space: Workspace) -> Iterator[list[str]]:
    systems = [["aspell"], ["symspell"], ["jamspell", space.jamspell()], ["n-grams"], ["predictor"]]
    yield ["set", "figure", "Aspell", "SymSpell", "JamSpell", "n-grams alone", "predictor"]
    for task, name, figure in CORRECTION:
        values = [probe(space, task, space.sets / name, *who)()[figure] for who in systems]
        yield [name.partition(".")[0], figure, *(f"{value:.1f}" for value in values)]


def completion_rows(space: Workspace) -> Iterator[list[str]]:
    yield ["set", "system", "saved", "next"]
    runs = [
        (name, "", who) for name in ("web", "code") for who in ("presage", "n-grams", "predictor")
    ]
    runs += [
        ("mail", learned, who) for learned in ("", "typed") for who in ("n-grams", "predictor")
    ]
    for name, learned, who in runs:
        figures = probe(space, "complete", space.sets / f"{name}-clean-dev.txt", 0, learned, who)()
        label = f"{who}, learning each line" if learned else who
        yield [name, label, f"{figures['saved']:.1f}", f"{figures['next']:.1f}"]


def calibration_rows(space: Workspace) -> Iterator[list[str]]:
    """Of the edits with about each confidence, the share that take a text nearer its clean side."""
    names = list(dict.fromkeys(name for task, name, _ in CORRECTION if task == "correct"))
    columns = {
        f"{kind}{'' if rescore else ', n-grams alone'}": _outcomes(space, some, rescore)
        for kind, some in (("comments", names[:3]), ("other text", names[3:]))
        for rescore in (True, False)
    }
    yield ["confidence", *columns]
    for low, high in pairwise(EDGES):
        bins = ([right for p, right in each if low <= p < high] for each in columns.values())
        cells = (f"{sum(each) / max(len(each), 1):.0%} of {len(each)}" for each in bins)
        yield [f"{low} to {min(high, 1)}", *cells]


def _outcomes(space: Workspace, names: list[str], rescore: bool) -> list[tuple[float, bool]]:
    """The confidence of each edit, and whether it is right. Some no label can judge."""
    predictor, outcomes = Predictor.load(rescore=rescore), []
    for name in names:
        for noisy, clean in read_pairs(space.sets / name):
            errors = partial(word_errors, truth=clean, grammar=labels_grammar(name))
            for edit in predictor.correct(noisy, threshold=EDGES[0]).edits:
                changed = apply_edits(noisy, [edit])
                if word_errors(changed, noisy, labels_grammar(name)):
                    outcomes.append((edit.confidence, errors(changed) < errors(noisy)))
    return outcomes
