"""All that a project's settings, and those of other checkers, say about one file."""

from __future__ import annotations

import warnings
from functools import cached_property
from pathlib import Path

from predictor.checker.accepted_words import AcceptedWords
from predictor.checker.ownership import HEAD_LENGTH
from predictor.checker.paths import followed
from predictor.checker.project import Project
from predictor.checker.settings_files import Expression
from predictor.prose.masks import Span


class FileRules:
    """The rules for a file, by its absolute path. A text with no path has those of the top."""

    def __init__(
        self, project: Project, path: Path | None, text: str, format: str | None = None
    ) -> None:
        self.project, self.format, self._path = project, format, path
        self._head = text[:HEAD_LENGTH]
        self._rules = project.rules_for(path or project.root / "-")
        self.replacements = {
            old.lower(): new
            for each in self._rules
            for old, new in each.replacements.items()
            if old
        }

    @cached_property
    def is_read_only(self) -> bool:
        """Whether no fix may change it. A symbolic link is judged by its target too."""
        project, head = self.project, self._head
        if not self._path:
            return project.is_read_only(project.top / "-", head)
        target = followed(self._path, project.boundary)
        return not target or any(
            project.is_read_only(path, head) or project.reason_to_pass_over(path, head)
            for path in {self._path, target}
        )

    @property
    def name_to_check(self) -> str:
        """The name of the file, or nothing if a setting exempts it."""
        said = [each.checks_name for each in self._rules if each.checks_name is not None]
        return self._path.name if self._path and all(said[-1:]) else ""

    @cached_property
    def lines(self) -> set[str]:
        """The whole lines that are exempt, stripped."""
        return {line for each in self._rules for line in each.lines}

    def may_replace_in(self, text: str) -> bool:
        """Whether a text holds the letters of any word that is to be replaced."""
        return bool(self.replacements) and any(map(text.lower().__contains__, self.replacements))

    def accepts(self, word: str) -> bool:
        """Whether a word list, a dependency or a setting vouches for a word outright."""
        return (
            any(word in words for words in self._word_lists)
            or word.lower() in self.project.dependencies
            or any(_spans(name, word) != [] for each in self._rules for name in each.names)
        )

    def protected_spans(self, text: str) -> tuple[list[Span], bool]:
        """What the patterns and accepted phrases cover, and whether a pattern was too slow."""
        found = [_spans(pattern, text) for each in self._rules for pattern in each.protect]
        found += [words.phrases_in(text) for words in self._word_lists]
        return [span for spans in found for span in spans or ()], None in found

    @cached_property
    def _word_lists(self) -> list[AcceptedWords]:
        of_peers = (self.project.words_of(each) for each in self._rules if each.words)
        return [self.project.words, *of_peers]


def _spans(expression: Expression, text: str) -> list[Span] | None:
    """None if the search takes too long."""
    try:
        return expression.spans(text)
    except TimeoutError:
        message = (
            f"the pattern {expression.pattern!r} is too slow for some text, which is not fixed"
        )
        warnings.warn(message, stacklevel=1)
        return None
