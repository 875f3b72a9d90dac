"""The commands that make and convert models: `train`, `count` and `convert`."""

from __future__ import annotations

import os
import re
import sys
from typing import Any

import click
from click.core import ParameterSource

import predictor
from predictor import InputError, LanguageModel, read_lines, read_pairs
from predictor.apps.cli.destinations import check_output, force_option
from predictor.apps.cli.options import SectionedCommand, encoding_option, together
from predictor.apps.cli.output import tell
from predictor.files.installed_languages import place_for, standard_name
from predictor.files.model_files import has_arpa_name, kind_of
from predictor.files.permissions import PUBLIC, barriers_of

# Those of both `train` and `count`. The library takes most as they are.
corpus_options = together(
    click.argument("paths", metavar="FILE...", nargs=-1),
    force_option,
    click.option("--order", metavar="N", default=4, help="The longest n-gram, from 1 to 6."),
    click.option(
        "--tokenizer",
        default="default",
        metavar="NAME",
        help='"whitespace" takes one ready-tokenised sentence a line, and "characters" makes '
        "each character a token.",
    ),
    click.option("--memory", metavar="SIZE", help="Keep within this, such as 1GB."),
    click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster."),
    encoding_option,
)
_LANGUAGE_OPTIONS = ["language", "dictionary", "max_words"]
_OF_CORPUS = ["counts", "queries", "vocabulary", "pairs"]
_TRAIN_SECTIONS = {
    "A language, with no corpus": _LANGUAGE_OPTIONS,
    "Input": ["counts", "field", "tokenizer", "encoding"],
    "Words": ["min_count", "vocabulary", "pairs"],
    "Adapting a model": ["base", "weight"],
    "Search": ["catalogue", "popularity", "id", "rewrites"],
    "Search logs": ["queries", "query_field", "count_field", "min_query_count"],
    "Smoothing": ["smoothing", "discount", "k", "weights", "alpha", "cutoff", "held_out"],
    "Large corpora": ["memory", "scheduler"],
}


class Numbers(click.ParamType):  # type: ignore[type-arg]
    """One number, or several with commas between them."""

    name = "N[,N...]"

    def __init__(self, kind: click.ParamType[Any]) -> None:
        self.kind = kind

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return [self.kind.convert(part, param, ctx) for part in str(value).split(",")]


@click.command(cls=SectionedCommand, sections=_TRAIN_SECTIONS)
@corpus_options
@click.option(
    "-o", "--output", metavar="PATH", help="The file to write.  [needed unless --language]"
)
@click.option(
    "--language",
    metavar="CODE",
    help="Build and install a language, such as de; or name that of a catalogue.",
)
@click.option(
    "--dictionary", metavar="NAME", help="Its Hunspell .dic file.  [default: the system's]"
)
@click.option(
    "--max-words",
    metavar="N",
    type=click.IntRange(1000),
    default=250_000,
    help="How many of its commonest words to take.",
)
@click.option("--counts", metavar="FILE", multiple=True, help="A table of n-grams and counts.")
@click.option(
    "--field", metavar="NAME", multiple=True, help="Read this field of CSV or JSON Lines."
)
@click.option(
    "--catalogue/--no-catalogue",
    default=None,
    help="Index entries and phrases for search.  [default: only with --queries, --popularity, "
    "--id or --rewrites]",
)
@click.option("--popularity", metavar="NAME", help="The field that ranks a catalogue's entries.")
@click.option("--id", metavar="NAME", help="The field that identifies each entry.")
@click.option("--rewrites", metavar="FILE", help="Synonyms and fixed rewrites for queries.")
@click.option(
    "--queries", metavar="FILE", multiple=True, help="A search log, as a rule with counts."
)
@click.option(
    "--query-field", metavar="NAME", help="The log's column of queries.  [default: found]"
)
@click.option(
    "--count-field",
    metavar="NAME",
    help='The column of counts in the log, or "none".  [default: found]',
)
@click.option(
    "--min-query-count",
    metavar="N",
    type=click.IntRange(1),
    default=3,
    help="Rarer queries are left out.",
)
@click.option("--base", metavar="MODEL", help='Adapt this model, such as "english", to the text.')
@click.option("--weight", type=float, help="The text's share beside --base.  [default: fitted]")
@click.option(
    "--smoothing",
    default="kneser-ney",
    metavar="NAME",
    help="kneser-ney, katz, absolute, witten-bell, good-turing, jelinek-mercer, add-k, mle or "
    "stupid.",
)
@click.option("--discount", type=float, help="One discount for kneser-ney, katz or absolute.")
@click.option("-k", type=float, help="What add-k adds; the largest count katz discounts.")
@click.option("--weights", type=Numbers(click.FLOAT), help="For jelinek-mercer, unigrams first.")
@click.option("--alpha", type=float, help="The back-off weight of stupid.  [default: 0.4]")
@click.option(
    "--cutoff",
    type=Numbers(click.INT),
    default="0",
    help="Drop n-grams seen this often or less, bigrams first.",
)
@click.option("--held-out", metavar="FILE", help="Text to fit -k, --weights or --weight to.")
@click.option(
    "--min-count", metavar="N", type=click.IntRange(1), default=1, help="Rarer words become <unk>."
)
@click.option("--vocabulary", metavar="FILE", help="The only words to keep, one a line.")
@click.option("--pairs", metavar="FILE", help="Typos and their corrections, to learn errors from.")
def train(
    paths: tuple[str, ...],
    output: str | None,
    force: bool,
    counts: tuple[str, ...],
    queries: tuple[str, ...],
    vocabulary: str | None,
    pairs: str | None,
    **options: Any,
) -> None:
    """Build a model from text files, folders, count tables, saved counts or standard input."""
    of_language = {name: options.pop(name) for name in _LANGUAGE_OPTIONS}
    is_search = queries or any(map(options.get, _TRAIN_SECTIONS["Search"]))
    if of_language["language"] is not None and not is_search:
        _refuse_given([*options.keys() - {"order", "encoding"}, *_OF_CORPUS], "cannot go with")
        shared = {name: options[name] for name in ("order", "encoding")}
        return _train_language(paths, output, force, **of_language, **shared)
    _refuse_given(["dictionary", "max_words"], "is for building a language, with")
    if output is None:
        raise click.UsageError("name the file to write with -o, or a language with --language")
    if has_arpa_name(output) and (is_search or pairs):
        raise InputError(
            "an ARPA file cannot hold a catalogue, queries or pairs; name an output like my.model"
        )
    paths = paths if counts or queries or options["rewrites"] else or_standard_input(paths)
    inputs = [*paths, *counts, *queries, vocabulary, pairs]
    inputs += [options["held_out"], options["rewrites"]]
    check_output(output, inputs, "model", force)
    base = None if (name := options.pop("base")) is None else LanguageModel.load(name)
    # The library is given the words and the pairs in memory, and so cannot tell who may read them.
    barriers = barriers_of(inputs) | (base.internals.archive.barriers if base else PUBLIC)
    model = predictor.train(
        paths,
        base=base,
        language=of_language["language"],
        counts=counts or None,
        queries=queries or None,
        vocabulary=None if vocabulary is None else _words(vocabulary, options["encoding"]),
        pairs=None if pairs is None else read_pairs(pairs, options["encoding"]),
        progress=sys.stderr.isatty(),
        **options,
    )
    model.internals.archive.behind(barriers)
    save_model(model, output)
    if queries and "queries" not in model.info():
        least = options["min_query_count"]
        tell(
            f"no query was kept; each must be logged {least} times or more, be harmless, "
            "and be answered by an entry of any catalogue"
        )


def _train_language(
    paths: tuple[str, ...], output: str | None, force: bool, language: str, **options: Any
) -> None:
    """Build a language's model, and install it unless an output is named."""
    if output and has_arpa_name(output):
        raise InputError("an ARPA file cannot hold a dictionary; name an output like my.model")
    file = output or str(place_for(language))
    check_output(file, paths, "model", force)
    save_model(
        predictor.train_language(language, paths, progress=sys.stderr.isatty(), **options), file
    )
    if not output:
        tell(f"use it with --model {standard_name(language)}")


def _refuse_given(names: list[str], relation: str) -> None:
    """Refuse any of these options that the user gave, by its relation to --language."""
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if option.name in names and is_given:
            raise click.UsageError(f"{option.opts[-1]} {relation} --language")


def _words(path: str, encoding: str | None) -> list[str]:
    """The words of a vocabulary file: a list, or a spreadsheet with one column."""
    lines = [line.strip() for line in read_lines(path, encoding) if not re.match(r"# \D", line)]
    words = [re.sub(r'^"(.+)"[,;]*$|^(.*\w)[,;]+$', r"\1\2", line) for line in lines if line]
    rows = [word for word in words if re.search(r"\S[\t,;]\s*\S|\s\d+$|^\d+\s", word)]
    if 2 * len(rows) > len(words):
        raise InputError(
            f"{path} has several columns, as in {rows[0][:40]!r}; give one word a line"
        )
    return words


@click.command()
@corpus_options
@click.option("-o", "--output", metavar="PATH", required=True, help="The file to write.")
def count(paths: tuple[str, ...], output: str, force: bool, **options: Any) -> None:
    """Save n-gram counts, or merge saved ones, to train from later."""
    # Counts that are named may be added to in place. Those in a folder would be counted twice.
    check_output(output, [path for path in paths if kind_of(path) != "counts"], "counts", force)
    predictor.count(or_standard_input(paths), output, progress=sys.stderr.isatty(), **options)


@click.command()
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@click.option("--quantize", is_flag=True, help="Store weights in 8 bits.")
@click.option("--max-size", metavar="SIZE", help="Prune to fit, such as 40MB.")
@force_option
def convert(source: str, output: str, quantize: bool, max_size: str | None, force: bool) -> None:
    """Shrink a model, or change its format. OUT is ARPA if it ends in .arpa or .arpa.gz."""
    check_output(output, [], "model", force)
    model = LanguageModel.load(source)
    if quantize or max_size:
        model = model.shrink(quantize=quantize, max_size=max_size)
    save_model(model, output)


def or_standard_input(paths: tuple[str, ...]) -> tuple[str, ...]:
    """The paths, or with none, the text that is piped in."""
    if not paths and sys.stdin.isatty():
        raise click.UsageError("name the files to read, or pipe text in")
    return paths or ("-",)


def save_model(model: LanguageModel, output: str) -> None:
    """Save a model, and tell the user its size."""
    model.save(output)
    info = model.info()
    size = f", {os.path.getsize(output):,} bytes" if os.path.isfile(output) else ""
    logged = f", {info['queries']:,} queries" if "queries" in info else ""
    words, ngrams = info["vocabulary"], sum(info["ngrams"])
    tell(f"{output}: {words:,} words, {ngrams:,} n-grams{logged}{size}")
