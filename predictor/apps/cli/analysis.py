"""`compare`, `stats`, `collocations`, `closest` and `split`."""

from __future__ import annotations

import os
from dataclasses import asdict
from typing import Any

import click

import predictor
from predictor import Cooccurrences, InputError, read_documents
from predictor.apps.cli.destinations import check_output
from predictor.apps.cli.options import documents_option, encoding_option, json_option
from predictor.apps.cli.output import finite, write, write_columns, write_json, write_table
from predictor.apps.cli.train import Numbers
from predictor.files.permissions import barriers_of
from predictor.files.writing import replacing

files_argument = click.argument("paths", metavar="FILE...", nargs=-1, required=True)
tokenizer_option = click.option(
    "--tokenizer", default="default", metavar="NAME", help='Or "whitespace" or "characters".'
)
seed_option = click.option("--seed", type=int, default=0, help="Another seed gives another split.")


@click.command()
@files_argument
@click.option("--smoothing", metavar="NAME[,NAME...]", help="[default: all with a perplexity]")
@click.option("--orders", type=Numbers(click.INT), default="1,2,3,4", help="The orders to try.")
@click.option("--held-out", metavar="FILE", help="Measure on this, not on a part of the text.")
@click.option("--share", "test", type=float, default=0.1, help="The part of the lines to test on.")
@seed_option
@click.option("--plot", metavar="PATH", help="Also draw a .png, .svg or .pdf.")
@tokenizer_option
@encoding_option
@json_option
def compare(smoothing: str | None, plot: str | None, as_json: bool, **options: Any) -> None:
    """Measure the perplexity of each smoother at each order on your text."""
    if plot:
        from predictor.apps.cli import plotting

        plotting.format_of(plot)  # so that a wrong name is refused before the work
    names = smoothing.replace(",", " ").split() if smoothing else None
    trials = predictor.compare(smoothers=names, **options)
    if as_json:
        write_json([{**asdict(trial), "fit": finite(asdict(trial.fit))} for trial in trials])
    else:
        write_columns(
            ["smoothing", "order", "n-grams", "bits", "perplexity", "known words"],
            (
                [
                    *(t.smoothing, str(t.order), f"{t.ngrams:,}", f"{t.fit.cross_entropy:.3f}"),
                    *(f"{t.fit.perplexity:,.1f}", f"{t.fit.known_perplexity:,.1f}"),
                ]
                for t in sorted(trials, key=lambda trial: trial.fit.known_perplexity)
            ),
        )
        fit = trials[0].fit
        write(f"\nMeasured on {fit.tokens:,} tokens, of which {fit.unknown:,} are unknown.\n")
    if plot:
        plotting.plot(trials, plot)


@click.command()
@files_argument
@click.option("--order", type=int, default=3, help="The longest n-gram, from 1 to 6.")
@tokenizer_option
@click.option("--memory", metavar="SIZE", help="Keep within this, such as 1GB.")
@encoding_option
@json_option
def stats(as_json: bool, **options: Any) -> None:
    """Count tokens, types and counts of counts, and show how sparse the n-grams are."""
    found = predictor.corpus_statistics(**options)
    if as_json:
        write_json(found)
        return
    write_table({name: value for name, value in asdict(found).items() if name != "orders"})
    write("\n")
    write_columns(
        ["order", "tokens", "types", "N1", "N2", "N3", "N4", "N5", "of possible", "next is new"],
        (
            [
                *(f"{n:,}" for n in (one.order, one.tokens, one.types, *one.counts_of_counts[:5])),
                *(f"{100 * one.coverage:.3g}%", f"{one.unseen:.1%}"),
            ]
            for one in found.orders
        ),
    )


@click.command()
@files_argument
@click.option("-k", type=click.IntRange(1), default=20, help="How many pairs.")
@click.option("--window", type=int, default=1, help="How far apart the words may be.")
@click.option("--by", type=click.Choice(["information", "pmi", "count"]), default="information")
@click.option("--min-count", type=click.IntRange(1), default=3, help="Leave out rarer pairs.")
@click.option("--word", metavar="WORD", help="Only the pairs that hold this word.")
@tokenizer_option
@encoding_option
@json_option
def collocations(
    k: int, by: str, min_count: int, word: str | None, as_json: bool, **options: Any
) -> None:
    """List the pairs of words that go together more often than by chance."""
    found = Cooccurrences(**options).collocations(k, by=by, min_count=min_count, word=word)
    if as_json:
        write_json(found)
        return
    write_columns(
        ["first", "second", "count", "pmi", "information"],
        (
            [c.first, c.second, f"{c.count:,}", f"{c.pmi:.2f}", f"{c.information:.6f}"]
            for c in found
        ),
        names=2,
    )


@click.command()
@click.argument("path", metavar="FILE")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option("--order", type=int, default=2, help="The longest n-gram, from 1 to 6.")
@tokenizer_option
@encoding_option
@json_option
def closest(path: str, corpora: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Say which CORPUS, a file or a folder, is most like FILE. "-" is standard input."""
    text = "\n".join(read_documents(path, "line", options["encoding"]))
    found = predictor.closest(text, {corpus: corpus for corpus in corpora}, **options)
    if as_json:
        write_json(found)
        return
    write_columns(
        ["corpus", "bits", "perplexity", "probability"],
        (
            [m.name, f"{m.cross_entropy:.3f}", f"{m.perplexity:,.1f}", f"{m.probability:.3f}"]
            for m in found
        ),
    )


@click.command()
@files_argument
@click.option("--train", metavar="PATH", required=True, help="Where the text to train on goes.")
@click.option("--test", metavar="PATH", required=True, help="Where the text to test on goes.")
@click.option("--share", type=float, default=0.1, help="The part of the documents to test on.")
@seed_option
@documents_option
@encoding_option
@json_option
def split(
    paths: tuple[str, ...],
    train: str,
    test: str,
    share: float,
    seed: int,
    documents: str,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Divide text at random into a file to train on and a file to test on."""
    if os.path.realpath(train) == os.path.realpath(test):
        raise InputError("--train and --test are the same file; give each its own")
    for output in (train, test):
        check_output(output, paths)
    barriers = barriers_of(paths)
    parts = predictor.split(read_documents(paths, documents, encoding), share, seed)
    between = "\n" if documents == "line" else "\n\n"
    # Both files are replaced or neither is, as old and new parts would overlap.
    with replacing(train, barriers) as first, replacing(test, barriers) as second:
        for file, part in zip((first, second), parts, strict=True):
            file.write(f"{between.join(part)}\n".encode("utf-8", "surrogatepass"))
    (write_json if as_json else write_table)({"train": len(parts[0]), "test": len(parts[1])})
