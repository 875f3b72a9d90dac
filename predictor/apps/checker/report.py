"""Findings as text for people, as values for programs, and as a patch."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from predictor.apps.checker.findings import Finding
from predictor.apps.checker.verdicts import Verdict, message
from predictor.apps.terminal import printable

_AROUND = 80  # characters of a long line that are shown on each side of the word


def as_text(path: Path, finding: Finding, verdict: Verdict) -> str:
    """`file:line:col: message`, then the line with the word underlined."""
    line, start, end = finding.source, finding.column, finding.end
    before = "…" * (start > _AROUND) + line[max(start - _AROUND, 0) : start].lstrip()
    after = line[end : end + _AROUND].rstrip() + "…" * (len(line) > end + _AROUND)
    before, word, after = map(_shown, (before, line[start:end], after))
    return (
        f"{_shown(str(path))}:{finding.line + 1}:{start + 1}: {_shown(message(finding, verdict))}\n"
        f"    {before}{word}{after}\n"
        f"    {' ' * _width(before)}{'^' * _width(word)}\n"
    )


def as_value(path: Path, finding: Finding, verdict: Verdict, is_fixed: bool) -> dict[str, Any]:
    edit = finding.edit
    return {
        "file": str(path),
        "line": finding.line + 1,
        "column": finding.column + 1,
        "original": edit.original,
        "replacement": edit.replacement,
        "alternatives": edit.alternatives,
        "confidence": round(edit.confidence, 4),
        "kind": edit.kind,
        "level": "doubt" if verdict is Verdict.DOUBT else "error",
        "fixable": verdict is Verdict.FIXABLE,
        "fixed": is_fixed,
    }


def as_patch(path: Path, old: str, new: str) -> Iterator[str]:
    from difflib import unified_diff

    # To `patch`, only LF ends a line.
    old_lines, new_lines = (re.findall(r".*\n|.+", text) for text in (old, new))
    name = str(path) + "\t" * (" " in str(path))  # or else a space would end the name
    for line in unified_diff(old_lines, new_lines, name, name):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _shown(text: str) -> str:
    """On one line, with nothing that a terminal would obey, even one that reads a log later."""
    return printable(re.sub(r"[\t\n\u2028\u2029]", " ", text))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)
