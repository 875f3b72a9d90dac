"""Files as each release wrote them must open, whole, in every later one. Never rewrite them."""

import shutil
from importlib.util import find_spec

import pytest

from predictor import LanguageModel, Predictor, train
from support.needs import ROOT, require

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.mark.parametrize(
    ("name", "score"), [("v1.model", -4.4371), ("v1-quantized.model", -4.4371)]
)
def test_models(name, score):
    predictor = Predictor.load(FIXTURES / name)
    assert predictor.model.score("The cat sang in New York.") == pytest.approx(score, abs=1e-4)
    assert predictor.complete("She lives in New ", 1)[0].text == "York"
    assert predictor.correct("A bird sang in the gardne.").text == "A bird sang in the garden."


def test_counts():
    expected = LanguageModel.load(FIXTURES / "v1.model").score("The dog sang.")
    assert train(FIXTURES / "v1.counts", order=3).score("The dog sang.") == pytest.approx(expected)


def test_profile(english, tmp_path):
    with Predictor(english, profile=shutil.copy(FIXTURES / "v1.profile", tmp_path)) as predictor:
        assert predictor.complete("Please feed the ", 1)[0].text == "walrus"
        assert predictor.complete("Ask Okaf", 1)[0].text == "Okafor"
        assert predictor.profile.history(5) == ["Please feed the walrus."]
        assert predictor.correct("I beleive it").edits == []
        assert "much" not in [each.text for each in predictor.complete("thank you very m")]


def test_a_language_keeps_its_rankers_and_their_verdicts():
    """It stores the names of 61 features. If one changed its meaning, these figures would move."""
    require(find_spec("hunspell"), "the languages extra")
    predictor = Predictor.load(FIXTURES / "v1-language.model")
    edits = predictor.check("Mi hermano trabaja en la bibloiteca.")  # its dictionary lacks "mi"
    assert [(edit.replacement, edit.confidence) for edit in edits] == [
        ("Me", pytest.approx(0.8707, abs=1e-4)),
        ("biblioteca", pytest.approx(0.9981, abs=1e-4)),
    ]
    first = predictor.suggest("ventnaa")[0]
    assert (first.text, first.probability) == ("ventana", pytest.approx(0.9987, abs=1e-4))
