"""Evidence from outside the paragraph."""

import pytest

from predictor import InputError
from predictor.spelling.vouching import words_in

pytestmark = pytest.mark.kernels


def test_identifiers_vouch_for_their_parts():
    uses = words_in({"parseHTTPHeader": 2, "parse_json2": 1, "AirPods": 1, "x": 9, "gone": 0})
    parts = {"parse": 3, "http": 2, "header": 2, "json": 1, "air": 1, "pods": 1}
    assert uses == {**parts, "parseHTTPHeader": 2, "AirPods": 1}


def test_a_vouched_word_stays_and_is_not_reported(predictor):
    text = "The reciper hands each job to a worker."
    assert predictor.check(text)
    assert predictor.with_vouched({"reciper": 20}).check(text) == []


def test_a_vouched_word_is_a_candidate(predictor):
    project = predictor.with_vouched({"frobnicator": 12})
    assert project.correct("Start the frobnicatr first.").text == "Start the frobnicator first."
    assert project.suggest("frobincator")[0].text == "frobnicator"
    assert "frobnicator" not in predictor.correct("Start the frobnicatr first.").text


def test_a_plain_misspelling_is_corrected_though_an_identifier_has_it(predictor):
    project = predictor.with_vouched(["recieve_data"])
    assert project.correct("We recieve the data here.").text == "We receive the data here."


def test_the_profile_is_shared(predictor):
    project = predictor.with_vouched(["frobnicator"])
    assert project.correct("I beleive it").edits
    predictor.add_word("beleive")
    assert project.correct("I beleive it").edits == []


def test_bad_words_are_refused(predictor):
    with pytest.raises(TypeError, match="list of words"):
        predictor.with_vouched("one string")
    with pytest.raises(InputError, match="vouched"):
        predictor.with_vouched({"word": -1})
