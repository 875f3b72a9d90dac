"""Exchange clustering, against the likelihood that it claims to raise."""

import random
from collections import Counter
from itertools import pairwise
from math import log

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from predictor.lm.mixture.clustering import exchange_clustering
from predictor.lm.mixture.clustering_kernel import Exchange, Side

WORDS = 9
# Large counts reach beyond the kernel's table of n ln n.
tables = st.dictionaries(
    st.tuples(st.integers(0, WORDS - 1), st.integers(0, WORDS - 1)),
    st.integers(1, 9) | st.integers(60_000, 70_000),
    min_size=1,
)


def columns(table):
    return *np.array(list(table)).T, np.array(list(table.values()))


def likelihood(table, classes):
    both, left, right = Counter(), Counter(), Counter()
    for (first, second), count in table.items():
        both[classes[first], classes[second]] += count
        left[classes[first]] += count
        right[classes[second]] += count
    return sum(n * log(n / left[c] / right[d]) for (c, d), n in both.items())


@given(tables, st.lists(st.integers(0, 3), min_size=WORDS, max_size=WORDS))
def test_each_move_is_the_best_one(table, start):
    (first, second, counts), classes = columns(table), np.array(start)
    sides = Side(first, second, counts, classes, 4), Side(second, first, counts, classes, 4)
    exchange = Exchange(*sides, classes, 0)
    for word in range(WORDS):
        tried = ([*classes[:word], each, *classes[word + 1 :]] for each in range(4))
        best = max(likelihood(table, each) for each in tried)
        exchange.sweep(np.array([word]))
        assert likelihood(table, classes) > best - 1e-5


@given(tables, st.integers(1, 12))
def test_the_special_tokens_keep_their_classes_to_themselves(table, count):
    classes = exchange_clustering(*columns(table), WORDS, count)
    assert classes[:3].tolist() == [0, 1, 2]
    assert set(classes[3:]) <= set(range(3, 3 + count))


def test_planted_classes_are_found():
    rng, table = random.Random(0), Counter()
    groups = [range(start, start + 20) for start in range(3, 83, 20)]
    for _ in range(1000):
        sentence = [1, *map(rng.choice, groups), 2]
        table.update(pairwise(sentence))
    classes = exchange_clustering(*columns(table), 83, 4)
    assert sorted(list(set(classes[group])) for group in groups) == [[3], [4], [5], [6]]
