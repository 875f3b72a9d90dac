"""Training as users call it: a language model and its lexicon, in one step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from predictor.adaptation import Lines, adapted, check_adaptable, fit_weight
from predictor.errors import InputError
from predictor.lm.archive import is_archive
from predictor.lm.count_tables import CountTable
from predictor.lm.model import LanguageModel
from predictor.lm.parameters import checked_cutoffs, checked_parameters
from predictor.lm.tables import Tables
from predictor.lm.training import budget_for, check_order, counted, fixed_vocabulary, smooth
from predictor.lm.tuning import TUNED
from predictor.spelling.building import build_spelling, plain_facts
from predictor.spelling.channel import Channel
from predictor.spelling.channel_learning import learn_channel
from predictor.spelling.speller import bundled_spelling
from predictor.text.counts import read_counts
from predictor.text.files import FilePath, list_files, read_lines

Paths = FilePath | Iterable[FilePath]


def train(
    paths: Paths = (),
    *,
    order: int = 4,
    smoothing: str = "kneser-ney",
    tokenizer: str = "default",
    counts: Paths | Mapping[str, int] | None = None,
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

    `discount`, `k`, `weights`, `alpha` and `cutoff` go to the smoother (docs/smoothing.md). What
    is needed and not given is fitted to the `held_out` files, or to a part of the text.

    Words seen fewer than `min_count` times, or not in `vocabulary`, are read as <unk>. `pairs`
    of (typed, meant) words teach the corrector the errors of another keyboard or of a scanner.
    """
    check_order(order)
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

        lines = Counter(_lines([file for file in files if file not in saved], encoding))
        domain = domain_of(lines)
        unseen = None if held_out is None else _lines(held_out, encoding)
        weight = weight or fit_weight(general, domain, lines, domain_of, unseen)
        return adapted(general, domain, weight, domain.vocabulary, lines, channel)
    with count_in(paths, scheduler=scheduler, progress=progress) as seen:
        if held_out is None:
            tables = estimate(seen)
        else:
            words = seen.words.words()
            with count_in(held_out, order=seen.order, vocabulary=words, table=None) as others:
                tables = estimate(seen, held_out=others)
    if tokenizer != "whitespace" or channel:  # ready tokens are for scoring, as a rule
        _add_spelling(tables, channel)
    return LanguageModel(tables.pack(budget=budget))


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
    if tokenizer not in ("default", model.tokenizer):
        raise InputError(f"the base has the {model.tokenizer} tokenizer; leave the tokenizer out")
    if scheduler:
        raise InputError("a cluster cannot adapt a model; count there, and adapt to the counts")
    return model


def _lines(paths: Paths, encoding: str | None) -> Iterator[str]:
    return (line for file in list_files(paths) for line in read_lines(file, encoding))


def _table(counts: Paths | Mapping[str, int], tokenizer: str, encoding: str | None) -> CountTable:
    entries = (
        counts.items()
        if isinstance(counts, Mapping)
        else (entry for file in list_files(counts) for entry in read_counts(file, encoding))
    )
    return CountTable(entries, tokenizer == "whitespace")


def _add_spelling(tables: Tables, channel: Channel | None) -> None:
    capitalised = tables.sections.get("casing.capitalised")
    facts = plain_facts(tables.words.words(), tables.frequencies, capitalised)  # type: ignore[arg-type]
    errors = channel or Channel.read(bundled_spelling())
    tables.add(*build_spelling(tables.words, tables.frequencies, facts, errors))
    if channel:
        tables.add(*channel.parts())
