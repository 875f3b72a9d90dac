"""The parts of a text that the caller, or a code fence, puts out of the corrector's reach."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from predictor.results import Edit
from predictor.text.characters import fold

Protected = Iterable[str | tuple[int, int] | re.Pattern[str]]
_FENCE = re.compile(r"(?<![^\r\n])[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(```+|~~~+)[^`\r\n]*(?![^\r\n])")


def unprotected(edits: list[Edit], text: str, protect: Protected) -> list[Edit]:
    """The edits that touch no protected word, phrase, (start, end) span or match of a pattern."""
    words: set[str] = set()
    spans = _fenced(text) if "```" in text or "~~~" in text else []
    for item in [protect] if isinstance(protect, str | re.Pattern) else protect:
        if isinstance(item, str) and item.replace("'", "").replace("’", "").isalpha():
            words.add(fold(item))
        elif isinstance(item, str):
            found = re.finditer(rf"(?<!\w){re.escape(item)}(?!\w)", text, re.IGNORECASE)
            spans += [match.span() for match in found]
        elif isinstance(item, re.Pattern):
            spans += [match.span() for match in item.finditer(text)]
        elif isinstance(item, tuple | list) and len(item) == 2:
            spans.append((item[0], item[1]))
        else:
            raise TypeError("protect takes a list of words, (start, end) spans and patterns")
    if not words and not spans:
        return edits
    spans.sort()
    reach = [0, *accumulate((end for _, end in spans), max)]
    return [
        edit
        for edit in edits
        if reach[bisect_left(spans, (edit.end,))] <= edit.start
        and words.isdisjoint(fold(edit.original).split())
        and fold(edit.original).removesuffix("'s") not in words
    ]


def _fenced(text: str) -> list[tuple[int, int]]:
    """Markdown's fenced code blocks. Tildes as long as the line above them underline a heading."""
    spans, opened = [], None
    for fence in _FENCE.finditer(text):
        if opened is None:
            above = text[max(fence.start() - 200, 0) : fence.start()].splitlines()[-1:]
            if fence[1][0] == "`" or not 0 < len("".join(above).strip()) <= len(fence[1]):
                opened = fence
        elif fence[1].startswith(opened[1]):
            spans.append((opened.start(), fence.end()))
            opened = None
    return [*spans, (opened.start(), len(text))] if opened else spans
