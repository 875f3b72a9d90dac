"""The accuracy table: every set, for us and for each peer that can do the task."""

from __future__ import annotations

from collections.abc import Iterator

from benchmarks.processes import probe
from benchmarks.workspace import Workspace

CORRECTION = [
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
    systems = [["aspell"], ["symspell"], ["jamspell", space.jamspell()], ["predictor"]]
    yield ["set", "figure", "Aspell", "SymSpell", "JamSpell", "predictor"]
    for task, name, figure in CORRECTION:
        values = [probe(space, task, space.sets / name, *who)()[figure] for who in systems]
        yield [name.partition(".")[0], figure, *(f"{value:.1f}" for value in values)]


def completion_rows(space: Workspace) -> Iterator[list[str]]:
    yield ["set", "system", "saved", "next"]
    for name, learned, who, label in [
        ("web-clean-dev", "", "presage", "Presage"),
        ("web-clean-dev", "", "predictor", "predictor"),
        ("mail-clean-dev", "", "predictor", "predictor"),
        ("mail-clean-dev", "typed", "predictor", "predictor, learning each line"),
    ]:
        figures = probe(space, "complete", space.sets / f"{name}.txt", 0, learned, who)()
        yield [name, label, f"{figures['saved']:.1f}", f"{figures['next']:.1f}"]


def calibration_rows(space: Workspace) -> Iterator[list[str]]:
    """Of the edits with about each confidence, the share that take a text nearer its clean side."""
    from predictor import Predictor, apply_edits, read_pairs
    from predictor.evaluation import word_errors

    predictor, edges = Predictor.load(), [0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1.01]
    outcomes = []
    for task, name, _ in CORRECTION:
        for noisy, clean in read_pairs(space.sets / name) if task == "correct" else []:
            before = word_errors(noisy, clean)
            for edit in predictor.correct(noisy, threshold=edges[0]).edits:
                outcomes.append(
                    (edit.confidence, word_errors(apply_edits(noisy, [edit]), clean) < before)
                )
    yield ["confidence", "edits", "mean confidence", "right"]
    for low, high in zip(edges, edges[1:], strict=False):  # noqa: RUF007
        confidences, right = zip(*(pair for pair in outcomes if low <= pair[0] < high), strict=True)
        means = (f"{sum(values) / len(values):.0%}" for values in (confidences, right))
        yield [f"{low} to {min(high, 1)}", str(len(right)), *means]
