"""`eval`."""

from __future__ import annotations

from typing import Any

import click

from predictor import Predictor, evaluate
from predictor.apps.cli.options import encoding_option, json_option, model_option, rescore_option
from predictor.apps.cli.output import write, write_json, write_table


@click.command("eval")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--task",
    type=click.Choice(["correct", "suggest", "complete", "learn"]),
    help='What to measure; "learn" is "complete", learning each line once it is typed.',
)
@click.option("--limit", type=click.IntRange(1), help="Take this many items, evenly spread.")
@model_option
@rescore_option
@encoding_option
@json_option
def evaluate_command(
    paths: tuple[str, ...], model: str | None, as_json: bool, **options: Any
) -> None:
    """Measure a model on your own data.

    A .csv, .tsv, .json or .jsonl file holds pairs of typed and meant text, and measures correction,
    or suggestion if they are lone words. Any other file is text, and measures completion.
    """
    loaded = Predictor.load(model)
    for path in paths:
        figures = {"file": path, **evaluate(loaded, path, **options)}
        if as_json:
            write_json(figures)
        else:
            write_table(figures)
            write("\n" * (len(paths) > 1))
