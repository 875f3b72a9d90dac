"""An unknown word gets only its share of <unk>, <number> or <code>, by its spelling."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import isfinite, log10
from string import ascii_lowercase, digits
from threading import Barrier

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import LanguageModel, adapt, compare, enrich, read_pairs, train
from predictor.lm.letter_model import EDGE, letter_trigrams
from support.corpora import prose

TEXT = "Zorblat paid 48213x for foo_bar. <s> See the <unk> qé漢 and then zzyzx"
TOKENS = ["Zorblat", "paid", "48213x", "for", "foo_bar", "qé", "</s>"]


@pytest.fixture(scope="module")
def models(english, trained, tmp_path_factory):
    text = prose(300, 0) + "We paid <number> for <code> and 12 a_b.\n" * 2 + "A rare 7 c_d.\n"
    small, file = trained(text, min_count=2), tmp_path_factory.mktemp("text") / "text"
    file.write_text(text)
    return {"english": english, "small": small, "rich": enrich(small, file, classes=4, cache=20)}


def share(model, word, of="<unk>"):
    return model.logprob(word) - model.logprob(of)


@pytest.mark.parametrize("alphabet", [ascii_lowercase, ascii_lowercase + digits, digits, "ab_/"])
def test_mash_is_less_likely_than_chat(english, sets, alphabet):
    chat = [english.perplexity([typed]) for typed, _ in read_pairs(sets / "chat-dev.jsonl")]
    rng = random.Random(0)
    strings = ["".join(rng.choices(alphabet, k=rng.randint(3, 9))) for _ in range(8 * 500)]
    mash = np.array([english.perplexity([" ".join(strings[at::500])]) for at in range(500)])
    assert np.mean(mash > np.quantile(chat, 0.95)) >= 0.98


def test_a_likelier_spelling_has_a_larger_share(english):
    assert english.perplexity(["xkcdq jjhgf lkjsd ppqow"]) > 1e6
    assert share(english, "xkcdqjj") < share(english, "zorblat") < 0
    assert share(english, "4q2x3", "<number>") < share(english, "48213", "<number>") < 0
    assert share(english, "foo_bar", "<code>") < 0


@given(st.lists(st.text("abé漢", min_size=1, max_size=4), max_size=6))
def test_the_next_byte_has_a_distribution_after_any_two(words):
    _, logprobs = letter_trigrams([words, []])
    assert np.isfinite(logprobs).all()
    assert (10.0**logprobs).sum(axis=1) == pytest.approx(1, abs=1e-5)


@given(st.text("abcé漢", min_size=1, max_size=6))
def test_a_share_is_the_witten_bell_trigram_probability_of_the_bytes(word):
    known = ["ab", "abé", "ba", "bbb"]
    model = train(sentences=[known, ["rare"]], vocabulary=known, tokenizer="whitespace", order=1)

    def trigrams(word):
        letters = [EDGE, EDGE, *word.encode(), EDGE]
        return list(zip(letters, letters[1:], letters[2:], strict=False))

    def probability(ngram):
        if not ngram:
            return 1 / 256
        seen = (each[-len(ngram) :] for word in known for each in trigrams(word))
        after, lower = Counter(g[-1] for g in seen if g[:-1] == ngram[:-1]), probability(ngram[1:])
        total = after.total() + len(after)
        return (after[ngram[-1]] + len(after) * lower) / total if after else lower

    if word not in known:
        expected = sum(log10(probability(each)) for each in trigrams(word))
        assert share(model, word) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["english", "small", "rich"])
@pytest.mark.parametrize("bos", [True, False])
def test_every_way_of_scoring_agrees(models, name, bos):
    model, long = models[name], " ".join([TEXT] * 40)
    for text in (TEXT, long):
        total = sum(each.logprob for each in model.token_scores(text, bos))
        assert model.score(text, bos) == pytest.approx(total)
        assert model.score_many(["", text, "zzyzx"], bos)[1] == pytest.approx(total)
    state, context = model.start_state(bos), ["<s>"] * bos
    for token, each in zip(TOKENS, model.token_scores(" ".join(TOKENS[:-1]), bos), strict=True):
        logprob, state = model.score_word(token, state)
        assert logprob == pytest.approx(each.logprob)
        assert model.logprob(token, context) == pytest.approx(each.logprob)
        assert each.known == (token in model)
        context.append(token)


@pytest.mark.parametrize("name", ["english", "small", "rich"])
def test_every_measure_agrees(models, name):
    model, lines = models[name], [TEXT, "", "zzyzx 99x"]
    scores = [each for line in lines for each in model.token_scores(line)]
    known = [each.logprob for each in scores if each.known]
    fit = model.measure(lines)
    assert (fit.tokens, fit.unknown) == (len(scores), len(scores) - len(known))
    assert fit.perplexity == pytest.approx(10 ** -np.mean([each.logprob for each in scores]))
    assert fit.known_perplexity == pytest.approx(10 ** -np.mean(known))
    assert model.perplexity(lines) == pytest.approx(fit.perplexity)
    assert model.cross_entropy(lines) == pytest.approx(fit.cross_entropy)


def test_the_command_and_a_comparison_agree(english, cli, tmp_path):
    row = json.loads(cli("score", "--json", "--tokens", stdin=TEXT).stdout)
    assert row["logprob"] == english.score(TEXT)
    assert row["tokens"] == [each._asdict() for each in english.token_scores(TEXT)]
    seen, unseen = tmp_path / "seen", tmp_path / "unseen"
    seen.write_text("a <unk> b\nb a <unk>\n")
    unseen.write_text("a zzyzx <unk>\n")
    (trial,) = compare(seen, held_out=unseen, smoothers=["katz"], orders=[2])
    expected = train(seen, smoothing="katz", order=2).perplexity(["a zzyzx <unk>"])
    assert trial.fit.perplexity == pytest.approx(expected)


def test_a_written_unk_is_the_whole_class_as_in_the_distribution():
    model = train(sentences=["a <unk> b", "b a <unk>"], tokenizer="whitespace")
    whole = log10(model.distribution(["<s>", "a"])[model.vocabulary.id("<unk>")])
    assert model.logprob("<unk>", ["<s>", "a"]) == pytest.approx(whole)
    assert model.token_scores("a <unk>")[1].logprob == pytest.approx(whole)
    assert model.token_scores("a zzyzx")[1].logprob < whole - 5


def test_no_share_is_taken_of_an_unk_that_was_never_counted_nor_from_arpa(models, tmp_path):
    assert share(train(sentences=["a b", "b c"]), "zzyzx") == 0
    models["small"].save(tmp_path / "small.arpa")
    LanguageModel.load(tmp_path / "small.arpa").save(tmp_path / "converted.model")
    for file in ("small.arpa", "converted.model"):
        model = LanguageModel.load(tmp_path / file)
        assert share(model, "zzyzx") == share(model, "99x", "<number>") == 0


def test_shrunk_and_adapted_models_still_share(models):
    small = models["small"]
    for model in (small.shrink(quantize=True), adapt(small, ["We like tea."])):
        assert share(model, "zzyzx") < -5


def test_the_weight_of_a_domain_does_not_depend_on_how_unknown_words_are_spelled(models):
    def weight(unknown):
        model = adapt(models["small"], ["We paid 4711 for tea."], held_out=[f"We paid {unknown}"])
        return model.info()["domain_weight"]

    assert weight("12345 zzyzx") == weight("9" * 400 + " " + "q" * 400)


@pytest.mark.filterwarnings("error")
def test_a_very_long_word_has_a_finite_perplexity(english):
    lines = ["qz" * 2000]
    assert isfinite(english.perplexity(lines))
    assert english.cross_entropy(lines) == pytest.approx(english.measure(lines).cross_entropy)


def test_threads_may_meet_the_first_unknown_word_together(english):
    fresh, barrier = LanguageModel(english.internals.archive), Barrier(4)

    def score(text):
        barrier.wait()
        return fresh.score(text)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(score, [TEXT] * 4)) == [english.score(TEXT)] * 4
