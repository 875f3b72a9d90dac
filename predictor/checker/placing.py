"""Placing the corrector's edits in their document, where the project may exempt them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from predictor import Edit
from predictor.checker.accepted_words import key
from predictor.checker.exemptions import exemptions, words_in_comments
from predictor.checker.file_rules import FileRules
from predictor.checker.first_pass import IN_FILE_NAME, DoubtedParagraph, Misspelling
from predictor.prose import lines_of, with_lf
from predictor.prose.masks import line_starts, overlapping

_MAX_WORD_LENGTH = 60  # a longer run of letters is data
_NEARBY = 500  # characters in which a curly apostrophe shows the writer's habit
# Why no fix may change a whole file.
_BY_FILE = "the file is read-only, as test data, licences and other people's files are"
_BY_PATTERN = "a pattern in the settings, which may protect it, is too slow"


class PlacedEdit(NamedTuple):
    """An edit with what stands around it. It lies within one line."""

    edit: Edit
    source: str  # the line
    start: int = 0  # in the text, with its own line ends
    line: int = 0
    column: int = 0
    read_only: str | None = None  # why no fix may change the text here, such as a string
    breaks_line: bool = False  # its fix would break a table, an underline or a pair of quotes
    identifier: str | None = None  # the name that it is a part of
    is_in_file_name: bool = False

    @property
    def word(self) -> str:
        """In small letters, and without "'s"."""
        return key(self.edit.original)

    @property
    def end(self) -> int:
        """An edit of the file's name covers none of the text."""
        return self.start + (0 if self.is_in_file_name else len(self.edit.original))


class Locator:
    """Places the edits of one text. Their offsets count each line end as one character."""

    def __init__(self, text: str, rules: FileRules) -> None:
        self._own_starts = [0, *accumulate(map(len, lines_of(text)))]
        self._text = text = with_lf(text)
        self._rules, self._starts, self._lines = rules, line_starts(text), text.split("\n")
        self._exempt, self._own_words = exemptions(text), words_in_comments(text)
        spans, is_too_slow = rules.protected_spans(text)
        self._read_only = _BY_FILE if rules.is_read_only else _BY_PATTERN if is_too_slow else None
        self._protected = bytearray(len(text) if spans else 0)
        for start, end in spans:
            self._protected[start:end] = b"\1" * (end - start)

    def in_prose(self, paragraph: DoubtedParagraph, edit: Edit) -> PlacedEdit | None:
        """An edit of a paragraph, with the apostrophe that is used around it. None if exempt."""
        edit, new = edit.moved(paragraph.start), edit.replacement or ""
        if "'" in new and "’" in self._text[max(edit.start - _NEARBY, 0) : edit.end + _NEARBY]:
            edit = replace(edit, replacement=(new := new.replace("'", "’")))
        if not (placed := self._placed(edit)):
            return None
        reasons = (why for _, _, why in overlapping(paragraph.read_only, edit.start, edit.end))
        first, stop = self._starts[placed.line : placed.line + 2]
        is_rigid = bisect_left(paragraph.rigid, first) < bisect_left(paragraph.rigid, stop)
        return placed._replace(
            read_only=placed.read_only or next(reasons, None),
            breaks_line=is_rigid and (len(new) != len(edit.original) or "'" in new),
        )

    def in_name(self, misspelling: Misspelling) -> PlacedEdit | None:
        """The edit for the first use of a misspelt name that is not exempt."""
        name, start, end, new, confidence, places = misspelling
        edit = Edit(start, end, name[start:end], new, confidence, "spelling")
        for at in () if self._accepts(name) else places:
            if at == IN_FILE_NAME:
                return self._in_file_name(name, edit)
            if placed := self._placed(edit.moved(at)):
                return placed._replace(identifier=name)
        return None

    def _in_file_name(self, name: str, edit: Edit) -> PlacedEdit | None:
        """What would exempt the word in a line of text exempts it here."""
        if not Locator(name, self._rules)._placed(edit):
            return None
        return PlacedEdit(edit, name, identifier=name, is_in_file_name=True)

    def _accepts(self, word: str) -> bool:
        return key(word) in self._own_words or self._rules.accepts(word)

    def _placed(self, edit: Edit) -> PlacedEdit | None:
        line = bisect_right(self._starts, edit.start) - 1
        source, column, word = self._lines[line], edit.start - self._starts[line], edit.original
        # Two words that the corrector would join may have markup or a line end between them.
        if len(word) > _MAX_WORD_LENGTH or not source.startswith(word, column):
            return None
        named = self._exempt.get(line)
        is_exempt = (
            (named is not None and (not named or word.lower() in named))
            or any(self._protected[edit.start : edit.end])
            or self._accepts(word)
            or source.strip() in self._rules.lines
        )
        start = self._own_starts[line] + column
        return None if is_exempt else PlacedEdit(edit, source, start, line, column, self._read_only)


def without_rivals(placed: Iterable[PlacedEdit]) -> list[PlacedEdit]:
    """The edits in the order of the text. Of two that overlap, the one that came first stays."""
    kept: list[PlacedEdit] = []
    for each in sorted(placed, key=lambda each: each.start):
        if not kept or kept[-1].end <= each.start:
            kept.append(each)
    return kept
