"""Going through the findings with a person, word by word. Each answer is one line.

Nothing is written until the last answer, so that any answer can be undone.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from predictor import Finding, PredictorError
from predictor.apps.check.batch import CheckedFile
from predictor.apps.check.quoting import written
from predictor.apps.check.report import as_text, shown
from predictor.checker.accepted_words import key

_MAX_CHOICES = 5
_HELP = """\
1 to 5      take that suggestion
e           type the replacement
!, 2!, e!   the same for all of these, where ! alone takes the first suggestion;
            strings and other protected text are still asked about
s, Enter    skip this one
i           skip this word everywhere
a           add the word to the project's word list
u           undo the last answer
q           save what was chosen, and stop; Ctrl+C stops and saves nothing
"""


class _Question(NamedTuple):
    file: CheckedFile
    finding: Finding
    word: str  # as the word list would have it


class _Answer(NamedTuple):
    """With neither field, the finding is skipped."""

    replacement: str | None = None
    adds_word: bool = False


_Answers = dict[int, _Answer]  # by the number of the question


def review(files: list[CheckedFile], on_error: Callable[[Exception], None]) -> list[list[Finding]]:
    """Ask about the findings, and return the changes that were chosen for each file.

    Findings whose word is added to the project's list are taken out of their file.
    """
    by_word: dict[str, list[_Question]] = {}
    for file in files:
        for finding in file.findings:
            word = key(finding.original)
            by_word.setdefault(word, []).append(_Question(file, finding, word))
    questions = [question for group in by_word.values() for question in group]
    changes: dict[int, list[Finding]] = {id(file): [] for file in files}
    for number, answer in _Dialogue(questions).answers().items():
        file, finding, _ = questions[number]
        if answer.replacement:
            changes[id(file)].append(replace(finding, replacement=answer.replacement))
        elif answer.adds_word:
            try:
                file.project.words.add(finding.original.removesuffix("'s").removesuffix("’s"))
            except (PredictorError, OSError) as error:
                on_error(error)
    for file in files:
        changed, listed = {change.end for change in changes[id(file)]}, file.project.words
        file.findings = [f for f in file.findings if f.end in changed or f.original not in listed]
    return [sorted(each, key=lambda change: change.start) for each in changes.values()]


class _Dialogue:
    def __init__(self, questions: list[_Question]) -> None:
        self._questions = questions
        self._answers: _Answers = {}
        self._steps: list[_Answers] = []  # what each line that was typed settled

    def answers(self) -> _Answers:
        """Ask until all is answered. The end of the input is taken for "quit"."""
        with suppress(EOFError):
            while self._questions and self._step():
                pass
        return self._answers

    def _step(self) -> bool:
        """Show the first open question and obey one line. Return whether to go on."""
        open_ones = [n for n in range(len(self._questions)) if n not in self._answers]
        word = self._questions[open_ones[0]].word if open_ones else None
        these = [n for n in open_ones if self._questions[n].word == word]
        line = _ask(self._prompt(these) if these else "That was all.   u undo   q save  [q]: ")
        if line.lower() == "q" or not (these or line):
            return False
        if line.lower() == "u":
            for number in self._steps.pop() if self._steps else ():
                del self._answers[number]
        elif these and (step := self._settled(line.lower(), these)):
            self._steps.append(step)
            self._answers |= step
        return True

    def _prompt(self, these: list[int]) -> str:
        file, finding, _ = self._questions[these[0]]
        count = f"[{len(self._answers) + 1:,} of {len(self._questions):,}]"
        more = f" {len(these) - 1:,} more of this word" * (len(these) > 1)
        menu = [f"{number} {shown(new)}" for number, new in _choices(finding).items()]
        menu += ["! all of these"] * bool(menu and more) + ["e edit"] * (not finding.identifier)
        menu += ["s skip", "a add", "u undo", "? help"]
        return f"\n{count}{more}\n{as_text(file, finding)}{'   '.join(menu)}  [s]: "

    def _settled(self, line: str, these: list[int]) -> _Answers:
        """What a line settles of the open questions about one word. The first is on the screen."""
        first = self._questions[these[0]]
        if line in ("", "s", "i"):
            return dict.fromkeys(these if line == "i" else these[:1], _Answer())
        if line == "a" and len(first.word.split()) > 1:
            print("Only one word can be added.", file=sys.stderr)
            return {}
        if line == "a":
            in_project = [n for n in these if self._questions[n].file.project is first.file.project]
            return dict.fromkeys(in_project, _Answer()) | {these[0]: _Answer(adds_word=True)}
        choice, choices = line.removesuffix("!") or "1", _choices(first.finding)
        if choice not in choices and (choice != "e" or first.finding.identifier):
            print(_HELP, end="", file=sys.stderr)
            return {}
        if not (new := choices.get(choice) or _ask("replace with: ")):
            return {}
        format = first.file.source and first.file.source.format
        if not (text := written(new, first.finding, first.file.text, format or None)):
            print(f'"{shown(new)}" could break the file here; use an editor.', file=sys.stderr)
            return {}
        step = {these[0]: _Answer(text)}
        for number in these[1:] if line.endswith("!") else ():
            if alike := _alike(new, first.finding, self._questions[number].finding):
                step[number] = _Answer(alike)
        return step


def _choices(finding: Finding) -> dict[str, str]:
    """A name gets no fix, since it has other uses."""
    offered = [] if finding.identifier else finding.suggestions[:_MAX_CHOICES]
    return {str(number): new for number, new in enumerate(offered, 1)}


def _alike(new: str, seen: Finding, other: Finding) -> str | None:
    """The replacement that was chosen for one finding, in the capitals of another.

    It is None for one that a person should see: it is protected, or may stand for another word.
    """
    if other.protected or key(other.replacement or "") != key(seen.replacement or ""):
        return None
    if other.original == seen.original:
        return new
    return next((each for each in other.suggestions if each.lower() == new.lower()), None)


def _ask(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not (line and sys.stdin.isatty()):
        print(file=sys.stderr)
    if not line:
        raise EOFError
    return line.strip()
