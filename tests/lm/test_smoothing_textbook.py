"""The worked figures of Jurafsky and Martin's chapter on n-grams."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from predictor import train
from predictor.lm.estimation.discounts import CountsOfCounts, turing_counts
from predictor.lm.estimation.smoothing import SMOOTHERS

# The Berkeley Restaurant Project: the bigram counts after each word, and last, its own count.
TABLE = {
    "i": [5, 827, 0, 9, 0, 0, 0, 2, 2533],
    "want": [2, 0, 608, 1, 6, 6, 5, 1, 927],
    "to": [2, 0, 4, 686, 2, 0, 6, 211, 2417],
    "eat": [0, 0, 2, 0, 16, 2, 42, 0, 746],
    "chinese": [1, 0, 0, 0, 0, 82, 1, 0, 158],
    "food": [15, 0, 15, 0, 1, 4, 0, 0, 1093],
    "lunch": [2, 0, 0, 0, 0, 1, 0, 0, 341],
    "spend": [1, 0, 1, 0, 0, 0, 0, 0, 278],
}
V = 1446
ASKED = [("i", "want"), ("want", "to"), ("to", "eat"), ("chinese", "food"), ("i", "to")]


def probabilities(**options):
    counts = {
        f"{first} {second}".strip(): count
        for first, row in TABLE.items()
        for second, count in zip([*TABLE, ""], row, strict=True)
    }
    others = [f"other{each}" for each in range(V - len(TABLE) - 2)]  # </s> and <unk> are in V
    model = train(counts=counts, vocabulary=[*TABLE, *others], **options)
    return [10 ** model.logprob(word, [previous]) for previous, word in ASKED]


def to_two_figures(values):
    return [float(f"{value:.2g}") for value in values]


def test_maximum_likelihood():
    assert to_two_figures(probabilities(smoothing="mle")) == [0.33, 0.66, 0.28, 0.52, 0]


def test_add_one():
    found = probabilities(smoothing="add-k", k=1)
    assert to_two_figures(found) == [0.21, 0.26, 0.18, 0.052, 0.00025]
    counts = [p * TABLE[previous][-1] for p, (previous, _) in zip(found, ASKED, strict=True)]
    assert [*map(round, counts[:3]), *to_two_figures(counts[3:])] == [527, 238, 430, 8.2, 0.64]


def test_good_turing_leaves_the_share_of_singletons_to_the_unseen():
    fish = {"carp": 10, "perch": 3, "whitefish": 2, "trout": 1, "salmon": 1, "eel": 1}
    model = train(counts=fish, smoothing="good-turing")
    assert 10 ** model.logprob("catfish") + 10 ** model.logprob("</s>") == pytest.approx(3 / 18)
    assert turing_counts(CountsOfCounts.of(np.array([*fish.values()])))[0] == pytest.approx(2 / 3)


def test_good_turing_takes_about_three_quarters_from_a_bigram_count(sets):
    lines = (sets / "berp.txt").read_text().splitlines()
    counts = Counter(pair for line in set(lines) for pair in pairwise(line.split()))
    counts_of_counts = CountsOfCounts.of(np.array([*counts.values()]))
    taken = (counts_of_counts.r - turing_counts(counts_of_counts))[1:6]
    assert np.average(taken, weights=counts_of_counts.n[1:6]) == pytest.approx(0.75, abs=0.15)


@pytest.mark.parametrize("discount", [None, 0.75])
def test_kneser_ney_prefers_glasses_to_francisco(trained, discount):
    text = "in san francisco\n" * 9 + "my glasses\nher glasses\nnew glasses\n"
    model = trained(text, order=2, discount=discount)
    assert model.logprob("glasses", ["reading"]) > model.logprob("francisco", ["reading"])
    plain = trained(text, order=2, smoothing="absolute", discount=discount)
    assert plain.logprob("glasses", ["reading"]) < plain.logprob("francisco", ["reading"])


@pytest.mark.parametrize("smoothing", SMOOTHERS)
def test_a_sentence_beats_a_string_of_common_words(trained, smoothing):
    text = "the dog barks\nthe cat saw a dog\nan owl saw the cat\na dog ate an egg\n"
    model = trained(text, order=2, smoothing=smoothing)
    assert model.score("The dog barks") > model.score("the a an the a an")
