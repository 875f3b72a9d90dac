"""The discounts that the smoothers take from counts, estimated from the counts of counts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Values, spans

NEGLIGIBLE = 3e-6
_SMALL = 16  # nearly all counts are below this


class CountsOfCounts(NamedTuple):
    """The counts of counts: n[i] n-grams have the count r[i]. The r rise from 1; no n is 0."""

    r: Array
    n: Array

    @classmethod
    def of(cls, counts: Values) -> CountsOfCounts:
        small = np.zeros(_SMALL + 1, np.int64)
        found = []
        for span in spans(len(counts), 1 << 18):
            part = counts[span]
            small += np.bincount(np.minimum(part, _SMALL), minlength=len(small))
            found.append(np.unique(part[part >= _SMALL], return_counts=True))
        found.append((np.arange(1, _SMALL), small[1:-1]))
        return cls.added(found)

    @classmethod
    def added(cls, parts: Iterable[tuple[Array, Array]]) -> CountsOfCounts:
        """The counts of counts of several sets of n-grams together, from the (r, n) of each."""
        values, times = map(np.concatenate, zip(*parts, strict=True))
        r, places = np.unique(values[times > 0], return_inverse=True)
        return cls(r, np.bincount(places, times[times > 0]))

    def up_to(self, largest: int) -> Array:
        """N[r] for r = 0 to `largest`, with N[0] = 0."""
        within = self.r <= largest
        return np.bincount(self.r[within], self.n[within], largest + 1).astype(float)


def ney_discount(counts_of_counts: CountsOfCounts) -> float:
    """D = N[1] / (N[1] + 2 N[2]); the textbook's 0.75 if either is zero."""
    _, once, twice = counts_of_counts.up_to(2)
    return float(once / (once + 2 * twice)) if once and twice else 0.75


def kneser_ney_discounts(counts_of_counts: CountsOfCounts) -> Array:
    """D(r) = r - (r + 1) Y N[r+1] / N[r], with Y = N[1] / (N[1] + 2 N[2]), for r = 0 to 3.

    A corpus too small to give sensible values gets 0.5, 1 and 1.5.
    """
    n = counts_of_counts.up_to(4)
    if n[1:4].all():
        r = np.arange(1, 4)
        discounts = r - (r + 1) * ney_discount(counts_of_counts) * n[r + 1] / n[r]
        if (discounts > 0).all():
            return np.concatenate([[0], discounts])
    return np.array([0, 0.5, 1, 1.5])


def turing_counts(counts_of_counts: CountsOfCounts) -> Array:
    """r* = (r + 1) N[r+1] / N[r], for each count r that occurs."""
    r, n = counts_of_counts
    following = np.zeros(len(r))
    following[:-1] = n[1:] * (np.diff(r) == 1)
    return np.asarray((r + 1) * following / n)


def katz_ratios(counts_of_counts: CountsOfCounts, k: int) -> Array:
    """d(r) = (r*/r - A) / (1 - A), with A = (k + 1) N[k+1] / N[1], for r = 0 to k + 1.

    Counts above k, and counts for which the formula gives no ratio in (0, 1), keep their value.
    """
    r = counts_of_counts.r
    k = int(r[r <= k + 1].max(initial=1)) - 1  # so that N[k+1] is not zero
    n, shrunk = counts_of_counts.up_to(k + 1), np.full(k + 1, np.nan)
    shrunk[r[r <= k]] = (turing_counts(counts_of_counts) / r)[r <= k]
    with np.errstate(divide="ignore", invalid="ignore"):
        a = (k + 1) * n[k + 1] / n[1]
        ratios = (shrunk - a) / (1 - a)
    usable = (shrunk <= 1) & (ratios > NEGLIGIBLE) & (ratios < 1)
    return np.append(np.where(usable, ratios, 1), 1)


def gale_sampson_counts(counts_of_counts: CountsOfCounts) -> Array:
    """Simple Good-Turing: r* for each count r, scaled to leave N[1] of the N uses.

    Turing's r* serves for as long as it differs significantly from (r + 1) S(r + 1) / S(r), where
    S is a line through log N[r] against log r. Without a line steeper than -1, r* = r.
    """
    r, n = counts_of_counts.r.astype(float), counts_of_counts.n
    if len(r) < 2:
        return r
    neighbours = np.concatenate([[0], r, [2 * r[-1] - r[-2]]])
    density = 2 * n / (neighbours[2:] - neighbours[:-2])
    slope = np.polyfit(np.log(r), np.log(density), 1)[0]
    adjusted = r
    if slope < -1 - NEGLIGIBLE:
        turing, line = turing_counts(counts_of_counts), r * (1 + 1 / r) ** (slope + 1)
        deviation = np.sqrt(turing * (r + 1 + turing) / n)
        differs = (turing > 0) & (abs(turing - line) > 1.96 * deviation)
        adjusted = np.where(np.logical_and.accumulate(differs), turing, line)
    return np.asarray(adjusted * (r @ n - counts_of_counts.up_to(1)[1]) / (adjusted @ n))
