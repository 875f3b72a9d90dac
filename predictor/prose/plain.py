"""Plain text: all of it is prose, except for the code that people paste into it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from predictor.prose.masks import Prose, Span, without_spans
from predictor.results import ProtectedSpan
from predictor.text.fences import fenced_blocks

MAX_ROWS = 100  # a longer list or table is data, whose words must not pass for the project's terms
_SESSION = re.compile(r"(?m)^[ \t]*(?:>>> .*(?:\n[ \t]*\S.*)*|\$ .*)")  # of Python, or a shell
# A row of data has a tab within it, or else has no word in small letters that follows another.
_ROW = r"(?:\S[^\t\n]*\t|(?=.*?\w)(?!.*?[^\W_][,.]? [^\W\d_A-Z])).*"
_DATA = re.compile(rf"(?m)^{_ROW}(?:\n{_ROW})+")


def read(text: str) -> Prose:
    """The prose of a text. A list of words or a table is read-only, and a long one is skipped."""
    tables = [found.span() for found in _DATA.finditer(text)]
    long_ones = [span for span in tables if text.count("\n", *span) >= MAX_ROWS]
    mask = without_spans(without_pasted_code(text), long_ones)
    unbroken = re.finditer(r"\n(?=[^\n~])", mask)
    restarts = [found.end() for found in unbroken if text[found.start()] == "\n"]
    reason = "it is in a list or a table, which may be data"
    read_only = [ProtectedSpan(*span, reason) for span in tables]
    return Prose(mask, restarts, read_only=read_only, skipped=long_ones)


def without_pasted_code(text: str) -> str:
    """Paint over fenced blocks, Python sessions and shell commands."""
    if not ("```" in text or "~~~" in text or ">>> " in text or "$ " in text):
        return text
    return without_spans(text, pasted_code(text, 0, len(text)))


def pasted_code(text: str, start: int, end: int) -> Iterator[Span]:
    """The spans that `without_pasted_code` paints over, from a `start` that is in none."""
    for first, last in [*fenced_blocks(text, start, end), (end, end)]:
        yield from (found.span() for found in _SESSION.finditer(text, start, first))
        if first < last:
            yield first, last
        start = last
