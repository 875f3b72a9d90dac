"""However a model was made, each token has a probability above zero, and they sum to one."""

import random

import numpy as np
import pytest

from predictor import LanguageModel, adapt, enrich, train
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.estimation.smoothing import SMOOTHERS
from predictor.lm.transforms.interpolation import interpolate
from predictor.lm.vocabulary import BOS
from support.corpora import text_of, zipf_lines

SMOOTHED = [name for name in SMOOTHERS if name not in ("mle", "stupid")]
# Logarithms are 32-bit floats while a model is made, and ARPA keeps seven digits of them.
EXACT = 1e-4
# Quantising rounds each logarithm to one of 256 values, which are about 0.02 apart where most of
# the probability lies. That is an error of 2% in a weight, and a word may multiply several.
QUANTISED = 0.05


def corpus(rng, words):
    """Random lines, and set phrases whose ends are so sure that rounding makes them certain."""
    lines = zipf_lines(300, rng.randrange(10**6), words)
    for _ in range(4):
        lines += [[f"w{rng.randrange(words)}", f"set{rng.randrange(6)}", "phrase"]] * 700
    return text_of(lines).splitlines()


def quantised(model, rng, folder):
    return model.shrink(quantize=True)


def pruned(model, rng, folder):
    ngrams = sum(model.info()["ngrams"][1:])  # each takes over two bytes
    return model.shrink(max_size=model.info()["bytes"] - ngrams // 2)


def adapted(model, rng, folder):
    return adapt(model, corpus(rng, 90), trusted=["phrase", "w70"], weight=rng.uniform(0.01, 0.9))


def mixed(model, rng, folder):
    """With its own quantised copy, so that both are sure of the same words."""
    parts, weights = [model, model.shrink(quantize=True)], np.array([0.1, 0.9])
    tables = interpolate(UnpackedModel.of(model), parts, lambda h: np.tile(weights, (len(h), 1)))
    return LanguageModel(tables.pack(model.info()["quantized"]))


def through_arpa(model, rng, folder):
    model.save(folder / "model.arpa")
    return LanguageModel.load(folder / "model.arpa")


def enriched(model, rng, folder):
    (folder / "text").write_text("\n".join(corpus(rng, 40)[:320]))
    return enrich(model, folder / "text", classes=4, topics=2, triggers=20, cache=10)


def assert_proper(model, tolerance, story):
    """Check the empty context, a sample of the stored ones, and one that is not stored."""
    unpacked = UnpackedModel.of(model)
    for weights in unpacked.weights[:-1]:
        assert np.isfinite(weights.backoffs[:]).all(), story
    words = list(model.vocabulary)
    sure = [[word, "phrase"][:n] for word in words if word.startswith("set") for n in (1, 2)]
    usual = [line[:3] for line in zipf_lines(15, 0, 60)]
    for context in [[], ["<s>"], ["never", "seen"], *sure, *usual]:
        p = np.delete(model.distribution(context), BOS)
        assert p.min() > 0, (story, context)
        assert p.sum() == pytest.approx(1, abs=tolerance), (story, context)
    assert np.isfinite(model.score_many([" ".join(words[3:]), "never seen"])).all(), story


@pytest.mark.filterwarnings("ignore:.*(only the n-grams)")
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("smoothing", SMOOTHED)
def test_scores_stay_finite_and_sum_to_one_after_changes_in_any_order(smoothing, seed, tmp_path):
    rng = random.Random(f"{smoothing} {seed}")
    options = {"order": rng.randint(2, 4), "min_count": rng.randint(1, 2)}
    model = train(sentences=corpus(rng, 60), smoothing=smoothing, tokenizer="whitespace", **options)
    changes = [quantised, enriched]
    if not SMOOTHERS[smoothing].is_flat:  # the others need plain back-off
        changes += [pruned, adapted, mixed, through_arpa]
    story, tolerance = [], EXACT
    for change in rng.sample(changes, len(changes)):
        model = change(model, rng, tmp_path)
        story.append(change.__name__)
        tolerance = QUANTISED if change is quantised else tolerance
        assert_proper(model, tolerance, story)


@pytest.mark.parametrize(
    "options",
    [*({"smoothing": name} for name in SMOOTHED), {"smoothing": "add-k", "k": 1e-30}],
    ids=str,
)
def test_a_huge_count_leaves_something_for_other_words(options):
    counts = {f"a w{each}": 10**15 for each in range(64)} | {"c a": 1, "d a": 2}
    model = train(counts=counts, tokenizer="whitespace", order=2, **options)
    assert_proper(model, EXACT, options)


def test_the_bundled_model_gives_no_token_a_probability_of_zero(english):
    assert np.isfinite(english.score("it!great"))
    for level in range(english.order - 1):
        *_, backoffs = english.internals.trie.unpack(level)
        assert np.isfinite(backoffs).all()
