"""The parts of a text that the caller, or a code fence, puts out of the corrector's reach."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from predictor.results import Edit
from predictor.text.characters import fold
from predictor.text.fences import fenced_blocks

Protected = Iterable[str | tuple[int, int] | re.Pattern[str]]


def unprotected(edits: list[Edit], text: str, protect: Protected) -> list[Edit]:
    """The edits that touch no protected word, phrase, (start, end) span or match of a pattern."""
    words: set[str] = set()
    spans = list(fenced_blocks(text, 0, len(text))) if "```" in text or "~~~" in text else []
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
