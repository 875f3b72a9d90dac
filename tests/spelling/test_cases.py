"""The model-labelled cases, scored as sets. A better model may lose one case by accident, so each
set has a floor, and a failure lists the misses. Add a wrong correction to the file, not a rule to
the code.
"""

import pytest

from support.samples import CASES

pytestmark = pytest.mark.kernels
TEXTS = [(case["input"], case["expect"]) for case in CASES if case["op"] == "correct"]


def assert_floor(results, floor):
    misses = [(got, wanted) for got, wanted in results if got != wanted]
    assert len(misses) <= (1 - floor) * len(results), misses


def test_right_text_stays(predictor):
    assert_floor([(predictor.correct(meant).text, meant) for _, meant in TEXTS], 0.985)


def test_errors_are_mended(predictor):
    wrong = [(typed, meant) for typed, meant in TEXTS if typed != meant]
    assert_floor([(predictor.correct(typed).text, meant) for typed, meant in wrong], 0.85)


@pytest.mark.parametrize(("method", "floor"), [("suggest", 0.8), ("complete", 0.9)])
def test_the_right_word_is_offered(predictor, method, floor):
    results = []
    for case in (case for case in CASES if case["op"] == method):
        offers = [each.text for each in getattr(predictor, method)(case["input"])]
        wanted = case.get("expect") or case["expect_in_top5"]
        found = offers[:1] if "expect" in case else offers
        results.append((wanted if wanted in found else offers, wanted))
    assert_floor(results, floor)
