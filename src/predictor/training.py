"""Training as users call it: a language model and its lexicon, in one step."""

from __future__ import annotations

from collections.abc import Iterable

from predictor.lm.model import LanguageModel
from predictor.lm.smoothing import SMOOTHERS
from predictor.lm.tables import Tables
from predictor.lm.training import budget_for, check_choice, counted, smooth
from predictor.spelling.building import build_spelling, plain_facts
from predictor.spelling.channel import Channel
from predictor.spelling.channel_learning import learn_channel
from predictor.spelling.speller import bundled_spelling
from predictor.text.files import FilePath


def train(
    paths: FilePath | Iterable[FilePath],
    *,
    order: int = 4,
    smoothing: str = "kneser-ney",
    tokenizer: str = "default",
    min_count: int = 1,
    vocabulary: Iterable[str] | None = None,
    pairs: Iterable[tuple[str, str]] | None = None,
    memory: int | str | None = None,
    scheduler: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> LanguageModel:
    """Train on text files, compressed or not, on folders of them, or on "-" for standard input.

    Words seen fewer than `min_count` times, or not in `vocabulary`, are read as <unk>. `pairs`
    of (typed, meant) words teach the corrector the errors of another keyboard or of a scanner.
    """
    check_choice("smoothing", smoothing, SMOOTHERS)
    budget = budget_for(memory)
    channel = None if pairs is None else learn_channel(pairs)
    with counted(
        paths,
        order,
        tokenizer,
        budget,
        min_count=min_count,
        vocabulary=vocabulary,
        encoding=encoding,
        scheduler=scheduler,
        progress=progress,
    ) as counts:
        tables = smooth(counts, smoothing, budget)
    if tokenizer != "whitespace" or channel:  # ready tokens are for scoring, as a rule
        _add_spelling(tables, channel)
    return LanguageModel(tables.pack(budget=budget))


def count(
    paths: FilePath | Iterable[FilePath],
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


def _add_spelling(tables: Tables, channel: Channel | None) -> None:
    capitalised = tables.sections.get("casing.capitalised")
    facts = plain_facts(tables.words.words(), tables.frequencies, capitalised)  # type: ignore[arg-type]
    parts = [
        build_spelling(
            tables.words, tables.frequencies, facts, channel or Channel.read(bundled_spelling())
        )
    ]
    if channel:
        parts.append(channel.parts())  # type: ignore[arg-type]
    for header, sections in parts:
        tables.header.update(header)
        tables.sections.update(sections)
