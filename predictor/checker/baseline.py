"""The findings that a project has put up with so far, so that only new ones fail.

The baseline counts each word's findings in each file. It has no line numbers, so text may move.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from predictor import Finding, InputError, read_text
from predictor.checker.accepted_words import key
from predictor.checker.paths import require_inside
from predictor.checker.project import BASELINE, Project
from predictor.files.writing import replacing

Counts = dict[str, dict[str, int]]  # by path from the project's top, and then by word or name


class Baseline:
    """The recorded findings of one project. Paths are absolute."""

    def __init__(self, project: Project) -> None:
        self._root, self._counts = project.root, _read(project.root / BASELINE)
        self._top = project.boundary

    def new(self, path: Path, findings: list[Finding]) -> list[Finding]:
        """A file's findings without the recorded ones.

        If it has more findings of a word than were recorded, all stay: any may be the new one.
        """
        if not (findings and self._counts):
            return findings
        old, now = self._counts.get(self._name(path), {}), Counter(map(_entry, findings))
        return [each for each in findings if now[_entry(each)] > old.get(_entry(each), 0)]

    def record(self, files: Mapping[Path, list[Finding]]) -> None:
        """Write these files' findings to the baseline. Other files keep their records."""
        new = {self._name(path): Counter(map(_entry, found)) for path, found in files.items()}
        counts = {**self._counts, **new}
        kept = {
            name: each for name, each in counts.items() if each and (self._root / name).exists()
        }
        require_inside(self._root / BASELINE, self._top)
        with replacing(self._root / BASELINE) as stream:
            stream.write(json.dumps(kept, indent=1, sort_keys=True).encode() + b"\n")

    def _name(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()


def _entry(finding: Finding) -> str:
    if finding.is_in_file_name:
        return f"{key(finding.original)} in the file's name"
    return finding.identifier or key(finding.original)


def _read(path: Path) -> Counts:
    if not path.is_file():
        return {}
    try:
        recorded = json.loads(read_text(path))
        return {name: {w: int(n) for w, n in counts.items()} for name, counts in recorded.items()}
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{path} is damaged; delete it, and run --write-baseline again") from None
