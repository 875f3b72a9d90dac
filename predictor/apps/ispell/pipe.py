"""Ispell's pipe protocol, with Aspell's `$$` commands: lines in, replies out."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from itertools import groupby

from predictor import PredictorError
from predictor.apps.ispell.misspellings import Checker
from predictor.apps.ispell.options import Options
from predictor.text.tokens import word_starts
from predictor.threads import batches, in_threads

_COMMANDS = (*"*&@!%+-#~", "$$")  # "#" saves the added words, which here is done at once
_BATCH = 20_000  # characters
_RIGHT = "*\n"
_ONE_WORD = re.compile(r"\^?[^\W\d_]+(?:['’][^\W\d_]+)*")


class Pipe:
    """One session of the protocol."""

    def __init__(self, options: Options) -> None:
        self.options, self.checker = options, _quiet_checker(options)
        self.terse = False
        self.accepted: list[str] = []  # by "@", for this session only

    def answers(self, lines: Iterable[str]) -> Iterator[str]:
        """The reply to each line.

        Most commands get an empty reply. Text gets one line for each word, and then a blank line.
        """
        for is_command, run in groupby(lines, lambda line: line.startswith(_COMMANDS)):
            if is_command:
                yield from map(self._obey, run)
            else:
                for replies in in_threads(self._replies, batches(run, _BATCH)):
                    yield from replies

    def _obey(self, line: str) -> str:
        command, rest = line[0], line[1:].strip()
        if command == "$":
            name, _, argument = line[2:].strip().partition(" ")
            return self._obey_aspell(name, argument.strip())
        if command in ("*", "&"):
            self.checker.add(rest.lower() if command == "&" else rest)
        elif command == "@":
            self.checker.words.accept(rest)
            self.accepted.append(rest)
        elif command in ("!", "%"):
            self.terse = command == "!"
        elif command in ("+", "-"):
            self.options.mode = (rest or "tex") if command == "+" else "none"
        return ""

    def _obey_aspell(self, command: str, argument: str) -> str:
        """A client waits for the line that answers a question, even if it is empty."""
        if command == "cr":
            return self.options.get(argument) + "\n"
        if command == "l":
            return self.options.master + "\n"
        if command in ("pp", "ps"):
            words = self.accepted if command == "ps" else self._personal_words()
            return f"{len(words)}: {', '.join(words)}".rstrip() + "\n"
        if command == "cs":
            name, _, value = argument.partition(",")
            with suppress(PredictorError, OSError):
                self._change(name.strip(), value.strip())
        return ""

    def _personal_words(self) -> list[str]:
        listed = [word for word in self.checker.words.starting("") if word not in self.accepted]
        return listed if self.options.personal else self.checker.predictor.profile.words()

    def _change(self, name: str, value: str) -> None:
        """Change a setting, unless the model or the word list that it names cannot be opened."""
        changed = replace(self.options)
        changed.set(name, value)
        if (changed.model, changed.personal) != (self.options.model, self.options.personal):
            self.checker = _quiet_checker(changed)
            self.checker.words.accept(" ".join(self.accepted))
        self.options = changed
        self.checker.use(changed)

    def _replies(self, lines: list[str]) -> list[str]:
        prose = [self.checker.prose(line.removeprefix("^")) for line in lines]
        starts = [[]] * len(lines) if self.terse else word_starts(prose)
        return ["".join(results) + "\n" for results in map(self._results, lines, prose, starts)]

    def _results(self, line: str, prose: str, starts: list[int]) -> list[str]:
        shift = line.startswith("^")  # offsets count the "^"
        text = line[shift:]
        results = dict.fromkeys(starts, _RIGHT)
        for start, word, guesses in self.checker.misspellings(text, prose, " " in text.strip()):
            results[start] = (
                f"& {word} {len(guesses)} {start + shift}: {', '.join(guesses)}\n"
                if guesses
                else f"# {word} {start + shift}\n"
            )
        lines = [results[start] for start in sorted(results)]
        # Emacs takes two results for one of its words as a fault.
        return sorted(lines, key=_RIGHT.__eq__)[:1] if _ONE_WORD.fullmatch(line) else lines


def _quiet_checker(options: Options) -> Checker:
    """Emacs would take a notice, such as that of a damaged profile, for the reply to a word."""
    with redirect_stderr(io.StringIO()):
        return Checker(options)
