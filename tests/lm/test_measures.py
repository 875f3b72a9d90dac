"""Information measures, perplexity, corpus statistics, and the commands that report them."""

import json
from collections import Counter
from math import inf, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import (
    Cooccurrences,
    InputError,
    closest,
    compare,
    corpus_statistics,
    cross_entropy,
    entropy,
    kl_divergence,
    mutual_information,
    pmi,
    read_documents,
    split,
)
from support.needs import ROOT

DATA = ROOT / "examples" / "data"
SMOOTHERS = [
    *("kneser-ney", "katz", "absolute", "witten-bell"),
    *("good-turing", "jelinek-mercer", "add-k", "mle"),
]
PUB = "We drink beer at night.\n" * 6 + "We do homework at night.\n" * 6 + "We drink homework.\n"

weights = st.lists(st.integers(1, 50), min_size=4, max_size=4)
corpora = st.lists(
    st.lists(st.sampled_from("abcd"), min_size=1, max_size=8), min_size=1, max_size=8
)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """written(text) is a file that holds it."""
    folder = tmp_path_factory.mktemp("measures")

    def write(text, name="corpus.txt"):
        lines = text if isinstance(text, str) else "\n".join(map(" ".join, text))
        (folder / name).write_text(lines, "utf-8")
        return folder / name

    return write


def test_the_horse_race():
    assert entropy([1 / 8] * 8) == pytest.approx(3)
    assert entropy([1 / 2, 1 / 4, 1 / 8, 1 / 16, *[1 / 64] * 4]) == pytest.approx(2)
    assert entropy(Counter("aabb")) == 1
    assert entropy([7, 0]) == 0


@given(weights, weights)
def test_mutual_information_is_zero_if_independent_and_the_entropy_if_identical(p, q):
    assert mutual_information(np.outer(p, q)) == pytest.approx(0, abs=1e-12)
    assert mutual_information(np.diag(p)) == pytest.approx(entropy(p))
    assert mutual_information({(x, x): n for x, n in enumerate(p)}) == pytest.approx(entropy(p))


@given(weights, weights)
def test_kl_divergence_is_its_formula(p, q):
    p, q = np.divide(p, sum(p)), np.divide(q, sum(q))
    assert kl_divergence(p, q) == pytest.approx(sum(p * np.log2(p / q)), abs=1e-12)
    assert cross_entropy(p, q) == pytest.approx(entropy(p) + kl_divergence(p, q))


def test_kl_divergence_is_not_symmetric():
    assert kl_divergence([0.5, 0.5], [0.75, 0.25]) == pytest.approx(0.2075, abs=1e-4)
    assert kl_divergence([0.75, 0.25], [0.5, 0.5]) == pytest.approx(0.1887, abs=1e-4)
    assert kl_divergence({"a": 1}, {"b": 1, "a": 1}) == 1
    assert kl_divergence({"b": 1, "a": 1}, {"a": 1}) == inf


@pytest.mark.parametrize(
    "measure",
    [
        lambda: entropy([]),
        lambda: entropy([0, 0]),
        lambda: entropy([2, -1]),
        lambda: entropy([float("nan")]),
        lambda: kl_divergence([1], [1, 1]),
        lambda: kl_divergence({"a": 1}, [1]),
        lambda: mutual_information([1, 2]),
        lambda: pmi(0, 0, 1),
    ],
)
def test_what_is_not_a_distribution_is_refused(measure):
    with pytest.raises(InputError):
        measure()


def test_beer_goes_with_drink_and_homework_does_not(written):
    pairs = Cooccurrences(written(PUB))
    assert pairs.pmi("Drink", "beer") > pairs.pmi("drink", "homework") > pairs.pmi("do", "beer")
    assert pairs.pmi("drink", "beer") == pytest.approx(pmi(6 / 50, 7 / 50, 6 / 50))
    assert [(c.first, c.second) for c in pairs.collocations(word="drink", by="pmi")] == [
        ("drink", "beer"),
        ("we", "drink"),
    ]
    with pytest.raises(InputError, match="'wine' is not in the text"):
        pairs.pmi("drink", "wine")


@given(corpora, st.integers(1, 9))
def test_cooccurrences_match_their_slow_twin(written, corpus, window):
    counts = Counter(
        (x, y) for line in corpus for at, x in enumerate(line) for y in line[at + 1 :][:window]
    )
    pairs, total, expected = Cooccurrences(written(corpus), window), counts.total(), {}
    for (x, y), n in counts.items():
        cases = Counter()
        for (first, second), count in counts.items():
            cases[first == x, second == y] += count
        value = log2(n * total / (n + cases[True, False]) / (n + cases[False, True]))
        assert pairs.pmi(x, y) == pytest.approx(value, abs=1e-9)
        expected[x, y] = n, value, mutual_information(cases)
    found = pairs.collocations(99, min_count=1)
    assert len(found) >= sum(value > 1e-9 for _, value, _ in expected.values())
    for c in found:
        assert (c.count, c.pmi, c.information) == pytest.approx(
            expected[c.first, c.second], abs=1e-9
        )
    assert found == sorted(found, key=lambda c: -c.information)
    information = mutual_information(counts) if counts else 0
    assert pairs.mutual_information() == pytest.approx(information, abs=1e-9)


@given(corpora)
def test_statistics_match_their_slow_twin(written, corpus):
    found = corpus_statistics(written(corpus), order=4)
    words = Counter(word for line in corpus for word in line)
    assert (found.sentences, found.tokens, found.types) == (len(corpus), words.total(), len(words))
    assert found.entropy == pytest.approx(entropy(words))
    for n, order in enumerate(found.orders, 1):
        lines = corpus if n == 1 else [["<s>", *line, "</s>"] for line in corpus]
        counts = Counter(tuple(s[at : at + n]) for s in lines for at in range(len(s) - n + 1))
        assert (order.tokens, order.types) == (counts.total(), len(counts))
        assert order.counts_of_counts == [list(counts.values()).count(r) for r in range(1, 11)]
        assert 0 <= order.coverage <= 1


def test_perplexity_with_and_without_unknown_words(trained):
    model, lines = trained(PUB, order=3), ["We drink wine at night. Zzz.", "", "We do beer."]
    scores = [score for line in lines for score in model.token_scores(line)]
    assert [(s.token, s.order, s.known) for s in scores[:3]] == [
        ("we", 2, True),
        ("drink", 3, True),
        ("wine", 1, False),
    ]
    every, known = (10 ** -np.mean([s.logprob for s in scores if s.known >= k]) for k in (0, 1))
    fit = model.measure(lines)
    assert (fit.tokens, fit.unknown) == (len(scores), 2)
    assert [fit.perplexity, model.perplexity(lines)] == pytest.approx([every] * 2)
    assert model.perplexity(lines, unknown=False) == pytest.approx(known)
    assert [2**fit.cross_entropy, 2 ** model.cross_entropy(lines)] == pytest.approx([every] * 2)


@pytest.mark.parametrize("smoothing", [*SMOOTHERS, "stupid"])
def test_whole_distributions_and_long_texts_agree_with_single_scores(trained, smoothing):
    model = trained(PUB, order=3, smoothing=smoothing)
    for context in [], ["<s>"], ["we", "drink"], ["beer", "we"], ["<s>", "zzz"]:
        expected = [10 ** model.logprob(word, context) for word in model.vocabulary]
        assert model.distribution(context) == pytest.approx(expected)
    if model.internals.normalised:
        assert model.measure([PUB * 9]).perplexity == pytest.approx(model.perplexity([PUB * 9]))


def test_stupid_back_off_has_no_perplexity(trained, written):
    model = trained(PUB, smoothing="stupid")
    for measure in model.perplexity, model.cross_entropy, model.measure:
        with pytest.raises(InputError, match=r"no perplexity.*kneser-ney"):
            measure(["We drink beer."])
    with pytest.raises(InputError, match="no perplexity"):
        compare(written(PUB), smoothers=["stupid"])


def test_a_sentence_beats_a_string_of_articles(english):
    assert english.score("The dog barks") > english.score("the a an the a an")


@given(st.integers(2, 200), st.floats(0.001, 0.999), st.integers())
def test_a_split_is_a_seeded_partition_in_order(size, share, seed):
    training, testing = split(range(size), share, seed)
    assert sorted(training + testing) == list(range(size))
    assert (
        (training, testing)
        == (sorted(training), sorted(testing))
        == split(range(size), share, seed)
    )
    assert len(testing) == min(max(round(share * size), 1), size - 1)


def test_a_seed_gives_the_same_split_in_every_release():
    assert split(range(10), 0.2)[1] == [3, 7]
    assert split(range(10), 0.2, seed=1)[1] == [8, 9]


def test_documents(written):
    path = written("\na\nb\n \n\nc\n")
    assert list(read_documents(path)) == ["a", "b", "c"]
    assert list(read_documents(path, "paragraph")) == ["a\nb", "c"]
    assert list(read_documents([path, written("", "empty.txt")], "file")) == ["a\nb\nc"]


def test_compare_gives_what_training_gives(trained):
    training, testing = split(read_documents(DATA / "captain.txt"), 0.3, seed=4)
    trials = compare(DATA / "captain.txt", orders=[1, 3], test=0.3, seed=4)
    assert {trial.smoothing for trial in trials} == set(SMOOTHERS)
    for trial in trials:
        model = trained("\n".join(training), order=trial.order, smoothing=trial.smoothing)
        assert vars(trial.fit) == pytest.approx(vars(model.measure(testing)))


def test_a_tiny_corpus_does_not_win_by_knowing_no_words(written):
    corpora = {"tiny": written("yes"), "cook": DATA / "cook.txt", "lawyer": DATA / "lawyer.txt"}
    found = closest("Whisk the cream until it is thick, then add the lemon.", corpora)
    assert found[0].name == "cook"
    assert found[0].probability > 0.99
    assert sum(match.probability for match in found) == pytest.approx(1)


def test_the_compare_command(cli, tmp_path):
    pytest.importorskip("matplotlib")
    arguments = "compare", DATA / "captain.txt", "--smoothing", "mle,katz", "--orders", "2"
    mle, katz = json.loads(cli(*arguments, "--json", "--plot", "plot.svg").stdout)
    assert mle["fit"]["perplexity"] is None
    assert "katz" in (tmp_path / "plot.svg").read_text("utf-8")
    assert f"{katz['fit']['perplexity']:,.1f}" in cli(*arguments).stdout.splitlines()[1]


def test_the_commands_on_a_corpus(cli, written, tmp_path):
    path = written(PUB)
    assert json.loads(cli("stats", path, "--json").stdout)["tokens"] == 76
    assert cli("collocations", path).stdout.splitlines()[1].split()[:3] == ["at", "night", "12"]
    found = cli("closest", "-", DATA / "cook.txt", path, "--json", stdin="We drink at night.")
    assert json.loads(found.stdout)[0]["name"] == str(path)
    done = cli("split", path, "--train", "a.txt", "--test", "b.txt", "--share", 0.25, "--json")
    assert json.loads(done.stdout) == {"train": 10, "test": 3}
    parts = [(tmp_path / name).read_text().splitlines() for name in ("a.txt", "b.txt")]
    assert tuple(parts) == split(PUB.splitlines(), 0.25)


def test_the_score_command_sums_up(cli, english):
    done = cli("score", "--summary", "--json", stdin="a zzzqq day\n")
    assert json.loads(done.stdout) == pytest.approx(vars(english.measure(["a zzzqq day"])))
    done = cli("score", "--documents", "paragraph", stdin="a\nb\n\nc\n")
    assert [line.split("\t")[1] for line in done.stdout.splitlines()] == ["a b", "c"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare one.txt", "too little text"),
        ("compare two.txt --plot plot.bmp", ".png"),
        ("compare two.txt --smoothing kn", "choose from"),
        ("compare two.txt --held-out empty.txt", "no text to measure"),
        ("stats empty.txt", "no words"),
        ("collocations two.txt --window 0", "at least 1"),
        ("collocations two.txt --window 101", "at most 100"),
        ("closest one.txt two.txt", "at least two corpora"),
        ("closest one.txt two.txt empty.txt", "empty.txt has no words"),
        ("split two.txt --train two.txt --test b.txt", "also an input"),
        ("split two.txt --train b.txt --test ./b.txt", "same file"),
        ("split two.txt --train a.txt --test b.txt --share 10", "between 0 and 1"),
    ],
)
def test_bad_input_is_named(cli, tmp_path, command, message):
    for name, text in ("empty", ""), ("one", "a b\n"), ("two", "a b\nb c\n"):
        (tmp_path / f"{name}.txt").write_text(text)
    done = cli(*command.split())
    assert done.returncode == 2
    assert message in done.stderr
