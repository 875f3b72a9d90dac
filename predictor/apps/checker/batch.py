"""Checking many files at once, each under the settings of its own project."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from predictor import InputError, Predictor, PredictorError, read_text
from predictor.apps.checker.findings import Finding, findings_in, fixed
from predictor.apps.checker.gitignore import absolute, walk
from predictor.apps.checker.project import Project, Projects
from predictor.apps.checker.verdicts import Usage, Verdict, is_suspect, names_in
from predictor.apps.prose import find_prose, with_lf
from predictor.apps.prose.formats import may_be_data
from predictor.apps.textfile import TextFile, is_binary
from predictor.threads import in_threads

STANDARD_INPUT = Path("-")


@dataclass
class CheckedFile:
    path: Path
    project: Project
    text: str
    file: TextFile | None  # None for standard input
    is_guess: bool  # that the file is plain text; it may be data, so it is never changed
    findings: list[Finding]
    names: set[str]
    judged: list[tuple[Finding, Verdict]] = field(default_factory=list)

    def judge(self, usage: Usage) -> None:
        most = Verdict.ERROR if self.is_guess else Verdict.FIXABLE
        # Code vouches only for the words of its own file: some test, somewhere, has any typo.
        self.judged = [
            (finding, min(usage.verdict(finding, finding.word in self.names), most))
            for finding in self.findings
        ]

    def fixed_text(self) -> str:
        return fixed(self.text, (f for f, verdict in self.judged if verdict is Verdict.FIXABLE))

    def save_fixes(self) -> None:
        if self.file and (text := self.fixed_text()) != self.text:
            self.file.save(text)


@dataclass
class Checker:
    """A file that cannot be read is passed to `on_error`, and the others are still checked."""

    projects: Projects
    predictor_for: Callable[[str | None], Predictor]  # from the path of a model
    on_error: Callable[[Exception], None]
    format: str | None = None
    encoding: str | None = None
    skip_unknown: bool = False

    def check(self, paths: Iterable[Path]) -> list[CheckedFile]:
        jobs = [
            (path, is_named, project, self.predictor_for(project.model))
            for path, is_named, project in self._chosen(paths)
        ]
        files = [file for file in in_threads(lambda job: self._checked(*job), jobs) if file]
        usage = Usage()
        for file in files:
            usage.add(file.findings)
        for file in files:
            file.judge(usage)
        return files

    def _chosen(self, paths: Iterable[Path]) -> Iterator[tuple[Path, bool, Project]]:
        """Each file once, with whether it was named rather than found in a folder."""
        seen: set[str] = set()
        for named in paths:
            is_folder = named != STANDARD_INPUT and named.is_dir()
            for path in walk(named, self.on_error) if is_folder else [named]:
                project, real = self.projects.of(absolute(path).parent), os.path.realpath(path)
                is_excluded = path != STANDARD_INPUT and project.exclude.match(absolute(path))
                if real not in seen and not is_excluded:
                    seen.add(real)
                    yield path, not is_folder, project

    def _checked(
        self, path: Path, is_named: bool, project: Project, predictor: Predictor
    ) -> CheckedFile | None:
        try:
            if path == STANDARD_INPUT or (is_named and not path.is_file()):  # or a pipe
                file, text = None, read_text(str(path), self.encoding)
            elif self._is_wanted(path, is_named, project):
                file = TextFile(path, self.encoding)
                text = file.text
            else:
                return None
        except (PredictorError, OSError) as error:
            self.on_error(error)
            return None
        format = self.format or project.format_of(absolute(path), text)
        is_guess = not format and may_be_data(path.name)
        plain = with_lf(text)
        prose = find_prose(plain, format or "text")
        findings = findings_in(plain, prose, predictor, project)
        has_suspects = any(is_suspect(finding.edit) for finding in findings)
        names = names_in(plain, prose.mask) if has_suspects else set()
        return CheckedFile(path, project, text, file, is_guess, findings, names)

    def _is_wanted(self, path: Path, is_named: bool, project: Project) -> bool:
        with path.open("rb") as stream:
            head = stream.read(8000)

        def is_known() -> bool:
            return bool(project.format_of(absolute(path), head[:200].decode("latin-1")))

        if not is_binary(head, self.encoding):
            return bool(self.format) or (is_named and not self.skip_unknown) or is_known()
        if is_named and is_known():
            raise InputError(
                f"{path} has zero bytes, so it is not checked; "
                "if it is text, name its encoding with --encoding, such as utf-16-le"
            )
        return False
