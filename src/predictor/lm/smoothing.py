"""The smoothers. Each is a formula from counts to P(w | h) and the back-off weight of h.

A word that was not seen after h gets backoff(h) * P(w | shorter h); below unigrams lies the
uniform distribution.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from predictor.lm.archive import Array

KATZ_LARGEST_DISCOUNTED = 7
NEGLIGIBLE = 3e-6


@dataclass(frozen=True)
class Successors:
    """The n-grams h w of some whole contexts h."""

    counts: Array
    lower: Array  # P(w | shorter h)
    context: Array  # which of the contexts each n-gram has
    contexts: int
    counts_of_counts: Array  # N[r]: how many n-grams of this order have the count r

    def per_context(self, values: Array) -> Array:
        return np.bincount(self.context, values, self.contexts)


def kneser_ney(seen: Successors) -> tuple[Array, Array]:
    """Interpolated modified Kneser-Ney (Chen and Goodman), on continuation counts a.

    P(w | h) = (a(h w) - D(a)) / a(h *) + gamma(h) P(w | shorter h)
    gamma(h) = (sum of the discounts D in h) / a(h *)
    """
    discounts = kneser_ney_discounts(seen.counts_of_counts).take(np.minimum(seen.counts, 3))
    total = seen.per_context(seen.counts)
    gamma = _share(seen.per_context(discounts), total, empty=1)
    own = (seen.counts - discounts) / np.maximum(total, 1).take(seen.context)
    return own + gamma.take(seen.context) * seen.lower, gamma


def kneser_ney_discounts(n: Array) -> Array:
    """D(r) = r - (r + 1) Y N[r+1] / N[r], with Y = N[1] / (N[1] + 2 N[2]), for r = 0 to 3.

    A corpus too small to give sensible values gets 0.5, 1 and 1.5.
    """
    if n[1:4].all():
        r = np.arange(1, 4)
        discounts = r - (r + 1) * n[1] / (n[1] + 2 * n[2]) * n[r + 1] / n[r]
        if (discounts > 0).all():
            return np.concatenate([[0], discounts])
    return np.array([0, 0.5, 1, 1.5])


def katz(seen: Successors) -> tuple[Array, Array]:
    """Katz back-off: P(w | h) = d(c) c(h w) / c(h *) for seen words, d from Good-Turing.

    Where the discounts leave nothing for unseen words, c(h *) counts one word more.
    """
    ratios = good_turing_ratios(seen.counts_of_counts)
    kept = seen.counts * ratios.take(np.minimum(seen.counts, len(ratios) - 1))
    total = seen.per_context(seen.counts)
    total += seen.per_context(kept) >= total * (1 - NEGLIGIBLE)
    return backed_off(seen, kept / total.take(seen.context), seen.counts > 0)


def good_turing_ratios(n: Array) -> Array:
    """d(r) = (r*/r - A) / (1 - A), with r* = (r + 1) N[r+1] / N[r] and A = (k + 1) N[k+1] / N[1].

    Counts above k, and counts for which the formula gives no ratio in (0, 1), keep their value.
    """
    k = KATZ_LARGEST_DISCOUNTED
    while k and not n[k + 1]:
        k -= 1
    r = np.arange(1, k + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        shrunk, a = (r + 1) * n[r + 1] / (r * n[r]), (k + 1) * n[k + 1] / n[1]
        ratios = (shrunk - a) / (1 - a)
    usable = (shrunk <= 1) & (ratios > NEGLIGIBLE) & (ratios < 1)
    return np.concatenate([[1], np.where(usable, ratios, 1), [1]])


def backed_off(seen: Successors, own: Array, has_own: Array) -> tuple[Array, Array]:
    """Share what the n-grams with their own probability leave among all other words.

    backoff(h) = (1 - sum of P(w | h)) / (1 - sum of P(w | shorter h)), over those n-grams.
    If they are all the words there are, they are scaled to sum to one.
    """
    used = seen.per_context(own * has_own)
    elsewhere = 1 - seen.per_context(seen.lower * has_own)
    complete = elsewhere < NEGLIGIBLE / 10
    backoff = np.where(complete, 1, _share(np.maximum(1 - used, 0), elsewhere, empty=1))
    own = own / np.where(complete, used, 1).take(seen.context)
    return np.where(has_own, own, backoff.take(seen.context) * seen.lower), backoff


def _share(part: Array, whole: Array, empty: float) -> Array:
    return np.divide(part, whole, out=np.full(len(whole), float(empty)), where=whole > 0)


class Smoother(NamedTuple):
    formula: Callable[[Successors], tuple[Array, Array]]
    uses_continuation_counts: bool = False


SMOOTHERS = {
    "kneser-ney": Smoother(kneser_ney, uses_continuation_counts=True),
    "katz": Smoother(katz),
}
