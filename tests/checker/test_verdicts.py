"""Which edits are errors, and the reason why one is not safe to fix."""

import pytest

from predictor import Edit
from predictor.checker.knowledge import Code, Knowledge
from predictor.checker.placing import PlacedEdit
from predictor.checker.verdicts import PROTECTED, judged

KNOWLEDGE = Knowledge([Code("wrold", "", ["abuotus"])])


def finding(line, word, new, kind="spelling", confidence=1.0, **place):
    edit = Edit(0, len(word), word, new, confidence, kind, wrong=confidence)
    return judged(PlacedEdit(edit, line, **place), KNOWLEDGE)


@pytest.mark.parametrize(
    ("confidence", "level", "fixable"),
    [(0.99, "error", True), (0.9, "error", False), (0.7, "doubt", False)],
)
def test_one_confidence_reports_and_another_fixes(confidence, level, fixable):
    found = finding("abuot", "abuot", "about", confidence=confidence)
    assert (found.level, found.fixable, found.reason is None) == (level, fixable, fixable)


def test_each_kind_of_protected_text_is_the_reason_for_some_edit():
    in_order = [
        finding("abuot", "abuot", "about", identifier="abuot", is_in_file_name=True),
        finding("abuot_it", "abuot", "about", identifier="abuot_it"),
        finding("abuot", "abuot", "about", breaks_line=True),
        finding("abuot us", "abuot", "about"),
        finding("wrold", "wrold", "world"),
    ]
    assert [each.reason for each in in_order] == [reason for reason, _ in PROTECTED]
    assert {(each.level, each.fixable) for each in in_order} == {("error", False)}
    assert {(each.protected, each.unsafely_fixable) for each in in_order} == {(True, False)}


@pytest.mark.parametrize(("confidence", "is_unsafe"), [(0.99, False), (0.9, True), (0.7, False)])
def test_an_unsafe_fix_is_for_an_error_that_has_no_safe_one(confidence, is_unsafe):
    assert finding("abuot", "abuot", "about", confidence=confidence).unsafely_fixable == is_unsafe


@pytest.mark.parametrize("place", [{"read_only": "it is in a string"}, {"breaks_line": True}])
def test_protected_text_gets_no_unsafe_fix(place):
    assert finding("then", "then", "than", "real-word").unsafely_fixable
    assert not finding("then", "then", "than", "real-word", **place).unsafely_fixable


def test_the_policy_gives_its_reasons():
    assert "real words" in finding("for got", "for got", "forgot", "join").reason
    assert "real words" in finding("then", "then", "than", "real-word").reason
    assert "not certain" in finding("abuot", "abuot", "about", confidence=0.9).reason
