"""The project that a file belongs to: its settings and its word list."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from predictor import Dialect, InputError, read_text
from predictor.apps.checker.gitignore import Patterns
from predictor.apps.checker.wordlist import WordList
from predictor.apps.prose.formats import format_called, format_of

WORD_LIST = ".predictor-words"
_FILES = ("predictor.toml", "pyproject.toml")


def _are_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


_SETTINGS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "words": ("a list of words", _are_strings),
    "word-list": ("a path", lambda value: isinstance(value, str)),
    "exclude": ("a list of patterns", _are_strings),
    "protect": ("a list of regular expressions", _are_strings),
    "formats": (
        'a table such as {"*.in" = "rst"}',
        lambda value: (
            isinstance(value, dict) and all(format_called(str(v)) for v in value.values())
        ),
    ),
    "strict": ("true or false", lambda value: isinstance(value, bool)),
    "dialect": ('"american" or "british"', lambda value: value in ("american", "british")),
    "threshold": ("from 0 to 1", lambda value: type(value) in (int, float) and 0 <= value <= 1),
    "model": ("a path", lambda value: isinstance(value, str)),
}


class Project:
    def __init__(self, root: Path, settings: dict[str, Any] | None = None) -> None:
        settings = settings or {}
        self.root = root
        self.word_list: Path = root / settings.get("word-list", WORD_LIST)
        self.words = WordList(self.word_list, settings.get("words", ()))
        self.strict: bool = settings.get("strict", False)
        self.dialect: Dialect | None = settings.get("dialect")
        self.threshold: float | None = settings.get("threshold")
        self.model = str(root / settings["model"]) if "model" in settings else None
        self.exclude = Patterns(root, settings.get("exclude", []))
        self._formats = [
            (Patterns(root, [pattern]), format_called(name))
            for pattern, name in settings.get("formats", {}).items()
        ]
        try:
            self.protect = [re.compile(each, re.MULTILINE) for each in settings.get("protect", [])]
        except re.error as error:
            raise InputError(f"mend {error.pattern!r} in the setting protect: {error}") from None

    def format_of(self, path: Path, text: str = "") -> str | None:
        chosen = (format for patterns, format in self._formats if patterns.match(path))
        return next(chosen, None) or format_of(path.name, text)

    def stamp(self) -> list[int]:
        """A value that changes when the settings or the word list are edited."""
        files = [self.word_list, *(self.root / name for name in _FILES)]
        stats = [file.stat() for file in files if file.exists()]
        return [number for stat in stats for number in (stat.st_mtime_ns, stat.st_size)]


class Projects:
    """Finds projects, and reads each once. `overrides` are settings from the command line."""

    def __init__(self, **overrides: Any) -> None:
        self._overrides = {name: value for name, value in overrides.items() if value is not None}
        self._found: dict[Path, Project | None] = {}

    def of(self, folder: Path, fallback: Path | None = None) -> Project:
        """The nearest folder, from this one up, with settings, a word list or a repository."""
        if project := self._above(folder):
            return project
        return Project(fallback or folder, self._overrides)

    def _above(self, folder: Path) -> Project | None:
        if folder not in self._found:
            settings = _settings_in(folder)
            if settings is not None or (folder / WORD_LIST).exists() or (folder / ".git").exists():
                self._found[folder] = Project(folder, (settings or {}) | self._overrides)
            else:
                self._found[folder] = self._above(folder.parent) if folder.name else None
        return self._found[folder]


def _settings_in(folder: Path) -> dict[str, Any] | None:
    for path in (folder / name for name in _FILES):
        text = read_text(path) if path.is_file() else None
        if text is None or (path.name == "pyproject.toml" and "predictor" not in text):
            continue
        document = _parsed(text, path)
        tools = document.get("tool")
        settings = tools.get("predictor") if isinstance(tools, dict) else None
        if settings is None and path.name == "predictor.toml":
            settings = document
        if settings is not None:
            return _validated(settings, path)
    return None


def _parsed(text: str, path: Path) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}") from None


def _validated(settings: Any, path: Path) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise InputError(f"{path}: tool.predictor must be a table; write [tool.predictor]")
    for name, value in settings.items():
        if name not in _SETTINGS:
            raise InputError(f"{path}: there is no setting {name!r}; use {', '.join(_SETTINGS)}")
        wanted, is_valid = _SETTINGS[name]
        if not is_valid(value):
            raise InputError(f"{path}: {name} must be {wanted}, not {value!r}")
    return settings
