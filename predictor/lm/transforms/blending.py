"""Blends a general model with a domain's model into one back-off model.

The general model is large and the domain's is usually small. So the domain's n-grams are inserted
among the general ones, which are sorted already and bring their own probabilities. One order is in
memory at a time, and the rest wait on disk.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget, Column, Values, context_batches
from predictor.lm.arrays.levels import (
    Level,
    Weights,
    contexts_of,
    exp10,
    log10,
    suffix_links,
    unigram_level,
)
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.encoded_texts import Texts
from predictor.lm.estimation.smoothing import NgramsByContext
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.interpolation import Component
from predictor.lm.transforms.normalising import with_backoffs
from predictor.lm.vocabulary import BOS, UNK, in_id_order
from predictor.lm.wordtable import table_of

# After a word that the domain lacks, the text is probably not of the domain. There, and in the
# unigrams that such contexts back off to, the domain has only this much of its weight.
ELSEWHERE = 0.1


def held_out_probabilities(
    base: LanguageModel, domain: LanguageModel, lines: Sequence[str]
) -> Array:
    """A row (P_base, P_domain) for each token that starts a line or follows a domain's word.

    An unknown word counts as its whole class, since that is what `blend` mixes.
    """
    general, own = (Texts.encode(model.internals.scorer, lines) for model in (base, domain))
    is_own = own.ids != UNK
    in_general = exp10(base.internals.logprobs_along(general)) * ((general.ids != UNK) | ~is_own)
    in_own = exp10(domain.internals.logprobs_along(own)) * is_own
    return np.column_stack([in_general, in_own])[np.roll(is_own, 1) & (own.ids != BOS)]


def blend(base: LanguageModel, domain: LanguageModel, weight: float) -> UnpackedModel:
    """P(w | h) = (1 - weight) P_base(w | h) + weight P_domain(w | h) for the n-grams of both.

    A model gives zero to a word that it lacks. Back-off weights make each context sum to one.
    """
    budget = Budget(batch=1 << 16)
    words = table_of(in_id_order([*base.vocabulary.table.words(), *domain.vocabulary]))
    general, own = Component(base, words), Component(domain, words)
    own.knows[UNK] = False  # a small text's rate of new words says nothing about the blend's
    levels, stored = zip(*_union(general, own), strict=True)
    links = suffix_links(levels, budget)
    contexts: Values = np.zeros((1, 0), np.uint32)  # the rows of word ids of the order below
    logprobs: list[Values] = []
    backoffs: list[Values] = []

    def mixed(order: int, lower: Array, batch: tuple[slice, Array]) -> tuple[Array, Array, Array]:
        """The rows and log probabilities of some contexts' n-grams, and their back-off weights."""
        held, starts = batch
        span, context = slice(starts[0], starts[-1]), contexts_of(starts)
        rows = np.column_stack([contexts[held].take(context, axis=0), levels[order].words[span]])
        in_general = exp10(stored[order][span])
        is_new = np.isnan(in_general)
        in_general[is_new] = general.probabilities(rows[is_new])
        share = weight * np.where(own.knows.take(rows[:, -2:-1]).any(axis=1), 1, ELSEWHERE)
        p = (1 - share) * in_general + share * own.probabilities(rows)
        seen = NgramsByContext(exp10(lower.take(links[order][span])), context, len(starts) - 1)
        # The unigrams have nothing to back off to, and the domain's have lost <unk>.
        p, weights = with_backoffs(seen, p) if order else (p / p.sum(), np.ones(1))
        return rows, log10(p), log10(weights)

    for order, level in enumerate(levels):
        step = partial(mixed, order, logprobs[-1][:] if order else np.zeros(1, np.float32))
        columns = Column(np.uint32, width=order + 1), Column(np.float32), Column(np.float32)
        for pieces in budget.map(step, context_batches(level.starts, budget.batch)):
            for column, piece in zip(columns, pieces, strict=True):
                column.append(piece)
        contexts = columns[0]
        logprobs.append(columns[1])
        backoffs.append(columns[2])
    weights = list(map(Weights, logprobs, [*backoffs[1:], np.zeros(0, np.float32)]))
    shares = (1 - weight) * general.word_shares() + weight * own.word_shares()
    uses = base.frequencies.sum(dtype=np.float64) + domain.frequencies.sum(dtype=np.float64)
    return UnpackedModel(words, shares * uses, list(levels), weights, _header(base, domain, weight))


def _union(general: Component, own: Component) -> Iterator[tuple[Level, Values]]:
    """The levels with both models' n-grams, and the general model's log probabilities or NaN."""
    size = len(general.knows)
    yield unigram_level(size), np.full(size, np.nan, np.float32)
    # For the order below: which of its n-grams are general ones, and where the domain's are.
    is_general, own_places = np.zeros(size, bool), own.mixture_ids.astype(np.int64)
    is_general[general.mixture_ids] = True
    for order in range(1, max(general.model.order, own.model.order)):
        keys, logprobs = _keys(general, order, np.flatnonzero(is_general))
        own_keys, _ = _keys(own, order, own_places)
        places = keys.searchsorted(own_keys)
        is_new = keys.take(places, mode="clip") != own_keys if len(keys) else places == 0
        own_places = places + is_new.cumsum() - is_new
        keys = np.insert(keys, places[is_new], own_keys[is_new])
        logprobs = np.insert(logprobs, places[is_new], np.nan)
        starts = keys.searchsorted(np.arange(len(is_general) + 1) << 32)
        level = Level(Column(np.int64, [starts]), Column(np.uint32, [keys.astype(np.uint32)]))
        is_general = ~np.isnan(logprobs)
        yield level, Column(np.float32, [logprobs])
        del keys, starts, logprobs


def _keys(component: Component, order: int, context_places: Array) -> tuple[Array, Array]:
    """A sorted key for each of a model's n-grams, from its context's place and its last word; and
    its log probability.
    """
    if order >= component.model.order:
        return np.zeros(0, np.int64), np.zeros(0, np.float32)
    starts, words, logprobs, _ = component.model.internals.trie.unpack(order)
    keys = np.repeat(context_places << 32, np.diff(starts))
    keys |= component.mixture_ids.take(words)
    return keys, logprobs


def _header(base: LanguageModel, domain: LanguageModel, weight: float) -> dict[str, object]:
    general, own = base.internals.provenance, domain.internals.provenance
    sizes = {name: general.get(name, 0) + own[name] for name in ("tokens", "sentences")}
    provenance = {**general, **sizes, "domain_tokens": own["tokens"], "domain_weight": weight}
    return {"tokenizer": base.tokenizer, "smoothing": base.smoothing, "provenance": provenance}
