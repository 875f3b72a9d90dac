"""No reader's work grows faster than its input.

Each is fed long runs of the characters that its patterns look for. Linear work on one takes
milliseconds and quadratic work minutes, so a limit on processor time parts them on any machine.
"""

import random
import signal
import unicodedata
from contextlib import contextmanager, suppress

import pytest

from predictor import LanguageModel, PredictorError, read_pairs, tokenize
from predictor.files.count_lists import read_counts
from predictor.files.records import has_columns, read_fields
from predictor.files.sizes import parse_size
from predictor.text.characters import compose, fold
from predictor.text.chunks import chunks
from predictor.text.privacy import is_harmless

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs Unix")

LENGTH = 100_000
MARKS = "\u0301\u0316"  # in the wrong order, so that normalising has to sort them
TABLE_RUNS = [*' \t,;"#_1.a[', '""', '\t"', '"\t', "1,", "1 ", "a_", ",000", "\t1999,1,1", "a\n"]
ARPA_RUNS = [*" \t\n\\1a", "\\data\\", "\\data\\\n", "ngram ", "ngram 1", "\\1-grams: "]
TEXT_RUNS = [*" \r\n1.-`/(a", "1 ", "1-", "1999 ", ". ", "a/", "-\n", "`a", MARKS, "\u0f73\u0f71"]


class TooMuchWork(BaseException):
    pass


@contextmanager
def bounded(what):
    def stop(*_):
        raise TooMuchWork(what)

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 5)
    try:
        with suppress(PredictorError):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def texts(starts, runs):
    rng = random.Random(0)
    for start in starts:
        for run in runs:
            end = rng.choice(runs) + rng.choice(["x", "!", "\tx\n"])
            yield (start, run, end), start + run * (LENGTH // len(run)) + end


@pytest.mark.parametrize(
    ("read", "starts", "runs"),
    [
        (lambda path: list(read_counts(path)), ["", "a\t1"], TABLE_RUNS),
        (lambda path: list(read_fields(path, ["a"])), ['a\tb\n1\t"', 'a,b\n"'], TABLE_RUNS),
        (read_pairs, ["a"], TABLE_RUNS),
        (has_columns, [""], TABLE_RUNS),
        (
            LanguageModel.load,
            ["", "\\data\\\nngram 1=1\n", "\\data\\\nngram 1=1\n\\1-grams:\n"],
            ARPA_RUNS,
        ),
    ],
    ids=["counts", "fields", "pairs", "columns", "arpa"],
)
def test_readers_of_files(tmp_path, read, starts, runs):
    for shape, text in texts(starts, runs):
        (tmp_path / "file").write_text(text, "utf-8")
        with bounded(shape):
            read(tmp_path / "file")


@pytest.mark.parametrize(
    "read",
    [tokenize, fold, parse_size, lambda t: list(chunks(t)), lambda t: is_harmless(t, bool)],
    ids=["tokens", "fold", "size", "chunks", "privacy"],
)
def test_readers_of_text(read):
    for shape, text in texts(["", "a"], TEXT_RUNS):
        with bounded(shape):
            read(text)


@pytest.mark.parametrize("task", ["correct", "complete", "suggest"])
def test_a_long_run_of_combining_marks(predictor, task):
    with bounded(task):
        getattr(predictor, task)("a" + MARKS * LENGTH)


def test_ordinary_accents_are_composed_as_unicode_says():
    text = "".join(random.Random(0).choices("aeo \u0323\u0302\u1100\u1161" + MARKS, k=9999))
    assert compose(text) == unicodedata.normalize("NFC", text)
