"""A profile: what one person has typed and added, in a file or in memory.

Every Predictor has one, so the modules that do the work are imported on first use.
"""

from __future__ import annotations

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from predictor.errors import InputError
from predictor.personal import history
from predictor.personal.connection import Connection, unpickled_connection
from predictor.text.arguments import each_text
from predictor.text.characters import sort_key

if TYPE_CHECKING:
    from predictor.files.text_io import FilePath
    from predictor.personal.shared_model import SharedModel
    from predictor.results import Edit
    from predictor.text.privacy import SecretFinder
    from predictor.text.whitespace_tokens import Span

MAX_LISTED = 1_000_000  # words that are added or forgotten at once


def default_profile_path() -> Path:
    """The path of the user's own profile, which the commands use by default.

    It is $PREDICTOR_PROFILE if that is set, or else a file in the platform's user-data folder. The
    file need not exist.
    """
    if path := os.environ.get("PREDICTOR_PROFILE"):
        return Path(path).expanduser()
    from platformdirs import user_data_path

    return user_data_path("predictor", appauthor=False) / "profile.sqlite"


class Profile:
    """What one person has typed and added, kept in a file or in memory.

    `Predictor.profile` is one. Open one directly to manage its words without loading a model.
    Threads and forked processes may share a profile, and any processes may share its file.
    A pickle of a profile holds only its path.

    Args:
        path: The SQLite file, which the first change creates. With None, nothing is saved.

    Raises:
        PredictorError: The file is damaged, read-only, not a profile or in a later format.

    >>> with Profile("me.sqlite") as profile:
    ...     profile.add_words(["Okafor", "kubectl"])
    >>> with Profile("me.sqlite") as profile:
    ...     profile.words()
    ['kubectl', 'Okafor']
    """

    def __init__(self, path: FilePath | None = None) -> None:
        if path == "":
            raise InputError("the profile's path is empty; name a file")
        self.path = None if path is None else _resolved(path)
        if self.path and os.path.exists(self.path) and not self.path.is_file():
            raise InputError(f"the profile {self.path} is not a file; name a file")
        self._use(Connection(self.path))
        self._connection.store()  # a file that cannot be used is refused now

    def _use(self, connection: Connection) -> None:
        self._connection = connection
        # A cue at the end of one text reaches into the next, so each series has its own finder.
        self._finders: dict[str, SecretFinder] = defaultdict(_secret_finder)
        # For `Predictor`, which reads the loaded profile under the lock at every query.
        self.lock, self.memory = self._connection.lock, self._connection.memory

    def __getstate__(self) -> tuple[str | None, bool]:
        """The path, and whether there is a file there."""
        if not self.path and self._connection.is_open:
            warnings.warn(
                "what a profile has learned is never pickled, so the copy starts empty; "
                "to share it between processes, give the profile a file",
                stacklevel=2,
            )
        return (str(self.path), self.path.exists()) if self.path else (None, False)

    def __setstate__(self, state: tuple[str | None, bool]) -> None:
        """Nothing is opened yet, as an error in unpickling would leave a process pool waiting."""
        path, has_file = state
        self.path = Path(path) if path else None
        self._use(unpickled_connection(self.path, has_file) if self.path else Connection(None))

    def __repr__(self) -> str:
        return f"Profile({str(self.path)!r})" if self.path else "Profile()"

    def __enter__(self) -> Profile:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the file. Every change has been saved already."""
        with self.lock:
            self._connection.close()

    @property
    def version(self) -> int:
        """A number that changes whenever any process may have changed the accepted words."""
        with self.lock:
            store = self._connection.store()
            return (store and store.revision()) or 0

    def history(self, limit: int = history.MAX_ENTRIES) -> list[str]:
        """The entries that `add_history` kept, newest first, without repeats.

        Args:
            limit: The most entries to return. A profile keeps 1,000.
        """
        with self.lock:
            store = self._connection.store()
            return history.newest(store, min(max(limit, 0), history.MAX_ENTRIES)) if store else []

    @staticmethod
    def secrets(text: str) -> list[Span]:
        """The (start, end) spans of a text that would not be learned, in order of their starts.

        Args:
            text: The text to search for passwords, keys, addresses and personal numbers.

        >>> Profile.secrets("my password is swordfish")
        [Span(start=14, end=24)]
        """
        return _secret_finder().secrets(text)

    def add_history(self, text: str) -> None:
        """Keep an entry for `history`, if all of it is known to be harmless. Nothing is learned.

        Args:
            text: The entry. It must have several words and at most 10,000 characters. Each word
                must be English or in the profile, and each number a size or a year.

        >>> profile = Profile()
        >>> profile.add_history("See you at noon")
        >>> profile.add_history("my password is swordfish")
        >>> profile.history()
        ['See you at noon']
        """
        with self.lock:
            has_secrets = bool(self._finders["history"].secrets(text))
            loaded = self.memory()
            if not has_secrets and history.may_keep(text, loaded.words if loaded else ()):
                history.append(self._connection.made_store(), text)

    def words(self) -> list[str]:
        """The words that were added or were learned from use, as written, in alphabetical order."""
        with self.lock:
            loaded = self.memory()
            return sorted(loaded.own, key=lambda word: (sort_key(word), word)) if loaded else []

    def word_list(self, style: str = "hunspell", language: str = "en") -> str:
        """The result of `words` as the text of another spelling checker's personal word list.

        Args:
            style: "hunspell" or "aspell".
            language: The language code for Aspell's header.
        """
        from predictor.files.word_lists import written

        return written(self.words(), style, language)

    def summary(self) -> dict[str, Any]:
        """The profile's path, and its numbers of words, n-grams, rejections and entries."""
        from predictor.personal.summary import summary

        with self._connection.snapshot() as loaded:
            return {"path": self.path and str(self.path), **summary(loaded)}

    def contents(self) -> dict[str, list[Any]]:
        """All that can be read back: "words" and "phrases" with their counts, and "history"."""
        from predictor.personal.summary import contents

        with self._connection.snapshot() as loaded:
            return {**contents(loaded), "history": self.history()}

    def add_words(self, words: Iterable[str]) -> None:
        """Accept and offer some words from now on.

        Args:
            words: Up to 1,000,000 words, each with the capitals that it should be offered with.

        Raises:
            InputError: An entry is blank, or is a number, an address or code. Nothing is added.
        """
        from predictor.personal.learning import add, words_to_add

        entries = {entry: words_to_add(entry) for entry in _listed(words)}
        for entry, found in entries.items():
            if not found:
                raise InputError(
                    f"{entry[:60]!r} cannot be added, as numbers, addresses and code are never"
                    " stored or corrected; give a word made of letters"
                )
        if entries:
            with self._connection.changing() as loaded:
                add(loaded, [word for found in entries.values() for word in found])

    def forget(self, words: Iterable[str], language: str = "en") -> None:
        """Erase some words, and offer them no more until they are added or learned again.

        Their possessives, n-grams, rejections and history entries go too.

        Args:
            words: Up to 1,000,000 words, in any case. They may be words of the model.
            language: The code of the language whose elisions and capitals they have.

        >>> profile = Profile()
        >>> profile.add_words(["Okafor", "kubectl"])
        >>> profile.forget(["okafor"])
        >>> profile.words()
        ['kubectl']
        """
        from predictor.files.installed_languages import language_named
        from predictor.personal.forgetting import forget

        rules = language_named(language)
        if words := _listed(words):
            with self.lock:
                with self._connection.changing() as loaded:
                    forget(loaded, words, rules)
                    self._connection.invalidate()
                loaded.store.scrub()

    def clear(self) -> None:
        """Erase everything, and rewrite the file so that no erased text is left in it."""
        from predictor.personal.forgetting import clear

        with self.lock:
            if store := self._connection.store():
                with store.transaction():
                    clear(store)
                store.scrub()

    @staticmethod
    def erase(path: FilePath) -> Path | None:
        """Erase the profile in a file, even if it is damaged or read-only, or the disk is full.

        A file that no longer shows itself to be a profile may be something else. At the default
        path it is moved aside, and its new path is returned. At any other it is refused.

        Args:
            path: The profile's file, which need not exist.
        """
        from predictor.personal.removal import remove
        from predictor.personal.store import UnusableFileError

        try:
            with Profile(path) as profile:
                profile.verify()
                profile.clear()
        except UnusableFileError as error:
            return remove(_resolved(path), _resolved(default_profile_path()), error)
        return None

    def verify(self) -> None:
        """Read the whole file, so that any damage is found now and not by some later query.

        Raises:
            PredictorError: The file is damaged or cannot be read.
        """
        with self.lock:
            if loaded := self.memory():
                loaded.store.verify()

    def learn(self, text: str, left_out: Mapping[SharedModel, Iterable[tuple[int, int]]]) -> int:
        """Count the words of a text, and return how many there were.

        Call `Predictor.learn` instead, which supplies the model.

        Args:
            text: What the person wrote. Its secrets are left out.
            left_out: The shared model of each of its languages, which tells known words and typos
                from new words; with the spans of the likely errors and of the other languages.
        """
        from predictor.personal.forgetting import PRUNE_EVERY, prune
        from predictor.personal.gibberish import gibberish
        from predictor.personal.learning import learn
        from predictor.personal.passages import batches
        from predictor.text.whitespace_tokens import Span

        with self.lock:
            secrets = self._finders["learning"].secrets(text)
            own = memory.words if (memory := self.memory()) else {}
        unknown = gibberish(text, lambda word: word in own or any(m.knows(word) for m in left_out))
        work = (
            (lexicon, batch)
            for lexicon, spans in left_out.items()
            for batch in batches(text, sorted([*secrets, *unknown, *starmap(Span, spans)]), lexicon)
        )
        learned = 0
        for lexicon, batch in work:
            with self._connection.changing() as loaded:
                before = loaded.clock
                for passage in batch:
                    learn(loaded, passage, lexicon)
                learned += loaded.clock - before
                if loaded.clock // PRUNE_EVERY > before // PRUNE_EVERY and prune(loaded.store):
                    self._connection.invalidate()
        return learned

    def reject(self, edit: Edit) -> None:
        """Record that the person undid an edit, so that it is not made again.

        Args:
            edit: An edit from `Predictor.check` or `Predictor.correct`.
        """
        from predictor.personal.personalizer import rejection

        with self._connection.changing() as loaded:
            if undone := rejection(loaded, edit):
                loaded.reject(undone)


def _resolved(path: FilePath) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))


def _secret_finder() -> SecretFinder:
    from predictor.text.privacy import SecretFinder

    return SecretFinder()


def _listed(words: Iterable[str]) -> list[str]:
    listed = [words] if isinstance(words, str) else list(each_text(words, "words"))
    if len(listed) > MAX_LISTED:
        raise InputError(f"a list may have {MAX_LISTED:,} words; train a model on a longer one")
    if not all(word.strip() for word in listed):
        raise InputError("a word cannot be blank; name the word")
    return listed
