"""The open documents, kept in step with the profile and with their projects' files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from lsprotocol.types import Position

from predictor import Predictor, PredictorError
from predictor.apps.lsp.buffer import Buffer, Check, Place
from predictor.apps.lsp.other_files import uses_in_code
from predictor.apps.lsp.positions import PositionCodec
from predictor.apps.lsp.workspace import Location, Workspace
from predictor.checker.accepted_words import key
from predictor.checker.findings import findings_in
from predictor.checker.first_pass import code_of
from predictor.checker.project import WORD_LIST, Project, Projects
from predictor.prose import with_lf
from predictor.prose.formats import format_called, may_be_data

_PROJECT_FILES = ("predictor.toml", "pyproject.toml", WORD_LIST)


@dataclass
class Rules:
    """The settings and the predictor that a document is checked with."""

    location: Location
    project: Project
    predictor: Predictor
    is_excluded: bool

    def check(self, text: str, format: str, elsewhere: Mapping[str, int] = {}) -> Check:
        """How to check the blocks of a text. Its code, and that `elsewhere`, vouch for words."""
        if self.is_excluded:
            return lambda text, prose: []
        uses = Counter(code_of(with_lf(text), format).words.split()) + Counter(elsewhere)
        predictor = self.predictor.with_vouched(uses)
        return partial(findings_in, predictor=predictor, project=self.project)

    def stamp(self) -> object:
        """A value that changes when the profile, the settings or the word list does."""
        return self.predictor.profile.version, self.project.stamp(), *map(_stamp_of, self._markers)

    @cached_property
    def _markers(self) -> list[Path]:
        """The files that, if they were made or changed, could put it in another project."""
        return [folder / name for folder in self.location.path.parents for name in _PROJECT_FILES]


@dataclass
class OpenFile:
    uri: str
    version: int
    document: Buffer
    rules: Rules
    stamp: object  # `rules.stamp()` when the document was last checked
    positions: PositionCodec
    is_guess: bool  # the format is unknown and the file may be data, so "fix all" is off
    typing_at: Place | None = None  # the end of a word that may not be finished yet

    def seek_jargon(self, lock: AbstractContextManager[object]) -> bool:
        """Look for its misspelt words in the project's other files, and say if it had any.

        The search may be slow, so `lock` is held only before and after it.
        """
        with lock:
            words, rules = self.buffer.unsought(), self.rules
        if rules.location.is_homeless:
            return False
        uses = uses_in_code(words, rules.project, rules.location.path)
        with lock:
            self.buffer.sought |= words
            for word, count in uses.items():
                if count != self.buffer.elsewhere[word]:
                    self.buffer.elsewhere[word] = count
                    self.check_again(word)
        return bool(words)

    def check_again(self, word: str | None = None) -> None:
        """Check it under its rules as they are now: all of it, or where one word was doubted."""
        document = self.buffer
        document.threshold = self.rules.project.threshold
        check = self.rules.check("".join(document.lines), document.format, document.elsewhere)
        document.check_again(check, word)

    def place(self, position: Position) -> Place:
        """Convert an editor's position to a line and a column in characters."""
        lines, line = self.buffer.lines, position.line
        if line >= len(lines):
            return len(lines) - 1, len(lines[-1])
        return line, self.positions.from_editor(lines[line], position.character)

    def span(self, line: int, start: int, end: int) -> dict[str, Any]:
        """Two columns of a line, as a range for the editor."""
        text = self.buffer.lines[line]
        return {
            "start": {"line": line, "character": self.positions.to_editor(text, start)},
            "end": {"line": line, "character": self.positions.to_editor(text, end)},
        }


class Session:
    def __init__(self, predictor_for: Callable[[str | None], Predictor], model: str | None) -> None:
        self.files: dict[str, OpenFile] = {}
        self.workspace, self.positions = Workspace(), PositionCodec("utf-16")
        self.warn: Callable[[str], None] = lambda message: None
        self._predictor_for, self._model = predictor_for, model

    def open(self, uri: str, version: int, language: str, text: str) -> OpenFile:
        rules = self._rules(uri)
        path, is_cell = rules.location.path, rules.location.is_cell
        named = None if is_cell else rules.project.format_of(path, text)
        format = named or format_called(language)
        document = Buffer(text, format or "text", rules.check(text, format or "text"))
        document.threshold = rules.project.threshold
        is_guess = not format and may_be_data(path.name)
        file = OpenFile(uri, version, document, rules, rules.stamp(), self.positions, is_guess)
        self.files[uri] = file
        return file

    def refresh(self, file: OpenFile, added: str | None = None) -> bool:
        """Check a file again if its rules have changed, and say whether they had.

        If the change is the one word `added`, only the blocks that doubted it are checked.
        """
        is_moved = file.rules.location != self.workspace.locate(file.uri)
        if not is_moved and file.stamp == file.rules.stamp():
            return False
        file.rules = self._rules(file.uri)
        file.stamp = file.rules.stamp()
        file.check_again(added and key(added))
        return True

    def add_word(self, word: str, uri: str, to_project: bool) -> None:
        for file in self.files.values():
            self.refresh(file)
        rules = self._rules(uri)
        if to_project:
            rules.project.words.add(word)
        else:
            rules.predictor.add_word(word)
        for file in self.files.values():
            self.refresh(file, word)

    def _rules(self, uri: str) -> Rules:
        location = self.workspace.locate(uri)
        path, folder = location.path, location.folder
        try:
            project = Projects(model=self._model).of(path.parent, folder)
            predictor = self._predictor_for(project.model)
        except (PredictorError, OSError) as error:
            self.warn(f"using the default settings: {error}")
            project = Project(folder or path.parent)
            predictor = self._predictor_for(self._model)
        return Rules(location, project, predictor, project.excludes(path))


def _stamp_of(path: Path) -> tuple[int, int, int] | None:
    """A value that changes when a file is made, written, replaced or deleted."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns, stat.st_size
