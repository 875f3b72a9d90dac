"""What the library takes and gives: lists with a bad item, predictors to measure, and JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from math import nan

import pytest

import predictor as library
from predictor import Predictor, Profile, adapt, evaluate, train

TYPED = "teh cat, i dont beleive the the Zorblat abuot it!great. She is taller then her colour"


@pytest.fixture(scope="module")
def small():
    return train(sentences=["I like green tea.", "We like green tea.", "I like cake."])


def as_json(result):
    fields = asdict(result) if is_dataclass(result) else result._asdict()
    return json.loads(json.dumps(fields, allow_nan=False))


def test_every_type_of_result_turns_into_json(predictor, small, tmp_path):
    text = tmp_path / "tea.txt"
    text.write_text("I like green tea. We like green tea.\nI like cake and tea.\n" * 3)
    statistics = library.corpus_statistics(text)
    trials = library.compare(text, smoothers=["katz"], orders=[2])
    edits = predictor.check(TYPED, capitals=True, dialect="american")
    results = [
        predictor.correct(TYPED),
        *edits,
        *edits[0].readings,
        *predictor.check_document(TYPED),
        predictor.plain_correction("recieve"),
        *predictor.complete("thank you very m"),
        *predictor.suggest("beleive"),
        predictor.complete_phrase("Please reply as soon "),
        predictor.correct_query("chocolate recipies"),
        *predictor.complete_query("chocolate rec"),
        *Predictor(train(text, catalogue=True)).complete_query("gre"),
        Predictor(train(text, catalogue=True)).correct_query("gren tea"),
        *small.token_scores(TYPED),
        small.measure([TYPED]),
        *library.tokenize(TYPED),
        statistics,
        *statistics.orders,
        *trials,
        *library.closest("tea", {"one": text, "other": text}),
        *library.Cooccurrences(text).collocations(),
        *predictor.correct("We recieve [sic] it.").spared,
        library.Trigger("green", "tea", 0.5),
    ]
    assert all(map(as_json, results))
    public = [getattr(library, name) for name in library.__all__]
    types = {each for each in public if is_dataclass(each) or hasattr(each, "_fields")}
    assert set(map(type, results)) == types


def test_an_edit_keeps_its_features_in_json(predictor):
    correction = predictor.correct("teh cat")
    features = correction.edits[0].features
    assert isinstance(features, Mapping)
    assert as_json(correction)["edits"][0]["features"] == dict(features) != {}


@pytest.mark.parametrize("smoothing", ["mle", "stupid", "add-k"])
def test_edits_hold_no_infinity_though_the_model_rules_words_out(smoothing):
    model = train(sentences=["I like green tea.", "We like cake."] * 20, smoothing=smoothing)
    edits = Predictor(model).check("cake gren like tae I lik green")
    assert edits
    assert all(map(as_json, edits))


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("texts", lambda model, items: Predictor(model).correct_many(items)),
        ("lines", lambda model, items: model.score_many(items)),
        ("lines", lambda model, items: model.perplexity(items)),
        ("lines", lambda model, items: model.cross_entropy(items)),
        ("lines", lambda model, items: model.measure(items)),
        ("context", lambda model, items: model.logprob("tea", items)),
        ("context", lambda model, items: model.distribution(items)),
        ("text", lambda model, items: adapt(model, items)),
        ("trusted", lambda model, items: adapt(model, ["tea"], trusted=items)),
        ("held_out", lambda model, items: adapt(model, ["tea"], held_out=items)),
        ("sentences", lambda model, items: train(sentences=items)),
        (r"sentences\[0\]", lambda model, items: train(sentences=[items])),
        ("vocabulary", lambda model, items: train(sentences=["tea"], vocabulary=items)),
        ("words", lambda model, items: Profile().add_words(items)),
        ("words", lambda model, items: Profile().forget(items)),
    ],
)
def test_a_bad_item_is_named_by_its_index(small, name, call):
    with pytest.raises(TypeError, match=rf"^{name}\[2\] must be a str.* not float"):
        call(small, ["green", "tea", nan, "cake"])


def test_the_index_counts_across_batches(small):
    with pytest.raises(TypeError, match=r"lines\[100000\]"):
        small.score_many(["green tea"] * 100_000 + [None])


@pytest.mark.parametrize("sentences", [[{"text": "a b"}], [{"a", "b"}], {"text": ["a b"]}])
def test_records_and_sets_are_not_sentences(sentences):
    with pytest.raises(TypeError, match="sentences"):
        train(sentences=sentences)


def test_a_predictor_is_measured_with_its_profile(predictor, english, tmp_path):
    (path := tmp_path / "text.txt").write_text("Ask Zorblat today\n")
    assert evaluate(predictor, path)["saved"] == evaluate(english, path)["saved"]
    predictor.add_word("Zorblat")
    assert evaluate(predictor, path)["saved"] > evaluate(english, path)["saved"]
    with pytest.raises(TypeError, match="a model or a Predictor"):
        evaluate("english", path)


def test_measuring_teaches_a_predictor_nothing(predictor, tmp_path):
    (path := tmp_path / "text.txt").write_text("Ask Zorblat today\n" * 3)
    evaluate(predictor, path, task="learn")
    assert not predictor.profile.memory()
