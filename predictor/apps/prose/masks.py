"""A mask is a text with all that is not prose painted over, so that offsets stay true."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

Span = tuple[int, int]
_SILENCE = "\0"
_INSIDE_WORD = re.compile(r"\0(?<=\w\0)\0*(?=['’]?\w)")


class Prose(NamedTuple):
    """What a reader finds in a text whose lines end in LF."""

    mask: str
    restarts: Sequence[int] = ()  # line starts from which the reader needs nothing that came before
    rigid: Sequence[int] = ()  # places in lines that a new length or an apostrophe would break
    fixed: Sequence[Span] = ()  # sorted spans that are checked, but that a fix must never change


def code(size: int) -> str:
    """Paint for what stands in a sentence like a word. The tokenizer takes it for an identifier."""
    return "x".ljust(size, "0") if size > 1 else "0" * size


def silence(size: int) -> str:
    """Paint for markup that a sentence runs on through, such as emphasis."""
    return _SILENCE * size


def gap(size: int) -> str:
    """Paint for what stands between paragraphs."""
    return "\n" * size


def as_code(found: re.Match[str]) -> str:
    return code(len(found[0]))


def as_gap(found: re.Match[str]) -> str:
    return gap(len(found[0]))


def assembled(size: int, pieces: Iterable[tuple[int, str]]) -> str:
    """A mask that holds each piece at its offset, with gaps between them."""
    parts: list[str] = []
    done = 0
    for start, piece in pieces:
        if start >= done:
            parts += gap(start - done), piece
            done = start + len(piece)
    return "".join([*parts, gap(size - done)])


def dried(mask: str) -> str:
    """Silence becomes space, except inside a word: neither half of **un**known is checked."""
    return _INSIDE_WORD.sub(as_code, mask).replace(_SILENCE, " ")


def line_starts(text: str) -> list[int]:
    """The offset of each line, and last, one past the end of the text."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
