"""Code actions: the fixes for a word, adding it to a list, and fixing all."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from predictor import Finding
from predictor.apps.lsp.buffer import Place
from predictor.apps.lsp.diagnostics import diagnostic
from predictor.apps.lsp.session import OpenFile, end_column

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.predictor"
ADD_PERSONAL, ADD_PROJECT = "predictor.addToPersonalList", "predictor.addToProjectList"
_MAX_WORDS = 10  # only this many words of a selection get actions

Action = dict[str, Any]


def quick_fixes(file: OpenFile, start: Place, end: Place) -> Iterator[Action]:
    """The actions for each word that a range touches.

    A cursor that touches no marked word gets the actions for its whole line.
    """
    on_lines = list(file.buffer.findings(start[0], end[0]))
    touched = [(n, f) for n, f in on_lines if (n, f.column) <= end and start <= (n, end_column(f))]
    for line, finding in islice(touched or (on_lines if start == end else ()), _MAX_WORDS):
        about = {"kind": QUICK_FIX, "diagnostics": [diagnostic(file, line, finding)]}
        changes, additions = _changes(file, line, finding), _additions(file, finding)
        # A word that is merely unknown is more likely a name than a slip for any of the guesses.
        first, then = (additions, changes) if finding.kind == "unknown" else (changes, additions)
        yield from (about | action for action in (*first, *then))


def fix_all(file: OpenFile) -> Iterator[Action]:
    """One action that makes the edits of `predictor check --fix`, if there are any."""
    if edits := [_edit(file, f.line, f, f.suggestions[0]) for f in file.safe_fixes()]:
        title = f"Fix all sure spelling errors ({len(edits)})"
        yield {"title": title, "kind": FIX_ALL, "edit": {"changes": {file.uri: edits}}}


def _changes(file: OpenFile, line: int, finding: Finding) -> Iterator[Action]:
    for rank, new in enumerate(finding.suggestions):
        yield {
            "title": f'Change "{finding.original}" to "{new}"',
            "isPreferred": rank == 0 and finding.level == "error",
            "edit": {"changes": {file.uri: [_edit(file, line, finding, new)]}},
        }


def _additions(file: OpenFile, finding: Finding) -> Iterator[Action]:
    if len(finding.original.split()) > 1:
        return
    word = finding.original.removesuffix("'s").removesuffix("’s")
    # A profile that holds a real word still doubts it where it seems out of place.
    if finding.kind not in ("real-word", "dialect"):
        yield _addition(file, word, ADD_PERSONAL, "your")
    if not file.rules.location.is_homeless:
        yield _addition(file, word, ADD_PROJECT, "the project's")


def _addition(file: OpenFile, word: str, command: str, whose: str) -> Action:
    title = f'Add "{word}" to {whose} word list'
    call = {"title": title, "command": command, "arguments": [word, file.uri]}
    return {"title": title, "command": call}


def _edit(file: OpenFile, line: int, finding: Finding, new: str) -> Action:
    return {"range": file.span_of(line, finding), "newText": new}
