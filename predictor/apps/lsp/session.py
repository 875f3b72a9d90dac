"""The open documents, kept in step with the profile and with their projects' files."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from lsprotocol.types import Position

from predictor import Finding, Predictor, PredictorError
from predictor.apps.lsp.buffer import Block, Buffer, Check, Place
from predictor.apps.lsp.positions import PositionCodec
from predictor.apps.lsp.workspace import Location, Workspace
from predictor.checker.accepted_words import key
from predictor.checker.documents import close_look, findings_in
from predictor.checker.file_rules import FileRules
from predictor.checker.first_pass import Doubts, FirstPass
from predictor.checker.knowledge import Code, Knowledge, code_elsewhere, code_of
from predictor.checker.peer_settings import COMMON_FILES
from predictor.checker.project import SETTINGS_FILES, WORD_LIST, Project, Projects
from predictor.files.stamps import file_stamp
from predictor.prose.formats import format_called
from predictor.prose.markup.notebook import is_magic_cell
from predictor.prose.masks import Prose

# These are looked for in every folder above a document at each edit, so the list is kept short.
_PROJECT_FILES = (*SETTINGS_FILES, WORD_LIST, ".gitattributes", *COMMON_FILES)


@dataclass
class DocumentRules:
    """The settings and the predictor that a document is checked with."""

    location: Location
    project: Project
    predictor: Predictor
    is_excluded: bool
    of_file: FileRules

    def check(self, code: Code, knowledge: Knowledge) -> Check:
        """How to check a block of a document that has this code: as `check --strict` does prose."""
        impersonal, dialect = Predictor(self.predictor.models, rescore=False), self.project.dialect
        look = close_look(self.predictor, dialect)

        def check(text: str, prose: Prose) -> list[Finding]:
            paragraphs = list(FirstPass(lambda: impersonal, dialect).paragraphs(prose))
            doubts = Doubts(code, paragraphs, misspellings=())
            return findings_in(text, doubts, self.of_file, knowledge, look, True, prose)

        return (lambda text, prose: []) if self.is_excluded else check

    def stamp(self) -> object:
        """A value that changes when the profile, the settings or the word list does."""
        return self.predictor.profile.version, *map(file_stamp, self._markers)

    @cached_property
    def _markers(self) -> list[Path]:
        """The files that, if they were made or changed, could give it other rules."""
        path = self.location.path
        markers = [folder / name for folder in path.parents for name in _PROJECT_FILES]
        return markers + self.project.files_for(path.parent)


class OpenFile:
    """A document that is open in the editor."""

    def __init__(
        self,
        uri: str,
        version: int,
        language: str,
        text: str,
        rules: DocumentRules,
        positions: PositionCodec,
    ) -> None:
        """The editor's `language` gives the format only if the file's name does not."""
        self.uri, self.version, self.rules, self.positions = uri, version, rules, positions
        self.stamp = rules.stamp()  # as it was when the document was last checked
        path = rules.location.path
        named = None if rules.location.is_cell else rules.project.format_of(path, text)
        format = named or format_called(language) or "text"
        # Editors call any unknown file plain text. One such as "a.csv" or ".env" gets no "fix all".
        self.may_be_data = not named and format == "text" and "." in path.name
        # Its own code, and what the whole project shows, as of the last `read_project`.
        self.code = code_of(text, format)
        self.knowledge = Knowledge([self.code])
        self.buffer = Buffer(text, format, rules.check(self.code, self.knowledge))
        self.is_project_read = False  # since the document was opened, or any was saved
        self.typing_at: Place | None = None  # the end of a word that may not be finished yet

    def read_project(self, lock: AbstractContextManager[object]) -> bool:
        """Learn from the project's code if it may have changed, and say whether that was so.

        Reading may be slow, so `lock` is held only before and after it.
        """
        with lock:
            if self.is_project_read or self.rules.is_excluded:
                return False
            self.is_project_read, rules, text = True, self.rules, self.buffer.text
            own_words = rules.predictor.profile.words()
        place, format = rules.location, self.buffer.format
        code = code_of(text, format)
        others = [] if place.is_homeless else code_elsewhere(rules.project, place.path, format)
        old, new = self.knowledge, Knowledge([code, *others], own_words)

        def is_affected(block: Block) -> bool:
            mask, doubted = block.prose.mask, [each.original for each in block.findings]
            before, now = old.vouched(mask, doubted), new.vouched(mask, doubted)
            # A block with no findings can gain one only if a word is vouched for less.
            return before != now if doubted else not set(before) <= set(now)

        with lock:
            self.code, self.knowledge = code, new
            self.buffer.check_again(self.rules.check(code, new), is_affected)
        return True

    def check_again(self, word: str = "") -> None:
        """Check it under its rules as they are now: all of it, or where one word was doubted."""
        self.buffer.check_again(
            self.rules.check(self.code, self.knowledge),
            lambda block: not word or any(key(word) in key(f.original) for f in block.findings),
        )

    def safe_fixes(self) -> list[Finding]:
        """The changes of `predictor check --fix`, for the whole text and the project on disk."""
        buffer, predictor = self.buffer, self.rules.predictor
        if self.may_be_data or (self.rules.location.is_cell and is_magic_cell(buffer.text)):
            return []
        with suppress(PredictorError, OSError):  # `check` too fixes nothing under wrong settings
            path = self.rules.location.path
            found = predictor.check_document(buffer.text, buffer.format, path, baseline=False)
            return [finding for finding in found if finding.fixable]
        return []

    def place(self, position: Position) -> Place:
        """Convert an editor's position to a line and a column in characters."""
        lines, line = self.buffer.lines, position.line
        if line >= len(lines):
            return len(lines) - 1, len(lines[-1])
        return line, self.positions.from_editor(lines[line], position.character)

    def span_of(self, line: int, finding: Finding) -> dict[str, Any]:
        """A finding on a line, as a range for the editor."""
        return self.span(line, finding.column, end_column(finding))

    def span(self, line: int, start: int, end: int) -> dict[str, Any]:
        """Two columns of a line, as a range for the editor."""
        text = self.buffer.lines[line]
        return {
            "start": {"line": line, "character": self.positions.to_editor(text, start)},
            "end": {"line": line, "character": self.positions.to_editor(text, end)},
        }


def end_column(finding: Finding) -> int:
    return finding.column + len(finding.original)


class Session:
    """The open files. `model`, from the command line, overrules that of a project."""

    def __init__(self, predictor_for: Callable[[str | None], Predictor], model: str | None) -> None:
        self.files: dict[str, OpenFile] = {}
        self.workspace, self.positions = Workspace(), PositionCodec("utf-16")
        self.warn: Callable[[str], None] = lambda message: None
        self._predictor_for, self._model = predictor_for, model

    def open(self, uri: str, version: int, language: str, text: str) -> OpenFile:
        file = OpenFile(uri, version, language, text, self._rules(uri, text), self.positions)
        self.files[uri] = file
        return file

    def refresh(self, file: OpenFile, added: str = "") -> bool:
        """Check a file again if its rules have changed, and say whether they had.

        If the change is the one word `added`, only the blocks that doubted it are checked.
        """
        is_moved = file.rules.location != self.workspace.locate(file.uri)
        if not is_moved and file.stamp == file.rules.stamp():
            return False
        file.rules = self._rules(file.uri, file.buffer.text)
        file.stamp, file.is_project_read = file.rules.stamp(), False
        file.check_again(added)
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

    def _rules(self, uri: str, text: str = "") -> DocumentRules:
        location = self.workspace.locate(uri)
        path, folder = location.path, location.folder
        try:
            project = Projects(model=self._model).of_file(path, folder)
            predictor = self._predictor_for(project.model)
            _ = project.words  # read now, so that a damaged word list is reported here
        except (PredictorError, OSError) as error:
            self.warn(f"using the default settings: {error}")
            project = Project(folder or path.parent)
            predictor = self._predictor_for(self._model)
        is_excluded = bool(project.reason_to_pass_over(path, text))
        return DocumentRules(
            location, project, predictor, is_excluded, FileRules(project, path, text)
        )
