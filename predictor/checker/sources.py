"""Choosing the files of a run, and reading them."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from predictor import InputError, PredictorError, read_text
from predictor.checker.gitignore import absolute
from predictor.checker.listing import files_below
from predictor.checker.project import Project, Projects, package_above
from predictor.files.text_file import TextFile, is_binary

STANDARD_INPUT = Path("-")
MAX_DATA_BYTES = 1_000_000  # a larger file of no known format is passed over
# How much of a project is read, nearest first, to learn from when only a part of it is checked.
MAX_OTHER_FILES, MAX_OTHER_BYTES = 20_000, 50_000_000
_HEAD_BYTES = 8000
_CREDITS = re.compile(r"(?:AUTHORS|CONTRIBUTORS|CREDITS|MAINTAINERS|THANKS|CODEOWNERS|\.mailmap)\b")
_GENERATED = re.compile(r"(?:[.-]lock(?:\.json|\.yaml)?|\.min\.\w+|\.map|\.svg|^go\.sum)$")


class Choice(NamedTuple):
    """A path to read."""

    path: Path  # as it is shown
    whole: Path  # absolute
    project: Project
    is_named: bool  # and not just found in a folder


class Source(NamedTuple):
    """The text of a file, with its own line ends."""

    text: str
    format: str | None
    file: TextFile | None  # None for standard input or a pipe


@dataclass
class Sources:
    """Finds and reads files. A failure is passed to `on_error`, and the run goes on."""

    projects: Projects
    on_error: Callable[[Exception], None]
    format: str | None = None
    encoding: str | None = None
    skip_unknown: bool = False
    passed_over: Counter[str] = field(default_factory=Counter)  # files, by the reason
    _listed: set[Path] = field(default_factory=set)  # the folders whose files were all chosen

    def chosen(self, paths: Iterable[Path]) -> Iterator[Choice]:
        """Each file that is named or is in a named folder, once, unless it is excluded."""
        seen: set[str] = set()
        for named in paths:
            is_folder = named != STANDARD_INPUT and named.is_dir()
            whole, real = absolute(named), os.path.realpath(named)
            folder = whole if is_folder else whole.parent
            top, skip = package_above(folder) or folder, len(named.parts)
            self._listed.add(whole)
            for path in files_below(named, self.on_error) if is_folder else [named]:
                below = path.parts[skip:]
                if (identity := os.path.join(real, *below)) in seen:
                    continue
                seen.add(identity)
                file = whole.joinpath(*below)
                project = self.projects.of(file.parent, top)
                if path != STANDARD_INPUT and project.excludes(file):
                    self.passed_over["excluded"] += 1
                else:
                    yield Choice(path, file, project, not is_folder)

    def read(self, choice: Choice) -> Source | None:
        """A file's text, or None if it is passed over or cannot be read."""
        try:
            source = self._read(choice, self.format)
        except (PredictorError, OSError) as error:
            self.on_error(error)
            return None
        if isinstance(source, str):
            self.passed_over[source] += 1
            return None
        return source

    def others(self, project: Project, chosen: list[Choice]) -> Iterator[Source]:
        """The files of a project that were not chosen. Those that cannot be read are left out."""
        if not project.is_marked or self._listed & {project.root, *project.root.parents}:
            return
        known, size = {choice.whole for choice in chosen}, 0
        near = {folder for path in known for folder in path.parents}
        paths = islice(files_below(project.root, lambda _: None), 10 * MAX_OTHER_FILES)
        nearest = sorted(paths, key=lambda path: sum(each not in near for each in path.parents))
        for path in nearest[:MAX_OTHER_FILES]:
            if path in known or project.excludes(path):
                continue
            try:
                if (size := size + min(path.stat().st_size, MAX_DATA_BYTES)) > MAX_OTHER_BYTES:
                    return
                source = self._read(Choice(path, path, project, False), None)
            except (PredictorError, OSError):
                continue
            if isinstance(source, Source):
                yield source

    def _read(self, choice: Choice, format: str | None) -> Source | str:
        """A file's text, or the reason to pass over it."""
        path, whole, project, is_named = choice
        if path == STANDARD_INPUT or (is_named and not path.is_file()):  # or a pipe
            text = read_text(str(path), self.encoding)
            return Source(text, format or project.format_of(whole, text) or "text", None)
        if _GENERATED.search(path.name) and not format:
            return "generated"
        if _CREDITS.match(path.name) and not format:
            return "of names"
        with open(path, "rb") as stream:
            head, size = stream.read(_HEAD_BYTES), os.fstat(stream.fileno()).st_size
        known = project.format_of(whole, head[:200].decode("latin-1"))
        if is_binary(head, self.encoding):
            if is_named and known:
                raise InputError(
                    f"{path} has zero bytes, so it is not checked; "
                    "if it is text, name its encoding with --encoding, such as utf-16-le"
                )
            return "binary"
        if not (known or format) and (self.skip_unknown or size > MAX_DATA_BYTES):
            return "of no known format"
        try:
            file = TextFile(path, self.encoding)
        except InputError:
            if known or format:
                raise
            return "binary"
        return Source(file.text, format or known, file)
