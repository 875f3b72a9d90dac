"""Mix several models into one back-off model, with weights fitted by EM."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from predictor.lm.archive import Array
from predictor.lm.columns import Budget, spans
from predictor.lm.estimation import exp10, log10
from predictor.lm.levels import rows_of, suffix_links
from predictor.lm.model import LanguageModel
from predictor.lm.pruning import normalised
from predictor.lm.tables import Tables
from predictor.threads import in_threads


def fit_mixture_weights(probabilities: Array, rounds: int = 100) -> Array:
    """The weights of the columns under which the rows are likeliest.

    Each round of EM sets a weight to the mean share that its part has in explaining a row.
    """
    probabilities = probabilities[probabilities.sum(axis=1) > 0]
    weights = np.full(probabilities.shape[1], 1 / probabilities.shape[1])
    for _ in range(rounds if len(probabilities) else 0):
        weights *= (1 / (probabilities @ weights)) @ probabilities / len(probabilities)
    return weights


def interpolate(union: Tables, parts: Sequence[LanguageModel], weights: Array) -> Tables:
    """P(w | h) = sum of weight(i) P_i(w | h) for each n-gram of `union`, and new back-offs.

    The parts have the vocabulary of `union`, and it lists all of their n-grams.
    """

    def mix(rows: Array) -> Array:
        scores = (exp10(part.trie.score_rows(rows)) for part in parts)
        return log10(np.array(sum(map(np.multiply, weights, scores))))

    logprobs = []
    for rows in rows_of(union.levels):
        batches = (rows[span] for span in spans(len(rows), 1 << 18))
        logprobs.append(np.concatenate([np.zeros(0, np.float32), *in_threads(mix, batches)]))
    shares = [part.frequencies / part.frequencies.sum(dtype=np.float64) for part in parts]
    return replace(
        union,
        frequencies=weights @ shares * union.frequencies.sum(dtype=np.float64),
        weights=normalised(union.levels, logprobs, suffix_links(union.levels, Budget())),
    )
