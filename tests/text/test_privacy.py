"""Finding secrets takes linear time. The tests of profiles and logs cover what is found."""

import random
import re
import sys

import pytest

from predictor.files import query_logs
from predictor.personal import learning
from predictor.personal.gibberish import gibberish
from predictor.text import secrets, whitespace_tokens
from predictor.text.privacy import SecretFinder, is_harmless

parser = getattr(re, "_parser", None) or __import__("sre_parse")  # it moved in Python 3.11
PATTERNS = {
    f"{module.__name__}.{name}.{at}": value
    for module in (secrets, whitespace_tokens, learning, query_logs)
    for name, values in vars(module).items()
    for at, value in enumerate(values if isinstance(values, tuple) else [values])
    if isinstance(value, re.Pattern) and name.startswith("_")
}
MARKERS = [
    *("password", "pin ", "pin for ", "is", ":\n", "key", "my ", " is my pin", "-p ", "--a "),
    *("-----BEGIN ", "-----END ", "12 elm ", "street ", "at ", "one ", "abcd ", "2019 "),
    *("1", "1 ", "1-", "1.", "a", "aA", "-", "_", "*", ".", " ", "\n", "\u0301"),
]


def largest_repeat(node):
    """The most times that any part of a parsed pattern may repeat, look-aheads included."""
    if isinstance(node, tuple) and node and node[0] in (parser.MAX_REPEAT, parser.MIN_REPEAT):
        _, most, inner = node[1]
        return max(most, largest_repeat(inner))
    is_nested = isinstance(node, tuple | list | parser.SubPattern)
    return max(map(largest_repeat, node), default=0) if is_nested else 0


@pytest.mark.parametrize("name", PATTERNS)
def test_a_pattern_does_bounded_work_at_each_place(name):
    pattern = PATTERNS[name]
    never_backtracks = pattern.pattern == r"\S+"
    assert never_backtracks or largest_repeat(parser.parse(pattern.pattern, pattern.flags)) <= 100


def work(text):
    """The calls that searching a text makes, and the characters in the spans that it finds."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        spans = [*SecretFinder().secrets(text), *gibberish(text, lambda _: False)]
        is_harmless(text, lambda _: True)
    finally:
        sys.setprofile(None)
    return calls + sum(end - start for start, end in spans)


def test_four_times_the_text_is_about_four_times_the_work():
    rng = random.Random(1)
    for run in MARKERS + ["".join(rng.choices(MARKERS, k=3)) for _ in range(40)]:
        text = run * (1200 // len(run))
        assert work(text * 4) <= 4.5 * work(text), run
