"""How often the code of a project's other files uses a word, which is a sign that it is meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from predictor.checker.first_pass import code_of
from predictor.checker.listing import git
from predictor.checker.peers import text_in
from predictor.checker.project import Project
from predictor.prose import with_lf

_MAX_WORDS = 500  # in one command line
_MAX_FILES = 200  # that are read for one search


def uses_in_code(words: Collection[str], project: Project, path: Path) -> dict[str, int]:
    """The uses of each word in the code of a project's files, other than `path`.

    Only a repository is searched: any other folder may be as large as a home folder.
    """
    files = sorted(set(_files_with(list(words), project.root)) - {path})
    uses: Counter[str] = Counter()
    for file in [each for each in files if not project.excludes(each)][:_MAX_FILES]:
        text = with_lf(text_in(file))
        uses.update(code_of(text, project.format_of(file, text)).words.split())
    return {word: uses[word] for word in words}


def _files_with(words: list[str], root: Path) -> Iterator[Path]:
    search = ["grep", "--untracked", "--ignore-case", "--fixed-strings", "-Ilz", "--no-color"]
    for start in range(0, len(words), _MAX_WORDS):
        patterns = [f"-e{word}" for word in words[start : start + _MAX_WORDS]]
        listed = git(root, *search, "--no-full-name", *patterns) or ""
        yield from (root / name for name in listed.split("\0")[:-1])
