"""Patterns in the form of .gitignore, and the walk of a folder that obeys them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from predictor import InputError


class Patterns:
    """The patterns that hold below one folder. Paths are absolute."""

    def __init__(self, folder: Path, lines: Sequence[str]) -> None:
        self._folder, self._spec = folder, None
        if lines:
            from pathspec import GitIgnoreSpec

            try:
                self._spec = GitIgnoreSpec.from_lines(lines)
            except ValueError as error:
                raise InputError(f"mend a file pattern of {folder}: {error}") from None

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """True if the path is named, False if a "!" pattern takes it back, else None."""
        if self._spec is None or not path.is_relative_to(self._folder):
            return None
        name = path.relative_to(self._folder).as_posix() + "/" * is_folder
        return self._spec.check_file(name).include


def absolute(path: Path) -> Path:
    """With no "..", and with symbolic links as they are."""
    return Path(os.path.abspath(path))


def walk(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """The files below a folder that are not hidden, ignored or links, in order."""
    above = list(absolute(folder).parents)
    tops = [i for i, each in enumerate([absolute(folder), *above]) if (each / ".git").exists()]
    inherited = [rule for each in above[: tops[0] if tops else 0] for rule in _rules_in(each)]
    # One who names a folder that git ignores wants it checked.
    return _walk(folder, [r for r in inherited if not r.match(absolute(folder), True)], on_error)


def _walk(
    folder: Path, inherited: list[Patterns], on_error: Callable[[OSError], None]
) -> Iterator[Path]:
    try:
        rules = [*_rules_in(absolute(folder)), *inherited]
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        on_error(error)
        return
    if any(entry.name in ("pyvenv.cfg", "CACHEDIR.TAG") for entry in entries):
        return
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "node_modules" or entry.is_symlink():
            continue
        path = folder / entry.name
        answers = (rule.match(absolute(path), entry.is_dir()) for rule in rules)
        if next((answer for answer in answers if answer is not None), False):
            continue
        if entry.is_dir():
            yield from _walk(path, rules, on_error)
        elif entry.is_file():
            yield path


def _rules_in(folder: Path) -> list[Patterns]:
    """The one that takes precedence comes first."""
    files = [folder / ".gitignore", folder / ".git" / "info" / "exclude"]
    texts = [file.read_text("utf-8-sig", "surrogateescape") for file in files if file.is_file()]
    return [Patterns(folder, _patterns(text)) for text in texts]


def _patterns(text: str) -> list[str]:
    """Git passes over a line that cannot be a pattern."""
    lines = text.split("\n")
    return [line for line in lines if line.strip(" !") and line[0] != "#" and line[-1] != "\\"]
