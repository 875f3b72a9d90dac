"""Tokens as Python values, for callers that are not kernels."""

from __future__ import annotations

from typing import Literal, NamedTuple

from predictor.text.fields import STOP
from predictor.text.scanner import scan

Kind = Literal["word", "number", "code", "punctuation"]
_KINDS: tuple[Kind, ...] = ("word", "number", "code", "punctuation")


class Token(NamedTuple):
    """`text` stands at `start:end`; `key` is what a model calls it. "code" is all non-prose."""

    text: str
    start: int
    end: int
    kind: Kind
    key: str


def sentences(text: str) -> list[list[Token]]:
    """The tokens of each sentence. A line break always ends one."""
    table = scan(text)
    found: list[list[Token]] = [[]]
    for index in range(table.count):
        start, end, kind, _, _ = table.row(index)
        if kind == STOP:
            found.append([])
        else:
            found[-1].append(Token(text[start:end], start, end, _KINDS[kind], table.key(index)))
    return found[:-1]


def tokenize(text: str) -> list[Token]:
    """The tokens of a text, in order."""
    return [token for sentence in sentences(text) for token in sentence]
