"""Which edits are errors, and the reason why one is not safe to fix."""

import pytest

from predictor import Edit
from predictor.checker.knowledge import Code, Knowledge
from predictor.checker.placing import PlacedEdit
from predictor.checker.verdicts import VETOES, judged

KNOWLEDGE = Knowledge([Code("wrold", "", ["abuotus"])])


def finding(line, word, new, kind="spelling", confidence=1.0, features=None, **place):
    edit = Edit(0, len(word), word, new, confidence, kind, features=features or {})
    return judged(PlacedEdit(edit, line, **place), KNOWLEDGE)


@pytest.mark.parametrize(
    ("confidence", "level", "fixable"),
    [(0.99, "error", True), (0.9, "error", False), (0.7, "doubt", False)],
)
def test_one_confidence_reports_and_another_fixes(confidence, level, fixable):
    found = finding("abuot", "abuot", "about", confidence=confidence)
    assert (found.level, found.fixable, found.reason is None) == (level, fixable, fixable)


def test_each_veto_is_the_reason_for_some_edit():
    in_order = [
        finding("abuot_it", "abuot", "about", identifier="abuot_it"),
        finding("abuot", "abuot", "about", is_read_only=True),
        finding("abuot", "abuot", "about", breaks_line=True),
        finding("abuot us", "abuot", "about"),
        finding("wrold", "wrold", "world"),
        finding("abuot", "abuot", "about", confidence=0.9),
        finding("listeners array", "listeners", "listener's", "real-word"),
        finding("inout", "inout", "input", features={"typed.in_dictionaries": 1.0}),
        finding("donâ€™t", "donâ", "don"),
        finding("aBuot", "aBuot", "about"),
        finding("pmatrix", "pmatrix", "matrix"),
        finding("Deigo Costa", "Deigo", "Diego"),
        finding("iff", "iff", "if", features={"reading.is_known_misspelling": 1.0}),
        finding("abuot(2)", "abuot", "about"),
        finding("the the the", "the the the", "the", "doubled"),
        finding("abuot d'être", "abuot", "about"),
    ]
    assert [each.reason for each in in_order] == [reason for reason, _ in VETOES]
    assert {(each.level, each.fixable) for each in in_order} == {("error", False)}


@pytest.mark.parametrize(
    ("word", "new", "kind"),
    [("for got", "forgot", "join"), ("letmerecall", "let me recall", "split")],
)
def test_words_are_not_joined_or_split_on_confidence_alone(word, new, kind):
    assert not finding(word, word, new, kind).fixable
