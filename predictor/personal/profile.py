"""A profile: what one person has typed and added, in a file or in memory.

Every Predictor has one, so the modules that do the work are imported on first use.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from predictor.errors import InputError
from predictor.personal import history
from predictor.personal.connection import Connection
from predictor.text.characters import sort_key

if TYPE_CHECKING:
    from predictor.files.text_io import FilePath
    from predictor.personal.privacy import Screen, Span
    from predictor.personal.shared_model import SharedLexicon
    from predictor.results import Edit

MAX_LISTED = 1_000_000  # words that are added or forgotten at once


def default_profile_path() -> Path:
    """PREDICTOR_PROFILE if it is set, or else a file in the platform's user-data folder."""
    if path := os.environ.get("PREDICTOR_PROFILE"):
        return Path(path).expanduser()
    from platformdirs import user_data_path

    return user_data_path("predictor", appauthor=False) / "profile.sqlite"


class Profile:
    """Threads may share a profile, and processes its file. The first change makes the file."""

    def __init__(self, path: FilePath | None = None) -> None:
        if path == "":
            raise InputError("the profile's path is empty; name a file")
        self.path = None if path is None else Path(os.path.realpath(os.path.expanduser(path)))
        if self.path and os.path.exists(self.path) and not self.path.is_file():
            raise InputError(f"the profile {self.path} is not a file; name a file")
        self._connection = Connection(self.path)
        self._connection.store()  # a file that cannot be used is refused now
        # For `Predictor`, which reads the memory under the lock at every query.
        self.lock, self.memory = self._connection.lock, self._connection.memory

    def __enter__(self) -> Profile:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Every change is in it already."""
        with self.lock:
            self._connection.close()

    @property
    def version(self) -> int:
        """A number that changes whenever what is accepted may have, in any process."""
        with self.lock:
            store = self._connection.store()
            return (store and store.revision()) or 0

    def history(self, limit: int = history.MAX_ENTRIES) -> list[str]:
        """What was entered, newest first."""
        with self.lock:
            store = self._connection.store()
            return history.newest(store, min(max(limit, 0), history.MAX_ENTRIES)) if store else []

    @staticmethod
    def secrets(text: str) -> list[Span]:
        """The spans of a text that would not be stored, in order of their starts."""
        return _screen().secrets(text)

    def add_history(self, text: str) -> None:
        """Remember an entry, unless it is blank, is very long or holds a secret."""
        with self.lock:
            secrets = self._history_screen.secrets(text)
            if not secrets and text.strip() and len(text) <= history.MAX_ENTRY_LENGTH:
                history.append(self._connection.made_store(), text)

    def words(self) -> list[str]:
        """The words that were added or were learned from use, as written, in alphabetical order."""
        with self.lock:
            memory = self.memory()
            return sorted(memory.own, key=lambda word: (sort_key(word), word)) if memory else []

    def word_list(self, style: str = "hunspell", language: str = "en") -> str:
        """`words` as the text of a personal list for "hunspell" or "aspell"."""
        from predictor.files.word_lists import written

        return written(self.words(), style, language)

    def summary(self) -> dict[str, Any]:
        """Where the profile is, and how much of each kind it holds."""
        from predictor.personal.summary import summary

        with self._connection.snapshot() as memory:
            return {"path": self.path and str(self.path), **summary(memory)}

    def contents(self) -> dict[str, list[Any]]:
        """Every word and phrase that can be read back, with its count, and the history."""
        from predictor.personal.summary import contents

        with self._connection.snapshot() as memory:
            return {**contents(memory), "history": self.history()}

    def add_words(self, words: Iterable[str]) -> None:
        """Accept and offer these words from now on, with their capitals."""
        from predictor.personal.learning import add, words_to_add

        entries = {entry: words_to_add(entry) for entry in _listed(words)}
        for entry, found in entries.items():
            if not found:
                raise InputError(
                    f"{entry[:60]!r} cannot be added, as numbers, addresses and code are never"
                    " stored or corrected; give a word made of letters"
                )
        if entries:
            with self._connection.changing() as memory:
                add(memory, [word for found in entries.values() for word in found])

    def forget(self, words: Iterable[str]) -> None:
        """Erase these words, and offer them no more until they are added or learned again."""
        from predictor.personal.forgetting import forget

        if words := _listed(words):
            with self.lock:
                with self._connection.changing() as memory:
                    forget(memory, words)
                    self._connection.invalidate()
                memory.store.scrub()

    def clear(self) -> None:
        """Erase everything."""
        from predictor.personal.forgetting import clear

        with self.lock:
            if store := self._connection.store():
                with store.transaction():
                    clear(store)
                store.scrub()

    def learn(self, text: str, lexicon: SharedLexicon) -> int:
        """For `Predictor.learn`, which knows the model. The result is the number of words."""
        from predictor.personal.forgetting import PRUNE_EVERY, prune
        from predictor.personal.learning import batches, learn

        with self.lock:
            secrets = self._learning_screen.secrets(text)
        learned = 0
        for uses in batches(text, secrets, lexicon):
            with self._connection.changing() as memory:
                before = memory.clock
                learn(memory, uses, lexicon)
                learned += memory.clock - before
                if memory.clock // PRUNE_EVERY > before // PRUNE_EVERY and prune(memory.store):
                    self._connection.invalidate()
        return learned

    def reject(self, edit: Edit) -> None:
        """For `Predictor.reject`."""
        from predictor.personal.personalizer import rejection

        with self._connection.changing() as memory:
            if undone := rejection(memory, edit):
                memory.reject(undone)

    # A cue at the end of one text reaches into the next, so each series has a screen of its own.

    @cached_property
    def _learning_screen(self) -> Screen:
        return _screen()

    @cached_property
    def _history_screen(self) -> Screen:
        return _screen()


def _screen() -> Screen:
    from predictor.personal.privacy import Screen

    return Screen()


def _listed(words: Iterable[str]) -> list[str]:
    listed = [words] if isinstance(words, str) else list(words)
    if len(listed) > MAX_LISTED:
        raise InputError(f"a list may have {MAX_LISTED:,} words; train a model on a longer one")
    if not all(isinstance(word, str) for word in listed):
        raise TypeError("a word must be a str")
    if not all(word.strip() for word in listed):
        raise InputError("a word cannot be blank; name the word")
    return listed
