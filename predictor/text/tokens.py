"""Tokens as Python values, for callers that are not kernels."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from predictor.text.chunks import parts
from predictor.text.scanner import scan
from predictor.text.token_fields import END, KIND, START, STOP

Kind = Literal["word", "number", "code", "punctuation"]
_KINDS: tuple[Kind, ...] = ("word", "number", "code", "punctuation")


class Token(NamedTuple):
    """`text` stands at `start:end`; `key` is what a model calls it. "code" is all non-prose."""

    text: str
    start: int
    end: int
    kind: Kind
    key: str


def each_sentence(text: str) -> Iterator[list[Token]]:
    for offset, part in parts(text):
        yield from sentences_in(part, offset)


def sentences(text: str) -> list[list[Token]]:
    """The tokens of each sentence. A line break always ends one."""
    return list(each_sentence(text))


def tokenize(text: str) -> list[Token]:
    """The tokens of a text, in order."""
    return [token for sentence in each_sentence(text) for token in sentence]


def sentences_in(part: str, offset: int) -> list[list[Token]]:
    table = scan(part)
    found: list[list[Token]] = []
    sentence: list[Token] = []
    for index in range(table.count):
        start, end, kind = table.rows[index, START], table.rows[index, END], table.rows[index, KIND]
        if kind == STOP:
            found.append(sentence)
            sentence = []
        else:
            fields = part[start:end], offset + start, offset + end, _KINDS[kind], table.key(index)
            sentence.append(tuple.__new__(Token, fields))  # twice as quick as calling the class
    return found
