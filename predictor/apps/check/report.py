"""Findings as text for people, as JSON, SARIF and GitHub annotations, and as a patch."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from predictor import Finding, __version__
from predictor.apps.check.batch import CheckedFile
from predictor.apps.terminal import printable

_AROUND = 80  # characters of a long line that are shown on each side of the word
_RULES = {  # of SARIF: what each finds, and an example
    "spelling": ("A word is misspelt.", '"beleive" for "believe"'),
    "real-word": ("A word is mistaken for another.", '"more then" for "more than"'),
    "split": ("Two words are run together.", '"ofthe" for "of the"'),
    "join": ("One word is written as two.", '"some thing" for "something"'),
    "doubled": ("A word is written twice.", '"the the" for "the"'),
    "capital": ("A word has the wrong capitals.", '"THe" for "The"'),
    "dialect": ("A word has the other dialect's spelling.", '"colour" in American text'),
    "unknown": ("A word is unknown.", "a name that the project has not listed"),
    "identifier": ("A part of an identifier or a file's name is misspelt.", '"getEnviroment"'),
}
_REMEDY = (
    "Correct it, or let `predictor check --fix` do so where that is safe. If it is right, add the "
    "word to `.predictor-words`, or put `predictor: ignore` in a comment on its line."
)


class Result(NamedTuple):
    """A finding, and what became of it."""

    file: CheckedFile
    finding: Finding
    is_fixed: bool


def as_text(file: CheckedFile, finding: Finding) -> str:
    """`file:line:col: message`, then the line with the word underlined and what --fix would do."""
    head = shown(f"{file.path}:{finding.line + 1}:{finding.column + 1}: {finding.message}")
    if finding.is_in_file_name:
        return f"{head}\n    {_outlook(finding)}\n"
    text, start, end, column = file.text, finding.start, finding.end, finding.column
    rest = re.split("[\r\n]", text[end : end + _AROUND + 1])[0]
    before = "…" * (column > _AROUND) + text[start - min(column, _AROUND) : start].lstrip()
    after = rest[:_AROUND].rstrip() + "…" * (len(rest) > _AROUND)
    before, word, after = map(shown, (before, finding.original, after))
    return (
        f"{head}\n"
        f"    {before}{word}{after}\n"
        f"    {' ' * _width(before)}{'^' * _width(word)} {_outlook(finding)}\n"
    )


def _outlook(finding: Finding) -> str:
    if finding.fixable:
        return "--fix corrects it"
    verdict = "needs --unsafe-fixes" if finding.unsafely_fixable else "--fix leaves it"
    return f"{verdict}: {finding.reason}"


def as_change(path: Path, finding: Finding) -> str:
    """One line for a fix that was made."""
    place = f"{path}:{finding.line + 1}:{finding.column + 1}"
    return shown(f'{place}: changed "{finding.original}" to "{finding.replacement}"') + "\n"


def as_value(path: Path, finding: Finding, is_fixed: bool) -> dict[str, Any]:
    """One object of the array that --json prints."""
    return {
        "file": str(path),
        "line": finding.line + 1,
        "column": finding.column + 1,
        "original": finding.original,
        "replacement": finding.replacement,
        "alternatives": finding.alternatives,
        "confidence": round(finding.confidence, 4),
        "kind": finding.kind,
        "identifier": finding.identifier,
        "level": finding.level,
        "fixable": finding.fixable,
        "reason": finding.reason,
        "unsafely_fixable": finding.unsafely_fixable,
        "fixed": is_fixed,
    }


def as_annotation(path: Path, finding: Finding) -> str:
    """The workflow command that makes GitHub Actions mark the word."""
    level = "warning" if finding.level == "doubt" else "error"
    file = _escaped(_from_here(path), "%:,")
    end = finding.column + len(finding.original)
    place = f"line={finding.line + 1},col={finding.column + 1},endColumn={end}"
    place = "line=1" if finding.is_in_file_name else place
    text = _escaped(finding.message, "%")
    return f"::{level} file={file},{place},title=Spelling::{text}\n"


def as_sarif(results: Iterable[Result]) -> dict[str, Any]:
    """A SARIF 2.1.0 log, as code scanning services read it."""
    rules = [
        {
            "id": id,
            "shortDescription": {"text": text},
            "fullDescription": {"text": f"{text} An example is {example}."},
            "help": {"text": _REMEDY},
        }
        for id, (text, example) in _RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "predictor", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(r.file.path, r.finding) for r in results if not r.is_fixed],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _sarif_result(path: Path, finding: Finding) -> dict[str, Any]:
    artifact = {"uri": quote(os.fsencode(_from_here(path)))}
    region = {
        "startLine": finding.line + 1,
        "startColumn": finding.column + 1,
        "endColumn": finding.column + finding.end - finding.start + 1,
    }
    # In SARIF's messages, braces are for arguments and square brackets for links.
    text = re.sub(r"[\[\]]", r"\\\g<0>", re.sub("[{}]", r"\g<0>\g<0>", finding.message))
    result = {
        "ruleId": "identifier" if finding.identifier else finding.kind,
        "level": "warning" if finding.level == "doubt" else "error",
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
    if not finding.fixable:
        return result
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.replacement}}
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
