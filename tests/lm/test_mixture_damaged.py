"""Richer models under a valid checksum, whose arrays do not agree: an error, and never a crash."""

import random
from contextlib import suppress

import pytest

from predictor import LanguageModel, ModelFileError, Predictor, PredictorError, enrich, train
from predictor.files.archive import Archive
from predictor.lm.mixture.storage import PREFIXES
from support.corpora import EVERYTHING, documents
from support.damage import mutated

pytestmark = [pytest.mark.kernels, pytest.mark.filterwarnings("ignore::RuntimeWarning")]
TEXT = documents(1, 1)[0]
SECTIONS = """members.class members.share topics.words topics.emissions topics.prior
    topics.expectancy triggers.keys triggers.shares triggers.information triggers.expectancy"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("damaged") / "corpus.txt"
    path.write_text("\n".join(documents(60, 0)))
    return enrich(train(path, order=2), path, **EVERYTHING).internals.archive


@pytest.mark.parametrize("name", SECTIONS.split())
def test_a_short_section_is_refused_on_opening(original, name):
    sections = {each: original[each] for each in original} | {name: original[name][:-1]}
    with pytest.raises(ModelFileError, match="damaged"):
        LanguageModel(Archive.build(original.header, sections))


def use(model):
    for task in (
        model.info,
        lambda: model.score_many([TEXT, "the sail"]),
        lambda: model.logprob("sail", TEXT.split()),
        lambda: [Predictor(model).complete(TEXT + end) for end in (" We saw the ", " s")],
        lambda: (model.topics.words(), model.topics.mixture(TEXT)),
        lambda: (model.classes.members(), model.triggers.pairs()),
        lambda: model.shrink(quantize=True),
    ):
        with suppress(PredictorError):
            task()


def test_inconsistent_files(original):
    rng, refused = random.Random(0), 0
    for _ in range(400):
        try:
            use(LanguageModel(mutated(original, rng, 0.3, PREFIXES)))
        except ModelFileError:
            refused += 1
    assert 40 < refused < 400
