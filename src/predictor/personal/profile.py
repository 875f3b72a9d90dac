"""A profile: what one person has typed and added, in a file or in memory.

Every Predictor has one, so the store and all that needs it are imported on first use.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from predictor.errors import InputError, PredictorError
from predictor.text.characters import sort_key

if TYPE_CHECKING:
    from predictor.personal.lexicon import SharedLexicon
    from predictor.personal.memory import Memory
    from predictor.personal.privacy import Screen
    from predictor.personal.store import Store
    from predictor.results import Edit
    from predictor.text.files import FilePath

MOST_HISTORY, LONGEST_ENTRY = 1000, 10_000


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
        self.lock = threading.RLock()
        self._store: Store | None = None
        self._memory: Memory | None = None
        self._is_closed = False
        if self.path and os.path.exists(self.path) and not self.path.is_file():
            raise InputError(f"the profile {self.path} is not a file; name a file")
        self._existing_store()

    def __enter__(self) -> Profile:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Every change is in it already."""
        with self.lock:
            if self._store:
                self._store.close()
            self._store, self._memory, self._is_closed = None, None, True

    @property
    def version(self) -> int:
        """A number that changes whenever what is accepted may have, in any process."""
        with self.lock:
            store = self._existing_store()
            return store.value("SELECT revision FROM state") if store else 0

    def history(self, limit: int = MOST_HISTORY) -> list[str]:
        """What was entered, newest first."""
        rows = self._rows("SELECT text FROM history ORDER BY id DESC LIMIT ?", max(limit, 0))
        return [text for (text,) in rows]

    @staticmethod
    def secrets(text: str) -> list[tuple[int, int]]:
        """The spans of a text that would not be stored, in order of their starts."""
        from predictor.personal.privacy import Screen

        return Screen().secrets(text)

    def add_history(self, text: str) -> None:
        """Remember an entry, unless it is blank, is very long or holds a secret."""
        with self.lock:
            secrets = self._history_screen.secrets(text)
            if secrets or not text.strip() or len(text) > LONGEST_ENTRY:
                return
            store = self._writable_store()
            with store.transaction():
                storable = text.encode("utf-8", "replace").decode()
                store.run("REPLACE INTO history (text) VALUES (?)", storable)
                store.run(
                    "DELETE FROM history WHERE id IN"
                    " (SELECT id FROM history ORDER BY id DESC LIMIT -1 OFFSET ?)",
                    MOST_HISTORY,
                )

    def words(self) -> list[str]:
        """The words that were added or were learned from use, as written, in alphabetical order."""
        with self.lock:
            memory = self.memory()
            return sorted(memory.own, key=lambda word: (sort_key(word), word)) if memory else []

    def word_list(self, style: str = "hunspell", language: str = "en") -> str:
        """`words` as the text of a personal list for "hunspell" or "aspell"."""
        from predictor.personal.wordlists import written

        return written(self.words(), style, language)

    def summary(self) -> dict[str, Any]:
        """Where the profile is, and how much of each kind it holds."""
        from predictor.personal.report import summary

        with self._snapshot() as memory:
            return {"path": self.path and str(self.path), **summary(memory)}

    def contents(self) -> dict[str, list[Any]]:
        """Every word and phrase that can be read back, with its count, and the history."""
        from predictor.personal.report import contents

        with self._snapshot() as memory:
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
            with self._changing() as memory:
                add(memory, [word for found in entries.values() for word in found])

    def forget(self, words: Iterable[str]) -> None:
        """Erase these words, and offer them no more until they are added or learned again."""
        from predictor.personal.forgetting import forget

        if words := _listed(words):
            with self.lock:
                with self._changing() as memory:
                    forget(memory, words)
                    self._memory = None
                memory.store.scrub()

    def clear(self) -> None:
        """Erase everything."""
        from predictor.personal.forgetting import clear

        with self.lock:
            if store := self._existing_store():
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
            with self._changing() as memory:
                before = memory.clock
                learn(memory, uses, lexicon)
                learned += memory.clock - before
                if memory.clock // PRUNE_EVERY > before // PRUNE_EVERY and prune(memory.store):
                    self._memory = None
        return learned

    def reject(self, edit: Edit) -> None:
        """For `Predictor.reject`."""
        from predictor.personal.person import rejection

        with self._changing() as memory:
            if undone := rejection(memory, edit):
                memory.reject(undone)

    def memory(self) -> Memory | None:
        """The present contents, if there are any, for a caller that holds `lock`."""
        store = self._existing_store()
        if store and not self._is_current(store):
            with store.transaction(writes=False):
                self._current(store)
        return self._memory

    @contextmanager
    def _changing(self) -> Iterator[Memory]:
        with self.lock:
            store = self._writable_store()
            try:
                with store.transaction():
                    memory = self._current(store)
                    yield memory
                    memory.save_state()
            except BaseException:
                self._memory = None  # it may hold half of a change that the file does not
                raise

    @contextmanager
    def _snapshot(self) -> Iterator[Memory]:
        """One state of the contents. A profile that has no file yet stands as a blank one."""
        from predictor.personal.memory import Memory
        from predictor.personal.store import Store

        with self.lock:
            if store := self._existing_store():
                with store.transaction(writes=False):
                    yield self._current(store)
            else:
                with closing(Store(None)) as blank:
                    yield Memory(blank)

    def _is_current(self, store: Store) -> bool:
        if not self._memory:
            return False
        return bool(self._memory.revision == store.value("SELECT revision FROM state"))

    def _current(self, store: Store) -> Memory:
        from predictor.personal.memory import Memory

        if self._memory and self._is_current(store):
            return self._memory
        try:
            self._memory = Memory(store)
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            raise store.damaged(error) from error
        return self._memory

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self.lock:
            store = self._existing_store()
            return store.run(statement, *values) if store else []

    def _existing_store(self) -> Store | None:
        if self._is_closed:
            raise PredictorError("this profile has been closed; open it again")
        if not self._store and self.path and os.path.exists(self.path):
            return self._writable_store()
        return self._store

    def _writable_store(self) -> Store:
        from predictor.personal.store import Store

        if self._is_closed:
            raise PredictorError("this profile has been closed; open it again")
        self._store = self._store or Store(self.path)
        return self._store

    @cached_property
    def _learning_screen(self) -> Screen:
        from predictor.personal.privacy import Screen

        return Screen()

    @cached_property
    def _history_screen(self) -> Screen:
        from predictor.personal.privacy import Screen

        return Screen()


def _listed(words: Iterable[str]) -> list[str]:
    listed = [words] if isinstance(words, str) else list(words)
    if not all(isinstance(word, str) for word in listed):
        raise TypeError("a word must be a str")
    if not all(word.strip() for word in listed):
        raise InputError("a word cannot be blank; name the word")
    return listed
