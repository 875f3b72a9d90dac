"""Plain text: all of it is prose, except for the code that people paste into it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from predictor.apps.prose.masks import Prose, Span, assembled
from predictor.text.fences import fenced_blocks

_SESSION = re.compile(r"(?m)^[ \t]*(?:>>> .*(?:\n[ \t]*\S.*)*|\$ .*)")  # of Python, or a shell


def read(text: str) -> Prose:
    mask = without_pasted_code(text)
    unbroken = re.finditer(r"\n(?=[^\n~])", mask)
    return Prose(mask, [found.end() for found in unbroken if text[found.start()] == "\n"])


def without_pasted_code(text: str) -> str:
    """Paint over fenced blocks, Python sessions and shell commands."""
    if not any(mark in text for mark in ("```", "~~~", ">>> ", "$ ")):
        return text
    cuts = [0, *chain.from_iterable(pasted_code(text, 0, len(text))), len(text)]
    return assembled(
        len(text), ((a, text[a:z]) for a, z in zip(cuts[::2], cuts[1::2], strict=True))
    )


def pasted_code(text: str, start: int, end: int) -> Iterator[Span]:
    """The spans that `without_pasted_code` paints over, from a `start` that is in none."""
    for first, last in [*fenced_blocks(text, start, end), (end, end)]:
        yield from (found.span() for found in _SESSION.finditer(text, start, first))
        if first < last:
            yield first, last
        start = last
