"""The mathematics of the packed model: sums to one, exact top-k, one score by every route."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from predictor import InputError, LanguageModel
from predictor.lm.trie import WordPenalty
from predictor.lm.wordtable import WordTable, table_of

pytestmark = pytest.mark.kernels
SMOOTHINGS = ["kneser-ney", "katz"]
CORPORA = st.lists(
    st.lists(st.sampled_from(["a", "b", "c", "ab", "B", "é"]), max_size=7), min_size=1
).filter(any)


def zipfian_lines(count, seed=0, words=3000):
    rng = random.Random(seed)
    vocabulary = [f"{rng.choice('abc')}{rng.choice('abc')}{n}" for n in range(words)]
    odds = [1 / (rank + 1) for rank in range(words)]
    drawn = iter(rng.choices(vocabulary, odds, k=20 * count))
    return [" ".join(next(drawn) for _ in range(rng.randrange(20))) for _ in range(count)]


@pytest.fixture(scope="module", params=SMOOTHINGS)
def whole(request, trained):
    return trained("\n".join(zipfian_lines(4000)), tokenizer="whitespace", smoothing=request.param)


@pytest.fixture(scope="module", params=["whole", "pruned", "quantized"])
def model(request, whole):
    if request.param == "whole":
        return whole
    return whole.shrink(
        quantize=request.param == "quantized", max_size=whole.internals.archive.size // 4
    )


def distribution(model, history):
    context = model.internals.trie.context(map(model.vocabulary.id, history))
    return np.array([context.logprob(word) for word in range(len(model.vocabulary))])


def histories(count):
    lines = [["<s>", *line.split()] for line in zipfian_lines(count)]
    return [[], ["unseen"], *(line[: 1 + number % 6] for number, line in enumerate(lines))]


@given(CORPORA, st.integers(1, 6), st.sampled_from(SMOOTHINGS), st.integers(1, 2))
def test_tiny_corpora_sum_to_one(trained, lines, order, smoothing, min_count):
    text = "\n".join(map(" ".join, lines))
    assume(max(Counter(text.split()).values()) >= min_count)
    model = trained(
        text, order=order, smoothing=smoothing, tokenizer="whitespace", min_count=min_count
    )
    for line in lines[:3]:
        for length in range(len(line) + 1):
            for history in (["<s>", *line[:length]], line[length:]):
                assert (10 ** distribution(model, history)).sum() == pytest.approx(1, abs=1e-5)


def test_sums_to_one_also_after_pruning(model):
    tolerance = 0.03 if model.info()["quantized"] else 1e-4
    for history in histories(40):
        assert (10 ** distribution(model, history)).sum() == pytest.approx(1, abs=tolerance)


@pytest.mark.parametrize("prefix", ["", "a", "BC", "cab", "ab1"])
def test_top_k_equals_brute_force(model, prefix):
    words = list(model.vocabulary)
    classes = (np.arange(len(words)) % 5).astype(np.uint8)
    penalties = np.array([-np.inf, 0, 0, -0.3, -1])
    matches = np.array([word.startswith(prefix.lower()) for word in words]) & (
        np.arange(len(words)) > 2
    )
    for history in histories(25):
        scores = distribution(model, history) + penalties[classes]
        expected = np.sort(scores[matches & np.isfinite(scores)])[::-1][:7]
        context = model.internals.trie.context(map(model.vocabulary.id, history))
        found = context.top(
            *model.vocabulary.starting_with(prefix), 7, WordPenalty(classes, penalties)
        )
        assert [score for _, score in found] == pytest.approx(expected)
        assert all(matches[word] and scores[word] == pytest.approx(score) for word, score in found)


def test_every_route_gives_one_score(model):
    lines = [*zipfian_lines(600, seed=1), "", " ".join(zipfian_lines(90, seed=2))]
    expected = []
    for line in lines:
        tokens = ["<s>", *line.split(), "</s>"]
        expected.append(
            sum(model.logprob(tokens[i], tokens[max(i - 6, 0) : i]) for i in range(1, len(tokens)))
        )
    assert [model.score(line) for line in lines] == pytest.approx(expected)
    assert model.score_many(lines * 20) == pytest.approx(expected * 20)
    assert [sum(t.logprob for t in model.token_scores(line)) for line in lines] == pytest.approx(
        expected
    )
    count = sum(len(line.split()) + 1 for line in lines)
    assert model.perplexity(lines) == pytest.approx(10 ** (-sum(expected) / count))


def relative_entropy(model, other):
    both = [
        [np.delete(distribution(m, history), 1) for m in (model, other)]
        for history in histories(60)
    ]
    return sum(10**ours @ (ours - theirs) for ours, theirs in both)  # <s> is never predicted


def test_pruning_fills_the_size_and_keeps_what_matters(whole):
    limit = whole.internals.archive.size // 3
    large, small = whole.shrink(max_size=limit), whole.shrink(max_size=limit // 2)
    assert 0.97 * limit < large.internals.archive.size <= limit
    assert 0 < relative_entropy(whole, large) < relative_entropy(whole, small)
    with pytest.raises(InputError, match="vocabulary alone"):
        whole.shrink(max_size="1kB")


def test_quantising_halves_the_file_and_keeps_the_perplexity(whole, tmp_path):
    whole.shrink(quantize=True).save(tmp_path / "small")
    small, lines = LanguageModel.load(tmp_path / "small"), zipfian_lines(4200)[-200:]
    assert small.info()["ngrams"] == whole.info()["ngrams"]
    assert small.internals.archive.size < 0.6 * whole.internals.archive.size
    assert small.perplexity(lines) == pytest.approx(whole.perplexity(lines), rel=0.005)


def test_a_prefix_is_a_range_whatever_its_case_and_accents(trained):
    vocabulary = trained("cage Café cafe cab Maße Masse", tokenizer="whitespace").vocabulary
    assert vocabulary[slice(*vocabulary.starting_with("CAF"))] == ["Café", "cafe"]
    assert vocabulary.id("Maße") != vocabulary.id("Masse")


@pytest.mark.parametrize("order", [2, 3, 6])
def test_the_index_changes_no_score(trained, order):
    """Its slow twin is `logprob`, which bisects. Some contexts have hundreds of successors."""
    known = zipfian_lines(3000)
    model = trained("\n".join(known), tokenizer="whitespace", order=order)
    trie, words = model.internals.trie, list(model.vocabulary)[3:]
    commonest = model.vocabulary[int(model.frequencies[3:].argmax()) + 3]
    lines = [*known[:300], *zipfian_lines(300, seed=1), *(f"{commonest} {word}" for word in words)]
    trie.tokens_until_index = 1 << 40
    in_turn = model.score_many(lines).tolist()
    assert not trie.is_indexed
    trie.tokens_until_index = 0
    assert model.score_many(lines).tolist() == list(map(model.score, lines)) == in_turn
    assert trie.is_indexed


@given(st.lists(st.text("ab .I’É\n\U0001f600\u0416", max_size=12) | st.just("a b " * 300)))
def test_one_text_after_another_scores_as_each_does_alone(english, texts):
    alone = [sum(term.logprob for term in english.token_scores(text)) for text in texts]
    assert list(map(english.score, texts)) == pytest.approx(alone)


@given(st.dictionaries(st.text(max_size=3), st.floats(0, 9)), st.text(max_size=3))
def test_favouring_common_words_changes_no_id(weights, other):
    table = table_of(weights)
    favouring = table.favouring(np.array(list(weights.values())))
    assert list(map(favouring.get, [*weights, other])) == [*range(len(weights)), table.get(other)]


def test_favouring_does_not_trust_the_number_of_slots_in_a_file():
    text, starts, _ = table_of("abc").sections("words").values()
    assert WordTable(text, starts, np.zeros(1, np.uint32)).favouring(np.ones(3)).get("c") == 2
