"""Smoothing in shards, with no cluster. Its slow twin is smoothing the whole corpus at once."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.external_sort import joined
from predictor.lm.estimation import sharding
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.estimation.smoothing import SMOOTHERS

WORDS = ["a", "b", "c", "d", "e", "unused"]
PIECE = st.lists(st.lists(st.sampled_from([*"aaabbcde", "unlisted"]), max_size=8), min_size=1)


def counted(lines, order):
    counter = NgramCounter(order, "whitespace", Budget(threads=1))
    counter.add_text(["".join(" ".join(line) + "\n" for line in lines)])
    return counter.sorted(1, WORDS)


@pytest.mark.parametrize("smoothing", SMOOTHERS)
@given(
    st.lists(PIECE, min_size=1, max_size=3),
    st.integers(2, 6),
    st.integers(1, 6),
    st.lists(st.integers(0, 2), min_size=5, max_size=5),
)
def test_shards_give_the_same_bits(smoothing, pieces, order, shards, cuts):
    smoother = SMOOTHERS[smoothing]
    given = {"add-k": {"k": 0.5}, "jelinek-mercer": {"weights": [0.3] * order}}.get(smoothing, {})
    cutoffs = [0] * 6 if smoother.is_flat else [0, *sorted(cuts)]
    whole = counted([line for piece in pieces for line in piece], order)
    expected = smooth(whole, smoothing, Budget(threads=1), given, cutoffs)

    smoother = smoother._replace(formula=partial(smoother.formula, **given))
    bounds = sharding.word_ranges(whole.frequencies, shards)
    dealt = [sharding.by_shard(joined(counted(piece, order).rows), bounds) for piece in pieces]
    tables = [sharding.tables_of(smoother, *share) for share in zip(*dealt, strict=True)]
    overview = sharding.Overview.of(whole.frequencies, smoother, *map(sharding.summary_of, tables))
    kept = [sharding.smoothed(each, overview, smoother, cutoffs, bounds) for each in tables]
    ranges = map(sharding.in_trie_order, bounds[:-1], bounds[1:], *kept)
    levels, weights = sharding.joined_levels(overview.unigram_logprobs, order, ranges)

    def arrays(levels, weights):
        return [*(x for each in levels for x in (each.starts, each.words)), *sum(weights, ())]

    pairs = zip(arrays(levels, weights), arrays(expected.levels, expected.weights), strict=True)
    assert all(np.array_equal(ours[:], theirs[:]) for ours, theirs in pairs)
