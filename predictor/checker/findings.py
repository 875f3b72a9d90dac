"""From the corrector's edits to findings, which have a line and a column and can be exempted."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from predictor import Edit, apply_edits
from predictor.checker.accepted_words import key
from predictor.checker.peers import exemptions
from predictor.prose import lines_of
from predictor.prose.masks import Prose, Span, line_starts

if TYPE_CHECKING:
    from predictor import Predictor
    from predictor.checker.project import Project

_MAX_WORD_LENGTH = 60  # a longer run of letters is data


@dataclass(frozen=True, slots=True)
class Finding:
    """A doubted word. Lines and columns count characters from 0. It lies within one line."""

    line: int
    column: int
    source: str  # the line
    edit: Edit
    word: str  # in small letters, and without "'s"
    is_fixed_text: bool  # it is in a string or data, or its fix would break a table or an underline
    name: str | None = None  # the identifier that it is a part of

    @property
    def end(self) -> int:
        return self.column + len(self.edit.original)

    @property
    def suggestions(self) -> list[str]:
        return [each for each in (self.edit.replacement, *self.edit.alternatives) if each]


class Locator:
    """Places the edits of one text on its lines, and drops those that the project exempts."""

    def __init__(self, text: str, project: Project) -> None:
        self._project, self._starts, self._lines = project, line_starts(text), text.split("\n")
        self._exempt = exemptions(text)
        spans = (found.span() for pattern in project.protect for found in pattern.finditer(text))
        self._protected = bytearray(len(text) if project.protect else 0)
        for start, end in spans:
            self._protected[start:end] = b"\1" * (end - start)

    def in_prose(
        self, edits: Iterable[Edit], rigid: Sequence[int], fixed: Sequence[Span]
    ) -> list[Finding]:
        """The findings for edits of the prose. `rigid` and `fixed` are as in `Prose`."""
        rigid_lines, fixed_ends = set(map(self._line_at, rigid)), [end for _, end in fixed]
        found = []
        for edit in edits:
            new, at = edit.replacement or "", bisect_right(fixed_ends, edit.start)
            is_fixed = at < len(fixed) and fixed[at][0] < edit.end
            if self._line_at(edit.start) in rigid_lines:
                is_fixed |= len(new) != len(edit.original) or "'" in new
            if finding := self._finding(edit, is_fixed, None):
                found.append(finding)
        return found

    def in_name(self, edits: Iterable[Edit], name: str) -> Finding | None:
        """The finding for the first use of a misspelt name that is not exempt."""
        if self._project.accepts(name):
            return None
        return next(filter(None, (self._finding(edit, True, name) for edit in edits)), None)

    def _finding(self, edit: Edit, is_fixed: bool, name: str | None) -> Finding | None:
        line = self._line_at(edit.start)
        source, column, word = self._lines[line], edit.start - self._starts[line], edit.original
        # Two words that the corrector would join may have markup or a line end between them.
        if len(word) > _MAX_WORD_LENGTH or not source.startswith(word, column):
            return None
        named = self._exempt.get(line)
        is_exempt = (
            (named is not None and (not named or word.lower() in named))
            or any(self._protected[edit.start : edit.end])
            or self._project.accepts(word)
            or source.strip() in self._project.peers.lines
        )
        return None if is_exempt else Finding(line, column, source, edit, key(word), is_fixed, name)

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1


def findings_in(text: str, prose: Prose, predictor: Predictor, project: Project) -> list[Finding]:
    """The findings in all the prose of a text, in one look."""
    edits = predictor.check(prose.mask, dialect=project.dialect)
    return Locator(text, project).in_prose(edits, prose.rigid, prose.read_only) if edits else []


def fixed(text: str, findings: Iterable[Finding]) -> str:
    """The text, whatever its line ends, with the replacement of each finding."""
    by_line: dict[int, list[Edit]] = {}
    for each in findings:
        by_line.setdefault(each.line, []).append(
            replace(each.edit, start=each.column, end=each.end)
        )
    lines = lines_of(text) if by_line else [text]
    for number, edits in by_line.items():
        lines[number] = apply_edits(lines[number], edits)
    return "".join(lines)
