"""One table decides what each front end does with an edit, and protected spans say why not."""

import re

import pytest

from predictor import Edit, Predictor
from predictor.policy import CORRECT, FIX, NAMES, TYPING, TYPING_SETTLED, Action, decide
from support.needs import ROOT


def edit(confidence, wrong, kind="spelling", sure=True):
    return Edit(0, 3, "teh", "the", confidence, kind, sure=sure, wrong=wrong)


@pytest.mark.parametrize(
    ("found", "policy", "action"),
    [
        (edit(0.99, 0.99), FIX, Action.CHANGE),
        (edit(0.5, 0.99), FIX, Action.REPORT),
        (edit(0.3, 0.3, sure=False), FIX, Action.HINT),
        (edit(0.99, 0.99, "real-word"), FIX, Action.REPORT),
        (edit(0.99, 0.99), NAMES, Action.REPORT),
        (edit(0.9, 0.9), TYPING, Action.REPORT),
        (edit(0.9, 0.9), TYPING_SETTLED, Action.CHANGE),
        (edit(0.99, 0.99, sure=False), TYPING_SETTLED, Action.REPORT),
        (edit(0.4, 0.9), CORRECT, Action.CHANGE),
    ],
)
def test_decide(found, policy, action):
    assert decide(found, policy) is action


def test_correct_is_most_cautious_in_a_text_that_is_otherwise_right():
    assert CORRECT.is_sure(0.9, 0.1, errors=0, is_slip=False)
    assert not CORRECT.is_sure(0.7, 0.3, errors=0, is_slip=False)
    assert CORRECT.is_sure(0.7, 0.3, errors=1, is_slip=False)
    assert CORRECT.is_sure(0.7, 0.3, errors=0, is_slip=True)
    assert not CORRECT.is_sure(0.3, 0.0, errors=1, is_slip=True)


def test_the_edits_of_correct_are_those_that_its_policy_changes(predictor):
    text = "Ask Zorblat abuot it, as thier plan is diffrent then ours and qzxjk wont do."
    found = predictor.check(text)
    changes = [each for each in found if decide(each, CORRECT) is Action.CHANGE]
    assert changes == predictor.correct(text).edits
    assert 0 < len(changes) < len(found)
    assert all(each.wrong == pytest.approx(1 - each.readings[0].probability) for each in found)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("We recieve [sic] it.", "it is marked [sic]"),
        ("Rename recieve to receive", "it is quoted as an example"),
        ("~~~\nWe recieve it.\n~~~", "it is in a block of code"),
    ],
)
def test_a_word_that_is_spared_has_its_reason(predictor, text, reason):
    result = predictor.correct(text)
    assert result.text == text
    assert [(text[start:end], why) for start, end, why in result.spared] == [("recieve", reason)]


def test_the_caller_and_the_profile_protect_too(english):
    predictor = Predictor(english)
    (spared,) = predictor.correct("I beleive it.", protect=["beleive"]).spared
    assert spared == (2, 9, "it is protected on request")
    predictor.reject(predictor.correct("I beleive it.").edits[0])
    assert predictor.correct("I beleive it.").spared == [(2, 9, "you have undone this correction")]


def test_explain_says_why_a_word_is_left_alone(cli):
    done = cli("correct", "--explain", "We recieve [sic] it.")
    assert '"recieve" is left alone: it is marked [sic]' in done.stderr


def test_only_the_corrector_reads_the_features_of_the_ranker():
    files = set((ROOT / "predictor").rglob("*.py")) - {ROOT / "predictor/results.py"}
    reads = re.compile(r"(edit|doubt)\.(features|readings\[0\])")
    assert [file.name for file in files if reads.search(file.read_text("utf-8"))] == []
