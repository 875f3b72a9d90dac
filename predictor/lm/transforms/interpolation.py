"""Static interpolation: mix several models into one back-off model, with weights fitted by EM.

blending.py does the same for a general model and a domain's, which differ in their words.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import spans
from predictor.lm.arrays.levels import exp10, log10, rows_of
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.normalising import normalised
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, UNK
from predictor.lm.wordtable import WordTable
from predictor.threads import in_threads

Weigher = Callable[[Array], Array]  # from rows of contexts to a row of the models' weights for each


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
    """P(w | h) = sum of weight_i(h) P_i(w | h) for each listed n-gram, and new back-off weights.

    The models have the vocabulary of `union`, which lists all of their n-grams.
    """
    components = [Component(model, union.words) for model in models]

    def mix(rows: Array) -> Array:
        each = np.column_stack([component.probabilities(rows) for component in components])
        return log10((weigh(rows[:, :-1]) * each).sum(axis=1))

    logprobs = []
    for rows in rows_of(union.levels):
        batches = (rows[span] for span in spans(len(rows), 1 << 18))
        logprobs.append(np.concatenate([np.zeros(0, np.float32), *in_threads(mix, batches)]))
    overall = weigh(np.zeros((1, 0), np.uint32))[0]
    shares = overall @ [component.word_shares() for component in components]
    return replace(
        union,
        frequencies=shares * union.frequencies.sum(dtype=np.float64),
        weights=normalised(union.levels, logprobs, None),
    )


class Component:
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

    def probabilities(self, rows: Array) -> Array:
        """P(w | h) for each row h w."""
        known, found = self.knows.take(rows[:, -1]), np.zeros(len(rows))
        found[known] = exp10(self.model.internals.trie.score_rows(self.own_ids.take(rows[known])))
        return found

    def word_shares(self) -> Array:
        """Each word's share of the model's training text."""
        uses = np.bincount(self.mixture_ids, self.model.frequencies, len(self.knows)) * self.knows
        return np.asarray(uses / uses.sum())
