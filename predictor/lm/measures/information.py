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
    """The entropy in bits: H(p) = -sum of p(x) log2 p(x).

    Args:
        p: Probabilities or counts, as a sequence or a mapping. They are scaled to sum to one.

    >>> entropy({"heads": 5, "tails": 5})
    1.0
    """
    return cross_entropy(p, p)


def cross_entropy(p: Distribution, q: Distribution) -> float:
    """The cross-entropy in bits: H(p, q) = -sum of p(x) log2 q(x).

    It is infinite if q rules out something that p allows.

    Args:
        p: The true distribution: probabilities or counts, as a sequence or a mapping.
        q: The model's distribution, in the same form.

    >>> cross_entropy([1, 0], [0.25, 0.75])
    2.0
    """
    true, model = _aligned(p, q)
    with np.errstate(divide="ignore"):
        return 0.0 - float(true[true > 0] @ np.log2(model[true > 0]))


def kl_divergence(p: Distribution, q: Distribution) -> float:
    """The Kullback-Leibler divergence in bits: D(p || q) = H(p, q) - H(p).

    Args:
        p: The true distribution: probabilities or counts, as a sequence or a mapping.
        q: The model's distribution, in the same form.

    >>> kl_divergence([1, 0], [0.5, 0.5])
    1.0
    """
    return max(cross_entropy(p, q) - entropy(p), 0.0)


def mutual_information(joint: Distribution) -> float:
    """The mutual information in bits: I(X; Y) = H(X) + H(Y) - H(X, Y).

    Args:
        joint: Probabilities or counts: a table with a row for each x, or a mapping from (x, y).

    >>> mutual_information([[1, 0], [0, 1]])
    1.0
    """
    both = entropy(joint)
    return max(sum(map(entropy, _marginals(joint))) - both, 0.0)


def pmi(both: ArrayLike, first: ArrayLike, second: ArrayLike, total: float = 1.0) -> Any:
    """The pointwise mutual information in bits: log2 (P(x, y) / (P(x) P(y))). Arrays give an array.

    Args:
        both: The probability or count of x and y together.
        first: The probability or count of x.
        second: The probability or count of y.
        total: What the counts are out of. Leave it at 1 for probabilities.

    >>> float(pmi(10, 20, 25, total=200))
    2.0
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
