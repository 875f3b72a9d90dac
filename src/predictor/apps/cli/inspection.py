"""`score` and `info`."""

from __future__ import annotations

import math
from itertools import islice

import click

from predictor import LanguageModel, read_lines
from predictor.apps.cli.options import (
    encoding_option,
    json_option,
    model_option,
    write,
    write_json,
    write_table,
)

_BATCH = 50_000


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1)
@click.option("--tokens", is_flag=True, help="Show each token's score and the order that matched.")
@click.option("--perplexity", is_flag=True, help="Print only the perplexity of all the lines.")
@model_option
@encoding_option
@json_option
def score(
    paths: tuple[str, ...],
    tokens: bool,
    perplexity: bool,
    model: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Print the log10 probability of each line of the files, or of standard input."""
    loaded = LanguageModel.load(model)
    lines = (line for path in paths or "-" for line in read_lines(path, encoding))
    if perplexity:
        value = loaded.perplexity(lines)
        write_json({"perplexity": _finite(value)}) if as_json else write(f"{value:.4f}\n")
        return
    while batch := list(islice(lines, _BATCH)):
        scores = zip(loaded.score_many(batch).tolist(), batch, strict=True)
        if not (as_json or tokens):
            write("".join(f"{logprob:.4f}\t{line}\n" for logprob, line in scores))
            continue
        for logprob, line in scores:
            terms = loaded.token_scores(line) if tokens else []
            if as_json:
                more = [{**term._asdict(), "logprob": _finite(term.logprob)} for term in terms]
                write_json(
                    {
                        "text": line,
                        "logprob": _finite(logprob),
                        **({"tokens": more} if tokens else {}),
                    }
                )
            else:
                write(f"{logprob:.4f}\t{line}\n")
                write(
                    "".join(f"\t{t.logprob:.4f}\t{t.order * t.known}\t{t.token}\n" for t in terms)
                )


@click.command()
@click.argument("path", metavar="[MODEL]", required=False)
@model_option
@json_option
def info(path: str | None, model: str | None, as_json: bool) -> None:
    """Describe a model."""
    (write_json if as_json else write_table)(LanguageModel.load(path or model).info())


def _finite(value: float) -> float | None:
    """JSON has no infinity, so a probability of zero is null."""
    return value if math.isfinite(value) else None
