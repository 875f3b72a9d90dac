"""What the corrector doubts in the prose of a text, by line and column."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from predictor import Edit, Predictor, apply_edits
from predictor.apps.checker.project import Project
from predictor.apps.checker.wordlist import key
from predictor.apps.prose import lines_of
from predictor.apps.prose.masks import Prose, line_starts

IGNORE_LINE = "predictor: ignore"
_MAX_WORD_LENGTH = 60  # a longer run of letters is data
_MAX_TITLE_LENGTH = 200
_LINK = re.compile(r"#([\w-]+)|`([^`<>]{1,200})>?`_|<([^`<>]{1,200})_>`_|:term:`([^`]{1,200})`")


@dataclass(frozen=True, slots=True)
class Finding:
    """Lines and columns count characters from 0. A finding lies within one line."""

    line: int
    column: int
    source: str  # the line
    edit: Edit
    word: str  # what its uses are counted under
    breaks_markup: bool  # the replacement would break a table, an underline, a string or a link

    @property
    def end(self) -> int:
        return self.column + len(self.edit.original)

    @property
    def suggestions(self) -> list[str]:
        return [each for each in (self.edit.replacement, *self.edit.alternatives) if each]


def findings_in(text: str, prose: Prose, predictor: Predictor, project: Project) -> list[Finding]:
    protect = [found.span() for pattern in project.protect for found in pattern.finditer(text)]
    edits = predictor.check(
        prose.mask, threshold=project.threshold, protect=protect, dialect=project.dialect
    )
    if not edits:
        return []
    starts = line_starts(text)
    lines = text.split("\n")
    ignored = {n for n, line in enumerate(lines) if IGNORE_LINE in line}
    rigid = {bisect_right(starts, start) - 1 for start in prose.rigid}
    linked = {_letters(found[found.lastindex or 0]) for found in _LINK.finditer(text)}
    found = []
    for edit in edits:
        line = bisect_right(starts, edit.start) - 1
        column = edit.start - starts[line]
        # Two words that the corrector would join may have markup or a line end between them.
        is_word = len(edit.original) <= _MAX_WORD_LENGTH and lines[line].startswith(
            edit.original, column
        )
        if is_word and line not in ignored and edit.original not in project.words:
            new = edit.replacement or ""
            breaks = line in rigid and (len(new) != len(edit.original) or "'" in new)
            breaks |= len(lines[line]) <= _MAX_TITLE_LENGTH and _letters(lines[line]) in linked
            found.append(Finding(line, column, lines[line], edit, key(edit.original), breaks))
    return found


def _letters(title: str) -> str:
    """What a heading and a link to it have in common."""
    return "".join(filter(str.isalnum, title)).lower()


def fixed(text: str, findings: Iterable[Finding]) -> str:
    """The text, whatever its line ends, with the replacement of each finding."""
    by_line: dict[int, list[Finding]] = {}
    for finding in findings:
        by_line.setdefault(finding.line, []).append(finding)
    lines = lines_of(text)
    for number, found in by_line.items():
        lines[number] = _fixed_line(lines[number], found)
    return "".join(lines)


def _fixed_line(line: str, findings: Sequence[Finding]) -> str:
    return apply_edits(line, (replace(f.edit, start=f.column, end=f.end) for f in findings))
