"""Findings as text for people, as JSON, SARIF and GitHub annotations, and as a patch."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from predictor import __version__
from predictor.apps.terminal import printable
from predictor.checker.findings import Finding
from predictor.checker.verdicts import Verdict, message

_AROUND = 80  # characters of a long line that are shown on each side of the word
_RULES = {
    "spelling": "A word is misspelt.",
    "real-word": "A word is mistaken for another.",
    "split": "Two words are run together.",
    "join": "One word is written as two.",
    "doubled": "A word is written twice.",
    "dialect": "A word has the other dialect's spelling.",
    "unknown": "A word is unknown.",
    "identifier": "A part of an identifier is misspelt.",
}


class Result(NamedTuple):
    """A finding, and what became of it."""

    path: Path
    finding: Finding
    verdict: Verdict
    is_fixed: bool


def as_text(path: Path, finding: Finding, verdict: Verdict) -> str:
    """`file:line:col: message`, then the line with the word underlined."""
    line, start, end = finding.source, finding.column, finding.end
    before = "…" * (start > _AROUND) + line[max(start - _AROUND, 0) : start].lstrip()
    after = line[end : end + _AROUND].rstrip() + "…" * (len(line) > end + _AROUND)
    before, word, after = map(shown, (before, line[start:end], after))
    return (
        f"{shown(str(path))}:{finding.line + 1}:{start + 1}: {shown(message(finding, verdict))}\n"
        f"    {before}{word}{after}\n"
        f"    {' ' * _width(before)}{'^' * _width(word)}\n"
    )


def as_change(path: Path, finding: Finding) -> str:
    """One line for a fix that was made."""
    place, edit = f"{path}:{finding.line + 1}:{finding.column + 1}", finding.edit
    return shown(f'{place}: changed "{edit.original}" to "{edit.replacement}"') + "\n"


def as_value(path: Path, finding: Finding, verdict: Verdict, is_fixed: bool) -> dict[str, Any]:
    """One object of the array that --json prints."""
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
        "identifier": finding.name,
        "level": "doubt" if verdict is Verdict.DOUBT else "error",
        "fixable": verdict is Verdict.FIXABLE,
        "fixed": is_fixed,
    }


def as_annotation(path: Path, finding: Finding, verdict: Verdict) -> str:
    """The workflow command that makes GitHub Actions mark the word."""
    level = "warning" if verdict is Verdict.DOUBT else "error"
    file = _escaped(_from_here(path), "%:,")
    place = f"line={finding.line + 1},col={finding.column + 1},endColumn={finding.end}"
    text = _escaped(message(finding, verdict), "%")
    return f"::{level} file={file},{place},title=Spelling::{text}\n"


def as_sarif(results: Iterable[Result]) -> dict[str, Any]:
    """A SARIF 2.1.0 log, as code scanning services read it."""
    rules = [{"id": id, "shortDescription": {"text": text}} for id, text in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "predictor", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(*result[:3]) for result in results if not result.is_fixed],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _sarif_result(path: Path, finding: Finding, verdict: Verdict) -> dict[str, Any]:
    artifact = {"uri": quote(os.fsencode(_from_here(path)))}
    region = {
        "startLine": finding.line + 1,
        "startColumn": finding.column + 1,
        "endColumn": finding.end + 1,
    }
    # In SARIF's messages, braces are for arguments and square brackets for links.
    text = re.sub(r"[\[\]]", r"\\\g<0>", re.sub("[{}]", r"\g<0>\g<0>", message(finding, verdict)))
    result = {
        "ruleId": "identifier" if finding.name else finding.edit.kind,
        "level": "warning" if verdict is Verdict.DOUBT else "error",
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
    if verdict is not Verdict.FIXABLE:
        return result
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.edit.replacement}}
    change = {"artifactLocation": artifact, "replacements": [replacement]}
    return result | {"fixes": [{"artifactChanges": [change]}]}


def _from_here(path: Path) -> str:
    """A path from the top of the workspace in GitHub Actions, or else from the working folder."""
    top, whole = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd()), Path(os.path.abspath(path))
    return (whole.relative_to(top) if whole.is_relative_to(top) else whole).as_posix()


def _escaped(text: str, special: str) -> str:
    """Text that cannot end a workflow command, or start another."""
    return re.sub(f"[{special}]", lambda found: f"%{ord(found[0]):02X}", shown(text))


def as_patch(path: Path, old: str, new: str) -> Iterator[str]:
    """The lines of a unified diff."""
    from difflib import unified_diff

    # To `patch`, only LF ends a line.
    old_lines, new_lines = (re.findall(r".*\n|.+", text) for text in (old, new))
    name = path.as_posix() + "\t" * (" " in str(path))  # or else a space would end the name
    for line in unified_diff(old_lines, new_lines, name, name):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def shown(text: str) -> str:
    """On one line, with nothing that a terminal would obey, even one that reads a log later."""
    return printable(re.sub(r"[\t\r\n\u2028\u2029]", " ", text))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)
