"""The form that the settings of every checker are turned into."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from predictor.checker.paths import Patterns, absolute, is_pattern
from predictor.checker.settings_files import Expression, not_honoured, table, text_in

Scope = Callable[[Path], bool | None]  # whether an absolute path is among some files
MAX_GLOBS = 1000  # that the braces of one glob may stand for
_BRACES = re.compile(r"\{([^{}]*)\}")


@dataclass(eq=False)
class Rules:
    """What holds for some files."""

    scope: Scope
    excludes: bool = False  # they are not checked
    checks_name: bool | None = None  # whether their names are; the last rule that says so holds
    words: list[str] = field(default_factory=list)
    protect: list[Expression] = field(default_factory=list)  # for text
    names: list[Expression] = field(default_factory=list)  # for a word or an identifier
    lines: set[str] = field(default_factory=set)  # whole lines, stripped
    replacements: dict[str, str] = field(default_factory=dict)


@dataclass
class FolderSettings:
    """The rules that one folder's files give, as they are collected."""

    folder: Path
    rules: list[Rules] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # all that were looked for
    opened: set[Path] = field(default_factory=set)  # so that imports cannot go round in a circle

    def add(self, scope: Scope = lambda _: True) -> Rules:
        self.rules.append(Rules(scope))
        return self.rules[-1]

    def excludes(self, path: Path) -> bool:
        return any(each.excludes and each.scope(path) for each in self.rules)

    def text_of(self, file: Path) -> str:
        self.files.append(file)
        return text_in(file)

    def document(self, file: Path, parse: Callable[[str], Any], sign: str = "") -> dict[str, Any]:
        """The content of a settings file. One that lacks the `sign` is not worth parsing."""
        text = self.text_of(file)
        try:
            return table(parse(text)) if text.strip() and sign in text else {}
        except (ValueError, RecursionError) as error:
            not_honoured(file, "the file", f"cannot be read ({str(error).splitlines()[0]})")
            return {}

    def list_named(self, file: Path, name: str, start: Path | None = None) -> list[str]:
        """The lines of a list that a settings file names. The list itself is not checked."""
        path = absolute((start or self.folder) / name)
        self.add(path.__eq__).excludes = True
        text = self.text_of(path)
        if not (text or path.is_file()):
            not_honoured(file, f"the list {name!r}", "is missing")
        return [line.strip() for line in text.splitlines()]

    def matching(self, file: Path, globs: Iterable[str]) -> Scope:
        """The files that some globs name. They are as in .gitignore, and may have braces."""
        lines = []
        for glob in globs:
            plain = _without_braces(glob.removeprefix(".") if glob.startswith("./") else glob)
            if plain and all(map(is_pattern, plain)):
                lines += plain
            else:
                not_honoured(file, f"the glob {glob!r}", "cannot be read")
        return Patterns(self.folder, lines).match


def expressions(
    file: Path, patterns: Iterable[str], flags: str = "", by_line: bool = False
) -> list[Expression]:
    """Those of a file's patterns that can be read."""
    found = []
    for pattern in patterns:
        try:
            found.append(Expression(pattern, flags, by_line))
        except ValueError as error:
            not_honoured(file, f"the pattern {pattern!r}", f"cannot be read ({error})")
    return found


def _without_braces(glob: str) -> list[str]:
    """The globs that one stands for, as "*.{md,txt}" does for two. Empty if they are too many."""
    pending = [glob]
    plain: list[str] = []
    while pending and len(plain) <= MAX_GLOBS:
        if found := _BRACES.search(each := pending.pop()):
            before, after = each[: found.start()], each[found.end() :]
            pending += [before + choice + after for choice in found[1].split(",")]
        else:
            plain.append(each)
    return [] if pending else plain
