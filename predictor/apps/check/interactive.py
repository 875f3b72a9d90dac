"""Going through the findings with a person, who answers each with one line."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace

from predictor import Finding, PredictorError
from predictor.apps.check.batch import CheckedFile
from predictor.apps.check.report import as_text, shown
from predictor.apps.exit_status import describe
from predictor.checker.accepted_words import key

_MAX_CHOICES = 5
_OTHER_ANSWERS = "e edit   s skip   i ignore everywhere   a add to the word list   q quit"


class Review:
    """One person's answers, over many files."""

    def __init__(self) -> None:
        self._ignored: set[str] = set()
        self._has_quit = False

    def changes(self, file: CheckedFile) -> list[Finding]:
        """Ask about each finding of a file, and return the changes that were chosen.

        Findings whose word is added to the project's list are taken out of the file.
        """
        chosen = list(self._answered(file))
        changed, listed = {finding.start for finding in chosen}, file.project.words
        file.findings = [f for f in file.findings if f.start in changed or f.original not in listed]
        return chosen

    def _answered(self, file: CheckedFile) -> Iterator[Finding]:
        for finding in file.findings:
            word = key(finding.original)
            if self._has_quit or word in self._ignored or word in file.project.words:
                continue
            print(as_text(file, finding), end="", file=sys.stderr)
            if new := self._replacement(file, finding):
                yield replace(finding, replacement=new)

    def _replacement(self, file: CheckedFile, finding: Finding) -> str | None:
        """Ask until the answer makes sense. A name gets no fix, since it has other uses."""
        offered = [] if finding.identifier else finding.suggestions[:_MAX_CHOICES]
        choices = {str(number): new for number, new in enumerate(offered, 1)}
        menu = "".join(f"{number} {shown(new)}   " for number, new in choices.items())
        others = _OTHER_ANSWERS.removeprefix("e edit   " if finding.identifier else "")
        while True:
            answer = self._ask(f"{menu}{others}  [s]: ").lower()
            if answer in choices:
                return choices[answer]
            if answer == "e" and not finding.identifier:
                return self._ask("replace with: ")
            if answer == "a" and not _add(file, finding):
                continue
            if answer == "i":
                self._ignored.add(key(finding.original))
            if answer in ("", "s", "i", "a", "q"):
                self._has_quit |= answer == "q"
                return None

    def _ask(self, prompt: str) -> str:
        """The end of the input is taken for "quit"."""
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        self._has_quit |= not line
        if not (line and sys.stdin.isatty()):
            print(file=sys.stderr)
        return line.strip()


def _add(file: CheckedFile, finding: Finding) -> bool:
    """Add a word to the project's list, or say why not."""
    try:
        file.project.words.add(finding.original.removesuffix("'s").removesuffix("’s"))
    except (PredictorError, OSError) as error:
        print(describe(error), file=sys.stderr)
        return False
    return True
