"""Measure accuracy and speed beside the peers, print the tables, and draw the chart.

PEERS is the folder that benchmarks/peers/install.sh filled. Results are kept in the work folder,
so the chart also shows the groups of earlier runs.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from benchmarks.accuracy import accuracy_rows, calibration_rows, completion_rows
from benchmarks.growth import growth_rows
from benchmarks.races import GROUPS, Race
from benchmarks.workspace import Workspace
from predictor import LanguageModel, read_lines

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


def run(race: Race, repeats: int) -> dict[str, Any]:
    """Each contestant's median run. They take turns, so that all meet the same machine."""
    entries = {"predictor": race.ours, **race.peers}
    rounds = [{name: entry() for name, entry in entries.items()} for _ in range(repeats)]
    medians = {
        name: sorted((r[name] for r in rounds), key=lambda f: f["seconds"])[repeats // 2]
        for name in entries
    }
    return {"unit": race.unit, "ours": medians.pop("predictor"), "peers": medians}


def lead(result: dict[str, Any]) -> tuple[float, str]:
    """How many times as fast as the fastest peer we are, and which that is."""
    return min(
        (peer["seconds"] / result["ours"]["seconds"], name)
        for name, peer in result["peers"].items()
    )


def shown(figures: dict[str, Any]) -> str:
    seconds = figures["seconds"]
    scale, unit = next(
        (s, u)
        for s, u in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
        if seconds >= s or u == "ns"
    )
    text = f"{seconds / scale:.3g} {unit}"
    if "p99_us" in figures:
        text += f" (99%: {figures['p99_us']:,.0f} µs)"
    return text + (f", {figures['bytes'] / 1e6:,.0f} MB" if "bytes" in figures else "")


def speed_rows(races: Iterable[Race], repeats: int, results: dict[str, Any]) -> Iterator[list[str]]:
    yield ["task", "per", "predictor", "peers", "times as fast"]
    for race in races:
        result = results[race.name] = run(race, repeats)
        peers = "; ".join(f"{name} {shown(figures)}" for name, figures in result["peers"].items())
        yield [
            race.name,
            race.unit,
            shown(result["ours"]),
            peers,
            f"{lead(result)[0]:.2f}" if peers else "",
        ]


def size_rows(space: Workspace) -> Iterator[list[str]]:
    lines, ngrams = (
        list(read_lines(space.tokens("test"))),
        sum(LanguageModel.load(space.model()).info()["ngrams"]),
    )
    yield ["file", "bytes an n-gram", "perplexity"]
    for name, path in (("predictor", space.model()), ("predictor, quantised", space.quantized())):
        yield [
            name,
            f"{path.stat().st_size / ngrams:.2f}",
            f"{LanguageModel.load(path).perplexity(lines):.2f}",
        ]
    for name, kind in (
        ("KenLM probing", "probing"),
        ("KenLM trie", "trie"),
        ("KenLM `-q 8 -b 8 -a 22`", "small"),
    ):
        yield [name, f"{space.kenlm(kind).stat().st_size / ngrams:.2f}", ""]


def print_table(rows: Iterable[list[str]]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |" + ("" if number else "\n|" + "---|" * len(row)), flush=True)
    print()


def draw(results: dict[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    leads = {name: lead(result) for name, result in results.items() if result["peers"]}
    figure = Figure(figsize=(8, 0.28 * len(leads) + 0.8), layout="constrained")
    axes = figure.subplots()
    ratios = [ratio for ratio, _ in leads.values()]
    bars = axes.barh(
        list(leads), ratios, color=["#2a7ab0" if ratio >= 1 else "#c0583a" for ratio in ratios]
    )
    axes.bar_label(
        bars, [f"{ratio:.1f}× {peer}" for ratio, peer in leads.values()], padding=3, fontsize=9
    )
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(
        xscale="log",
        xlim=(min(0.5, *ratios) / 1.5, 5 * max(ratios)),
        xlabel="times as fast as the fastest peer",
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(y=0.01)
    axes.invert_yaxis()
    figure.savefig(path, dpi=110)


TABLES = {
    "accuracy": accuracy_rows,
    "keystrokes": completion_rows,
    "calibration": calibration_rows,
    "size": size_rows,
    "growth": growth_rows,
}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("corpus", type=FOLDER)
@click.argument("sets", type=FOLDER)
@click.argument("peers", type=FOLDER)
@click.option(
    "--only", type=click.Choice([*TABLES, *GROUPS]), multiple=True, help="May be repeated."
)
@click.option("--race", default="", help="Time only the tasks whose names match this pattern.")
@click.option("--repeats", default=3)
@click.option(
    "--work", type=click.Path(resolve_path=True, path_type=Path), default="build/benchmarks"
)
@click.option("--chart", type=click.Path(path_type=Path), default="docs/speed.png")
def main(
    corpus: Path,
    sets: Path,
    peers: Path,
    only: tuple[str, ...],
    race: str,
    repeats: int,
    work: Path,
    chart: Path,
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    os.environ["PREDICTOR_PROFILE"] = str(work / "empty.profile")
    space, kept = Workspace(corpus, sets, peers, work), work / "results.json"
    results = json.loads(kept.read_text()) if kept.exists() else {}
    for name in only or [*TABLES, *GROUPS]:
        print(f"## {name}\n")
        print_table(
            TABLES[name](space)
            if name in TABLES
            else speed_rows(
                (r for r in GROUPS[name](space) if re.search(race, r.name)), repeats, results
            )
        )
        kept.write_text(json.dumps(results, indent=1))
    if any(result["peers"] for result in results.values()):
        draw(results, chart)


if __name__ == "__main__":
    main()
