"""Files as each release wrote them must open, whole, in every later one. Never rewrite them."""

import shutil

import pytest

from predictor import LanguageModel, Predictor, train
from support.needs import ROOT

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
