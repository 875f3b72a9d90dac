"""Markdown's fenced code blocks, which people also paste into plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator

# A fence may stand in a quotation or a list item. Only an opening one has anything after it.
_FENCE = re.compile(
    r"(?<![^\r\n])[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(```+|~~~+(?!~))([^`\r\n]*)(?![^\r\n])"
)


def fenced_blocks(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans of the blocks in text[start:end], with their fences. An open one runs to the end.

    Tildes that are as long as the line above them underline a heading, and open no block.
    """
    opened = None
    for fence in _FENCE.finditer(text, start, end):
        if opened is None:
            above = text[max(fence.start() - 200, 0) : fence.start()].splitlines()[-1:]
            if fence[1][0] == "`" or not 0 < len("".join(above).strip()) <= len(fence[1]):
                opened = fence
        elif fence[1].startswith(opened[1]) and not fence[2].strip():
            yield opened.start(), fence.end()
            opened = None
    if opened:
        yield opened.start(), end
