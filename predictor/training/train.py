"""Training as users call it: a language model and its lexicon, in one step."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from predictor.errors import InputError
from predictor.files.archive import is_archive
from predictor.files.count_lists import read_counts
from predictor.files.query_logs import read_queries
from predictor.files.records import is_table, read_fields
from predictor.files.text_io import FilePath, Paths, list_files, read_lines
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.estimation.count_tables import CountTable
from predictor.lm.estimation.parameters import checked_cutoffs, checked_parameters
from predictor.lm.estimation.pipeline import (
    budget_for,
    check_order,
    counted,
    fixed_vocabulary,
    smooth,
)
from predictor.lm.estimation.tuning import TUNED
from predictor.lm.model import LanguageModel
from predictor.spelling.channel.learning import learn_channel
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon.builder import build_spelling, plain_facts
from predictor.spelling.speller import bundled_spelling
from predictor.training.adaptation import (
    Lines,
    adapted,
    check_adaptable,
    fit_weight,
    with_queries,
    with_queries_alone,
)
from predictor.training.log_screening import frequent


def train(
    paths: Paths = (),
    *,
    order: int = 4,
    smoothing: str = "kneser-ney",
    tokenizer: str = "default",
    counts: Paths | Mapping[str, int] | None = None,
    field: str | Sequence[str] = (),
    queries: Paths | Mapping[str, int] | None = None,
    query_field: str | None = None,
    count_field: str | None = None,
    min_query_count: int = 3,
    base: FilePath | LanguageModel | None = None,
    weight: float | None = None,
    discount: float | None = None,
    k: float | None = None,
    weights: float | Sequence[float] | None = None,
    alpha: float | None = None,
    cutoff: int | Sequence[int] = 0,
    held_out: Paths | None = None,
    min_count: int = 1,
    vocabulary: Iterable[str] | None = None,
    pairs: Iterable[tuple[str, str]] | None = None,
    memory: int | str | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> LanguageModel:
    """Train on text files, compressed or not, on folders of them, or on "-" for standard input.

    `counts` are tables of n-grams and their counts, in files or as a mapping. With a `base` model,
    the result is that model adapted to the text, which gets the share `weight`.

    With `field`, the files are CSV, TSV or JSON Lines, and the text is that of one field or more.
    `queries` are search logs (docs/service.md). A query that was logged fewer than
    `min_query_count` times leaves no trace in the model.

    `discount`, `k`, `weights`, `alpha` and `cutoff` go to the smoother (docs/smoothing.md). What
    is needed and not given is fitted to the `held_out` files, or to a part of the text.

    Words seen fewer than `min_count` times, or not in `vocabulary`, are read as <unk>. `pairs`
    of (typed, meant) words teach the corrector the errors of another keyboard or of a scanner.
    """
    check_order(order)
    if min_count < 1:
        raise InputError(f"the minimum count must be 1 or more, not {min_count}")
    if isinstance(pairs, str | os.PathLike):
        raise TypeError("pairs is a list of (typed, meant) words; for a file, use read_pairs(path)")
    parameters = checked_parameters(
        smoothing, order, discount=discount, k=k, weights=weights, alpha=alpha
    )
    cutoffs = checked_cutoffs(smoothing, order, cutoff)
    budget = budget_for(memory)
    channel = None if pairs is None else learn_channel(pairs)
    general = None if base is None else _opened(base, weight, tokenizer, scheduler)
    if weight is not None and general is None:
        raise InputError("the weight is the text's share beside a base model; name the base too")
    is_fitted = weight is None if general else smoothing in TUNED and not parameters
    if held_out is not None and not is_fitted:
        raise InputError("nothing is left to fit to held-out text; leave that text out")
    tokenizer = general.tokenizer if general else tokenizer
    fields = [field] if isinstance(field, str) else field
    log = {}
    if queries is not None:
        log = _log(queries, query_field, count_field, min_query_count, encoding)
    count_in = partial(
        counted,
        order=order,
        tokenizer=tokenizer,
        budget=budget,
        table=None if counts is None else _table(counts, tokenizer, encoding),
        min_count=min_count,
        vocabulary=None if vocabulary is None else fixed_vocabulary(vocabulary, tokenizer),
        encoding=encoding,
    )
    estimate = partial(
        smooth, smoothing=smoothing, budget=budget, parameters=parameters, cutoffs=cutoffs
    )
    if general:
        files = list_files(paths)
        saved = list(filter(is_archive, files))

        def domain_of(lines: Lines) -> LanguageModel:
            with count_in(saved, lines=lines) as seen:
                return LanguageModel(estimate(seen).pack(budget=budget))

        texts = [file for file in files if file not in saved]
        written = Counter(_catalogue(texts, fields, encoding))
        unseen = None if held_out is None else list(_lines(held_out, encoding))
        own = None if log and not files and counts is None else domain_of(written)

        def adapted_to(logged: Lines, new_words: set[str]) -> LanguageModel:
            lines = written + Counter(logged)
            domain = own if own and not logged else domain_of(lines)
            share = weight or fit_weight(general, domain, lines, domain_of, unseen)
            trusted = new_words.union(own.vocabulary if own else ())
            return adapted(general, domain, share, trusted, written, channel)

        return with_queries(adapted_to({}, set()) if own else general, log, adapted_to)
    if log and not paths and counts is None:
        raise InputError(
            'a log alone cannot tell typos from words; add text, or the base "english"'
        )
    cells = Counter(_catalogue(list_files(paths), fields, encoding)) if fields else None
    with count_in(
        () if fields else paths, lines=cells, scheduler=scheduler, progress=progress
    ) as seen:
        if held_out is None:
            tables = estimate(seen)
        else:
            words = seen.words.words()
            with count_in(held_out, order=seen.order, vocabulary=words, table=None) as others:
                tables = estimate(seen, held_out=others)
    if tokenizer != "whitespace" or channel:  # ready tokens are for scoring, as a rule
        _add_spelling(tables, channel)
    model = LanguageModel(tables.pack(budget=budget))
    return with_queries_alone(model, log) if log else model


def count(
    paths: Paths,
    output: FilePath,
    *,
    order: int = 4,
    tokenizer: str = "default",
    memory: int | str | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> None:
    """Save the counts of text, and of earlier counts, in a file that `train` reads like text."""
    with counted(
        paths,
        order,
        tokenizer,
        budget_for(memory),
        encoding=encoding,
        scheduler=scheduler,
        progress=progress,
    ) as counts:
        counts.archive().save(output)


def _opened(
    base: FilePath | LanguageModel, weight: float | None, tokenizer: str, scheduler: str | None
) -> LanguageModel:
    model = base if isinstance(base, LanguageModel) else LanguageModel.load(base)
    check_adaptable(model, weight)
    if model.internals.mixture:
        warnings.warn("only the n-grams of the base are adapted; enrich the result", stacklevel=1)
    if tokenizer not in ("default", model.tokenizer):
        raise InputError(f"the base has the {model.tokenizer} tokenizer; leave the tokenizer out")
    if scheduler:
        raise InputError("a cluster cannot adapt a model; count there, and adapt to the counts")
    return model


def _lines(paths: Paths, encoding: str | None) -> Iterator[str]:
    return (line for file in list_files(paths) for line in read_lines(file, encoding))


def _catalogue(files: list[FilePath], fields: Sequence[str], encoding: str | None) -> Iterator[str]:
    """The chosen fields of tables, and the lines of plain text beside them."""
    has_tables = any(map(is_table, files))
    for file in files:
        if fields and (is_table(file) or not has_tables):
            yield from read_fields(file, fields, encoding)
        else:
            yield from read_lines(file, encoding)


def _log(
    queries: Paths | Mapping[str, int],
    query_field: str | None,
    count_field: str | None,
    least: int,
    encoding: str | None,
) -> dict[str, int]:
    if least < 1:
        raise InputError(f"the least count of a query must be 1 or more, not {least}")
    if isinstance(queries, Mapping):
        return frequent(((query, int(count)) for query, count in queries.items()), least)
    logs = (read_queries(file, query_field, count_field, encoding) for file in list_files(queries))
    return frequent(chain.from_iterable(logs), least)


def _table(counts: Paths | Mapping[str, int], tokenizer: str, encoding: str | None) -> CountTable:
    entries = (
        counts.items()
        if isinstance(counts, Mapping)
        else (entry for file in list_files(counts) for entry in read_counts(file, encoding))
    )
    return CountTable(entries, tokenizer == "whitespace")


def _add_spelling(tables: UnpackedModel, channel: Channel | None) -> None:
    capitalised = tables.sections.get("casing.capitalised")
    facts = plain_facts(tables.words.words(), tables.frequencies, capitalised)  # type: ignore[arg-type]
    errors = channel or Channel.read(bundled_spelling())
    tables.add(*build_spelling(tables.words, tables.frequencies, facts, errors))
    if channel:
        tables.add(*channel.parts())
