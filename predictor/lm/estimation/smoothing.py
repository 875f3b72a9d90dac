"""The smoothers. Each is a formula from counts to P(w | h) and the back-off weight of h.

A word that was not seen after h gets backoff(h) * P(w | shorter h); below unigrams lies the
uniform distribution. c(h *) is the sum of the counts of the n-grams that extend h.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.estimation import discounts
from predictor.lm.estimation.discounts import NEGLIGIBLE, CountsOfCounts

ALPHA = 0.4  # what Brants and others multiply by at each step of stupid back-off

Estimate = tuple[Array, Array]  # P(w | h) of each n-gram, and the back-off weight of each context


@dataclass(frozen=True)
class NgramsByContext:
    """A batch of contexts h, with all the n-grams h w that extend them."""

    lower: Array  # P(w | shorter h)
    context: Array  # which of the contexts each n-gram has
    contexts: int

    def per_context(self, values: Array) -> Array:
        """For each context, the sum of its n-grams' values."""
        return np.bincount(self.context, values, self.contexts).astype(float, copy=False)

    def divided(self, values: Array, by_context: Array) -> Array:
        """Each n-gram's value divided by its context's value, where 0 / 0 is 0."""
        return np.asarray(values / np.where(by_context > 0, by_context, 1).take(self.context))


@dataclass(frozen=True)
class Successors(NgramsByContext):
    """N-grams by context, with the counts that a smoother needs."""

    counts: Array
    kept: Array  # false for an n-gram that is cut off, and so is treated as unseen
    counts_of_counts: CountsOfCounts  # of the whole order
    order: int
    vocabulary: int  # V: the words that can be predicted, with <unk> and </s>

    @property
    def totals(self) -> Array:
        """c(h *) of each context."""
        return self.per_context(self.counts)


def maximum_likelihood(seen: Successors, alpha: float = ALPHA) -> Estimate:
    """P(w | h) = c(h w) / c(h *)

    Stupid back-off is the same with S(w | h) = alpha S(w | shorter h) for unseen words, which
    maximum likelihood itself gives zero.
    """
    return seen.divided(seen.counts, seen.totals), np.full(seen.contexts, alpha)


def add_k(seen: Successors, k: float) -> Estimate:
    """P(w | h) = (c(h w) + k) / (c(h *) + k V). With k = 1 it is Laplace's add-one."""
    return interpolated(seen, seen.divided(seen.counts, seen.totals + k * seen.vocabulary))


def good_turing(seen: Successors) -> Estimate:
    """P(w | h) = c*(h w) / c(h *), with Gale and Sampson's c*; unseen words share the rest."""
    adjusted = np.append(0, discounts.gale_sampson_counts(seen.counts_of_counts))
    places = seen.counts_of_counts.r.searchsorted(seen.counts, "right")
    return discounted(seen, adjusted.take(places))


def katz(seen: Successors, k: int = 7, discount: float | None = None) -> Estimate:
    """P(w | h) = d(c) c(h w) / c(h *) for seen words, with d from Good-Turing up to the count k.

    With a single discount D it is (c(h w) - D) / c(h *).
    """
    if discount is not None:
        return discounted(seen, np.maximum(seen.counts - discount, 0))
    ratios = discounts.katz_ratios(seen.counts_of_counts, k)
    return discounted(seen, seen.counts * ratios.take(seen.counts, mode="clip"))


def witten_bell(seen: Successors) -> Estimate:
    """P(w | h) = (c(h w) + T(h) P(w | shorter h)) / (c(h *) + T(h)); T words were seen after h."""
    types = seen.per_context(seen.counts > 0)
    return interpolated(seen, seen.divided(seen.counts, seen.totals + types))


def jelinek_mercer(seen: Successors, weights: list[float]) -> Estimate:
    """P(w | h) = weight c(h w) / c(h *) + (1 - weight) P(w | shorter h), with a weight an order."""
    return interpolated(seen, weights[seen.order - 1] * seen.divided(seen.counts, seen.totals))


def absolute_discounting(seen: Successors, discount: float | None = None) -> Estimate:
    """P(w | h) = max(c(h w) - D, 0) / c(h *) + gamma(h) P(w | shorter h)"""
    discount = discounts.ney_discount(seen.counts_of_counts) if discount is None else discount
    return interpolated(seen, seen.divided(np.maximum(seen.counts - discount, 0), seen.totals))


def kneser_ney(seen: Successors, discount: float | None = None) -> Estimate:
    """P(w | h) = (a(h w) - D(a)) / a(h *) + gamma(h) P(w | shorter h), on continuation counts a.

    D has Chen and Goodman's three values, or is the textbook's single discount.
    """
    if discount is not None:
        return absolute_discounting(seen, discount)
    taken = discounts.kneser_ney_discounts(seen.counts_of_counts).take(seen.counts, mode="clip")
    return interpolated(seen, seen.divided(seen.counts - taken, seen.totals))


def interpolated(seen: Successors, own: Array) -> Estimate:
    """P(w | h) = own(h w) + gamma(h) P(w | shorter h), with gamma(h) = 1 - sum of own(h w)."""
    own = own if seen.kept.all() else own * seen.kept
    gamma = remainder(seen.per_context(own))
    return own + gamma.take(seen.context) * seen.lower, gamma


def discounted(seen: Successors, adjusted: Array) -> Estimate:
    """P(w | h) = c*(h w) / c(h *) for seen words, and back-off for the others.

    Where the c* leave nothing for unseen words, c(h *) becomes their sum plus one.
    """
    has_own = seen.kept & (adjusted > 0)
    used, totals = seen.per_context(adjusted * has_own), seen.totals
    totals = np.where(used >= totals * (1 - NEGLIGIBLE), np.maximum(used, totals) + 1, totals)
    return backed_off(seen, seen.divided(adjusted, totals), has_own)


def backed_off(seen: NgramsByContext, own: Array, has_own: Array) -> Estimate:
    """Share what the n-grams with their own probability leave among all other words.

    backoff(h) = (1 - sum of P(w | h)) / (1 - sum of P(w | shorter h)), over those n-grams.
    If they are all the words there are, they are scaled to sum to one.
    """
    used = seen.per_context(own * has_own)
    elsewhere = 1 - seen.per_context(seen.lower * has_own)
    complete = elsewhere < NEGLIGIBLE / 10
    backoff = np.where(complete, 1, remainder(used) / np.where(complete, 1, elsewhere))
    own = seen.divided(own, np.where(complete, used, 1))
    return np.where(has_own, own, backoff.take(seen.context) * seen.lower), backoff


def remainder(used: Array) -> Array:
    """1 - used. A huge count or a tiny discount may round that to zero, which it never is."""
    return np.asarray(np.maximum(1 - used, np.finfo(float).eps))


class Smoother(NamedTuple):
    """A formula, and what the estimator must know in order to run it."""

    formula: Callable[..., Estimate]
    parameters: tuple[str, ...] = ()  # what a user may set
    uses_continuation_counts: bool = False
    is_flat: bool = False  # whether all unseen words get one probability, with no back-off


SMOOTHERS = {
    "kneser-ney": Smoother(kneser_ney, ("discount",), uses_continuation_counts=True),
    "katz": Smoother(katz, ("k", "discount")),
    "absolute": Smoother(absolute_discounting, ("discount",)),
    "witten-bell": Smoother(witten_bell),
    "good-turing": Smoother(good_turing, is_flat=True),
    "jelinek-mercer": Smoother(jelinek_mercer, ("weights",)),
    "add-k": Smoother(add_k, ("k",), is_flat=True),
    "mle": Smoother(maximum_likelihood, is_flat=True),
    "stupid": Smoother(maximum_likelihood, ("alpha",)),
}
