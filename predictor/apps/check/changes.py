"""The lines that have changed since a commit, as git tells them."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path

from predictor import InputError
from predictor.apps.check.batch import CheckedFile
from predictor.checker.listing import git, ls_files
from predictor.prose import lines_of

# Whatever the user's settings say. No line of a file can pass for a header, as it starts with ">".
_DIFF = """diff --unified=0 --inter-hunk-context=0 --find-renames --relative --no-prefix --no-color
    --no-ext-diff --no-textconv --output-indicator-new=>"""
_NEW_NAMES = "diff --name-only -z --no-renames --diff-filter=A --relative"
_HEADER = re.compile(
    r"(?m)^\+\+\+ (.*)|^@@ \S+ \+(\d+)(?:,(\d+))? @@|^Binary files .* and (.*) differ"
)
_ALL = range(1 << 62)


def keep_changed(files: Iterable[CheckedFile], since: str) -> None:
    """Keep only the findings on lines that are new since a commit, whether committed or not."""
    changes_in = cache(lambda root: _changes(root, since))
    for file in files:
        changed = changes_in(file.project.root).get(file.whole, [])
        if file.findings and file.file:
            # To git, a carriage return alone does not end a line.
            numbers = [*accumulate((each[-1] == "\n" for each in lines_of(file.text)), initial=1)]
            file.findings = [
                each
                for each in file.findings
                if any((0 if each.is_in_file_name else numbers[each.line]) in at for at in changed)
            ]


def _changes(root: Path, since: str) -> dict[Path, list[range]]:
    """The changed lines of each file, counted from 1, since the history left that of `since`.

    Line 0 stands for the name of the file.
    """
    said: list[str] = []
    base = git(root, "merge-base", "--end-of-options", since, "HEAD", on_failure=said.append)
    patch = base and git(root, *_DIFF.split(), base.strip(), "--", on_failure=said.append)
    if patch is None:
        is_shallow = git(root, "rev-parse", "--is-shallow-repository") == "true\n"
        raise InputError(
            f"git finds no commit {since!r} that shares history with HEAD in {root}"
            + (f" (git: {said[0]})" if said[0] else "")
            + ("; a shallow clone may need `git fetch --unshallow`" if is_shallow else "")
        )
    changes = {root / name: [_ALL] for name in ls_files(root, "--others") or ()}
    lines: list[range] = []
    for name, first, count, binary in _HEADER.findall(patch):
        if first:
            lines.append(range(int(first), int(first) + int(count or 1)))
        else:  # git takes UTF-16 for binary
            lines = changes[root / _unquoted(name or binary)] = [_ALL] if binary else []
    for name in (git(root, *_NEW_NAMES.split(), (base or "").strip(), "--") or "").split("\0"):
        changes.setdefault(root / name, []).append(range(1))
    return changes


def _unquoted(name: str) -> str:
    """Git quotes an unusual name as C does, and puts a tab after one with a space."""
    name = name.removesuffix("\t")
    if not name.startswith('"'):
        return name
    return os.fsdecode(codecs.decode(os.fsencode(name[1:-1]), "unicode_escape").encode("latin-1"))
