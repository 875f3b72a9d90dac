"""Adaptation: a general model and a domain's text become one model that knows both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.archive import Archive
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.unpacked_model import UnpackedModel, require_plain_back_off
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import counted, smooth
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.case_merging import blend_casing
from predictor.lm.transforms.interpolation import (
    blend,
    fit_mixture_weights,
    held_out_probabilities,
    ids_in,
)
from predictor.lm.vocabulary import EOS
from predictor.queries.index import index_sections
from predictor.spelling.channel.rules import Channel
from predictor.spelling.speller import Speller
from predictor.training.lexicon_extension import extend_lexicon
from predictor.training.log_cleaning import cleaned

Lines = Mapping[str, int]  # each distinct line, and how many times it counts
Trainer = Callable[[Lines], LanguageModel]

FOLDS, ENOUGH_TOKENS = 10, 5_000
PRIOR_TOKENS = 5  # for each part, that only it explains; they keep a weight from 0 and 1
# Held-out domain text cannot show that people write other things too. With more than half of the
# weight, a narrow domain makes the corrector damage general text.
MAX_WEIGHT = 0.5


def adapt(
    base: LanguageModel,
    text: Iterable[str],
    *,
    log: Lines | None = None,
    trusted: Iterable[str] | None = None,
    weight: float | None = None,
    held_out: Iterable[str] | None = None,
) -> LanguageModel:
    """Adapt a model to lines of text, and to a `log` of lines with their counts.

    The `trusted` words, by default those of the text, join the lexicon. The log teaches only
    which words go together: one of its words that is neither trusted nor the base's is <unk>.
    """
    if isinstance(text, str) or isinstance(trusted, str) or isinstance(held_out, str):
        raise TypeError("give lists of lines and of words, not one string")
    written = Counter(text)
    words = set(_tokens(base, written if trusted is None else trusted))
    lines = written + Counter(log or {})
    vocabulary = words | {word for word in _tokens(base, lines) if word in base.vocabulary}

    def train(part: Lines) -> LanguageModel:
        budget = Budget()
        with counted(
            (), base.order, base.tokenizer, budget, lines=part, vocabulary=vocabulary
        ) as counts:
            return LanguageModel(smooth(counts, "kneser-ney", budget).pack())

    check_adaptable(base, weight)
    domain = train(lines)
    weight = weight or fit_weight(base, domain, lines, train, held_out)
    return adapted(base, domain, weight, words, written)


def with_queries(
    draft: LanguageModel, log: Lines, retrain: Callable[[Lines, set[str]], LanguageModel]
) -> LanguageModel:
    """A model that knows a log too. The `draft`, which knows the catalogue, finds the typos.

    `retrain` makes the draft again, with more lines and more trusted words.
    """
    counts, new_words = cleaned(log, Speller.of(draft))
    if not counts:
        return draft
    # The index keeps the counts. In the n-grams, they would drown the catalogue.
    archive = retrain(
        {query: n.bit_length() for query, n in counts.items()}, new_words
    ).internals.archive
    sections = {name: archive.stream(name) for name in archive}
    header = {
        **archive.header,
        "provenance": {**archive.header["provenance"], "queries": len(counts)},
    }
    return LanguageModel(Archive.build(header, {**sections, **index_sections(counts)}))


def with_queries_alone(catalogue: LanguageModel, log: Lines) -> LanguageModel:
    """The same with no general model: that of the catalogue is its own base."""
    require_plain_back_off(catalogue, "learn from a log")
    words = catalogue.vocabulary[EOS + 1 :]
    draft = adapted(catalogue, catalogue, MAX_WEIGHT, words, {})
    return with_queries(draft, log, lambda lines, new: adapt(draft, (), log=lines, trusted=new))


def check_adaptable(base: LanguageModel, weight: float | None) -> None:
    require_plain_back_off(base, "be adapted")
    if weight is not None and not 0 < weight < 1:
        raise InputError(f"the domain's weight must be above 0 and below 1, not {weight}")


def fit_weight(
    base: LanguageModel,
    domain: LanguageModel,
    lines: Lines,
    train: Trainer,
    held_out: Iterable[str] | None = None,
) -> float:
    """The domain's weight by EM: on `held_out`, or else on lines that `train` is not shown."""
    rows = [np.tile(np.eye(2), (PRIOR_TOKENS, 1))]
    if held_out is None:
        rows += _cross_validated(base, lines, train)
    else:
        rows.append(held_out_probabilities(base, domain, held_out))
    return min(float(fit_mixture_weights(np.concatenate(rows))[1]), MAX_WEIGHT)


def adapted(
    base: LanguageModel,
    domain: LanguageModel,
    weight: float,
    trusted: Iterable[str],
    written: Lines,
    channel: Channel | None = None,
) -> LanguageModel:
    """One model of both, with `trusted` tokens in its lexicon and the capitals of `written`."""
    require_plain_back_off(domain, "be mixed with a base")
    tables = blend(base, domain, weight)
    if base.internals.casing:
        tables.sections.update(_casing(base, tables, written))
    if channel or not base.internals.verbatim or "spelling" in base.internals.archive.header:
        tables.add(*extend_lexicon(Speller.of(base), tables.words, tables.frequencies, trusted))
    if channel:
        tables.add(*channel.parts())
    return LanguageModel(tables.pack(base.info()["quantized"]))


def _cross_validated(base: LanguageModel, lines: Lines, train: Trainer) -> Iterator[Array]:
    """Hold out one fold of the lines after another, until there are enough tokens."""
    shuffled = sorted(line for line in lines if line.strip())
    Random(0).shuffle(shuffled)
    tokens = 0
    for fold in range(min(FOLDS, len(shuffled)) if len(shuffled) > 1 else 0):
        unseen: Sequence[str] = shuffled[fold::FOLDS][:ENOUGH_TOKENS]
        seen = dict(lines)
        for line in unseen:
            del seen[line]
        try:
            rows = held_out_probabilities(base, train(seen), unseen)
        except InputError:  # the fold held all the words
            continue
        yield rows
        if (tokens := tokens + len(rows)) >= ENOUGH_TOKENS:
            return


def _tokens(base: LanguageModel, lines: Iterable[str]) -> list[str]:
    counter = NgramCounter(1, base.tokenizer, Budget())
    counter.add_lines(dict.fromkeys(lines, 1))
    return list(counter.frequencies())[EOS + 1 :]


def _casing(base: LanguageModel, tables: UnpackedModel, written: Lines) -> dict[str, Array]:
    counter = NgramCounter(2, base.tokenizer, Budget())
    counter.add_lines(written or {"0": 1})  # some line is needed; this one shows no capitals
    return blend_casing(base, ids_in(tables.words, base), counter.sorted(1, tables.words.words()))
