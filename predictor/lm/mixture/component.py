"""The interface that the class, topic, cache and trigger models offer to the mixture.

A model that has seen little history has little evidence. So its probabilities sum not to one but to
its *mass*, which grows with the evidence. The n-grams get the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import DTypeLike

from predictor.array_types import Array
from predictor.files.archive import Archive, Stream
from predictor.lm.encoded_texts import Texts

# A model's entries in the header of the file, and its sections.
Stored = tuple[dict[str, Any], dict[str, Array | Stream]]


class NextWordDistribution(NamedTuple):
    """A next-word distribution. Its probabilities sum to `mass`, and are computed on demand."""

    mass: float
    between: Callable[[int, int], Array]  # the probabilities of the ids low <= id < high


class Component(Protocol):
    """A model that can be mixed with the n-grams."""

    def predict(self, history: Array) -> NextWordDistribution:
        """The distribution of the word after a history of ids."""

    def score_tokens(self, texts: Texts) -> tuple[Array, Array]:
        """For each token, its probability after those before it in its text, and the mass there."""


def summed_shares(words: Array, shares: Array) -> NextWordDistribution:
    """The distribution in which each word's probability is the sum of its `shares`."""

    def between(low: int, high: int) -> Array:
        inside = (low <= words) & (words < high)
        return np.bincount(words[inside] - low, shares[inside], high - low)

    return NextWordDistribution(float(shares.sum()), between)


def checked_shares(archive: Archive, name: str, dtype: DTypeLike, *shape: int | None) -> Array:
    """Read a section of a file, and check that its values are probabilities."""
    shares = archive.checked(name, dtype, *shape)
    archive.require(not shares.size or (shares.min() >= 0 and shares.max() <= 1), name)
    return shares
