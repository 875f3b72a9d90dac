"""Checking many files at once, each under the settings of its own project."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xxhash import xxh3_128_hexdigest

import predictor as library
from predictor import Edit, Reading
from predictor.apps.check.cache import Cache
from predictor.checker.findings import Finding, Locator, fixed
from predictor.checker.first_pass import (
    Code,
    Misspelling,
    Passage,
    Screener,
    Screening,
    code_of,
)
from predictor.checker.knowledge import Knowledge
from predictor.checker.project import Project
from predictor.checker.sources import Choice, Source, Sources
from predictor.checker.verdicts import FEATURES, Verdict, verdict
from predictor.files.text_file import TextFile
from predictor.prose import with_lf
from predictor.threads import in_threads

if TYPE_CHECKING:
    from predictor import Predictor

_NEARBY = 500  # characters in which a curly apostrophe shows the writer's habit


@dataclass
class CheckedFile:
    """A file with what was found in it. The text of one with nothing to look at is not kept."""

    path: Path  # as it is shown
    whole: Path  # absolute
    project: Project
    source: Source | None
    screening: Screening
    judged: list[tuple[Finding, Verdict]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.source.text if self.source else ""

    @property
    def file(self) -> TextFile | None:
        return self.source.file if self.source else None

    def safe_fixes(self) -> list[Finding]:
        return [finding for finding, verdict in self.judged if verdict is Verdict.FIXABLE]

    def text_with(self, changes: Iterable[Finding]) -> str:
        return fixed(self.text, changes)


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


def drop_repeated_names(files: Iterable[CheckedFile]) -> None:
    """Keep the finding for a misspelt name only in the first file that has it."""
    first: dict[tuple[str, str], Finding] = {}
    for file in files:
        file.judged = [
            (finding, verdict)
            for finding, verdict in file.judged
            if not finding.name
            or first.setdefault((finding.name, finding.word), finding) is finding
        ]


@cache
def _model(path: str | None) -> library.LanguageModel:
    return library.LanguageModel.load(path)


class _Run:
    """The check of one project's files."""

    def __init__(self, checker: Checker, project: Project) -> None:
        self._checker, self._sources, self._project = checker, checker.sources, project
        self._cache = Cache(checker.cache_folder, project.root, project.model)
        impersonal = cache(lambda: library.Predictor(_model(project.model), rescore=False))
        self._screener = Screener(impersonal, project.dialect)

    def check(self, chosen: list[Choice]) -> list[CheckedFile]:
        """Screen each file; learn from the whole project; look closely at what was doubted."""
        files = [file for file in in_threads(self._screened, chosen) if file]
        doubted = [f for f in files if f.screening.passages or f.screening.misspellings]
        if doubted:
            others = map(self._code, self._sources.others(self._project, chosen))
            codes = [*(file.screening.code for file in files), *others]
            knowledge = Knowledge(codes, self._personal_words)
            judged = in_threads(partial(self._judged, knowledge), doubted)
            for file, found in zip(doubted, judged, strict=True):
                file.judged = found
        self._cache.save()
        return files

    def _screened(self, choice: Choice) -> CheckedFile | None:
        if not (source := self._sources.read(choice)):
            return None
        code, passages, misspellings = self._cache.get(
            ("screening", source.text, source.format, self._project.dialect),
            lambda: self._screener.screen(with_lf(source.text), source.format),
        )
        screening = Screening(
            Code(*code),
            [Passage(*each) for each in passages],
            [Misspelling(*each) for each in misspellings if self._project.identifiers],
        )
        is_needed = passages or misspellings or not source.file
        kept = source if is_needed else None
        return CheckedFile(choice.path, choice.whole, self._project, kept, screening)

    def _code(self, source: Source) -> Code:
        inputs = ("code", source.text, source.format)
        return Code(*self._cache.get(inputs, lambda: code_of(with_lf(source.text), source.format)))

    def _judged(self, knowledge: Knowledge, file: CheckedFile) -> list[tuple[Finding, Verdict]]:
        text = with_lf(file.text)
        locator = cache(lambda: Locator(text, self._project))
        capitals = set(file.screening.code.capitals.split())
        found = list(self._in_names(file.screening.misspellings, locator))
        threshold = self._project.threshold
        is_thorough = self._project.strict or threshold is not None
        for passage in file.screening.passages:
            if is_thorough or passage.is_suspect or knowledge.terms_near(passage.doubted):
                edits = self._close_look(passage, knowledge)
                placed = [_placed(e, passage, text) for e in edits if e.original not in capitals]
                found += locator().in_prose(placed, passage.rigid, passage.fixed) if placed else []
        found.sort(key=lambda finding: (finding.line, finding.column))
        judged = [(f, verdict(f, knowledge.uses, knowledge.targets, threshold)) for f in found]
        return [each for each in judged if each[1] > Verdict.DOUBT or self._project.strict]

    def _in_names(
        self, misspellings: Iterable[Misspelling], locator: Callable[[], Locator]
    ) -> Iterator[Finding]:
        for name, start, end, new, confidence, places in misspellings:
            word = name[start:end]
            edits = (Edit(at + start, at + end, word, new, confidence, "spelling") for at in places)
            finding = locator().in_name(edits, name)
            if finding and finding.word not in self._personal_words:
                yield finding

    def _close_look(self, passage: Passage, knowledge: Knowledge) -> list[Edit]:
        """The edits for a passage, with the project's words and the person's as evidence."""
        vouched, dialect = knowledge.vouched(passage.mask, passage.doubted), self._project.dialect
        inputs = ("edits", passage.mask, vouched, dialect, self._checker.rescore, self._person)

        def compute() -> list[tuple[Any, ...]]:
            edits = self._predictor.with_vouched(vouched).check(passage.mask, dialect=dialect)
            return [_as_row(edit) for edit in edits]

        return [_from_row(row) for row in self._cache.get(inputs, compute)]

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

    @cached_property
    def _personal_words(self) -> set[str]:
        return {word.lower() for word in self._predictor.profile.words()} if self._person else set()


def _as_row(edit: Edit) -> tuple[Any, ...]:
    """An edit as plain values. Of its readings and features, only what a verdict needs is kept."""
    as_typed = edit.readings[0].probability if edit.readings else 1 - edit.confidence
    change = edit.start, edit.end, edit.original, edit.replacement, edit.confidence
    features = {name: edit.features.get(name, 0.0) for name in FEATURES}
    return as_typed, features, *change, edit.kind, edit.alternatives, edit.sure


def _from_row(row: tuple[Any, ...]) -> Edit:
    as_typed, features, *fields = row
    edit = Edit(*fields)
    reading = Reading(edit.original, as_typed, 0.0, 0.0)
    return replace(edit, readings=(reading,), features=features)


def _placed(edit: Edit, passage: Passage, text: str) -> Edit:
    """An edit of a passage as one of the file, with the apostrophe that is used around it."""
    edit = edit.moved(passage.start)
    if edit.replacement and "’" in text[max(edit.start - _NEARBY, 0) : edit.end + _NEARBY]:
        return replace(edit, replacement=edit.replacement.replace("'", "’"))
    return edit
