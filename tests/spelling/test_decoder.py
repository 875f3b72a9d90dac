"""The decoder's parts: named features, the rankers, and a plain noisy channel as its slow twin."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor
from predictor.spelling.decoder.lattice_fields import FIRST_SWEEP
from predictor.spelling.decoder.near_words import NearWords
from predictor.spelling.decoder.ranker import Ranker, layer_shapes
from predictor.spelling.speller import Speller
from predictor.text.scanner import scan

pytestmark = pytest.mark.kernels
CORPUS = """the cat sat on the mat. the car was in the barn. a cart is on the road.
the bat sat in the barn. we feed the cat. we park the car. we pull a cart.
"""


def candidates(speller, ranker, text):
    """The first sweep's readings for the one doubtful word of a text."""
    decoder = speller.new_decoder([ranker] * 4)
    sites = decoder.decode(scan(text), speller.no_own_words, FIRST_SWEEP, 0.0, True, 20)
    return next(site for site in sites if not site.is_accepted)


def network_that_copies(factor):
    """The weights of a network of one feature, whose output is that feature times `factor`."""
    first, second, last = (np.zeros(shape, np.float32) for shape in layer_shapes(1))
    first[0, :2] = 1, -1
    second[0, 0] = second[1, 1] = 1
    last[:2, 0] = factor, -factor
    return np.concatenate([first.ravel(), second.ravel(), last.ravel()])


@pytest.fixture(scope="module")
def small(trained):
    return trained(CORPUS * 2, order=3)


@given(
    st.sampled_from(["we feed the", "we park the", "we pull a", "the"]),
    st.sampled_from(["caat", "cra", "carrt", "bart", "cas"]),
    st.sampled_from(["sat on the mat .", "was in the barn ."]),
)
def test_a_ranker_of_net_gain_alone_is_the_noisy_channel(small, before, typed, after):
    """P(meant | typed) is then in proportion to P(sentence with meant) P(typed | meant)."""
    speller = Speller.of(small)
    ranker = network_that_copies(np.log(10)), ["reading.net_gain"]
    site = candidates(speller, ranker, f"{before} {typed} {after}")
    words = [each for each in site.others if len(each.words) == 1 and each.end == site.as_typed.end]
    assert words
    for each in words:
        meant = small.vocabulary[each.words[0]]
        gain = small.score(f"{before} {meant} {after}") - small.score(f"{before} {typed} {after}")
        odds = each.probability / site.as_typed.probability
        assert np.log10(odds) == pytest.approx(gain + each.channel, abs=1e-3)


def test_weights_follow_their_features_by_name(english):
    speller = Speller.of(english)
    weights, names = speller.rankers[FIRST_SWEEP]
    backwards = weights.copy()
    inputs = 64 * len(names)
    backwards[:inputs] = weights[:inputs].reshape(-1, 64)[::-1].ravel()
    one, other = (
        candidates(speller, ranker, "We wnet home.").others[0].probability
        for ranker in ((weights, names), (backwards, names[::-1]))
    )
    assert one == pytest.approx(other, abs=1e-5)
    assert one > 0.5


def test_weights_for_a_feature_that_is_gone_are_refused():
    with pytest.raises(ValueError, match=r"reading\.old"):
        Ranker(network_that_copies(1), ["reading.old"], ["reading.new"])


def test_an_unknown_word_is_as_unlikely_in_a_model_that_left_out_its_rare_words(trained):
    """There, "the <unk> ." is a common trigram, which must not speak for a typo."""
    rare = (f"we feed the {first}{second}zq ." for first in "bdfgklm" for second in "aeiou")
    text = "\n".join([*rare, *["we feed the rabbit ."] * 20, *["they sing all day ."] * 99])
    ranker = network_that_copies(np.log(10)), ["reading.net_gain"]
    site = candidates(Speller.of(trained(text, min_count=2)), ranker, "we feed the rabit .")
    assert site.features["typed.order"] == 1
    assert site.others[0].language_model > site.as_typed.language_model + 1


def test_a_ranker_takes_the_mean_of_its_networks(small):
    def best(*factors):
        ranker = np.concatenate(list(map(network_that_copies, factors))), ["reading.edits"]
        return candidates(Speller.of(small), ranker, "we feed the caat .").others[0].probability

    assert best(3, 1) == pytest.approx(best(2))
    assert best(3) != pytest.approx(best(2))


def test_an_edit_names_its_features(english):
    (edit,) = Predictor(english).correct("I beleive it.").edits
    assert (edit.features["typed.length"], edit.features["reading.edits"]) == (7, 1)
    assert "typed.length=7" in edit.explain()


def test_rapidfuzz_finds_common_words_that_are_several_edits_away(english):
    speller = Speller.of(english)
    near_words = NearWords(english.vocabulary, english.frequencies, np.asarray(speller.flags))
    assert "recognition" in map(speller.words.word, near_words("recqunition"))
