"""What the mixture asks of each richer model.

A model that has read little has little to go on. So its probabilities sum not to one but to its
*mass*, which grows with the evidence, and the n-grams speak for the rest.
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


class Forecast(NamedTuple):
    """The word after one history."""

    mass: float
    between: Callable[[int, int], Array]  # the probabilities of the ids low <= id < high


class Component(Protocol):
    def after(self, history: Array) -> Forecast:
        """All that may follow some ids."""

    def along(self, texts: Texts) -> tuple[Array, Array]:
        """For each token, its probability after those before it in its text, and the mass there."""


def votes(words: Array, shares: Array) -> Forecast:
    """The forecast in which each word has the sum of its shares."""

    def between(low: int, high: int) -> Array:
        inside = (low <= words) & (words < high)
        return np.bincount(words[inside] - low, shares[inside], high - low)

    return Forecast(float(shares.sum()), between)


def checked_shares(archive: Archive, name: str, dtype: DTypeLike, *shape: int | None) -> Array:
    """A section of probabilities."""
    shares = archive.checked(name, dtype, *shape)
    archive.require(not shares.size or (shares.min() >= 0 and shares.max() <= 1), name)
    return shares
