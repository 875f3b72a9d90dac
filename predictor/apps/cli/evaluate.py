"""`eval`."""

from __future__ import annotations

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
    paths: tuple[str, ...],
    task: str | None,
    limit: int | None,
    model: str | None,
    rescore: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Measure a model on your own data.

    A .csv, .tsv, .json or .jsonl file holds pairs of typed and meant text, and measures correction,
    or suggestion if they are lone words. Any other file is text, and measures completion.
    """
    loaded = Predictor.load(model)
    for path in paths:
        figures = {
            "file": path,
            **evaluate(loaded, path, task=task, limit=limit, encoding=encoding, rescore=rescore),
        }
        if as_json:
            write_json(figures)
        else:
            write_table(figures)
            write("\n" * (len(paths) > 1))
