"""The project that a file belongs to: its settings and its word list."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from predictor import InputError, read_text
from predictor.checker import peer_settings
from predictor.checker.accepted_words import AcceptedWords
from predictor.checker.dependencies import MANIFESTS, dependencies_in
from predictor.checker.ownership import Ownership
from predictor.checker.paths import Patterns, absolute
from predictor.checker.peer_settings.rules import FolderSettings, Rules
from predictor.checker.settings_files import Expression, parsed_toml, table
from predictor.files.installed_languages import absolute_model
from predictor.prose.formats import format_called, format_of

if TYPE_CHECKING:
    from predictor import Dialect

WORD_LIST = ".predictor-words"
BASELINE = ".predictor-baseline.json"
SETTINGS_FILES = ("predictor.toml", "pyproject.toml")
_LISTS_OF_TYPOS = {WORD_LIST, BASELINE, "predictor.toml", *peer_settings.OWN_FILES}
_ANY_FILE = "\0"  # a name that only a pattern for all of a folder matches


def _are_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _maps_to(value: Any, fits: Callable[[str], object]) -> bool:
    return isinstance(value, dict) and all(type(v) is str and fits(v) for v in value.values())


_SETTINGS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "words": ("a list of words", _are_strings),
    "word-list": ("a path", lambda value: isinstance(value, str)),
    "exclude": ("a list of patterns", _are_strings),
    "include": ("a list of patterns", _are_strings),
    "read-only": ("a list of patterns", _are_strings),
    "replace": ('a table such as {whitelist = "allowlist"}', lambda value: _maps_to(value, bool)),
    "protect": ("a list of regular expressions", _are_strings),
    "formats": ('a table such as {"*.in" = "rst"}', lambda value: _maps_to(value, format_called)),
    "strict": ("true or false", lambda value: isinstance(value, bool)),
    "identifiers": ("true or false", lambda value: isinstance(value, bool)),
    "dialect": ('"american" or "british"', lambda value: value in ("american", "british")),
    "threshold": ("from 0 to 1", lambda value: type(value) in (int, float) and 0 <= value <= 1),
    "model": ("a path or a language", lambda value: isinstance(value, str)),
}


class Project:
    """A top folder, and the settings that hold below it. Paths are absolute."""

    def __init__(
        self,
        root: Path,
        settings: dict[str, Any] | None = None,
        is_marked: bool = False,
        outer: Project | None = None,
    ) -> None:
        """What the `outer` project around this one excludes or keeps from fixes stays so."""
        self.settings = settings = settings or {}
        self.root, self._outer = root, outer
        self.is_marked = is_marked  # something in the folder shows that it is a project's top
        # The top of the outermost project. The folders above it say nothing about a file.
        self.top: Path = outer.top if outer else _top_of(root)
        self.boundary: Path = outer.boundary if outer else root  # nothing is written outside it
        self.ownership: Ownership = outer.ownership if outer else Ownership(self.top)
        self.word_list = absolute(root / settings.get("word-list", WORD_LIST))
        self.identifiers: bool = settings.get("identifiers", True)
        self.strict: bool = settings.get("strict", False)
        self.dialect: Dialect | None = settings.get("dialect")
        self.threshold: float | None = settings.get("threshold")
        self._exclude, self._include, self._read_only = (
            Patterns(root, settings.get(name, [])) for name in ("exclude", "include", "read-only")
        )
        self._formats = [
            (Patterns(root, [pattern]), format_called(name))
            for pattern, name in settings.get("formats", {}).items()
        ]
        self._own_rules = Rules(lambda _: True, replacements=settings.get("replace", {}))
        for pattern in settings.get("protect", []):
            try:
                self._own_rules.protect.append(Expression(pattern, "m"))
            except ValueError as error:
                raise InputError(f"mend {pattern!r} in the setting protect: {error}") from None
        self._peers: Callable[[Path], FolderSettings] = (
            outer._peers if outer else cache(self._peers_down_to)
        )
        # The words that one set of another checker's rules accepts.
        self.words_of = cache(lambda rules: AcceptedWords(words=rules.words))

    @cached_property
    def words(self) -> AcceptedWords:
        """Those of its own word list and settings."""
        return AcceptedWords(self.word_list, self.settings.get("words", ()), self.boundary)

    @cached_property
    def model(self) -> str | None:
        """The model that the settings name, or the models, as `Predictor.load` takes them."""
        return absolute_model(self.settings.get("model"), self.root)

    @cached_property
    def dependencies(self) -> set[str]:
        """The words in the names of the project and of the packages that it needs."""
        return dependencies_in(self.root)

    def rules_for(self, path: Path) -> list[Rules]:
        """What the settings of other checkers say of a file, and last what its own do."""
        rules = (each for each in self._peers(path.parent).rules if not each.excludes)
        return [*(each for each in rules if each.scope(path)), self._own_rules]

    def excludes(self, path: Path) -> bool:
        """Whether a file is left out by the settings, or is itself a list of typos."""
        if path.name in _LISTS_OF_TYPOS or path == self.word_list or self._exclude.match(path):
            return True
        if self._outer:
            return self._outer.excludes(path)
        return self._peers(path.parent).excludes(path) and not self._includes(path)

    def reason_to_pass_over(self, path: Path, text: str = "") -> str | None:
        """Why a file is not checked. With no text, only its path is judged."""
        if self.excludes(path):
            return "excluded"
        reason = self.ownership.reason_of_path(path)
        return reason if reason and not self._includes(path) else self.reason_of_text(path, text)

    def reason_of_text(self, path: Path, text: str) -> str | None:
        """Why a file whose path is in order is still not checked."""
        reason = self.ownership.reason_of_text(path, text) if text else None
        return reason if reason and not self._includes(path) else None

    def is_read_only(self, path: Path, text: str, is_claimed: bool = False) -> bool:
        """Whether a file is checked but never fixed."""
        if (is_read_only := self._read_only.match(path)) is not None:
            return is_read_only
        is_claimed |= self._includes(path)
        return (self._outer or self.ownership).is_read_only(path, text, is_claimed)

    def _includes(self, path: Path) -> bool:
        return bool(self._include.match(path) or (self._outer and self._outer._includes(path)))

    def _peers_down_to(self, folder: Path) -> FolderSettings:
        """The other checkers' settings from the top to a folder, short of any that is left out."""
        is_below = self.root in folder.parents
        above = self._peers(folder.parent) if is_below else FolderSettings(folder)
        probe = folder / _ANY_FILE
        is_skipped = above.excludes(probe) or self.ownership.reason_of_path(probe)
        if is_below and (self._exclude.match(probe) or (is_skipped and not self._includes(probe))):
            return above
        own = peer_settings.settings_in(folder)
        return FolderSettings(folder, above.rules + own.rules, above.files + own.files)

    def format_of(self, path: Path, text: str = "") -> str | None:
        """The format of an absolute path: by the settings, by its name, or by its first line."""
        return self.format_set_for(path) or format_of(path.name, text)

    def format_set_for(self, path: Path) -> str | None:
        """The format that the settings give an absolute path."""
        return next((format for patterns, format in self._formats if patterns.match(path)), None)

    def files_for(self, folder: Path) -> list[Path]:
        """The files that a folder's settings and words come from. Some may not exist."""
        own = (self.root / name for name in (*SETTINGS_FILES, *MANIFESTS))
        return [self.word_list, *own, *self._peers(folder).files]


class Projects:
    """Finds projects, and reads each once. `overrides` are settings from the command line."""

    def __init__(self, **overrides: Any) -> None:
        self._overrides = {name: value for name, value in overrides.items() if value is not None}
        self._of, self._project = cache(self._nearest), cache(self._project_at)
        self._unmarked = cache(self._unmarked_at)

    def of(self, folder: Path, fallback: Path | None = None) -> Project:
        """The nearest folder, from this one up, with settings, a word list or a repository.

        If there is none, the project's top is `fallback`, or else the folder itself.
        """
        fallback = fallback or folder
        return self._of(folder, fallback) or self._unmarked(fallback)

    def of_file(self, path: Path, fallback: Path | None = None) -> Project:
        """The project of a file that is named on its own, by its absolute path."""
        return self.of(path.parent, package_above(path.parent) or fallback)

    def _nearest(self, folder: Path, fallback: Path) -> Project | None:
        """It goes from the top down, so that no settings are read in a folder that is left out."""
        is_below = fallback in folder.parents
        is_a_top = _is_a_repository(folder) and not is_below
        outer = self._of(folder.parent, fallback) if folder.name and not is_a_top else None
        if outer and outer.reason_to_pass_over(folder / _ANY_FILE):
            return outer
        project = self._project(folder, outer)
        return project or outer or (self._unmarked(folder) if folder == fallback else None)

    def _project_at(self, folder: Path, outer: Project | None) -> Project | None:
        settings = _settings_in(folder)
        if settings is None and not any(os.path.exists(folder / n) for n in (WORD_LIST, ".git")):
            return None
        return Project(folder, (settings or {}) | self._overrides, True, outer)

    def _unmarked_at(self, root: Path) -> Project:
        """A project with no settings, word list or repository of its own."""
        return Project(root, self._overrides, package_above(root) == root)


def package_above(folder: Path) -> Path | None:
    """The nearest repository, from this folder up; or if there is none, the nearest package.

    A package has a manifest, or the settings of another checker.
    """
    above = (folder, *folder.parents)
    signs = (*MANIFESTS, *peer_settings.FILES)
    packages = (each for each in above if any(os.path.isfile(f"{each}/{sign}") for sign in signs))
    return next(filter(_is_a_repository, above), None) or next(packages, None)


def _is_a_repository(folder: Path) -> bool:
    """A link to one is not: it belongs to the project that has the link."""
    return os.path.exists(folder / ".git") and not folder.is_symlink()


def _top_of(root: Path) -> Path:
    """Outside a repository, one who names "vendor/lib/a.md" still shows whose file it is."""
    here = root if _is_a_repository(root) else Path.cwd()
    return here if here.name and root.is_relative_to(here) else root


def _settings_in(folder: Path) -> dict[str, Any] | None:
    for path in (folder / name for name in SETTINGS_FILES):
        text = read_text(path) if path.is_file() else None
        if text is None or (path.name == "pyproject.toml" and "predictor" not in text):
            continue
        try:
            document = parsed_toml(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is not TOML: {error}") from None
        settings = table(document, "tool").get("predictor")
        if settings is None and path.name == "predictor.toml":
            settings = document
        if settings is not None:
            return _validated(settings, path)
    return None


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
