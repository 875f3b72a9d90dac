"""Plain text: all of it is prose, except for the code that people paste into it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from predictor.apps.prose.masks import Prose, Span, as_gap

# Tildes under a line of text underline a heading, so they open a fence only after a blank line.
_PASTED = re.compile(
    r"""^[ \t]*(?:
        (?P<ticks>```+)[^`\n]*$ (?s:.*?) (?:^[ \t]*(?P=ticks)`*[ \t]*$|\Z)
      | (?<![^\n]\n)(?P<tildes>~~~+)\w*$ (?s:.*?) (?:^[ \t]*(?P=tildes)~*[ \t]*$|\Z)
      | >>>[ ].*(?:\n[ \t]*\S.*)*
      | \$[ ].*
    )""",
    re.MULTILINE | re.VERBOSE,
)


def read(text: str) -> Prose:
    mask = without_pasted_code(text)
    unbroken = re.finditer(r"\n(?=[^\n~])", mask)
    return Prose(mask, [found.end() for found in unbroken if text[found.start()] == "\n"])


def without_pasted_code(text: str) -> str:
    """Paint over fenced blocks, Python sessions and shell commands."""
    is_plain = not any(mark in text for mark in ("```", "~~~", ">>> ", "$ "))
    return text if is_plain else _PASTED.sub(as_gap, text)


def pasted_code(text: str, start: int, end: int) -> Iterator[Span]:
    """The spans that `without_pasted_code` paints over, from a `start` that is in none."""
    return (found.span() for found in _PASTED.finditer(text, start, end))
