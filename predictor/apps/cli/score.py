"""`score` and `info`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Any

import click

import predictor
from predictor import LanguageModel, read_lines
from predictor.apps.cli.options import documents_option, encoding_option, json_option, model_option
from predictor.apps.cli.output import finite, write, write_columns, write_json, write_table
from predictor.files.text_io import list_files
from predictor.threads import batches, in_threads

_BATCH = 1 << 18  # characters


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1)
@click.option("--tokens", is_flag=True, help="Show each token's score and the order that matched.")
@click.option("--topics", is_flag=True, help="Show each text's mixture of topics.")
@click.option("--summary", is_flag=True, help="Print only the totals and the perplexity.")
@documents_option
@model_option
@encoding_option
@json_option
def score(
    paths: tuple[str, ...],
    tokens: bool,
    topics: bool,
    summary: bool,
    documents: str,
    model: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Print the log10 probability of each line of the files, or of standard input."""
    loaded, files = LanguageModel.load(model), list_files(paths or "-")
    # A blank line gets its line of output. Only among ready tokens is it a sentence in the totals.
    keeps_blanks = not summary or loaded.tokenizer != "default"
    texts = (
        chain.from_iterable(read_lines(file, encoding) for file in files)
        if documents == "line" and keeps_blanks
        else predictor.read_documents(files, documents, encoding)
    )
    if summary:
        figures = vars(loaded.measure(texts))
        write_json(finite(figures)) if as_json else write_table(figures)
    elif as_json or tokens or topics:
        for batch in batches(texts, _BATCH):
            _write_details(loaded, batch, tokens, topics, as_json)
    else:  # one thread writes its lines out while another scores
        for lines in in_threads(partial(_scored_lines, loaded), batches(texts, _BATCH)):
            write(lines)


def _scored_lines(model: LanguageModel, texts: list[str]) -> str:
    return "".join(map(_line, model.score_many(texts).tolist(), texts))


def _write_details(
    model: LanguageModel, texts: list[str], tokens: bool, topics: bool, as_json: bool
) -> None:
    for logprob, text in zip(model.score_many(texts).tolist(), texts, strict=True):
        terms = model.token_scores(text) if tokens else []
        shares = model.topics.mixture(text).tolist() if topics else []
        if as_json:
            row = finite({"text": text, "logprob": logprob})
            row |= {"tokens": [finite(term._asdict()) for term in terms]} if tokens else {}
            write_json(row | ({"topics": shares} if topics else {}))
            continue
        write(_line(logprob, text))
        if topics:
            main = sorted(enumerate(shares), key=lambda item: -item[1])[:3]
            write("".join(f"\ttopic {topic}: {share:.2f}" for topic, share in main) + "\n")
        write("".join(f"\t{t.logprob:.4f}\t{t.order * t.known}\t{t.token}\n" for t in terms))


def _line(logprob: float, text: str) -> str:
    return f"{logprob:.4f}\t{text}".replace("\n", " ") + "\n"


@click.command()
@click.argument("path", metavar="[MODEL]", required=False)
@click.option("--classes", "part", flag_value="classes", help="List the words of each class.")
@click.option("--topics", "part", flag_value="topics", help="List the words of each topic.")
@click.option("--triggers", "part", flag_value="triggers", help="List the best trigger pairs.")
@click.option("-k", type=click.IntRange(1), default=10, help="How many words or pairs to list.")
@model_option
@json_option
def info(path: str | None, part: str | None, k: int, model: str | None, as_json: bool) -> None:
    """Describe a model."""
    loaded = LanguageModel.load(path or model)
    if part == "classes":
        members = loaded.classes.members(k)
        write_json(members) if as_json else _write_lists(members.items())
    elif part == "topics":
        words = loaded.topics.words(k)
        write_json(words) if as_json else _write_lists(enumerate(words))
    elif part == "triggers":
        pairs = loaded.triggers.pairs(k)
        if as_json:
            write_json([pair._asdict() for pair in pairs])
        else:
            rows = ([trigger, word, f"{bits:.6f}"] for trigger, word, bits in pairs)
            write_columns(["trigger", "word", "information"], rows, names=2)
    elif as_json:
        write_json(loaded.info())
    else:
        facts = loaded.info()
        weights = facts.pop("mixture", {})
        write_table(facts | {f"{name} weight": f"{share:.3f}" for name, share in weights.items()})


def _write_lists(lists: Iterable[tuple[Any, list[str]]]) -> None:
    write_table({str(name): " ".join(words) for name, words in lists})
