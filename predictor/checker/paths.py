"""Paths within a project: keeping writes inside it, and patterns in the form of .gitignore."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from predictor import InputError


def absolute(path: Path) -> Path:
    """With no "..", and with symbolic links as they are."""
    return Path(os.path.abspath(path))


def followed(path: Path, top: Path) -> Path | None:
    """The path below `top` that a path leads to, or None if it leads elsewhere."""
    real, real_top = Path(os.path.realpath(path)), os.path.realpath(top)
    return top / real.relative_to(real_top) if real.is_relative_to(real_top) else None


def require_inside(path: Path, top: Path) -> None:
    """Refuse to write outside a project. Git's own folder, whose files it runs, is outside."""
    target = followed(path, top)
    if not target or ".git" in (name.lower() for name in target.relative_to(top).parts):
        raise InputError(f"{path} leads outside the project in {top}, so it is not written")


class Patterns:
    """The patterns that hold below one folder. Paths are absolute."""

    def __init__(self, folder: Path, lines: Sequence[str]) -> None:
        self._prefix, self._spec = os.path.join(folder, ""), None
        if lines:
            from pathspec import GitIgnoreSpec

            try:
                self._spec = GitIgnoreSpec.from_lines(lines)
            except (ValueError, re.error) as error:
                raise InputError(f"mend a file pattern of {folder}: {error}") from None

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """True if the path is named, False if a "!" pattern takes it back, else None."""
        if self._spec is None or not str(path).startswith(self._prefix):
            return None
        return self._spec.check_file(str(path)[len(self._prefix) :] + "/" * is_folder).include


def is_pattern(line: str) -> bool:
    """Whether a line can be a pattern. Git passes over one that cannot, such as "[a-Z]"."""
    try:
        Patterns(Path(), [line])
    except InputError:
        return False
    return bool(line.strip(" !"))


def ignored_in(folder: Path) -> list[Patterns]:
    """The patterns of a folder's .gitignore and .git/info/exclude, in order of precedence."""
    files = [folder / ".gitignore", folder / ".git" / "info" / "exclude"]
    texts = [file.read_text("utf-8-sig", "surrogateescape") for file in files if file.is_file()]
    return [Patterns(folder, list(filter(is_pattern, text.split("\n")))) for text in texts]
