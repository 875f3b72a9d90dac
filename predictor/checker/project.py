"""The project that a file belongs to: its settings and its word list."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from predictor import Dialect, InputError, read_text
from predictor.checker import peers
from predictor.checker.accepted_words import AcceptedWords
from predictor.checker.dependencies import MANIFESTS, dependencies_in
from predictor.checker.gitignore import Patterns
from predictor.files.installed_languages import model_file
from predictor.files.stamps import file_stamp
from predictor.prose.formats import format_called, format_of

WORD_LIST = ".predictor-words"
BASELINE = ".predictor-baseline.json"
_FILES = ("predictor.toml", "pyproject.toml")
_LISTS_OF_TYPOS = {WORD_LIST, BASELINE, "predictor.toml", *peers.OWN_FILES}


def _are_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


_SETTINGS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "words": ("a list of words", _are_strings),
    "word-list": ("a path or a language", lambda value: isinstance(value, str)),
    "exclude": ("a list of patterns", _are_strings),
    "protect": ("a list of regular expressions", _are_strings),
    "formats": (
        'a table such as {"*.in" = "rst"}',
        lambda value: (
            isinstance(value, dict) and all(format_called(str(v)) for v in value.values())
        ),
    ),
    "strict": ("true or false", lambda value: isinstance(value, bool)),
    "identifiers": ("true or false", lambda value: isinstance(value, bool)),
    "dialect": ('"american" or "british"', lambda value: value in ("american", "british")),
    "threshold": ("from 0 to 1", lambda value: type(value) in (int, float) and 0 <= value <= 1),
    "model": ("a path", lambda value: isinstance(value, str)),
}


class Project:
    """A top folder, and the settings that hold below it."""

    def __init__(
        self, root: Path, settings: dict[str, Any] | None = None, is_marked: bool = False
    ) -> None:
        settings = settings or {}
        self.root = root
        self.is_marked = is_marked  # something in the folder shows that it is a project's top
        self.word_list: Path = root / settings.get("word-list", WORD_LIST)
        self.peers = peers.peer_settings(root)
        self.words = AcceptedWords(self.word_list, [*settings.get("words", ()), *self.peers.words])
        self.identifiers: bool = settings.get("identifiers", True)
        self.strict: bool = settings.get("strict", False)
        self.dialect: Dialect | None = settings.get("dialect")
        self.threshold: float | None = settings.get("threshold")
        self._model: str | None = settings.get("model")
        self._exclude = Patterns(root, [*self.peers.exclude, *settings.get("exclude", [])])
        self._formats = [
            (Patterns(root, [pattern]), format_called(name))
            for pattern, name in settings.get("formats", {}).items()
        ]
        try:
            self.protect = [re.compile(each, re.MULTILINE) for each in settings.get("protect", [])]
        except re.error as error:
            raise InputError(f"mend {error.pattern!r} in the setting protect: {error}") from None
        self.protect += self.peers.protect

    @cached_property
    def model(self) -> str | None:
        """The file of the model that the settings name."""
        return model_file(self._model, self.root)

    @cached_property
    def dependencies(self) -> set[str]:
        """The words in the names of the project and of the packages that it needs."""
        return dependencies_in(self.root)

    def excludes(self, path: Path) -> bool:
        """Whether an absolute path is left out by the settings, or is itself a list of typos."""
        if path.name in _LISTS_OF_TYPOS or path in (self.word_list, *self.peers.files):
            return True
        may_skip = self.peers.skip and path.is_relative_to(self.root)
        if may_skip and self.peers.skips(path.relative_to(self.root)):
            return True
        return bool(self._exclude.match(path))

    def accepts(self, word: str) -> bool:
        """Whether a word list, a dependency or a setting vouches for a word outright."""
        return (
            word in self.words
            or word.lower() in self.dependencies
            or any(pattern.search(word) for pattern in self.peers.names)
        )

    def format_of(self, path: Path, text: str = "") -> str | None:
        """The format of an absolute path: by the settings, by its name, or by its first line."""
        return self.format_set_for(path) or format_of(path.name, text)

    def format_set_for(self, path: Path) -> str | None:
        """The format that the settings give an absolute path."""
        return next((format for patterns, format in self._formats if patterns.match(path)), None)

    def stamp(self) -> object:
        """A value that changes when the settings or the word list are edited."""
        files = [self.word_list, *self.peers.files]
        files += [self.root / name for name in (*_FILES, *peers.FILES, *MANIFESTS)]
        return list(map(file_stamp, files))


class Projects:
    """Finds projects, and reads each once. `overrides` are settings from the command line."""

    def __init__(self, **overrides: Any) -> None:
        self._overrides = {name: value for name, value in overrides.items() if value is not None}
        self._found: dict[Path, Project | None] = {}
        self._unmarked: dict[Path, Project] = {}

    def of(self, folder: Path, fallback: Path | None = None) -> Project:
        """The nearest folder, from this one up, with settings, a word list or a repository.

        If there is none, the project's top is `fallback`, or else the folder itself.
        """
        if project := self._above(folder):
            return project
        root = fallback or folder
        if root not in self._unmarked:
            self._unmarked[root] = Project(root, self._overrides, package_above(root) == root)
        return self._unmarked[root]

    def of_file(self, path: Path, fallback: Path | None = None) -> Project:
        """The project of a file that is named on its own, by its absolute path."""
        return self.of(path.parent, package_above(path.parent) or fallback)

    def _above(self, folder: Path) -> Project | None:
        if folder not in self._found:
            settings = _settings_in(folder)
            if settings is not None or (folder / WORD_LIST).exists() or (folder / ".git").exists():
                self._found[folder] = Project(folder, (settings or {}) | self._overrides, True)
            else:
                self._found[folder] = self._above(folder.parent) if folder.name else None
        return self._found[folder]


def package_above(folder: Path) -> Path | None:
    """The nearest folder, from this one up, with a manifest or settings for codespell or typos."""
    signs = (*MANIFESTS, *peers.FILES)
    above = (folder, *folder.parents)
    return next((each for each in above if any((each / sign).is_file() for sign in signs)), None)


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
    try:
        return peers.parsed_toml(text)
    except ValueError as error:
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
