"""Checking many files at once, each under the settings of its own project."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xxhash import xxh3_128_hexdigest

import predictor as library
from predictor import Edit, Finding
from predictor.apps.check.cache import Cache
from predictor.checker.baseline import Baseline
from predictor.checker.documents import CloseLook, close_look, findings_in
from predictor.checker.first_pass import DoubtedParagraph, Doubts, FirstPass, Misspelling
from predictor.checker.knowledge import Code, Knowledge, Vouched, code_of
from predictor.checker.project import Project
from predictor.checker.sources import Choice, Source, Sources
from predictor.files.text_file import TextFile
from predictor.prose import with_lf
from predictor.threads import in_threads

if TYPE_CHECKING:
    from predictor import Predictor


@dataclass
class CheckedFile:
    """A file with what was found in it. The text of one with nothing to look at is not kept."""

    path: Path  # as it is shown
    whole: Path  # absolute
    project: Project
    source: Source | None
    doubts: Doubts
    findings: list[Finding] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.source.text if self.source else ""

    @property
    def file(self) -> TextFile | None:
        return self.source.file if self.source else None


@dataclass
class Checker:
    """Checks files and folders. A model is loaded only if the cache lacks a result."""

    sources: Sources
    profile: Path | None = None
    rescore: bool = True
    cache_folder: Path | None = None

    def check(self, paths: Iterable[Path]) -> list[CheckedFile]:
        """The files that were read, project by project."""
        by_project: dict[Project, list[Choice]] = {}
        for choice in self.sources.chosen(paths):
            by_project.setdefault(choice.project, []).append(choice)
        return [file for item in by_project.items() for file in _Run(self, item[0]).check(item[1])]


def drop_recorded(
    files: list[CheckedFile], record_first: bool, is_to_fix: Callable[[Finding], bool]
) -> int:
    """Leave out what the baselines have and is not to be fixed, and return how much that was."""
    before = sum(len(file.findings) for file in files)
    for project in dict.fromkeys(file.project for file in files):
        own = [file for file in files if file.project is project]
        if record_first:
            Baseline(project).record({file.whole: file.findings for file in own})
        baseline = Baseline(project)
        for file in own:
            new = set(baseline.new(file.whole, file.findings))
            file.findings = [each for each in file.findings if each in new or is_to_fix(each)]
    return before - sum(len(file.findings) for file in files)


def drop_repeated_names(files: Iterable[CheckedFile]) -> None:
    """Keep the finding for a misspelt name only in the first file that has it."""
    first: dict[tuple[str, str], Finding] = {}
    for file in files:
        file.findings = [
            each
            for each in file.findings
            if not each.identifier
            or each.is_in_file_name
            or first.setdefault((each.identifier, each.original.lower()), each) is each
        ]


@cache
def _model(path: str | None) -> library.LanguageModel:
    return library.LanguageModel.load(path)


class _Run:
    """The stages of `check_document` for many files of one project, in threads and cached."""

    def __init__(self, checker: Checker, project: Project) -> None:
        self._checker, self._sources, self._project = checker, checker.sources, project
        self._cache = Cache(checker.cache_folder, project.root, project.model)
        impersonal = cache(lambda: library.Predictor(_model(project.model), rescore=False))
        self._first_pass = FirstPass(impersonal, project.dialect)

    def check(self, chosen: list[Choice]) -> list[CheckedFile]:
        """Read each file; learn from the whole project; look closely at what was doubted."""
        files = [file for file in in_threads(self._read, chosen) if file]
        doubted = [f for f in files if f.doubts.paragraphs or f.doubts.misspellings]
        if doubted:
            others = map(self._code, self._sources.others(self._project, chosen))
            own_words = self._predictor.profile.words() if self._person else []
            knowledge = Knowledge([*(file.doubts.code for file in files), *others], own_words)
            found = in_threads(partial(self._findings, knowledge), doubted)
            for file, findings in zip(doubted, found, strict=True):
                file.findings = findings
        self._cache.save()
        return files

    def _read(self, choice: Choice) -> CheckedFile | None:
        if not (source := self._sources.read(choice)):
            return None
        code, paragraphs, misspellings = self._cache.get(
            ("first pass", source.text, source.format, self._project.dialect),
            lambda: self._first_pass.read(with_lf(source.text), source.format),
        )
        name = choice.path.name
        in_name = self._cache.get(("file name", name), lambda: self._first_pass.in_file_name(name))
        misspellings = [*in_name, *misspellings]
        doubts = Doubts(
            Code(*code),
            [DoubtedParagraph(*each) for each in paragraphs],
            [Misspelling(*each) for each in misspellings],
        )
        kept = source if paragraphs or misspellings or not source.file else None
        return CheckedFile(choice.path, choice.whole, self._project, kept, doubts)

    def _code(self, source: Source) -> Code:
        inputs = ("code", source.text, source.format)
        return Code(*self._cache.get(inputs, lambda: code_of(source.text, source.format)))

    def _findings(self, knowledge: Knowledge, file: CheckedFile) -> list[Finding]:
        return findings_in(file.text, file.doubts, self._project, knowledge, self._cached_look)

    def _cached_look(self, mask: str, vouched: Vouched) -> list[Edit]:
        dialect, rescore = self._project.dialect, self._checker.rescore
        inputs = ("edits", mask, vouched, dialect, rescore, self._person)
        rows = self._cache.get(inputs, lambda: list(map(_as_row, self._look(mask, vouched))))
        return list(map(_from_row, rows))

    @cached_property
    def _look(self) -> CloseLook:
        return close_look(self._predictor, self._project.dialect)

    @cached_property
    def _predictor(self) -> Predictor:
        model, checker = _model(self._project.model), self._checker
        return library.Predictor(model, checker.profile, rescore=checker.rescore)

    @cached_property
    def _person(self) -> str:
        """A hash of all that the profile holds."""
        if not (self._checker.profile and self._checker.profile.exists()):
            return ""
        return xxh3_128_hexdigest(ascii(self._predictor.profile.contents()).encode())


def _as_row(edit: Edit) -> tuple[Any, ...]:
    """An edit as plain values, without its readings and features."""
    change = edit.start, edit.end, edit.original, edit.replacement, edit.confidence
    return edit.wrong, edit.plain, *change, edit.kind, edit.alternatives, edit.sure


def _from_row(row: tuple[Any, ...]) -> Edit:
    return replace(Edit(*row[2:]), wrong=row[0], plain=row[1])
