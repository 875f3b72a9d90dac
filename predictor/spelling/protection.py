"""The spans of a text that must not change, however wrong they look. Each has its reason."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from predictor.results import Edit, ProtectedSpan
from predictor.spelling.joined_words import joined_words
from predictor.spelling.personal_names import personal_names
from predictor.spelling.quotations import quoted_misspellings
from predictor.spelling.speller import Speller
from predictor.text.characters import fold
from predictor.text.fences import fenced_blocks

Protected = Iterable[str | tuple[int, int] | re.Pattern[str]]
ON_REQUEST = "it is protected on request"
# A name and the start of an address, as git writes an author.
_AUTHOR = re.compile(r"\b(?:[A-Z][\w.'-]{0,30} ){1,4}<[^\s<>@]{1,64}@")


def protected_spans(edits: Sequence[Edit], text: str, speller: Speller) -> Iterator[ProtectedSpan]:
    """What is protected for every caller. Most of it is looked for only around the edits."""
    yield from quoted_misspellings(edits, text)
    yield from personal_names(edits, text, speller)
    yield from joined_words(edits, text, speller)
    if "```" in text or "~~~" in text:
        for span in fenced_blocks(text, 0, len(text)):
            yield ProtectedSpan(*span, "it is in a block of code")
    if "@" in text:
        for found in _AUTHOR.finditer(text):
            yield ProtectedSpan(*found.span(), "it is the name before an address")


def requested(protect: Protected, text: str, edits: Sequence[Edit]) -> Iterator[ProtectedSpan]:
    """The spans of a caller's words, phrases, (start, end) pairs and patterns.

    Single words are looked for only among the edits, as there may be very many of them.
    """
    words: set[str] = set()
    for item in [protect] if isinstance(protect, str | re.Pattern) else protect:
        if isinstance(item, str) and item.replace("'", "").replace("’", "").isalpha():
            words.add(fold(item))
        elif isinstance(item, str | re.Pattern):
            pattern = rf"(?i)(?<!\w){re.escape(item)}(?!\w)" if isinstance(item, str) else item
            for match in re.finditer(pattern, text):
                yield ProtectedSpan(*match.span(), ON_REQUEST)
        elif isinstance(item, tuple | list) and len(item) == 2:
            yield ProtectedSpan(item[0], item[1], ON_REQUEST)
        else:
            raise TypeError("protect takes a list of words, (start, end) spans and patterns")
    for edit in edits if words else ():
        typed = fold(edit.original)
        if not words.isdisjoint([*typed.split(), typed.removesuffix("'s")]):
            yield ProtectedSpan(edit.start, edit.end, ON_REQUEST)


def _further(one: ProtectedSpan, other: ProtectedSpan) -> ProtectedSpan:
    return other if other.end > one.end else one


def sort_out(
    edits: list[Edit], spans: Iterable[ProtectedSpan]
) -> tuple[list[Edit], list[ProtectedSpan]]:
    """The edits that touch no protected span; and the place of each other one, with the reason."""
    if not (ordered := sorted(spans)):
        return edits, []
    starts = [span.start for span in ordered]
    furthest = list(accumulate(ordered, _further))
    allowed, spared = [], []
    for edit in edits:
        before = bisect_left(starts, edit.end)
        if before and furthest[before - 1].end > edit.start:
            spared.append(ProtectedSpan(edit.start, edit.end, furthest[before - 1].reason))
        else:
            allowed.append(edit)
    return allowed, spared
