"""`enrich`."""

from __future__ import annotations

import os
from typing import Any

import click

import predictor
from predictor import InputError, LanguageModel, read_pairs
from predictor.apps.cli.destinations import check_output, force_option
from predictor.apps.cli.options import documents_option, encoding_option, json_option, model_option
from predictor.apps.cli.output import write_json, write_table
from predictor.apps.cli.train import or_standard_input, save_model
from predictor.files.model_files import has_arpa_name
from predictor.files.permissions import barriers_of


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@click.option("-o", "--output", metavar="PATH", required=True, help="The file to write.")
@force_option
@click.option("--classes", metavar="N|FILE", help="Find N word classes, or read words and classes.")
@click.option("--class-order", type=int, default=3, help="The longest n-gram of classes.")
@click.option("--topics", metavar="N", type=int, default=0, help="Learn N topics.")
@click.option("--triggers", metavar="N", type=int, default=0, help="Keep N trigger pairs.")
@click.option("--cache", metavar="N", type=int, default=0, help="Remember the last N tokens.")
@documents_option
@click.option("--held-out", metavar="FILE", help="Unseen text to fit the weights to.")
@click.option("--seed", type=int, default=0, help="For the topics and the held-out part.")
@model_option
@encoding_option
@json_option
def enrich(
    paths: tuple[str, ...],
    output: str,
    force: bool,
    classes: str | None,
    model: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Add class, topic, trigger and cache models to a model, and print their weights."""
    if has_arpa_name(output):
        raise InputError("an ARPA file holds only n-grams; name an output such as rich.model")
    class_file = classes if classes and os.path.isfile(classes) else None
    paths = or_standard_input(paths)
    inputs = [*paths, class_file, options["held_out"]]
    check_output(output, inputs, "model", force)
    plain = LanguageModel.load(model)
    # The library is given the classes in memory, and so cannot tell who may read them.
    barriers = barriers_of(inputs) | plain.internals.archive.barriers
    rich = predictor.enrich(
        plain, paths, classes=_classes(classes or "0", options["encoding"]), **options
    )
    rich.internals.archive.behind(barriers)
    save_model(rich, output)
    weights = rich.info()["mixture"]
    if as_json:
        write_json(weights)
    else:
        write_table({name: f"{weight:.3f}" for name, weight in weights.items()})


def _classes(value: str, encoding: str | None) -> int | dict[str, str]:
    if value.removeprefix("-").isdecimal():
        return int(value)
    classes: dict[str, str] = {}
    for word, name in read_pairs(value, encoding, columns=("word", "class")):
        if classes.setdefault(word, name) != name:
            raise InputError(
                f"{value} puts {word!r} in both {classes[word]} and {name}; give it one class"
            )
    return classes
