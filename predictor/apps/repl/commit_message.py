"""What is special about a commit message: the identifiers of its diff, and its column limits."""

from __future__ import annotations

import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from predictor.prose.commit import SCISSORS

SUBJECT_LIMIT, BODY_LIMIT = 50, 72
MAX_DIFF_LENGTH = 500_000  # characters that are searched for identifiers
FILE_NAMES = frozenset({"COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG"})

_DIFF_HEADERS = ("diff --git ", "index ")
_IDENTIFIER = re.compile(r"\b[^\W\d]\w{2,79}\b")


def is_commit_message(path: Path) -> bool:
    return path.name in FILE_NAMES


def identifiers(text: str) -> Counter[str]:
    """The names in the diff below a message or, with none there, in the one being committed."""
    patch = SCISSORS.search(text)
    diff = patch[0][:MAX_DIFF_LENGTH] if patch else _staged_diff()
    # Git's notes below the scissors line start with the same mark as that line.
    headers = (*_DIFF_HEADERS, patch[1]) if patch and patch[1] else _DIFF_HEADERS
    lines = (line for line in diff.split("\n") if not line.startswith(headers))
    return Counter(name for line in lines for name in _IDENTIFIER.findall(line))


def is_written_by_git(text: str, index: int) -> bool:
    """Whether a place is in a comment or in the diff, which git leaves out of the message."""
    return text.startswith("#", line_at(text, index)[0]) or index > _diff_start(text)


def overflows(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans past the column limit, on the lines of the message that touch a span."""
    while start <= end:
        first, last = line_at(text, start)
        if last - first > _limit(first) and not is_written_by_git(text, first):
            yield first + _limit(first), last
        start = last + 1


def gauge(text: str, cursor: int) -> str:
    """The length of the cursor's line beside its limit, such as "43/50"."""
    first, last = line_at(text, cursor)
    return "" if is_written_by_git(text, first) else f"{last - first}/{_limit(first)}"


def _limit(line_start: int) -> int:
    return BODY_LIMIT if line_start else SUBJECT_LIMIT


def line_at(text: str, index: int) -> tuple[int, int]:
    """The span of the line at a place, without its line end."""
    end = text.find("\n", index)
    return text.rfind("\n", 0, index) + 1, len(text) if end < 0 else end


def _diff_start(text: str) -> int:
    """Where the scissors line or the diff below a message starts, or else the text's end."""
    return patch.start() if (patch := SCISSORS.search(text)) else len(text)


def _staged_diff() -> str:
    """The start of the diff that is being committed, if it was git that opened the editor."""
    if "GIT_INDEX_FILE" not in os.environ:
        return ""
    command = ["git", "diff", "--cached", "--no-color", "--no-ext-diff", "--no-textconv"]
    try:
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as git:
            return git.stdout.read(MAX_DIFF_LENGTH).decode(errors="replace") if git.stdout else ""
    except OSError:
        return ""
