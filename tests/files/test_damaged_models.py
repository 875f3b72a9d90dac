"""A valid checksum over arrays that do not agree: an error or an answer, and never a crash."""

import random
from contextlib import suppress

import pytest

from predictor import LanguageModel, Predictor, PredictorError, count, train
from predictor.files.archive import Archive
from support.damage import mutated

pytestmark = [pytest.mark.kernels, pytest.mark.filterwarnings("ignore::RuntimeWarning")]
TEXT = "The cat sat on the mat. The dog sat on a log in New York. A bird sang in the café. " * 2


def use(path, scratch):
    model = LanguageModel.load(path)
    predictor = Predictor(model)
    for task in (
        model.info,
        lambda: model.score_many([TEXT, "a new cat"]),
        lambda: [predictor.complete(TEXT[:end]) for end in (0, 4, 9, 12, 52, 79)],
        lambda: predictor.check("The cta sat onthe mat in New Yrok, a bi rd."),
        lambda: predictor.suggest("gardn"),
        lambda: model.shrink(max_size=model.internals.archive.size - 200),
        lambda: model.save(scratch / "out.arpa"),
    ):
        with suppress(PredictorError):
            task()


@pytest.mark.parametrize("seed", range(4))
def test_inconsistent_files(trained, tmp_path, seed):
    original, rng = trained(TEXT, pairs=[("cta", "cat")]).internals.archive, random.Random(seed)
    refused = 0
    for _ in range(150):
        mutated(original, rng, 0.25).save(tmp_path / "bad.model")
        try:
            use(tmp_path / "bad.model", tmp_path)
        except PredictorError:
            refused += 1
    assert 15 < refused < 150


def test_inconsistent_saved_counts(tmp_path):
    (tmp_path / "text").write_text(TEXT, "utf-8")
    count(tmp_path / "text", tmp_path / "whole")
    original, rng = Archive.open(tmp_path / "whole"), random.Random(0)
    refused = 0
    for _ in range(150):
        mutated(original, rng, 0.2).save(tmp_path / "bad")
        try:
            train(tmp_path / "bad").score(TEXT)
        except PredictorError:
            refused += 1
    assert refused > 75
