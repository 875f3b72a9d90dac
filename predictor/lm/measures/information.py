"""Entropy and its relatives, in bits.

A distribution is a sequence or a mapping of probabilities or of counts; it is scaled to sum to one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from predictor.array_types import Array
from predictor.errors import InputError

Distribution = ArrayLike | Mapping[Any, float]


def entropy(p: Distribution) -> float:
    """H(p) = -sum of p(x) log2 p(x)."""
    return cross_entropy(p, p)


def cross_entropy(p: Distribution, q: Distribution) -> float:
    """H(p, q) = -sum of p(x) log2 q(x). It is infinite if q rules out something that p allows."""
    true, model = _aligned(p, q)
    with np.errstate(divide="ignore"):
        return 0.0 - float(true[true > 0] @ np.log2(model[true > 0]))


def kl_divergence(p: Distribution, q: Distribution) -> float:
    """D(p || q) = H(p, q) - H(p): the bits that are wasted by coding p with the code for q."""
    return max(cross_entropy(p, q) - entropy(p), 0.0)


def mutual_information(joint: Distribution) -> float:
    """I(X; Y) = H(X) + H(Y) - H(X, Y), from a table with a row for each x, or from (x, y) keys."""
    both = entropy(joint)
    return max(sum(map(entropy, _marginals(joint))) - both, 0.0)


def pmi(both: ArrayLike, first: ArrayLike, second: ArrayLike, total: float = 1.0) -> Any:
    """PMI(x, y) = log2 (P(x, y) / (P(x) P(y))), from probabilities or from counts out of `total`.

    Arrays give an array.
    """
    if min(np.min(first, initial=1), np.min(second, initial=1), total) <= 0:
        raise InputError("PMI needs two events that occur; give counts above zero")
    with np.errstate(divide="ignore"):
        return np.log2(np.divide(both, first) * np.divide(total, second))


def event_information(both: Array, first: Array, second: Array, total: float) -> Array:
    """I(X; Y) for pairs of events that happen or not: P(x, y) PMI(x, y) over the four cases."""
    information = np.zeros(len(both))
    for cell, row, column in (
        (both, first, second),
        (first - both, first, total - second),
        (second - both, total - first, second),
        (total - first - second + both, total - first, total - second),
    ):
        seen = cell > 0
        information[seen] += cell[seen] / total * pmi(cell[seen], row[seen], column[seen], total)
    return information


def _aligned(p: Distribution, q: Distribution) -> tuple[Array, Array]:
    if isinstance(p, Mapping) and isinstance(q, Mapping):
        outcomes = [*{**p, **q}]
        p, q = [p.get(x, 0) for x in outcomes], [q.get(x, 0) for x in outcomes]
    if isinstance(p, Mapping) or isinstance(q, Mapping) or np.shape(p) != np.shape(q):
        raise InputError("the outcomes do not match; give two mappings, or two lists of one length")
    return _scaled(p), _scaled(q)


def _scaled(weights: ArrayLike) -> Array:
    values = np.asarray(weights, float)
    if not (values >= 0).all() or not 0 < values.sum() < np.inf:
        raise InputError("a distribution needs finite weights of zero or more, and not all zero")
    return values / values.sum()


def _marginals(joint: Distribution) -> tuple[Distribution, Distribution]:
    if not isinstance(joint, Mapping):
        if np.ndim(joint) != 2:
            raise InputError("a joint distribution is a table; give rows, or keys that are pairs")
        return np.sum(joint, axis=1), np.sum(joint, axis=0)
    rows: dict[Hashable, Any] = Counter()
    columns: dict[Hashable, Any] = Counter()
    for (x, y), weight in joint.items():
        rows[x] += weight
        columns[y] += weight
    return rows, columns
