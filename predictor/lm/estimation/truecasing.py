"""Learns each word's usual capitals, and the exceptions, for lm/casing.py to read."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Values, context_batches
from predictor.lm.arrays.external_sort import Rows, summed
from predictor.lm.arrays.levels import Level, contexts_of
from predictor.lm.estimation.counting import Counts
from predictor.lm.vocabulary import BOS, EOS
from predictor.text.token_fields import TITLE_CASE


def learn_casing(
    counts: Counts, levels: Sequence[Level], ngram_counts: Sequence[Values], min_count: int = 1
) -> dict[str, Array]:
    """The sections that `Casing` reads. An exception must be seen `min_count` times."""
    ids, seen = counts.capitals
    size, opening = len(counts.words), ids[:, 0] == BOS
    mid_sentence = counts.frequencies - np.bincount(ids[opening, 1], seen[opening], size)
    # A word that only ever starts sentences still shows capitals such as those of "NASA".
    telling = ~opening | ((mid_sentence[ids[:, 1]] == 0) & (ids[:, 2] > TITLE_CASE))
    by_word = Rows(ids[telling, 1:], seen[telling])
    usual = np.zeros(size, np.uint16)
    words, patterns, capitalised = _commonest(by_word)
    share = np.zeros(size)
    share[words[:, 0]] = capitalised / np.maximum(mid_sentence[words[:, 0]], capitalised)
    usual[words[:, 0]] = patterns
    usual[share <= 0.5] = 0
    pairs, exceptions = [np.zeros(0, np.uint64)], [np.zeros(0, np.uint16)]
    if len(levels) > 1 and (~opening).any():
        cased = _commonest(Rows(ids[~opening], seen[~opening]))
        for contexts, starts in context_batches(levels[1].starts, 1 << 18):
            span = slice(starts[0], starts[-1])
            previous, word = contexts_of(starts) + contexts.start, levels[1].words[span]
            pair, total = pair_keys(previous, word), ngram_counts[1][span]
            pattern = _pattern_of(pair, total, *cased)
            listed = (pattern != usual[word]) & (total >= min_count) & (previous > EOS)
            listed &= np.isin(previous, cased[0][:, 0])  # openers are not among them
            pairs.append(pair[listed])
            exceptions.append(pattern[listed].astype(np.uint16))
    return {
        "casing.usual": usual,
        "casing.capitalised": np.round(255 * share).astype(np.uint8),
        "casing.pairs": np.concatenate(pairs),
        "casing.patterns": np.concatenate(exceptions),
    }


def _commonest(rows: Rows) -> tuple[Array, Array, Array]:
    """For rows of (key..., pattern): each key, its commonest pattern, and its total count."""
    ids, counts = summed(rows)
    keys, totals = summed(Rows(np.ascontiguousarray(ids[:, :-1]), counts))
    group = np.r_[False, (ids[1:, :-1] != ids[:-1, :-1]).any(axis=1)][: len(ids)].cumsum()
    ranked = np.lexsort((-counts, group))
    return keys, ids[ranked[group.searchsorted(np.arange(len(keys)))], -1], totals


def pair_keys(previous: Array, word: Array) -> Array:
    """Each pair of word ids as one sortable integer."""
    return previous.astype(np.uint64) << np.uint64(32) | word


def _pattern_of(pair: Array, total: Array, keys: Array, patterns: Array, counts: Array) -> Array:
    """The capitals that each pair has in most of its `total` uses."""
    known = pair_keys(keys[:, 0], keys[:, 1])
    at = np.minimum(known.searchsorted(pair), len(known) - 1)
    return np.where((known[at] == pair) & (2 * counts[at] > total), patterns[at], 0)
