"""A valid checksum over arrays that do not agree: an error or an answer, and never a crash."""

import copy
import random
from contextlib import suppress

import numpy as np
import pytest

from predictor import LanguageModel, Predictor, PredictorError, count, train
from predictor.files.archive import Archive

pytestmark = [pytest.mark.kernels, pytest.mark.filterwarnings("ignore::RuntimeWarning")]
TEXT = "The cat sat on the mat. The dog sat on a log in New York. A bird sang in the café. " * 2


def mutated_array(array, rng):
    choice = rng.randrange(6)
    if choice == 0:
        return array[: rng.randrange(len(array) + 1)]
    if choice == 1:
        return array.astype(rng.choice([np.uint8, np.int64, np.float32]))
    array = array.copy()
    raw = array.reshape(-1).view(np.uint8)
    if choice == 2:
        raw[:] = rng.choice([0, 1, 255])
    for _ in range(rng.choice([1, 3, 30]) if raw.size and choice > 2 else 0):
        raw[rng.randrange(raw.size)] ^= 1 << rng.randrange(8)
    return array


def mutate_header(value, rng):
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.85:
        mutate_header(value[key], rng)
    else:
        value[key] = rng.choice([0, 1, 8, 33, -1, 2**40, 0.5, None, "", "x" * 70, [], {}])


def mutated(original, rng, header_share, prefixes=""):
    """An archive with one fault among the parts that have a prefix: in its header, or an array."""
    header = copy.deepcopy({n: v for n, v in original.header.items() if n.startswith(prefixes)})
    sections = {name: original[name] for name in original}
    if rng.random() < header_share:
        mutate_header(header, rng)
    else:
        name = rng.choice([name for name in sections if name.startswith(prefixes)])
        sections[name] = mutated_array(sections[name], rng)
    return Archive.build(original.header | header, sections)


def use(path, scratch):
    model = LanguageModel.load(path)
    predictor = Predictor(model)
    for task in (
        model.info,
        lambda: model.score_many([TEXT, "a new cat"]),
        lambda: [predictor.complete(TEXT[:end]) for end in (0, 4, 9, 12, 52, 79)],
        lambda: predictor.check("The cta sat onthe mat in New Yrok, a bi rd."),
        lambda: predictor.suggest("gardn"),
        lambda: model.shrink(max_size=model.archive.size - 200),
        lambda: model.save(scratch / "out.arpa"),
    ):
        with suppress(PredictorError):
            task()


@pytest.mark.parametrize("seed", range(4))
def test_inconsistent_files(trained, tmp_path, seed):
    original, rng = trained(TEXT, pairs=[("cta", "cat")]).archive, random.Random(seed)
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
