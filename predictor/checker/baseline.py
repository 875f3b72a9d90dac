"""The findings that a project has put up with so far, so that only new ones fail.

The baseline counts each word's findings in each file. It has no line numbers, so text may move.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from predictor import InputError, read_text
from predictor.apps.check.batch import CheckedFile
from predictor.checker.findings import Finding
from predictor.checker.project import BASELINE, Project
from predictor.files.writing import replacing

Counts = dict[str, dict[str, int]]  # by path from the project's top, and then by word or name


def drop_recorded(files: Iterable[CheckedFile]) -> int:
    """Take the recorded findings out of the files, and return how many they were.

    If a file has more findings of a word than were recorded, all stay: any may be the new one.
    """
    dropped = 0
    for project, own in _by_project(files).items():
        recorded = _read(project.root / BASELINE)
        anywhere = {entry for counts in recorded.values() for entry in counts}
        for file in own if recorded else ():
            old, now = recorded.get(_name(file), {}), _counts(file)
            new = [
                (finding, verdict)
                for finding, verdict in file.judged
                if finding.name not in anywhere
                and now[_entry(finding)] > old.get(_entry(finding), 0)
            ]
            dropped += len(file.judged) - len(new)
            file.judged = new
    return dropped


def record(files: Iterable[CheckedFile]) -> None:
    """Write the files' findings to their projects' baselines. Other files keep their records."""
    for project, own in _by_project(files).items():
        path = project.root / BASELINE
        counts = _read(path) | {_name(file): dict(_counts(file)) for file in own}
        kept = {
            name: each for name, each in counts.items() if each and (project.root / name).exists()
        }
        with replacing(path) as stream:
            stream.write(json.dumps(kept, indent=1, sort_keys=True).encode() + b"\n")


def _by_project(files: Iterable[CheckedFile]) -> dict[Project, list[CheckedFile]]:
    groups: dict[Project, list[CheckedFile]] = {}
    for file in files:
        groups.setdefault(file.project, []).append(file)
    return groups


def _name(file: CheckedFile) -> str:
    return file.whole.relative_to(file.project.root).as_posix()


def _entry(finding: Finding) -> str:
    return finding.name or finding.word


def _counts(file: CheckedFile) -> Counter[str]:
    return Counter(_entry(finding) for finding, _ in file.judged)


def _read(path: Path) -> Counts:
    if not path.exists():
        return {}
    try:
        recorded = json.loads(read_text(path))
        return {name: {w: int(n) for w, n in counts.items()} for name, counts in recorded.items()}
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{path} is damaged; delete it, and run --write-baseline again") from None
