"""Which single words of a text are wrong, by the options of ispell and Aspell."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from predictor import Edit, Predictor, PredictorError
from predictor.apps.ispell.options import Options
from predictor.apps.own_profile import usable_profile
from predictor.checker.accepted_words import AcceptedWords
from predictor.policy import UNDERLINING, Action, decide
from predictor.prose import find_prose
from predictor.text.identifiers import identifier_parts

_MAX_COMPOUND_LENGTH = 60
_LETTERS = re.compile(r"[^\W\d_]+")


class Misspelling(NamedTuple):
    start: int
    word: str
    guesses: list[str]


class Checker:
    def __init__(self, options: Options) -> None:
        self.use(options)
        self.predictor = Predictor.load(options.model, profile=usable_profile())
        path = os.path.expanduser(options.personal)
        self.words = AcceptedWords(Path(path) if path else None)

    def use(self, options: Options) -> None:
        """Take up options that name the same model and word list."""
        self.options, self._dialect = options, options.dialect

    def add(self, word: str) -> None:
        """Keep a word in the named list or, if there is none that can take it, in the profile."""
        stores = [self.words.add] if self.words.path else []
        for store in (*stores, self.predictor.add_word):
            with suppress(PredictorError, OSError):  # a command has no reply that could tell of it
                store(word)
                break
        self.words.accept(word)

    def prose(self, text: str) -> str:
        """The text with its markup painted over."""
        format = self.options.format
        return text if format == "text" else find_prose(text, format).mask

    def misspellings(self, text: str, prose: str, real_words: bool) -> list[Misspelling]:
        """The wrong words in order. With `real_words`, those that are out of place count too."""
        found = {each.start: each for each in self._in_context(prose, real_words)}
        if self.options.camel_case:
            for run in _LETTERS.finditer(prose):
                if len(parts := identifier_parts(run[0])) > 1:
                    found.pop(run.start(), None)
                    found |= {each.start: each for each in self._in_parts(run.start(), parts)}
        return [
            each
            for each in sorted(found.values())
            if text.startswith(each.word, each.start) and not self._is_allowed(each.word)
        ]

    def _in_context(self, prose: str, real_words: bool) -> Iterator[Misspelling]:
        for edit in self._check(prose):
            if len(edit.original.split()) > 1:  # the protocol cannot name two words as one error
                for word in re.finditer(r"\S+", edit.original):
                    for alone in self._alone(word[0]):
                        yield _misspelling(alone.moved(edit.start + word.start()))
            elif edit.kind != "real-word" or (
                real_words and decide(edit, UNDERLINING) > Action.HINT
            ):
                yield _misspelling(edit)

    def _in_parts(self, start: int, parts: list[str]) -> Iterator[Misspelling]:
        """A camelCase word as one error, with guesses for the first of its parts that is wrong."""
        for index, part in enumerate(parts):
            if not part.isupper() and not self._is_allowed(part):
                for edit in self._alone(part.lower()):
                    before, after = "".join(parts[:index]), "".join(parts[index + 1 :])
                    guesses = [
                        before + _camel_cased(guess, part[0].isupper()) + after
                        for guess in _misspelling(edit).guesses
                    ]
                    yield Misspelling(start, before + part + after, guesses)
                    return

    def _is_allowed(self, word: str) -> bool:
        """Whether the word list or an option accepts a word that the model does not."""
        if word in self.words or len(word) <= self.options.ignore:
            return True
        return self.options.run_together and self._is_compound(word.lower())

    def _is_compound(self, word: str) -> bool:
        """Whether a word is a few right words, run together."""
        shortest = max(self.options.run_together_min, 1)

        @cache
        def is_right(part: str) -> bool:
            return part in self.words or not self._alone(part)

        @cache
        def splits(rest: str, limit: int) -> bool:
            cuts = range(shortest, len(rest) - shortest + 1)
            return limit > 1 and any(
                is_right(rest[:cut]) and (is_right(rest[cut:]) or splits(rest[cut:], limit - 1))
                for cut in cuts
            )

        return len(word) <= _MAX_COMPOUND_LENGTH and splits(word, self.options.run_together_limit)

    def _alone(self, word: str) -> list[Edit]:
        return [edit for edit in self._check(word) if edit.kind != "real-word"]

    def _check(self, text: str) -> list[Edit]:
        return self.predictor.check(text, dialect=self._dialect)


def _misspelling(edit: Edit) -> Misspelling:
    guesses = [each for each in (edit.replacement, *edit.alternatives) if each]
    return Misspelling(edit.start, edit.original, guesses)


def _camel_cased(words: str, has_capital: bool) -> str:
    joined = "".join(word[0].upper() + word[1:] for word in words.split())
    return joined if has_capital else joined[0].lower() + joined[1:]
