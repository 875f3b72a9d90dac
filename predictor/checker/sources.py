"""Choosing the files of a run, and reading them."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from predictor import InputError, PredictorError, read_text
from predictor.checker.listing import files_below
from predictor.checker.paths import absolute
from predictor.checker.project import Project, Projects, package_above
from predictor.files.text_file import TextFile, is_binary
from predictor.prose.formats import format_of

STANDARD_INPUT = Path("-")
MAX_DATA_BYTES = 1_000_000  # a larger file of no known format is passed over
# How much of a project is read, nearest first, to learn from when only a part of it is checked.
MAX_OTHER_FILES, MAX_OTHER_BYTES = 20_000, 50_000_000
_HEAD_BYTES = 8000
_MIN_ZEROS_OF_UTF_16 = 0.25  # the share of its bytes that are zero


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
        """Each file that is named or is in a named folder, once, unless its path rules it out."""
        seen: set[str] = set()
        top_of = cache(package_above)
        for named in paths:
            is_folder = named != STANDARD_INPUT and named.is_dir()
            whole, real = absolute(named), os.path.realpath(named)
            folder = whole if is_folder else whole.parent
            top, skip = top_of(folder) or folder, len(named.parts)
            self._listed.add(whole)
            for path in files_below(named, self.on_error) if is_folder else [named]:
                below = path.parts[skip:]
                if (identity := os.path.join(real, *below)) in seen:
                    continue
                seen.add(identity)
                file = whole.joinpath(*below)
                project = self.projects.of(file.parent, top)
                if path != STANDARD_INPUT and (reason := project.reason_to_pass_over(file)):
                    self.passed_over[reason] += 1
                else:
                    yield Choice(path, file, project, not is_folder)

    def read(self, choice: Choice) -> Source | None:
        """A file's text, or None if it is passed over or cannot be read."""
        path, whole, project, is_named = choice
        try:
            if path == STANDARD_INPUT or (is_named and not path.is_file()):  # or a pipe
                text = read_text(str(path), self.encoding)
                return Source(text, self.format or project.format_of(whole, text) or "text", None)
            format = self.format or project.format_set_for(whole)
            source = _read(path, format, self.encoding, is_named, self.skip_unknown)
            if isinstance(source, str):
                self.passed_over[source] += 1
            elif reason := project.reason_of_text(whole, source.text):
                self.passed_over[reason] += 1
            else:
                return source
        except (PredictorError, OSError) as error:
            self.on_error(error)
        return None

    def others(self, project: Project, chosen: list[Choice]) -> Iterator[Source]:
        """The files of a project that were not chosen. Those that cannot be read are left out."""
        if not self._listed & {project.root, *project.root.parents}:
            for path in other_files(project, {choice.whole for choice in chosen}):
                source = read_other(path, project.format_set_for(path), self.encoding)
                if source and not project.reason_of_text(path, source.text):
                    yield source


def other_files(project: Project, known: Collection[Path]) -> Iterator[Path]:
    """The files of a project but for the `known` ones, nearest to those first, up to the limits."""
    if not project.is_marked:
        return
    near, size = {folder for path in known for folder in path.parents}, 0
    paths = islice(files_below(project.root, lambda _: None), 10 * MAX_OTHER_FILES)
    nearest = sorted(paths, key=lambda path: sum(each not in near for each in path.parents))
    for path in nearest[:MAX_OTHER_FILES]:
        if path not in known and not project.reason_to_pass_over(path):
            with suppress(OSError):
                size += min(path.stat().st_size, MAX_DATA_BYTES)
            if size > MAX_OTHER_BYTES:
                return
            yield path


def read_other(path: Path, set_format: str | None, encoding: str | None = None) -> Source | None:
    """A file that is read only to learn from, or None if it is passed over or cannot be read."""
    with suppress(PredictorError, OSError):
        if isinstance(source := _read(path, set_format, encoding), Source):
            return source
    return None


def _read(
    path: Path,
    format: str | None,
    encoding: str | None,
    is_named: bool = False,
    skip_unknown: bool = False,
) -> Source | str:
    """A file's text, or the reason to pass over it. Only a named file's encoding is an error."""
    if os.path.isdir(path):
        return "submodule"
    with open(path, "rb") as stream:
        head, size = stream.read(_HEAD_BYTES), os.fstat(stream.fileno()).st_size
    known = format or format_of(path.name, head[:200].decode("latin-1"))
    if is_binary(head, encoding):
        if is_named and known and head.count(0) > len(head) * _MIN_ZEROS_OF_UTF_16:
            raise InputError(
                f"{path} has zero bytes, so it is not checked; "
                "if it is text, name its encoding with --encoding, such as utf-16-le"
            )
        return "binary"
    if not known and (skip_unknown or size > MAX_DATA_BYTES):
        return "of no known format"
    try:
        file = TextFile(path, encoding)
    except InputError:
        if not known or is_binary(path.read_bytes(), encoding):
            return "binary"
        if is_named:
            raise
        return "in an unknown encoding"
    return Source(file.text, known, file)
