"""The mathematics of the personal model, against slow and obvious twins."""

import random
from collections import Counter
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor
from predictor.completion.completer import _Query
from predictor.completion.cursor import Cursor
from predictor.completion.recent_words import RecentWords
from predictor.completion.top_k import best_words
from predictor.completion.weights import mixture_weights
from predictor.personal.context_counts import ContextCounts
from predictor.personal.mixture_weights import MixtureWeights
from predictor.text.characters import sort_key
from predictor.text.scanner import scan

letters = st.text("abé", max_size=5)


def lines_of(vocabulary, count, rng):
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    return [" ".join(rng.choices(vocabulary, weights, k=rng.randint(2, 9))) for _ in range(count)]


@pytest.fixture(scope="module")
def vocabulary():
    rng = random.Random(1)
    return list(
        dict.fromkeys("".join(rng.choices("abcd", k=rng.randint(2, 5))) for _ in range(400))
    )


@pytest.fixture(scope="module")
def model(trained, vocabulary):
    return trained("\n".join(lines_of(vocabulary[:200], 1500, random.Random(2))))


@given(
    st.randoms(use_true_random=True),
    st.lists(st.tuples(letters.filter(bool), st.integers(1, 9)), max_size=40),
)
def test_counts_rank_as_a_full_sort_does(rng, additions):
    truth = Counter({"".join(rng.choices("abé", k=5)): rng.randint(1, 9) for _ in range(120)})
    counts = ContextCounts(dict(truth), 1)
    for word, amount in additions:
        counts.add(word, amount)
        truth[word] += amount
        prefix, k = word[: rng.randint(0, 2)], rng.choice([1, 7, 24, 30])
        matching = [n for w, n in truth.items() if sort_key(w).startswith(sort_key(prefix))]
        ranked = counts.ranked(prefix, k)
        assert [n for _, n in ranked] == sorted(matching, reverse=True)[:k]
        assert all(truth[w] == n for w, n in ranked)


def test_top_k_of_the_mixture_equals_brute_force(model, vocabulary):
    rng, predictor = random.Random(3), Predictor(model)
    for number, line in enumerate(lines_of(vocabulary[::-1], 250, rng)):
        if number % 50 == 49:
            predictor.forget(rng.choice(vocabulary[-10:]))
        text, k = line[: rng.randint(0, len(line))], rng.choice([1, 5, 30])
        at = Cursor(text, len(text))
        query = _Query(predictor._completer(False), at, predictor._person())
        scores = [
            sum(weight * part.probability(word) for weight, part in query.components)
            for word in vocabulary
            if word.startswith(at.prefix) and query._allows(word)
        ]
        expected = sorted(filter(None, scores), reverse=True)[:k]
        found = best_words(query.components, at.prefix, k, query._allows)
        assert [p for _, p in found] == pytest.approx(expected)
        assert min(weight for weight, _ in query.components) > 0
        predictor.learn(line)


def test_probabilities_never_sum_to_more_than_one(model, vocabulary):
    predictor, lines = Predictor(model), lines_of(vocabulary, 20, random.Random(4))
    for line in lines * 10:
        predictor.learn(line)
    for line in lines:
        assert 0 < sum(s.probability for s in predictor.complete(f"{line} ", 1000)) <= 1 + 1e-9


def test_a_reopened_profile_answers_as_the_live_one(model, vocabulary, tmp_path):
    rng, path = random.Random(5), tmp_path / "profile"
    with Predictor(model, path) as live:
        for line in lines_of(vocabulary[::-1], 400, rng):
            live.complete(line[:6])
            live.learn(line)
        with Predictor(model, path) as reopened:
            for line in lines_of(vocabulary[::-1], 100, rng):
                text = line[: rng.randint(0, len(line))]
                expected = [s.probability for s in live.complete(text)]
                assert [s.probability for s in reopened.complete(text)] == pytest.approx(expected)


@pytest.mark.parametrize("share", [0.02, 0.6])
def test_em_finds_the_true_weight(share):
    rng, weights = random.Random(6), MixtureWeights({})
    evidence = [("words", 0, ContextCounts({"a": 1}, 1))]
    for _ in range(10_000):
        word = "a" if rng.random() < share else rng.choice("abcdefghij")
        weights.adapt(evidence, word, 0.1)
    [(weight, _)] = weights.of(evidence)
    assert weight == pytest.approx(share, abs=0.04)


lambdas = st.lists(st.floats(0, 1), max_size=4)


@given(lambdas, lambdas, st.integers(0, 100))
def test_mixture_weights_follow_their_formula(general, personal, words):
    def shares(fractions, whole):
        return [whole * f * prod(1 - g for g in fractions[:i]) for i, f in enumerate(fractions)]

    model, recent = ContextCounts({}, 1), RecentWords(scan("word " * words), words)
    expected = shares(personal, 0.88)
    if recent.words:
        expected.append(0.12 * recent.words / (recent.words + 40))
    expected += shares(general, 1 - sum(expected))
    found = mixture_weights(
        model, [(f, model) for f in general], [(f, model) for f in personal], recent
    )
    assert [weight for weight, _ in found] == pytest.approx([1 - sum(expected), *expected])
