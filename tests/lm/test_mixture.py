"""Class, topic, cache and trigger models: the mathematics, and the interfaces that they share."""

import json
import random
import subprocess
import sys
from collections import Counter
from itertools import product
from math import log2

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, Predictor, enrich, train
from predictor.completion.completer import Completer, _Query
from predictor.completion.cursor import Cursor
from predictor.lm.mixture import cache, topics, triggers
from predictor.spelling.speller import Speller
from support.corpora import EVERYTHING, SUBJECTS, documents

SMOOTHERS = ["kneser-ney", "katz", "witten-bell", "add-k", "mle"]

sentences = st.lists(st.sampled_from([*"abcdefgé.", "<unk>", "1"]), max_size=25).map(" ".join)
corpora = st.lists(sentences, max_size=12).map(lambda lines: "\n".join([*lines, "a"]))


@pytest.fixture(scope="module")
def enriched(tmp_path_factory):
    """enriched(text, options of train, **options of enrich) is the plain and the richer model."""
    path = tmp_path_factory.mktemp("richer") / "corpus.txt"

    def build(text, training=(), **options):
        path.write_text(text, "utf-8")
        plain = train(path, **{"order": 3, **dict(training)})
        return plain, enrich(plain, path, **options)

    return build


@pytest.fixture(scope="module")
def models(enriched):
    return enriched("\n".join(documents(150, 0)), **EVERYTHING)


@pytest.fixture
def rich(models):
    return models[1]


def histories(model, text):
    """Each token's score, with all the tokens before it."""
    history = ["<s>"]
    for score in model.token_scores(text):
        yield list(history), score
        history += [score.token, "<s>"] if score.token == "</s>" else [score.token]


def slow_parts(model, history):
    """Each richer model's probabilities by id, straight from its formula."""
    archive, ids = model.internals.archive, [model.vocabulary.id(token) for token in history]
    parts = {name: Counter() for name in model.internals.mixture.components}

    recent = [at for at in range(len(ids))[-EVERYTHING["cache"] :] if ids[at] > 2]
    followers = [at for at in recent if ids[at - 1] == ids[-1]]
    for name, order, places in ("cache", 1, recent), ("bigram-cache", 2, followers):
        for at in places:
            parts[name][ids[at]] += 1 / (len(places) + cache.PRIOR_COUNT[order])

    classes = archive["members.class"].tolist()
    context = model.classes._trie.context(classes[word] for word in ids)
    for word, share in enumerate(archive["members.share"].tolist()):
        parts["classes"][word] = 10 ** context.logprob(classes[word]) * share

    emissions = dict(
        zip(archive["topics.words"].tolist(), archive["topics.emissions"], strict=True)
    )
    mixture = prior = archive["topics.prior"]
    read = [word for word in ids if word in emissions]
    for n, word in enumerate(read, 1):
        posterior = emissions[word] * mixture / (emissions[word] @ mixture)
        posterior += 0.01 * (prior - posterior)
        mixture = mixture + (posterior - mixture) / min(n + 3, 100)
    for word, row in emissions.items():
        parts["topics"][word] = row @ mixture * len(read) / (len(read) + topics.PRIOR_COUNT)

    pairs = [divmod(key, 2**32) for key in archive["triggers.keys"].tolist()]
    near = [v for v in ids[: -triggers.GAP] if v in dict(pairs)][-triggers.WINDOW :]
    for (trigger, word), share in zip(pairs, archive["triggers.shares"].tolist(), strict=True):
        parts["triggers"][word] += near.count(trigger) * share / (len(near) + triggers.PRIOR_COUNT)
    for name, word in product(["topics", "triggers"], range(len(classes))):
        parts[name][word] *= float(archive[f"{name}.expectancy"][ids[-1]])
    return parts


def slow_distribution(plain, rich, history):
    ngrams = np.array([10 ** plain.logprob(word, history) for word in plain.vocabulary])
    total = rich.internals.mixture.weights["ngrams"] * ngrams
    for name, part in slow_parts(rich, history).items():
        own = np.array([part[word] for word in range(len(ngrams))])
        total += rich.internals.mixture.weights[name] * (own + (1 - own.sum()) * ngrams)
    return total


def assert_agrees_with_the_slow_twin(plain, rich, text):
    for history, score in histories(rich, text):
        expected = slow_distribution(plain, rich, history)
        assert rich.distribution(history) == pytest.approx(expected, rel=1e-4, abs=1e-9)
        word, share = rich.internals.read(score.token)
        assert 10**score.logprob == pytest.approx(expected[word] * 10**share, 1e-4)
        assert rich.logprob(score.token, history) == pytest.approx(score.logprob, abs=1e-5)


@given(corpora, sentences, st.sampled_from(SMOOTHERS), st.integers(1, 4))
def test_the_mixture_sums_to_one_on_any_corpus(enriched, corpus, text, smoothing, order):
    training = {"smoothing": smoothing, "order": order, "tokenizer": "whitespace"}
    _, rich = enriched(corpus, training, class_order=order, **EVERYTHING)
    assert sum(rich.internals.mixture.weights.values()) == pytest.approx(1)
    contexts = [[], ["zzz"], ["</s>"], *(history for history, _ in histories(rich, text))]
    for history in contexts if smoothing != "mle" else [["<s>"]]:  # it has no unseen contexts
        assert rich.distribution(history).sum() == pytest.approx(1, abs=1e-5)


@settings(max_examples=25)
@given(corpora, sentences, st.sampled_from(["default", "whitespace"]))
@example(corpus="<unk>\na", text="b", tokenizer="whitespace")
def test_the_mixture_matches_its_slow_twin_on_any_corpus(enriched, corpus, text, tokenizer):
    assert_agrees_with_the_slow_twin(
        *enriched(corpus, {"tokenizer": tokenizer}, **EVERYTHING), text
    )


def test_the_mixture_matches_its_slow_twin_beyond_every_window(models):
    words = random.Random(1).choices(f"{' '.join(SUBJECTS)} . zzz".split(), k=170)
    assert_agrees_with_the_slow_twin(*models, " ".join(words))


def test_each_line_of_a_batch_has_only_its_own_history(rich):
    lines = [*documents(30, 1), "", "zzz", "one\ntwo"]
    terms = [[score.logprob for score in rich.token_scores(line)] for line in lines]
    assert rich.score_many(lines) == pytest.approx(list(map(sum, terms)))
    assert list(map(rich.score, lines)) == pytest.approx(list(map(sum, terms)))
    perplexity = 10 ** (-sum(map(sum, terms)) / sum(map(len, terms)))
    assert rich.perplexity(lines) == pytest.approx(perplexity)
    assert rich.measure(lines).perplexity == pytest.approx(perplexity)


@pytest.mark.parametrize("name", ["topics", "triggers", "cache"])
def test_a_long_memory_beats_ngrams_on_text_with_subjects(enriched, name):
    rng = random.Random(0)

    def story():  # a subject's words, each in a place that gives no hint of it
        words = rng.sample(rng.choice(SUBJECTS).split(), 3)
        return " ".join(f"{rng.choice(words)} of the" for _ in range(20))

    plain, rich = enriched("\n".join(story() for _ in range(150)), **{name: EVERYTHING[name]})
    unseen = [story() for _ in range(30)]
    assert rich.perplexity(unseen) < 0.97 * plain.perplexity(unseen)


def test_classes_beat_ngrams_on_sparse_text_with_a_grammar(enriched):
    rng = random.Random(0)
    lines = [" ".join(f"{kind}{rng.randrange(40)}" for kind in "abcd") for _ in range(500)]
    plain, rich = enriched("\n".join(lines[:400]), {"tokenizer": "whitespace"}, classes=4)
    assert rich.perplexity(lines[400:]) < 0.7 * plain.perplexity(lines[400:])
    kinds = [{word[0] for word in words} for words in rich.classes.members().values()]
    assert sorted(kinds, key=min) == [{"a"}, {"b"}, {"c"}, {"d"}]


def test_given_classes_carry_what_is_known_of_one_word_to_another(enriched):
    text = "we meet on Monday\n" * 20 + "Friday is good\nParis is good\n" * 20
    plain, rich = enriched(text, classes={"Monday": "day", "friday": "day", "Paris": "city"})
    assert rich.classes.members()["day"] == ["friday", "monday"]
    assert plain.logprob("friday", ["on"]) == pytest.approx(plain.logprob("paris", ["on"]))
    assert rich.logprob("friday", ["on"]) > rich.logprob("paris", ["on"])


def test_topics_are_the_subjects_and_follow_the_text(rich):
    subjects, found = [set(subject.split()) for subject in SUBJECTS], rich.topics.words(12)
    sea, kitchen, _ = ([set(words) for words in found].index(subject) for subject in subjects)
    assert rich.topics.mixture("anchor sail mast deck butter")[[sea, kitchen]] == pytest.approx(
        [0.8, 0.2], abs=0.03
    )
    shares = [rich.topics.current("anchor " * 5 + "butter " * n)[kitchen] for n in range(0, 30, 5)]
    assert shares == sorted(shares)
    assert shares[0] < 0.2 < 0.6 < shares[-1]
    assert rich.topics.current("") == pytest.approx(rich.topics.mixture("zzz"))


def test_triggers_are_the_pairs_with_most_mutual_information(enriched, tmp_path):
    rng = random.Random(0)
    pairs = [("doctor", "nurse"), ("bread", "butter"), ("cat", "dog")]
    lines = ["{} of of of {} of {}".format(*rng.choice(pairs), rng.choice("xy")) for _ in range(90)]
    (tmp_path / "held.txt").write_text(lines[0])
    _, rich = enriched("\n".join(lines), triggers=3, held_out=tmp_path / "held.txt")
    assert {pair[:2] for pair in rich.triggers.pairs()} <= {*pairs, *product(dict(pairs), "xy")}

    content, (best, *_) = (
        {rich.vocabulary[w] for w in range(3, len(rich.vocabulary))} - {"of"},
        rich.triggers.pairs(),
    )
    cases = Counter(
        (best.trigger in words[: max(at - triggers.GAP, 0)], word == best.word)
        for words in map(str.split, lines)
        for at, word in enumerate(words)
        if word in content
    )
    total = cases.total()
    expected = sum(
        n / total * log2(n * total / (cases[x, 0] + cases[x, 1]) / (cases[0, y] + cases[1, y]))
        for (x, y), n in cases.items()
    )
    assert best[:2] in pairs
    assert best.information == pytest.approx(expected)


def test_weights_are_not_fitted_with_ngrams_that_saw_the_text(tmp_path):
    rng, path = random.Random(0), tmp_path / "text.txt"
    lines = [" ".join(f"{kind}{rng.randrange(40)}" for kind in "abcd") for _ in range(400)]
    path.write_text("\n".join(lines))
    plain = train(path, tokenizer="whitespace")
    assert enrich(plain, path, classes=4).internals.mixture.weights["classes"] > 0.8
    assert enrich(plain, path, classes=4, held_out=path).internals.mixture.weights["classes"] < 0.1
    path.write_text("\n".join(lines[:300]))
    assert enrich(plain, path, classes=4).internals.mixture.weights["classes"] > 0.8


def test_one_long_document_is_enough(enriched):
    plain, rich = enriched("\n".join(documents(150, 0)), cache=60, documents="file")
    assert rich.perplexity(documents(20, 1)) < plain.perplexity(documents(20, 1))


def test_the_ngrams_are_untouched_and_the_file_loads(models, tmp_path):
    plain, rich = models
    assert all(
        np.array_equal(plain.internals.archive[name], rich.internals.archive[name])
        for name in plain.internals.archive
    )
    rich.save(tmp_path / "rich.model")
    with pytest.warns(UserWarning, match="only the n-grams"):
        rich.save(tmp_path / "rich.arpa")
    text = documents(1, 1)[0]
    assert LanguageModel.load(tmp_path / "rich.model").score(text) == rich.score(text)
    assert LanguageModel.load(tmp_path / "rich.arpa").score(text) == pytest.approx(
        plain.score(text)
    )


def test_enriching_again_replaces_the_richer_models(models, tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(documents(20, 2)))
    again = enrich(models[1], tmp_path / "text.txt", cache=10)
    assert list(again.info()["mixture"]) == ["ngrams", "cache", "bigram-cache"]
    assert list(again.internals.archive) == list(models[0].internals.archive)


def test_shrinking_keeps_the_richer_models_and_shrinks_the_classes(enriched):
    rng = random.Random(0)
    lines = [" ".join(f"w{rng.randrange(200)}" for _ in range(20)) for _ in range(2000)]
    _, rich = enriched("\n".join(lines), {"tokenizer": "whitespace"}, classes=50, cache=10)
    small = rich.shrink(max_size=250_000)
    assert small.internals.archive.size <= 250_000 < rich.internals.archive.size / 2
    assert small.info()["mixture"] == rich.info()["mixture"]
    assert small.distribution(["<s>", "w1", "w2"]).sum() == pytest.approx(1, abs=1e-4)
    assert rich.shrink(quantize=True).score(lines[0]) == pytest.approx(rich.score(lines[0]), 0.01)


@pytest.mark.parametrize("prefix", ["", "s", "d", "zz"])
@pytest.mark.parametrize("k", [1, 3, 50])
def test_completion_is_the_exact_top_of_the_mixture(rich, prefix, k):
    text = f"We saw the anchor. We saw the flour. We saw the {prefix}"
    query = _Query(Completer(rich, Speller.of(rich), rescore=False), Cursor(text, len(text)), None)
    words = [word for word in rich.vocabulary if word.startswith(prefix) and word.isalpha()]
    scores = [
        sum(weight * part.probability(word) for weight, part in query.components) for word in words
    ]
    found = [suggestion.probability for suggestion in Predictor(rich).complete(text, k)]
    assert found == pytest.approx(sorted(scores, reverse=True)[:k])


def test_completion_has_the_probabilities_of_the_model(rich):
    for found in Predictor(rich).complete("anchor sail mast "):  # too short for the recent words
        expected = 10 ** rich.logprob(found.text, ["<s>", "anchor", "sail", "mast"])
        assert found.probability == pytest.approx(expected, 1e-5)


@pytest.mark.parametrize(("subject", "word"), [(0, "deck"), (1, "dough"), (2, "deposit")])
def test_completion_follows_the_subject(rich, subject, word):
    before = "".join(f"We saw the {other}. " for other in SUBJECTS[subject].split()[:3])
    assert Predictor(rich).complete(f"{before}We saw the d")[0].text == word


def test_correction_is_that_of_the_ngrams(models):
    plain, rich = (
        Predictor(model).correct("We saw the harbuor.", threshold=0.1) for model in models
    )
    assert rich == plain
    assert rich.text == "We saw the harbour."


def test_sampling_keeps_to_the_subject(models):
    prompt = "We saw the butter. We saw the flour. We saw the oven. We saw the"
    plain, rich = (
        sum(text.split()[-1][:-1] in SUBJECTS[1] for text in model.generate(prompt, 200, seed=0))
        for model in models
    )
    assert rich > plain + 20


def test_a_plain_model_imports_nothing_of_this():
    code = (
        "import sys, predictor; p = predictor.Predictor.load(); p.complete('a'); p.model.score('a')"
        "; print([name for name in sys.modules if 'richer' in name or 'measures' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to add"),
        ({"classes": -1}, "classes takes a number"),
        ({"cache": True}, "cache takes a number"),
        ({"topics": 2.5}, "topics takes a number"),
        ({"classes": {"zzz": "x"}}, "none of the words"),
        ({"classes": 2, "class_order": 9}, "order must be"),
        ({"topics": 2, "seed": -1}, "seed"),
        ({"cache": 5, "documents": "page"}, "choose from line"),
        ({"cache": 5, "training": {"smoothing": "stupid"}}, "do not sum to one"),
    ],
)
def test_bad_options_are_named(enriched, options, message):
    with pytest.raises(InputError, match=message):
        enriched("a b c", **options)


def test_the_commands(cli, tmp_path):
    (tmp_path / "text.txt").write_text("\n\n".join(documents(150, 0)).replace(". ", ".\n"))
    (tmp_path / "classes.csv").write_text("Class;Word\nsea;anchor\nsea;sail\n")
    assert cli("train", "text.txt", "-o", "a.model", "--order", 3).returncode == 0
    assert "predictor enrich --topics" in cli("info", "a.model", "--topics").stderr
    done = cli(
        *("enrich", "text.txt", "-m", "a.model", "-o", "b.model", "--classes", "classes.csv"),
        *("--topics", 3, "--triggers", 50, "--documents", "paragraph", "--json"),
    )
    assert json.loads(done.stdout) == json.loads(cli("info", "b.model", "--json").stdout)["mixture"]
    classes, words, pairs = (
        json.loads(cli("info", "b.model", f"--{part}", "-k", 12, "--json").stdout)
        for part in ("classes", "topics", "triggers")
    )
    assert sorted(classes["sea"]) == ["anchor", "sail"]
    assert all(any({p["trigger"], p["word"]} <= set(topic) for topic in words) for p in pairs)
    row = json.loads(cli("score", "-m", "b.model", "--topics", "--json", stdin="oven").stdout)
    assert "oven" in words[np.argmax(row["topics"])]
    refused = cli("enrich", "text.txt", "-m", "a.model", "-o", "b.arpa", "--cache", 5)
    assert (refused.returncode, "only n-grams" in refused.stderr) == (2, True)
