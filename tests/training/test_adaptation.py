"""A base model and a domain's text, in one model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, Predictor
from predictor.spelling.speller import Speller
from predictor.training.adaptation import adapt
from support.corpora import corpora, histories, image, text_of, zipf_lines

CATALOGUE = """\
Nespresso Vertuo Next coffee machine
Nespresso Essenza Mini espresso maker
Apple AirPods Pro with charging case
Apple AirPods Max headphones
Sony WH-1000XM5 wireless headphones
Bose QuietComfort wireless earbuds
Sonos Roam portable speaker
KitchenAid Artisan stand mixer
Zojirushi rice cooker
Keychron K2 mechanical keyboard
Żabka order form
"""
GENERAL = "we drink coffee at home\nthe machine is in the case\nI like London\n" * 3


@pytest.fixture(scope="module")
def shop(trained, tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.model"
    trained(CATALOGUE, base="english").save(path)
    return Predictor.load(path)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("nespreso", "nespresso"),
        ("I like my Nespreso a lot.", "I like my Nespresso a lot."),
        ("zojirushy rice cooker", "zojirushi rice cooker"),
        ("keychorn keyboard", "keychron keyboard"),
        ("espresso", "espresso"),
        ("sony wh-1000xm4", "sony wh-1000xm4"),
        ("I dont beleive it", "I don't believe it"),
        ("I got a letter form my mother.", "I got a letter from my mother."),
        ("My favourite colour", "My favourite colour"),
    ],
)
def test_corrects_the_domain_and_general_english(shop, typed, meant):
    assert shop.correct(typed).text == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("air pods", "airpods"),
        ("kitchen aid mixer", "kitchenaid mixer"),
        ("the pods are in the air", "the pods are in the air"),
    ],
)
def test_a_term_typed_as_two_words_is_joined(shop, typed, meant):
    assert shop.correct(typed).text == meant


def test_a_joined_term_is_offered_with_its_own_capitals(shop):
    assert [edit.replacement for edit in shop.check("I lost my air pods today.")] == ["AirPods"]


def test_a_text_vouches_only_for_the_words_that_it_favours(trained):
    model = adapt(trained(GENERAL), [*GENERAL.splitlines(), "we drink ristretto"], weight=0.5)
    vouched = model.internals.archive["spelling.trusted"].tolist()
    assert [model.vocabulary[each] for each in vouched] == ["ristretto"]


def test_the_domain_is_left_alone(shop):
    assert shop.check(CATALOGUE) == shop.check(CATALOGUE.lower()) == []
    assert "bose" in shop.correct("I like bose of them", threshold=0.01).text


def test_completes_with_the_capitals_of_both(shop):
    def first(text):
        return shop.complete(text)[0].text

    assert (first("my zoji"), first("Apple Air"), first("I live in Lond")) == (
        "Zojirushi",
        "AirPods",
        "London",
    )
    assert {each.text for each in shop.complete("Apple AirPods ", 2)} == {"Pro", "Max"}
    assert first("thank you very m") == "much"


def test_keeps_the_base_lexicon_and_its_size(shop, english):
    ours, base = Speller.of(shop.model), Speller.of(english)
    assert ours.kind.name == "ENGLISH"
    assert ours.archive is shop.model.internals.archive
    assert ours.archive.size < 1.01 * (english.internals.archive.size + base.archive.size)

    def facts(speller, word):
        archive, entry = speller.archive, speller.lexicon.entry(word)
        rows = slice(*archive["spelling.confusion_starts"][entry : entry + 2], None)
        return (
            speller.flags[entry],
            archive["spelling.evidence"][entry].tolist(),
            entry < len(speller.words)
            and list(map(speller.words.word, archive["spelling.confusion_words"][rows].tolist())),
            [speller.words.word(twins[entry]) for twins in speller.variants if entry in twins],
        )

    for word in ("their", "colour", "zoo", "from", "vielleicht", "qqqzx"):  # none is the domain's
        assert facts(ours, word) == facts(base, word)


@settings(max_examples=30)
@given(general=corpora, own=corpora, orders=st.tuples(*[st.integers(1, 4)] * 2), history=histories)
def test_sums_to_one_over_the_union(trained, general, own, orders, history):
    base = trained(text_of(general), order=orders[0], tokenizer="whitespace")
    text = text_of(own).replace("b", "z")
    model = trained(text, order=orders[1], base=base)
    assert set(model.vocabulary) == {*base.vocabulary, *text.split()}
    assert sum(10 ** model.logprob(w, history) for w in model.vocabulary) == pytest.approx(1, 1e-3)


def test_a_listed_ngram_has_the_weighted_sum(trained):
    base, domain = trained(GENERAL), trained(CATALOGUE)
    model = trained(CATALOGUE, base=base, weight=0.3)
    general, own = (10 ** part.logprob("machine", ["coffee"]) for part in (base, domain))
    assert 10 ** model.logprob("machine", ["coffee"]) == pytest.approx(0.7 * general + 0.3 * own)
    expected = 0.3 * 10 ** domain.logprob("airpods", ["apple"])
    assert 10 ** model.logprob("airpods", ["apple"]) == pytest.approx(expected)


def test_the_fitted_weight_follows_the_domain(trained):
    base = trained(text_of(zipf_lines(3000, 1)), tokenizer="whitespace")

    def lines(seed):
        return text_of(zipf_lines(200, seed)).replace("w1", "x1")

    same, other = trained(text_of(zipf_lines(200, 2)), base=base), trained(lines(2), base=base)
    assert same.info()["domain_weight"] < 0.3
    assert other.info()["domain_weight"] == 0.5  # the most that is ever fitted
    unseen = lines(3).splitlines()
    assert other.perplexity(unseen) < trained(lines(2), base=base, weight=0.05).perplexity(unseen)


def test_a_log_teaches_word_order_but_no_typos(trained):
    log = {"nespresso essenza": 500, "nespresso vertuo": 5, "nespreso vertuo": 2, "airpods": 90}
    predictor = Predictor(adapt(trained(GENERAL), CATALOGUE.splitlines(), log=log))
    assert "nespreso" not in predictor.model.vocabulary
    assert predictor.complete("nespresso ")[0].text == "Essenza"
    assert predictor.complete("my airp")[0].text == "AirPods"
    assert predictor.correct("nespreso vertuo").text == "nespresso vertuo"


@pytest.mark.parametrize("log", [None, {"nespresso vertuo": 500, "ugreen charger": 40, "bose": 2}])
@pytest.mark.parametrize("order", [3, 4])
def test_adapt_and_train_give_the_same_model(trained, order, log):
    base = trained(GENERAL, order=order)
    adapted = adapt(base, CATALOGUE.splitlines(), log=log)
    assert image(adapted) == image(trained(CATALOGUE, base=base, queries=log))


def test_a_private_query_leaves_no_trace(trained):
    base, lines, public = trained(GENERAL), CATALOGUE.splitlines(), {"airpods case": 90}
    private = {"coffee machine": 2, "bose for ann@example.com": 50, "call 555 867 5309": 50}
    expected = image(adapt(base, lines, log=public))
    assert image(adapt(base, lines, log=public | private)) == expected
    assert image(adapt(base, lines, log=public | private, min_query_count=2)) != expected


def test_with_trusted_words_a_log_adds_no_others(trained):
    log = {"keychron case": 90, "ugreen charger": 40}
    model = adapt(trained(GENERAL), [], trusted=["Keychron"], log=log)
    assert "ugreen" not in model.vocabulary
    assert Predictor(model).complete("my keych")[0].text == "Keychron"


def test_trusted_words_need_not_be_in_the_text(trained):
    once = adapt(trained(GENERAL), ["the Zojirushi cookr"], trusted=["Zojirushi", "Keychron"])
    twice = Predictor(adapt(once, ["Vitamix"]))
    assert "cookr" not in twice.model.vocabulary
    assert [twice.suggest(word)[0].text.lower() for word in ("keychorn", "vitamx")] == [
        "keychron",
        "vitamix",
    ]


def test_what_cannot_be_adapted_is_refused(trained):
    base = trained(GENERAL)
    for options, message in [
        ({"base": trained(GENERAL, smoothing="mle")}, "cannot be adapted"),
        ({"base": base, "smoothing": "stupid"}, "cannot be mixed"),
        ({"base": base, "weight": 1}, "below 1"),
        ({"base": base, "tokenizer": "whitespace"}, "leave the tokenizer out"),
    ]:
        with pytest.raises(InputError, match=message):
            trained(CATALOGUE, **options)
    with pytest.raises(InputError, match="no words"):
        trained("\n", base=base)


def test_from_the_command_line(cli, trained, tmp_path):
    trained(GENERAL).save(tmp_path / "base")
    (tmp_path / "words.tsv").write_text("Vitamix\t30\n")
    done = cli("train", "-", "--counts", "words.tsv", "--base", "base", "-o", "m", stdin=CATALOGUE)
    assert done.returncode == 0, done.stderr
    assert {"london", "airpods", "vitamix"} <= set(LanguageModel.load(tmp_path / "m").vocabulary)


def test_the_typos_of_a_text_are_not_learned_and_its_terms_are(trained):
    text = "We recieve the zorblat and pass it to the flumpifier.\n" * 4
    text += "The flumpifier sends a mesage to the flumpifeir.\n" + "The flumpifier is on.\n" * 5
    adapted = Predictor(trained(text, base="english"))
    assert {"zorblat", "flumpifier"} <= set(adapted.model.vocabulary)
    assert {"recieve", "mesage", "flumpifeir"}.isdisjoint(adapted.model.vocabulary)
    typed = "We recieve a mesage from the flumpifeir and the zorblat."
    assert (
        adapted.correct(typed).text == "We receive a message from the flumpifier and the zorblat."
    )
