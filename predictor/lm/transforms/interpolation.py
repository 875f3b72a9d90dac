"""Static interpolation: mix several models into one back-off model, with weights fitted by EM.

`_interpolated` has the formula. `interpolate` applies it to models that share a vocabulary, and
`blend` to a general model and a domain's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import spans
from predictor.lm.arrays.from_ngram_lists import arrange
from predictor.lm.arrays.levels import Level, Weights, contexts_of, exp10, log10, rows_of
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.pruning import normalised
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, UNK, in_id_order
from predictor.lm.wordtable import WordTable, table_of
from predictor.threads import in_threads

Weigher = Callable[[Array], Array]  # from rows of contexts to a row of the models' weights for each

# After a word that the domain lacks, the text is probably not of the domain. There, and in the
# unigrams that such contexts back off to, the domain has only this much of its weight.
ELSEWHERE = 0.1
_MIN_SPARE = 1e-4  # of a context's probability, left for the words that it does not list


def fit_mixture_weights(probabilities: Array, rounds: int = 100) -> Array:
    """The mixture weights that make some tokens likeliest, by EM.

    `probabilities` has a row for each token and a column for each model. Each round sets a model's
    weight to its mean share of a token's mixed probability.
    """
    probabilities = probabilities[probabilities.sum(axis=1) > 0]
    weights = np.full(probabilities.shape[1], 1 / probabilities.shape[1])
    for _ in range(rounds if len(probabilities) else 0):
        weights *= (1 / (probabilities @ weights)) @ probabilities / len(probabilities)
    return weights


def interpolate(
    union: UnpackedModel, models: Sequence[LanguageModel], weigh: Weigher
) -> UnpackedModel:
    """Mix models that have the vocabulary of `union`, which lists all of their n-grams."""
    components = [_Component(model, union.words) for model in models]
    overall = weigh(np.zeros((1, 0), np.uint32))[0]
    shares = overall @ [component.word_shares() for component in components]
    return replace(
        union,
        frequencies=shares * union.frequencies.sum(dtype=np.float64),
        weights=_interpolated(components, weigh, union.levels, None, rescale=False),
    )


def held_out_probabilities(
    base: LanguageModel, domain: LanguageModel, lines: Iterable[str]
) -> Array:
    """A row (P_base, P_domain) for each token that starts a line or follows a domain's word."""
    rows = []
    for line in lines:
        is_mixed = True
        for general, own in zip(base.token_scores(line), domain.token_scores(line), strict=True):
            if is_mixed:
                is_general = general.known or not own.known
                rows.append((10**general.logprob * is_general, 10**own.logprob * own.known))
            is_mixed = own.known
    return np.array(rows).reshape(-1, 2)


def blend(base: LanguageModel, domain: LanguageModel, weight: float) -> UnpackedModel:
    """P(w | h) = (1 - weight) P_base(w | h) + weight P_domain(w | h) for the n-grams of both.

    A model gives zero to a word that it lacks. Back-off weights make each context sum to one.
    """
    words = table_of(in_id_order([*base.vocabulary, *domain.vocabulary]))
    general, own = _Component(base, words), _Component(domain, words)
    own.knows[UNK] = False  # a small text's rate of new words says nothing about the blend's

    def weigh(contexts: Array) -> Array:
        share = weight * np.where(own.knows[contexts[:, -1:]].any(axis=1), 1, ELSEWHERE)
        return np.column_stack([1 - share, share])

    union = arrange(len(words), _ngrams_of([general, own]))
    levels, links = [each.level for each in union], [each.suffixes for each in union]
    weights = _interpolated([general, own], weigh, levels, links, rescale=True)
    shares = (1 - weight) * general.word_shares() + weight * own.word_shares()
    uses = base.frequencies.sum(dtype=np.float64) + domain.frequencies.sum(dtype=np.float64)
    return UnpackedModel(words, shares * uses, levels, weights, _header(base, domain, weight))


def _interpolated(
    components: list[_Component],
    weigh: Weigher,
    levels: list[Level],
    links: list[Array] | None,
    rescale: bool,
) -> list[Weights]:
    """P(w | h) = sum of weight_i(h) P_i(w | h) for each listed n-gram, and new back-off weights.

    `rescale` is for components that may not sum to one, because they are quantised or have lost
    <unk>. It makes the unigrams sum to one, and leaves every other context some back-off mass.
    """

    def mix(rows: Array) -> Array:
        weights = weigh(rows[:, :-1]).T
        return np.asarray(
            sum(w * c.probabilities(rows) for w, c in zip(weights, components, strict=True))
        )

    logprobs = []
    for level, rows in zip(levels, rows_of(levels), strict=True):
        batches = (rows[span] for span in spans(len(rows), 1 << 18))
        mixed = np.concatenate([np.zeros(0), *in_threads(mix, batches)])
        if rescale:
            contexts = contexts_of(level.starts[:])
            totals = np.bincount(contexts, mixed)
            if rows.shape[1] > 1:
                totals = np.maximum(totals / (1 - _MIN_SPARE), 1)
            mixed /= totals.take(contexts)
        logprobs.append(log10(mixed))
    return normalised(levels, logprobs, links)


def _ngrams_of(components: Sequence[_Component]) -> list[Array]:
    """For each order from 2, the rows of all the components' n-grams, with any repeats."""
    by_order = list(zip_longest(*(each.rows() for each in components)))[1:]
    return [np.vstack([rows for rows in listed if rows is not None]) for listed in by_order]


class _Component:
    """One of the models that are mixed. It takes the ids of the mixture's larger vocabulary."""

    def __init__(self, model: LanguageModel, words: WordTable) -> None:
        self.model, internals = model, model.internals
        self.mixture_ids = words.ids_of(model.vocabulary.table, UNK)  # by the model's own id
        self.own_ids = model.vocabulary.table.ids_of(words, UNK)  # by the mixture's id
        self.knows = np.bincount(self.mixture_ids, minlength=len(words)) > 0
        # In a context, a word that the model lacks may still be read as <number> or <code>.
        stand_ins = set(map(model.vocabulary.id, (ANY_NUMBER, ANY_CODE))) - {UNK}
        for lacking in np.flatnonzero(~self.knows).tolist() if stand_ins else []:
            read_as = internals.scorer.ids(internals.scan(words.word(lacking)))
            self.own_ids[lacking] = min(stand_ins.intersection(read_as), default=UNK)

    def rows(self) -> list[Array]:
        """The model's n-grams, as one array of rows for each order."""
        levels = UnpackedModel.of(self.model).levels
        return [self.mixture_ids.take(rows) for rows in rows_of(levels)]

    def probabilities(self, rows: Array) -> Array:
        """P(w | h) for each row h w."""
        known, found = self.knows.take(rows[:, -1]), np.zeros(len(rows))
        found[known] = exp10(self.model.internals.trie.score_rows(self.own_ids.take(rows[known])))
        return found

    def word_shares(self) -> Array:
        """Each word's share of the model's training text."""
        uses = np.bincount(self.mixture_ids, self.model.frequencies, len(self.knows)) * self.knows
        return np.asarray(uses / uses.sum())


def _header(base: LanguageModel, domain: LanguageModel, weight: float) -> dict[str, object]:
    general, own = base.internals.provenance, domain.internals.provenance
    sizes = {name: general.get(name, 0) + own[name] for name in ("tokens", "sentences")}
    provenance = {**general, **sizes, "domain_tokens": own["tokens"], "domain_weight": weight}
    return {"tokenizer": base.tokenizer, "smoothing": base.smoothing, "provenance": provenance}
