"""How well a model predicts some text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import log2

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.lm.vocabulary import BOS, UNK


@dataclass(frozen=True)
class Fit:
    """How well a model predicts some text.

    Attributes:
        tokens: The number of tokens, with sentence ends and unknown tokens.
        unknown: How many of them are not in the vocabulary.
        cross_entropy: The mean cost of a token, in bits.
        perplexity: 2 ** cross_entropy.
        known_perplexity: The perplexity with the unknown tokens left out.
    """

    tokens: int
    unknown: int
    cross_entropy: float
    perplexity: float
    known_perplexity: float


def fit_of(batches: Iterable[tuple[Array, Array]]) -> Fit:
    """H = -(1 / N) sum of log2 P(w | h), and perplexity 2 ** H, from ids and their log10 P."""
    tokens, unknown, bits, known_bits = 0, 0, 0.0, 0.0
    for ids, logprobs in batches:
        tokens += int(np.count_nonzero(ids != BOS))
        unknown += int(np.count_nonzero(ids == UNK))
        bits -= log2(10) * logprobs.sum()
        known_bits -= log2(10) * logprobs[ids != UNK].sum()
    if not tokens:
        raise InputError("there is no text to measure; give at least one line")
    entropies = np.array([bits / tokens, known_bits / (tokens - unknown)])
    return Fit(tokens, unknown, float(entropies[0]), *np.exp2(entropies).tolist())
