"""Python's comments and docstrings, through its own tokenizer. Other strings are data."""

from __future__ import annotations

import re
import tokenize
from collections.abc import Iterator
from itertools import accumulate

from predictor.apps.prose.comments import column_of, comments_in, prose_of
from predictor.apps.prose.masks import Prose, assembled, line_starts

_QUOTED = re.compile(r"[rRuU]?(\"\"\"|'''|\"|')")


def read(text: str) -> Prose:
    comments: list[tuple[int, int]] = []
    pieces: list[tuple[int, str]] = []
    restarts: list[int] = []
    rigid: list[int] = []
    statement: list[tuple[int, int, int]] = []
    for kind, start, end in _tokens(text):
        if kind == tokenize.COMMENT:
            comments.append((start, end))
        elif kind == tokenize.NEWLINE:
            if len(statement) == 1 and statement[0][0] == tokenize.STRING:
                _, first, last = statement[0]
                if quote := _QUOTED.match(text, first):
                    content = text[quote.end() : last - len(quote[1])]
                    pieces.append((quote.end(), prose_of(content, column_of(text, first))))
                    if quote[1] == "'":  # an apostrophe would end it
                        rigid += [quote.end() + line for line in line_starts(content)[:-1]]
            statement.clear()
        elif kind != tokenize.NL:
            if not statement:
                restarts.append(text.rfind("\n", 0, start) + 1)
            statement.append((kind, start, end))
    pieces += comments_in(text, comments)
    return Prose(assembled(len(text), sorted(pieces)), restarts, rigid)


def _tokens(text: str) -> Iterator[tuple[int, int, int]]:
    """Kinds and spans. Indents are withheld, so that reading can begin at any statement."""
    whole = [f"{line}\n" for line in text.split("\n")]
    lines = [line.lstrip(" \t\f") for line in whole]
    ends = accumulate(map(len, whole))
    starts = [end - len(line) for end, line in zip(ends, lines, strict=True)]
    unread = enumerate(lines, 1)
    done = 0

    def next_line() -> str:
        nonlocal done
        done, line = next(unread, (len(lines), ""))
        return line.encode("utf-8", "replace").decode().replace("\0", " ")

    while done < len(lines):
        above = done - 1
        try:
            for kind, string, (row, column), (last, end), _ in tokenize.generate_tokens(next_line):
                if string:
                    yield kind, starts[above + row] + column, starts[above + last] + end
        except (tokenize.TokenError, SyntaxError):  # a file that is being typed: go on below
            yield tokenize.ERRORTOKEN, starts[done - 1], starts[done - 1]
            yield tokenize.NEWLINE, starts[done - 1], starts[done - 1]
