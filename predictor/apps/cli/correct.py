"""`complete`, `correct` and `suggest`."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

import click

from predictor import Predictor, Suggestion, read_text
from predictor.apps.cli.options import (
    dialect_option,
    encoding_option,
    json_option,
    k_option,
    model_option,
    rescore_option,
)
from predictor.apps.cli.output import tell, write, write_json


@click.command()
@click.argument("text")
@k_option
@click.option("--cursor", type=int, help="Complete here, not at the end of TEXT.")
@click.option("--phrase", is_flag=True, help="Print the one likeliest phrase instead.")
@model_option
@rescore_option
@json_option
def complete(
    text: str,
    k: int,
    cursor: int | None,
    phrase: bool,
    model: str | None,
    rescore: bool,
    as_json: bool,
) -> None:
    """Print the likeliest words at the end of TEXT, one a line."""
    predictor = Predictor.load(model, rescore=rescore)
    if phrase:
        found = predictor.complete_phrase(text, cursor=cursor)
        _write_suggestions([found] if found else [], as_json)
    else:
        _write_suggestions(predictor.complete(text, k, cursor=cursor), as_json)


@click.command()
@click.argument("word")
@k_option
@model_option
@json_option
def suggest(word: str, k: int, model: str | None, as_json: bool) -> None:
    """Print what one WORD may stand for."""
    _write_suggestions(Predictor.load(model).suggest(word, k), as_json)


@click.command()
@click.argument("text", nargs=-1)
@click.option("--threshold", type=click.FloatRange(0, 1), help="The least confidence of an edit.")
@click.option("--protect", metavar="WORD", multiple=True, help="Leave this alone; may be repeated.")
@click.option("--capitals", is_flag=True, help='Also fix capitals, as in "i" and "london".')
@dialect_option
@click.option("--explain", is_flag=True, help="Show each edit's scores on standard error.")
@click.option("--line-buffered", is_flag=True, help="Answer each line of UTF-8 as it arrives.")
@model_option
@rescore_option
@encoding_option
@json_option
def correct(
    text: tuple[str, ...],
    explain: bool,
    line_buffered: bool,
    model: str | None,
    rescore: bool,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Print TEXT with its spelling corrected. With no TEXT, filter standard input."""
    if line_buffered and encoding:
        raise click.UsageError("--line-buffered reads UTF-8; leave --encoding out")
    predictor = Predictor.load(model, rescore=rescore)
    text = () if text == ("-",) else text
    for each in [" ".join(text)] if text else _standard_input(line_buffered, encoding):
        result = predictor.correct(each, **options)
        if as_json:
            write_json(result)
        else:
            write(result.text + "\n" * bool(text))
        sys.stdout.flush()
        for edit in result.edits if explain else ():
            tell(f"\n{edit.explain()}")
        for start, end, reason in result.spared if explain else ():
            tell(f'\n"{each[start:end]}" is left alone: {reason}')


def _standard_input(line_buffered: bool, encoding: str | None) -> Iterable[str]:
    if line_buffered or sys.stdin.isatty():
        return (line.decode("utf-8", "surrogateescape") for line in sys.stdin.buffer)
    return [read_text("-", encoding)]


def _write_suggestions(suggestions: list[Suggestion], as_json: bool) -> None:
    if as_json:
        write_json(suggestions)
    else:
        write("".join(f"{suggestion.text}\n" for suggestion in suggestions))
