"""What a project's files show when they are taken together: which odd words are meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

from predictor.checker.links import targets_in
from predictor.checker.names import names_in, word_uses
from predictor.checker.ownership import HEAD_LENGTH
from predictor.checker.project import Project
from predictor.checker.sources import MAX_OTHER_FILES, other_files, read_other
from predictor.files.stamps import file_stamp
from predictor.prose import find_prose, with_lf
from predictor.prose.masks import Prose, without_spans
from predictor.text.neighbours import Neighbours

MAX_USES = 4  # of a word in one file that are counted, so that no one file outweighs the rest
# A term is a word so long and so well used that a word one slip away is probably a typo of it.
MIN_TERM_LENGTH, MIN_TERM_USES = 6, 4
_WORD = re.compile(r"[a-z]{3,}")

Vouched = tuple[tuple[str, int], ...]  # words with their uses


class Code(NamedTuple):
    """What a file has besides its prose."""

    words: str  # those of its names, each as often as it is used, with spaces between them
    capitals: str  # its names that are one word in capitals
    targets: Sequence[str]  # of its links


class Knowledge:
    """The words that a project's code uses, and the headings that its links point to."""

    def __init__(
        self, codes: Iterable[Code], own_words: Iterable[str] = (), vouched: Mapping[str, int] = {}
    ) -> None:
        """`own_words` are the person's. The `vouched` words count as if the code used them."""
        self.uses = Counter({word.lower(): ceil(uses) for word, uses in vouched.items()})
        self.targets: set[str] = set()
        self.own_words = {word.lower() for word in own_words}
        for code in codes:
            self.uses.update(code.words.split())
            self.targets.update(code.targets)
        common = [word for word, uses in self.uses.items() if uses >= MIN_TERM_USES]
        self._terms = Neighbours(sorted(filter(_fits_a_term, {*common, *self.own_words})))

    def vouched(self, paragraph: str, doubted: Iterable[str]) -> Vouched:
        """The words that bear on a paragraph: its own, and the terms near its doubted words.

        The uses are rounded to a power of two, so that few edits to the project change the result.
        """
        words = {*_WORD.findall(paragraph.lower()), *self.terms_near(doubted)}
        used = sorted(word for word in words if word in self.uses)
        return tuple((word, 1 << self.uses[word].bit_length() - 1) for word in used)

    def terms_near(self, doubted: Iterable[str]) -> list[str]:
        """The terms that are one slip away from any of these words that the code does not use."""
        strangers = [word for word in map(str.lower, doubted) if word not in self.uses]
        return [term for word in filter(_fits_a_term, strangers) for term in self._terms.near(word)]


def code_of(text: str, format: str | None) -> Code:
    """The code of a text. It takes no model to find."""
    text = with_lf(text)
    names = names_of(text, find_prose(text, format))
    return code_from(text, names, word_uses(names))


def code_elsewhere(project: Project, path: Path, format: str | None) -> list[Code]:
    """The code of a project's other files. One that has not changed is not read again.

    A text that has a notebook's path but another `format` is one cell, so the notebook counts too.
    """
    files = list(other_files(project, {path}))
    if project.format_of(path) == "notebook" and format != "notebook":
        files.append(path)
    codes = []
    for file in files:
        code, head = _code_on_disk(file, project.format_set_for(file), file_stamp(file))
        if code and not project.reason_of_text(file, head):
            codes.append(code)
    return codes


@lru_cache(2 * MAX_OTHER_FILES)
def _code_on_disk(path: Path, set_format: str | None, stamp: object) -> tuple[Code | None, str]:
    """A file's code and its first lines. The `stamp` is only a part of the cache's key."""
    if source := read_other(path, set_format):
        return code_of(source.text, source.format), source.text[:HEAD_LENGTH]
    return None, ""


def names_of(text: str, prose: Prose) -> dict[str, list[int]]:
    """The names in all of a text that is neither prose nor skipped."""
    return names_in(without_spans(text, prose.skipped), prose.mask)


def code_from(text: str, names: dict[str, list[int]], words: dict[str, int]) -> Code:
    """The code of a text whose names, and the uses of their words, have been found."""
    repeated = [f"{word} " * min(uses, MAX_USES) for word, uses in words.items()]
    capitals = [name for name in names if name.isupper() and name.isalpha()]
    return Code("".join(repeated), " ".join(capitals), sorted(targets_in(text)))


def _fits_a_term(word: str) -> bool:
    return len(word) >= MIN_TERM_LENGTH
