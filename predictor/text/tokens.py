"""Tokens as Python values, for callers that are not kernels."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from predictor.text.chunks import chunks
from predictor.text.scanner import TokenRules, Tokens, scan
from predictor.text.token_fields import END, KIND, PROSE, START, STOP, WORD

Kind = Literal["word", "number", "code", "punctuation"]
_KINDS: tuple[Kind, ...] = ("word", "number", "code", "punctuation")


class Token(NamedTuple):
    """A word, a number, a mark of punctuation, or a piece of code.

    Attributes:
        text, start, end: The token as it is written, and where.
        kind: "code" is all that is not prose, such as a URL or an identifier.
        key: What a model calls it: in lower case, with straight quotes and composed accents.
    """

    text: str
    start: int
    end: int
    kind: Kind
    key: str


def each_sentence(text: str, rules: TokenRules | None = None) -> Iterator[list[Token]]:
    """The sentences of a long text, one at a time, in bounded memory."""
    for offset, chunk in chunks(text):
        yield from sentences_in(chunk, offset, rules)


def sentences(text: str) -> list[list[Token]]:
    """The tokens of each sentence. A line break always ends one.

    Args:
        text: Any text.

    >>> [len(sentence) for sentence in sentences("It works. Dr. No agrees.")]
    [3, 5]
    """
    return list(each_sentence(text))


def tokenize(text: str) -> list[Token]:
    """Cut a text into tokens, as training, completion and correction all do.

    Args:
        text: Any text.

    >>> [token.key for token in tokenize("Don’t visit www.example.com!")]
    ["don't", 'visit', 'www.example.com', '!']
    """
    return [token for sentence in each_sentence(text) for token in sentence]


def word_starts(lines: list[str]) -> list[list[int]]:
    """For each line, where the words of `tokenize` start. One table serves all the lines."""
    table = Tokens("".join(lines), PROSE, max(map(len, lines), default=0))
    found, offset = [], 0
    for line in lines:
        starts = []
        for index in range(table.scan(offset, offset + len(line))):
            if table.rows[index, KIND] == WORD:
                starts.append(table.rows[index, START] - offset)
        found.append(starts)
        offset += len(line)
    return found


def sentences_in(chunk: str, offset: int, rules: TokenRules | None) -> list[list[Token]]:
    """The sentences of one chunk of a text, which starts at `offset` in the whole."""
    table = scan(chunk, False, rules)
    found: list[list[Token]] = []
    sentence: list[Token] = []
    for index in range(table.count):
        start, end, kind = table.rows[index, START], table.rows[index, END], table.rows[index, KIND]
        if kind == STOP:
            found.append(sentence)
            sentence = []
        else:
            fields = chunk[start:end], offset + start, offset + end, _KINDS[kind], table.key(index)
            sentence.append(tuple.__new__(Token, fields))  # twice as quick as calling the class
    return found
