"""Where a project's other files use a word, which is the sign that it is jargon and no typo."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Collection
from pathlib import Path

from predictor.apps.checker.wordlist import key

_PATIENCE = 10  # seconds
_MAX_WORDS = 500  # in one command line
_WORD = re.compile(r"\w+(?:['’]\w+)*")


def lines_using(words: Collection[str], root: Path, path: Path) -> dict[str, set[str]]:
    """For each word, the lines that hold it in the files under `root`, other than `path`.

    Only a repository is searched: any other folder may be as large as a home folder.
    """
    found: dict[str, set[str]] = {word: set() for word in words}
    listed = list(words)
    for start in range(0, len(listed), _MAX_WORDS):
        for line in _git_grep(listed[start : start + _MAX_WORDS], root, path):
            for word in found.keys() & map(key, _WORD.findall(line)):
                found[word].add(line)
    return found


def _git_grep(words: list[str], root: Path, path: Path) -> list[str]:
    # Opening a file must not run a program that the repository's own settings name.
    command = ["git", "-c", "core.fsmonitor=", "grep", "--untracked", "--word-regexp"]
    command += ["--ignore-case", "--fixed-strings", "-I", "-h", "--no-line-number", "--no-column"]
    command += ["--no-color", *(f"-e{word}" for word in words), "--", "."]
    if path.is_relative_to(root):
        command.append(f":(exclude,literal){path.relative_to(root).as_posix()}")
    try:
        done = subprocess.run(command, cwd=root, input=b"", capture_output=True, timeout=_PATIENCE)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return []
    return re.split(r"\r?\n", done.stdout.decode("utf-8", "replace"))
