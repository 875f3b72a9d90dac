"""The plot that `compare` draws."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import cycle, groupby
from pathlib import Path

from predictor import InputError, Trial
from predictor.errors import needs_extra
from predictor.files.writing import replacing

with needs_extra("plot"):
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, NullFormatter

FORMATS = ("png", "svg", "pdf")


def format_of(path: str) -> str:
    suffix = Path(path).suffix[1:].lower()
    if suffix not in FORMATS or not Path(path).absolute().parent.is_dir():
        raise InputError(
            f"{path} cannot be drawn; name a .png, .svg or .pdf in a folder that exists"
        )
    return suffix


def plot(trials: Sequence[Trial], path: str) -> None:
    """Perplexity against order, a line for each smoother. The legend lists the best first."""
    figure = Figure(figsize=(8, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    lines = [
        (name, sorted((trial.order, trial.fit.known_perplexity) for trial in own))
        for name, own in groupby(trials, lambda trial: trial.smoothing)
    ]
    lines.sort(key=lambda line: min(value for _, value in line[1]))
    for (name, points), marker in zip(lines, cycle("osD^vP*X")):
        note = "" if all(math.isfinite(value) for _, value in points) else " (∞ not drawn)"
        axes.plot(*zip(*points, strict=True), marker=marker, label=name + note)
    if any(math.isfinite(trial.fit.known_perplexity) for trial in trials):
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        steps = (1, 2, 5) if high > 20 * low else (1, 1.5, 2, 3, 4, 5, 7)
        axes.yaxis.set_major_locator(LogLocator(subs=steps))
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.set_xticks(sorted({trial.order for trial in trials}))
    axes.set(xlabel="order", ylabel="perplexity of known words (lower is better)")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", frameon=False)
    with replacing(path) as file:
        figure.savefig(file, format=format_of(path))
