"""`enrich`."""

from __future__ import annotations

from typing import Any

import click

import predictor
from predictor import InputError, LanguageModel, read_pairs
from predictor.apps.cli.options import encoding_option, json_option, model_option
from predictor.apps.cli.output import write_json, write_table
from predictor.apps.cli.score import documents_option
from predictor.apps.cli.train import checked_sources, save_model


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@click.option("-o", "--output", metavar="PATH", required=True, help="The file to write.")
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
    classes: str | None,
    model: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Add class, topic, trigger and cache models to a model, and print their weights."""
    if ".arpa" in output.lower()[-9:]:
        raise InputError("an ARPA file holds only n-grams; name an output such as rich.model")
    rich = predictor.enrich(
        LanguageModel.load(model),
        checked_sources(paths, output),
        classes=_classes(classes or "0", options["encoding"]),
        **options,
    )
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
