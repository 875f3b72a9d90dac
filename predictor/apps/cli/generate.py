"""`generate`."""

from __future__ import annotations

from typing import Any

import click

from predictor import LanguageModel
from predictor.apps.cli.options import json_option, model_option
from predictor.apps.cli.output import write, write_json


@click.command()
@click.argument("prompt", nargs=-1)
@click.option("-n", "--count", type=click.IntRange(1), default=1, help="How many sentences.")
@click.option("--seed", type=click.IntRange(0), help="Give the same sentences each time.")
@click.option("--temperature", type=float, default=1.0, help="Lower is tamer; 0 is the likeliest.")
@click.option("--max-tokens", type=click.IntRange(1), default=60, help="Stop after this many.")
@model_option
@json_option
def generate(prompt: tuple[str, ...], model: str | None, as_json: bool, **options: Any) -> None:
    """Print random sentences, each starting with PROMPT."""
    sentences = LanguageModel.load(model).generate(" ".join(prompt), **options)
    if as_json:
        write_json(sentences)
    else:
        write("".join(f"{sentence}\n" for sentence in sentences))
