"""Counts of pairs of word ids."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.vocabulary import BOS


class Pairs(NamedTuple):
    """Distinct pairs, sorted."""

    first: Array
    second: Array
    counts: Array


def count_pairs(ids: Array, window: int = 1) -> Pairs:
    """How often each token comes at most `window` places after another in the same sentence."""
    keys, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
    together = np.ones(len(ids), bool)
    for gap in range(1, window + 1):
        together = together[:-1] & (ids[gap:] != BOS)
        if not together.any():
            break
        found = ids[:-gap][together].astype(np.int64) << 32 | ids[gap:][together]
        found, times = np.unique(found, return_counts=True)
        keys, place = np.unique(np.concatenate([keys, found]), return_inverse=True)
        counts = np.bincount(place, np.concatenate([counts, times])).astype(np.int64)
    return Pairs(keys >> 32, keys & 0xFFFFFFFF, counts)
