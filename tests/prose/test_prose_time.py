"""No reader takes more than linear time, whatever it is given.

Each reader is fed long runs of its own markers. A run that is eight times as long may cost
about eight times as much, and a quadratic step would make that sixty-four. Only this thread's
processor time is counted, and only the ratio matters, so a slow or busy machine changes nothing.
"""

import random
import re
import sys
import time

import pytest

from predictor.prose import find_prose
from predictor.prose.formats import DOCUMENTS
from predictor.prose.source.languages import BY_NAME, LANGUAGES
from support.samples import SAMPLES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its thread clock is too coarse")

SHORT, GROWTH = 1500, 8
FILLERS = ["", " ", "\n", "a", "a ", "\\", "\n\n", "\u0301", "\t", "1, "]
RUNS = 60  # drawn for each reader, beside one run of each marker alone


def cost(text, format):
    start = time.thread_time()
    assert len(find_prose(text, format).mask) == len(text)
    return time.thread_time() - start


def grows_too_fast(format, head, unit, tail, short=SHORT):
    """The least of three tries counts, as an interruption can only add to a cost."""
    count = 2 * (short // len(unit) // 2 + 1)  # even, so that both texts pair their marks alike
    texts = [head + unit * size + tail for size in (count, count * GROWTH)]
    tick = max(time.get_clock_info("thread_time").resolution, 1e-4)
    return all(
        cost(texts[1], format) > 3 * GROWTH * (cost(texts[0], format) + tick) for _ in range(3)
    )


def markers(format):
    """What the format's sample has that is no word, or the marks in the language's rules."""
    found = re.findall(r"[^\w\s]+[a-z_]* ?|[^\w\s]", SAMPLES.get(format, ""))
    if format in BY_NAME:
        for rule in BY_NAME[format].rules:
            found += rule.opener, rule.closer, rule.hole, rule.opener + "A"
    return sorted({*found, *"".join(found)} - {""})


def runs(format, count, seed):
    """Triples of what starts a text, what it repeats, and what ends it."""
    rng, marks = random.Random(seed), markers(format)
    sample = SAMPLES.get(format, "")
    yield from (("a ", mark, " a") for mark in marks if not mark.isalpha())
    for _ in range(count):
        unit = "".join(rng.choice(rng.choice([marks, FILLERS])) for _ in range(rng.randint(1, 3)))
        cut = rng.randint(0, len(sample))
        head, tail = rng.choice([(rng.choice(marks), " a"), (sample[:cut], sample[cut:])])
        yield head, unit or " ", tail


@pytest.mark.parametrize("format", [*DOCUMENTS, *(row.names.split()[0] for row in LANGUAGES)])
def test_runs_of_markers_take_linear_time(format):
    count = RUNS if format in SAMPLES else RUNS // 6
    assert [run for run in runs(format, count, 0) if grows_too_fast(format, *run)] == []


@pytest.mark.parametrize(
    ("format", "head", "unit"),
    [
        ("rst", "-1, ", "2, "),
        ("html", "", "<a "),
        ("markdown", "", "<!--"),
        ("markdown", "a ", "<!--"),
        ("yaml", "", "*"),
        ("rust", "/*", "*"),
        ("c", "/* ", "\u0301"),
        ("javascript", "", "`${"),
        ("javascript", "", "<a>{"),
        ("javascript", "", "=/["),
        ("bash", "", "<<a "),
        ("bash", "", "((a)"),
        ("markdown", "", "\nexport `\\`"),
        ("markdown", "", " {`a\\`"),
        ("markdown", "", "={"),
        ("markdown", '{"a": ', "} "),
        ("org", "", "\\[a"),
        ("sql", "from", " "),
        ("text", "", "a[sic]"),
        ("text", "", "a1999"),
        ("text", "", "'a"),
        ("c", "", "a /* CHECK */ "),
        ("latex", "\\", "cite"),
    ],
)
def test_runs_that_are_slow_for_other_parsers(format, head, unit):
    assert not grows_too_fast(format, head, unit, "", short=5000)
