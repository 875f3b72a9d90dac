"""The words that were corrected unasked, followed through later edits so that they stay marked."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator
from operator import attrgetter

from predictor import Edit

_start = attrgetter("start")


class CorrectedWords:
    """Edits that were made, each moved to where its replacement now starts.

    A word that is changed again is no longer among them.
    """

    def __init__(self) -> None:
        self._edits: list[Edit] = []  # in the order of the text

    def add(self, edit: Edit) -> None:
        insort(self._edits, edit, key=_start)

    def follow(self, place: int, growth: int) -> None:
        """Note that `growth` characters were put in at `place` or, if it is negative, taken out."""
        first = bisect_left(self._edits, place, key=_start)
        later = (edit.moved(growth) for edit in self._edits[first:])
        self._edits[first:] = [edit for edit in later if edit.start >= place]

    def between(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The spans of the corrected words that touch a span of the text."""
        for edit in self.edits_between(text, start, end):
            yield edit.start, edit.start + len(edit.replacement or "")

    def edits_between(self, text: str, start: int, end: int) -> Iterator[Edit]:
        first, last = (bisect_left(self._edits, at, key=_start) for at in (start, end))
        for edit in self._edits[max(first - 1, 0) : last]:
            if edit.start + len(edit.replacement or "") > start and _still_stands(edit, text):
                yield edit

    def discard(self, edit: Edit) -> None:
        self._edits = [each for each in self._edits if each.start != edit.start]


def _still_stands(edit: Edit, text: str) -> bool:
    # Undo brings back "the the", which starts with its own replacement.
    return _has_words(text, edit.start, edit.replacement or "") and not (
        edit.kind == "doubled" and _has_words(text, edit.start, edit.original)
    )


def _has_words(text: str, start: int, words: str) -> bool:
    """Whether these whole words stand at a place, though a line may have wrapped among them."""
    end = start + len(words)
    is_extended = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
    return text[start:end].split() == words.split() and not is_extended
