"""The open documents, kept in step with the profile and with their projects' files."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol.types import Position
from pygls.uris import to_fs_path

from predictor import Predictor, PredictorError
from predictor.apps.checker.findings import findings_in
from predictor.apps.checker.project import Project, Projects
from predictor.apps.checker.screening import code_of
from predictor.apps.checker.wordlist import key
from predictor.apps.lsp.document import Check, Document, Place
from predictor.apps.lsp.positions import PositionCodec
from predictor.apps.prose import with_lf
from predictor.apps.prose.formats import format_called, may_be_data


@dataclass
class Rules:
    """The settings and the predictor that a document is checked with."""

    project: Project
    predictor: Predictor
    is_excluded: bool

    def check(self, text: str, format: str) -> Check:
        """How to check the blocks of a text. Its code, as it is now, vouches for words."""
        if self.is_excluded:
            return lambda text, prose: []
        predictor = self.predictor.with_vouched(code_of(with_lf(text), format).words.split())
        return partial(findings_in, predictor=predictor, project=self.project)

    def stamp(self) -> tuple[int, ...]:
        """A value that changes when the profile, the settings or the word list does."""
        return self.predictor.profile.version, *self.project.stamp()


@dataclass
class OpenFile:
    uri: str
    version: int
    document: Document
    rules: Rules
    stamp: tuple[int, ...]  # `rules.stamp()` when the document was last checked
    positions: PositionCodec
    is_guess: bool  # the format is unknown and the file may be data, so "fix all" is off

    def place(self, position: Position) -> Place:
        """Convert an editor's position to a line and a column in characters."""
        lines, line = self.document.lines, position.line
        if line >= len(lines):
            return len(lines) - 1, len(lines[-1])
        return line, self.positions.from_editor(lines[line], position.character)

    def span(self, line: int, start: int, end: int) -> dict[str, Any]:
        """Two columns of a line, as a range for the editor."""
        text = self.document.lines[line]
        return {
            "start": {"line": line, "character": self.positions.to_editor(text, start)},
            "end": {"line": line, "character": self.positions.to_editor(text, end)},
        }


class Session:
    def __init__(self, predictor_for: Callable[[str | None], Predictor], model: str | None) -> None:
        self.files: dict[str, OpenFile] = {}
        self.root, self.positions = Path.cwd(), PositionCodec("utf-16")
        self.warn: Callable[[str], None] = lambda message: None
        self._predictor_for, self._model = predictor_for, model

    def open(self, uri: str, version: int, language: str, text: str) -> OpenFile:
        rules, path = self._rules(uri), self._path(uri)
        format = rules.project.format_of(path, text) or format_called(language)
        document = Document(text, format or "text", rules.check(text, format or "text"))
        document.threshold = rules.project.threshold
        is_guess = not format and may_be_data(path.name)
        file = OpenFile(uri, version, document, rules, rules.stamp(), self.positions, is_guess)
        self.files[uri] = file
        return file

    def refresh(self, file: OpenFile, added: str | None = None) -> None:
        """Check a file again if the profile, the settings or the word list has changed.

        If the change is the one word `added`, only the blocks that doubted it are checked.
        """
        if file.stamp != file.rules.stamp():
            file.rules = self._rules(file.uri)
            file.stamp = file.rules.stamp()
            document = file.document
            document.threshold = file.rules.project.threshold
            check = file.rules.check("".join(document.lines), document.format)
            document.check_again(check, added and key(added))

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
        path = self._path(uri)
        fallback = self.root if path.is_relative_to(self.root) else None
        try:
            project = Projects(model=self._model).of(path.parent, fallback)
            predictor = self._predictor_for(project.model)
        except (PredictorError, OSError) as error:
            self.warn(f"using the default settings: {error}")
            project = Project(fallback or path.parent)
            predictor = self._predictor_for(self._model)
        return Rules(project, predictor, project.excludes(path))

    def _path(self, uri: str) -> Path:
        """The path of a document. A buffer with no file is placed in the editor's root folder."""
        return self.root / (to_fs_path(uri) or "untitled")
