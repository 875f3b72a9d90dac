"""Checking many files at once, each under the settings of its own project."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import predictor as library
from predictor import Edit, Finding
from predictor.apps.check.cache import Cache, content_digest, digest
from predictor.apps.own_profile import usable_profile
from predictor.checker.baseline import Baseline
from predictor.checker.documents import CloseLook, close_look, findings_in
from predictor.checker.file_rules import FileRules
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
    profile: str | None = None  # a path, which may prove to be of no use
    rescore: bool = True
    cache_folder: Path | None = None

    def check(self, paths: Iterable[Path]) -> list[CheckedFile]:
        """The files that were read, project by project."""
        by_project: dict[Project, list[Choice]] = {}
        for choice in self.sources.chosen(paths):
            by_project.setdefault(choice.project, []).append(choice)
        return [file for item in by_project.items() for file in _Run(self, item[0]).check(item[1])]

    @cached_property
    def usable_profile(self) -> Path | None:
        return None if self.profile is None else usable_profile(self.profile)

    @cached_property
    def person(self) -> list[bytes]:
        """A value that changes with all that the profile holds, and takes no SQLite to find."""
        path = self.profile and os.path.realpath(os.path.expanduser(self.profile))
        return [content_digest(path + ending) for ending in ("", "-wal")] if path else []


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
    """Keep the finding for a misspelt name only in the file whose path comes first."""
    first: dict[tuple[str, str], Finding] = {}
    for file in sorted(files, key=lambda file: str(file.whole)):
        file.findings = [
            each
            for each in file.findings
            if not each.identifier
            or each.is_in_file_name
            or first.setdefault((each.identifier, each.original.lower()), each) is each
        ]


@cache
def _models(name: str | None) -> tuple[library.LanguageModel, ...]:
    return library.Predictor.load(name).models


@dataclass
class _Reading:
    """A file on its way through a run."""

    file: CheckedFile
    rules: FileRules
    inputs: tuple[Any, ...]  # of its first pass
    row: Any = None  # the result, as plain values

    def keep(self, row: Any) -> None:
        """Take the result of the first pass, and let go of a text with nothing to look at."""
        self.row, file = row, self.file
        if file.file and not (any(row[1:]) or self.rules.may_replace_in(file.text)):
            file.source = None

    def doubts(self) -> Doubts:
        code, paragraphs, misspellings = self.row
        return Doubts(
            Code(*code),
            [DoubtedParagraph(*each) for each in paragraphs],
            [Misspelling(*each) for each in misspellings],
        )


class _Run:
    """The stages of `check_document` for many files of one project, in threads and cached."""

    def __init__(self, checker: Checker, project: Project) -> None:
        self._checker, self._sources, self._project = checker, checker.sources, project
        self._cache = Cache(checker.cache_folder, project.root, project.model)
        impersonal = cache(lambda: library.Predictor(_models(project.model), rescore=False))
        self._first_pass = FirstPass(impersonal, project.dialect)

    def check(self, chosen: list[Choice]) -> list[CheckedFile]:
        """Read each file; learn from the whole project; look closely at what was doubted."""
        readings: list[_Reading] = []
        for reading, row in in_threads(self._first_look, self._new_among(chosen, readings)):
            reading.keep(row)
        doubted = [each for each in readings if each.file.source]
        others = list(
            map(self._code, self._sources.others(self._project, chosen) if doubted else ())
        )
        folders = {each.file.whole.parent for each in doubted}
        settings = {str(path) for each in folders for path in self._project.files_for(each)}
        inputs = (
            [each.inputs for each in readings],
            [(str(each.file.whole), each.rules.is_read_only) for each in doubted],
            others,
            [(path, content_digest(path)) for path in sorted(settings)],
            (self._project.settings, self._checker.rescore, self._checker.person),
        )
        found = self._cache.get(inputs, lambda: self._findings(readings, doubted, others), True)
        for reading, rows in zip(doubted, found, strict=True):
            reading.file.findings = [Finding(*row) for row in rows]
        self._cache.save()
        return [each.file for each in readings]

    def _new_among(self, chosen: list[Choice], readings: list[_Reading]) -> Iterator[_Reading]:
        """Add each file to `readings`, and give those whose first pass is not in the cache."""
        for choice in chosen:
            if source := self._sources.read(choice):
                file = CheckedFile(choice.path, choice.whole, self._project, source)
                path = choice.whole if source.file else None
                rules = FileRules(self._project, path, source.text, source.format)
                inputs = (
                    "first pass",
                    digest(source.text),
                    source.format,
                    rules.name_to_check,
                    self._project.dialect,
                )
                readings.append(reading := _Reading(file, rules, inputs))
                if row := self._cache.stored(inputs):
                    reading.keep(row)
                else:
                    yield reading

    def _first_look(self, reading: _Reading) -> tuple[_Reading, Any]:
        text, rules = with_lf(reading.file.text), reading.rules
        read = partial(self._first_pass.read, text, rules.format, rules.name_to_check)
        return reading, self._cache.get(reading.inputs, read)

    def _code(self, source: Source) -> Code:
        inputs = ("code", digest(source.text), source.format)
        return Code(*self._cache.get(inputs, lambda: code_of(source.text, source.format)))

    def _findings(
        self, readings: list[_Reading], doubted: list[_Reading], others: list[Code]
    ) -> list[list[tuple[Any, ...]]]:
        """The findings of each doubted file, as plain values."""
        with library.Profile(self._checker.usable_profile) as profile:
            own_words = profile.words()
        codes = [*(Code(*each.row[0]) for each in readings), *others] if doubted else []
        knowledge = Knowledge(codes, own_words)

        def rows(each: _Reading) -> list[tuple[Any, ...]]:
            text, doubts = each.file.text, each.doubts()
            return list(
                map(astuple, findings_in(text, doubts, each.rules, knowledge, self._cached_look))
            )

        return list(in_threads(rows, doubted))

    def _cached_look(self, mask: str, vouched: Vouched) -> list[Edit]:
        dialect, rescore = self._project.dialect, self._checker.rescore
        inputs = ("edits", mask, vouched, dialect, rescore, self._checker.person)
        rows = self._cache.get(inputs, lambda: list(map(_as_row, self._look(mask, vouched))))
        return list(map(_from_row, rows))

    @cached_property
    def _look(self) -> CloseLook:
        return close_look(self._predictor, self._project.dialect)

    @cached_property
    def _predictor(self) -> Predictor:
        models, checker = _models(self._project.model), self._checker
        return library.Predictor(models, checker.usable_profile, rescore=checker.rescore)


def _as_row(edit: Edit) -> tuple[Any, ...]:
    """An edit as plain values, without its readings and features."""
    change = edit.start, edit.end, edit.original, edit.replacement, edit.confidence
    return edit.wrong, edit.plain, *change, edit.kind, edit.alternatives, edit.sure


def _from_row(row: tuple[Any, ...]) -> Edit:
    return replace(Edit(*row[2:]), wrong=row[0], plain=row[1])
