"""How well a model predicts some text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, log2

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


def fit_of(batches: Iterable[tuple[Array, Array, Array]]) -> Fit:
    """H = -(1 / N) sum of log2 P(w | h), and perplexity 2 ** H.

    A batch has ids, the log10 probability of each, and the log10 of its token's share of that.
    """
    tokens, unknown, bits, known_bits = 0, 0, 0.0, 0.0
    for ids, logprobs, shares in batches:
        is_unknown = (ids == UNK) | (shares < 0)
        tokens += int(np.count_nonzero(ids != BOS))
        unknown += int(np.count_nonzero(is_unknown))
        bits -= log2(10) * float(logprobs.sum() + shares.sum())
        known_bits -= log2(10) * float(logprobs[~is_unknown].sum())
    if not tokens:
        raise InputError("there is no text to measure; give at least one line")
    entropy, known_entropy = bits / tokens, known_bits / (tokens - unknown)
    return Fit(tokens, unknown, entropy, perplexity_of(entropy), perplexity_of(known_entropy))


def perplexity_of(cross_entropy: float) -> float:
    """2 ** H. A very long unknown word would overflow a float, so a finite H stops at 2 ** 1023."""
    return inf if cross_entropy == inf else float(2 ** min(cross_entropy, 1023))
