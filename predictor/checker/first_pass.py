"""The first, quick look at one file. It depends on no other file, so its result can be cached.

The n-grams alone read all the prose, and keep only the paragraphs in which they doubt a word. Those
few get a close look later, when it is known what the whole project vouches for.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from predictor.checker.knowledge import Code, code_from, names_of
from predictor.checker.names import word_uses
from predictor.prose import find_prose
from predictor.prose.masks import Prose, Span, overlapping
from predictor.results import ProtectedSpan
from predictor.text.identifiers import identifier_parts

if TYPE_CHECKING:
    from predictor import Dialect, Predictor

MAX_CODE_LINE = 1000  # characters; a longer line was written by a program
MAX_PLACES = 20  # at which one file's misspelt name is recorded, in case the first are exempt
IN_FILE_NAME = -1  # the place of a name that is in the file's name, and not in its text
_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
# A paragraph's result is reused in other files, so it must not depend on those judged with it.
# The gap is wider than the corrector looks back. Only fences and closing quotes reach further.
_GAP, _REACHES_FAR = "\n" * 32, re.compile(r"```|~~~|['’](?<=\w.)(?!\w)")


class DoubtedParagraph(NamedTuple):
    """A paragraph with a doubted word in it."""

    start: int
    mask: str
    doubted: Sequence[str]
    is_suspect: bool  # a word may well be wrong, and is not merely unknown
    rigid: Sequence[int]  # as in `Prose`, and counted from the start of the file
    read_only: Sequence[ProtectedSpan]  # plain tuples, if they come from the cache


class Misspelling(NamedTuple):
    """A plainly misspelt word of a name, and the places where the name stands."""

    name: str
    start: int  # within the name
    end: int
    replacement: str
    confidence: float
    places: Sequence[int]


class Doubts(NamedTuple):
    """What the first pass gives: all that later stages need to know of a file."""

    code: Code
    paragraphs: Sequence[DoubtedParagraph]
    misspellings: Sequence[Misspelling]


class FirstPass:
    """Reads the files of one project, and judges a paragraph or word that recurs only once."""

    def __init__(self, predictor: Callable[[], Predictor], dialect: Dialect | None) -> None:
        self._predictor, self._dialect = predictor, dialect
        self._doubts: dict[str, tuple[list[str], bool]] = {}
        self._plain_correction = cache(lambda word: predictor().plain_correction(word))

    def read(self, text: str, format: str | None, file_name: str = "") -> Doubts:
        """A text of no known format is all code. A `file_name` is checked too."""
        prose = find_prose(text, format)
        names = names_of(text, prose)
        words = word_uses(names)
        return Doubts(
            code_from(text, names, words),
            list(self.paragraphs(prose)),
            [*self._in_file_name(file_name), *self._misspellings(text, names, words)],
        )

    def _in_file_name(self, name: str) -> list[Misspelling]:
        """The misspellings in the name of a file, which is read like a line of code."""
        names = names_of(name, find_prose(name, None))
        found = self._misspellings(name, names, word_uses(names))
        return [each._replace(places=[IN_FILE_NAME]) for each in found]

    def paragraphs(self, prose: Prose) -> Iterator[DoubtedParagraph]:
        """The paragraphs in which the n-grams doubt a word."""
        paragraphs = [(found.start(), found[0]) for found in _PARAGRAPH.finditer(prose.mask)]
        new = list(dict.fromkeys(m for _, m in paragraphs if m not in self._doubts))
        for mask in filter(_REACHES_FAR.search, new):
            self._judge([mask])
        self._judge([mask for mask in new if mask not in self._doubts])
        for start, mask in paragraphs:
            doubted, is_suspect = self._doubts[mask]
            if doubted:
                end = start + len(mask)
                # A paragraph may be a part of a line, as a table's cell is. So the rigid place on
                # either side of it may be in its line too.
                first, last = bisect_left(prose.rigid, start), bisect_left(prose.rigid, end)
                rigid = prose.rigid[max(first - 1, 0) : last + 1]
                read_only = overlapping(prose.read_only, start, end)
                yield DoubtedParagraph(start, mask, doubted, is_suspect, rigid, read_only)

    def _judge(self, masks: list[str]) -> None:
        """Note the doubted words of some paragraphs. One call for them all is much the quickest."""
        doubted: list[list[str]] = [[] for _ in masks]
        suspects, index, end = set(), -1, 0
        edits = masks and self._predictor().check(
            _GAP.join(masks), dialect=self._dialect, rescore=False
        )
        for edit in edits or ():
            while edit.start >= end:
                index += 1
                end += len(masks[index]) + len(_GAP)
            doubted[index].append(edit.original)
            if edit.kind != "unknown":
                suspects.add(index)
        self._doubts.update({m: (doubted[at], at in suspects) for at, m in enumerate(masks)})

    def _misspellings(
        self, text: str, names: dict[str, list[int]], words: dict[str, int]
    ) -> Iterator[Misspelling]:
        edits = {word: edit for word in words if (edit := self._plain_correction(word))}
        for name, offsets in names.items() if edits else ():
            for start, end in spans_of_words(name):
                if edit := edits.get(name[start:end].lower()):
                    places = [at for at in offsets[:MAX_PLACES] if _is_in_short_line(text, at)]
                    new = cased_like(edit.replacement or "", name[start:end])
                    yield Misspelling(name, start, end, new, edit.confidence, places)


def spans_of_words(name: str) -> Iterator[Span]:
    """Where the words of a name such as `getURLs` lie in it."""
    end = 0
    for part in identifier_parts(name):
        start = name.index(part, end)
        end = start + len(part)
        yield start, end


def _is_in_short_line(text: str, at: int) -> bool:
    """Whether a place is in a line that a person may have written, unlike minified code."""
    first, last = max(at - MAX_CODE_LINE, 0), at + MAX_CODE_LINE
    start, end = text.rfind("\n", first, at), text.find("\n", at, last)
    return (min(last, len(text)) if end < 0 else end) - max(start, first) < MAX_CODE_LINE


def cased_like(new: str, old: str) -> str:
    """A replacement that has capitals of its own, such as "GitHub", keeps them."""
    if not new.islower():
        return new
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new
