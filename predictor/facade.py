"""The Predictor: one person's completion and correction over a shared model."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import chain
from operator import index
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from weakref import WeakKeyDictionary, proxy

from predictor.completion.completer import Completer
from predictor.errors import InputError
from predictor.lm.model import LanguageModel
from predictor.personal.profile import Profile
from predictor.results import Correction, Edit, Suggestion, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.protection import Protected, unprotected
from predictor.spelling.speller import Speller
from predictor.text.chunks import PART
from predictor.threads import batches, in_threads

if TYPE_CHECKING:
    from predictor.files.text_io import FilePath
    from predictor.personal.personalizer import Person
    from predictor.personal.shared_model import SharedLexicon
    from predictor.queries.query_completer import QueryCompleter
    from predictor.queries.query_corrector import QueryCorrector
    from predictor.results import QueryCorrection, QuerySuggestion

T = TypeVar("T")
Dialect = Literal["american", "british"]

_completers: WeakKeyDictionary[LanguageModel, Completer] = WeakKeyDictionary()


class Predictor:
    """Completes and corrects text. Every method is safe to call from several threads.

    What it learns is kept in the file `profile`; without one, in memory only.
    """

    def __init__(self, model: LanguageModel, profile: FilePath | None = None) -> None:
        if not isinstance(model, LanguageModel):
            raise TypeError("Predictor takes a LanguageModel; for a file, use Predictor.load(path)")
        self.model, self.profile = model, Profile(profile)
        self._last_person: Person | None = None

    @classmethod
    def load(cls, path: FilePath | None = None, profile: FilePath | None = None) -> Predictor:
        """A predictor over a model file or an ARPA file; by default, over bundled English."""
        return cls(LanguageModel.load(path), profile)

    def __enter__(self) -> Predictor:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the profile. All that was learned is in it already."""
        self.profile.close()

    def learn(self, text: str) -> None:
        """Learn from text that this person wrote. Secrets are left out."""
        self.profile.learn(_checked_text(text), self._lexicon)

    def import_file(
        self,
        path: FilePath,
        *,
        kind: Literal["text", "words"] | None = None,
        encoding: str | None = None,
    ) -> dict[str, Any]:
        """Learn a text file, or add a Hunspell, Aspell or plain word list; say what was done."""
        from predictor.personal.importing import import_file

        learn = partial(self.profile.learn, lexicon=self._lexicon)
        return import_file(self.profile, learn, path, kind, encoding)

    def add_word(self, word: str) -> None:
        """Accept and offer a word from now on, with its capitals."""
        self.profile.add_words([word])

    def forget(self, word: str) -> None:
        """Erase a word from the profile, and offer it no more until it is added or learned."""
        self.profile.forget([word])

    def reject(self, edit: Edit) -> None:
        """The person undid this correction, so it is not made again."""
        if not isinstance(edit, Edit):
            raise TypeError("reject takes an Edit from correct or check; for a word, use add_word")
        self.profile.reject(edit)

    def complete(self, text: str, k: int = 5, *, cursor: int | None = None) -> list[Suggestion]:
        """The k likeliest words at the cursor, which is at the end of the text by default."""
        cursor, k = _checked_cursor(text, cursor), _checked_k(k)
        return self._for_person(partial(self._completer.words, text, cursor, k))

    def complete_phrase(self, text: str, *, cursor: int | None = None) -> Suggestion | None:
        """The likeliest word at the cursor, and the words after it that the model is sure of."""
        cursor = _checked_cursor(text, cursor)
        return self._for_person(partial(self._completer.phrase, text, cursor))

    def suggest(self, word: str, k: int = 5) -> list[Suggestion]:
        """What one word may stand for, with no context. A right word comes first as a rule."""
        return self._corrector().suggest(_checked_text(word), _checked_k(k))

    def correct(
        self,
        text: str,
        *,
        threshold: float | None = None,
        protect: Protected = (),
        capitals: bool = False,
        dialect: Dialect | None = None,
    ) -> Correction:
        """The text with its errors corrected, and nothing else changed.

        `threshold` is the least confidence of an edit, in place of the default rule. `protect`
        holds words, phrases, (start, end) spans and compiled patterns to leave alone. `capitals`
        and `dialect` ask for "i" to become "I", and for one spelling throughout.
        """
        edits = self._edits(text, False, threshold, protect, capitals, dialect)
        return Correction(apply_edits(text, edits) if edits else text, edits)

    def correct_many(
        self,
        texts: Iterable[str],
        *,
        threshold: float | None = None,
        protect: Protected = (),
        capitals: bool = False,
        dialect: Dialect | None = None,
    ) -> list[Correction]:
        """`correct` of each text. A large batch uses every core."""
        if isinstance(texts, str):
            raise TypeError("correct_many takes a list of texts; for one text, use correct")
        if isinstance(protect, Iterable) and not isinstance(protect, str):
            protect = list(protect)
        correct = partial(
            self.correct, threshold=threshold, protect=protect, capitals=capitals, dialect=dialect
        )
        runs = batches(map(_checked_text, texts), PART)
        return list(chain.from_iterable(in_threads(lambda run: list(map(correct, run)), runs)))

    def check(
        self,
        text: str,
        *,
        threshold: float | None = None,
        protect: Protected = (),
        capitals: bool = False,
        dialect: Dialect | None = None,
    ) -> list[Edit]:
        """The edits that `correct` would make, and the doubtful and unknown words beside them."""
        return self._edits(text, True, threshold, protect, capitals, dialect)

    def correct_query(self, query: str) -> QueryCorrection:
        """The best reading of a search query, with a verdict on it. The profile plays no part.

        A domain's own words, model numbers and sizes stay as they were typed.
        """
        return self._query_corrector.correct(_checked_text(query))

    def complete_query(self, typed: str, k: int = 5) -> list[QuerySuggestion]:
        """Up to k whole queries, in lower case: logged ones by popularity, then the model's."""
        typed, k = _checked_text(typed), _checked_k(k)
        return self._query_completer.complete(typed, k) if k else []

    def _edits(
        self,
        text: str,
        doubts: bool,
        threshold: float | None,
        protect: Protected,
        capitals: bool,
        dialect: Dialect | None,
    ) -> list[Edit]:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"the threshold is a probability from 0 to 1, not {threshold}")
        if capitals or dialect:
            from predictor.spelling.capitals_and_dialect import with_conventions

            edits = with_conventions(
                self._corrector(), _checked_text(text), threshold, doubts, capitals, dialect
            )
        else:
            edits = self._corrector().edits(_checked_text(text), threshold, doubts)
        if not edits:
            return edits
        with self.profile.lock:
            if person := self._person():
                edits = [edit for edit in edits if not person.objects_to(edit, text)]
        return unprotected(edits, text, protect)

    def _for_person(self, query: Callable[[Person | None], T]) -> T:
        """Only a query that reads the profile holds its lock."""
        with self.profile.lock:
            if person := self._person():
                return query(person)
        return query(None)

    def _person(self) -> Person | None:
        """The profile as it is now, or None while it is empty. The caller holds its lock."""
        memory = self.profile.memory()
        if not memory:
            return None
        if not self._last_person or self._last_person.memory is not memory:
            from predictor.personal.personalizer import Person

            self._last_person = Person(memory, self._lexicon)
        return self._last_person

    def _corrector(self) -> Corrector:
        with self.profile.lock:
            person = self._person()
            return person.corrector() if person else self._plain_corrector

    @cached_property
    def _plain_corrector(self) -> Corrector:
        return Corrector(Speller.of(self.model))

    @cached_property
    def _query_corrector(self) -> QueryCorrector:
        from predictor.queries.index import QueryIndex
        from predictor.queries.query_corrector import QueryCorrector

        return QueryCorrector(self._plain_corrector, QueryIndex(self.model.internals.archive))

    @cached_property
    def _query_completer(self) -> QueryCompleter:
        from predictor.queries.query_completer import QueryCompleter

        return QueryCompleter(self._completer, self._query_corrector)

    @cached_property
    def _lexicon(self) -> SharedLexicon:
        from predictor.personal.shared_model import SharedLexicon

        return SharedLexicon(Speller.of(self.model))

    @cached_property
    def _completer(self) -> Completer:
        if self.model not in _completers:
            # A value that held its key would keep the model alive for ever.
            _completers[self.model] = Completer(proxy(self.model), Speller.of(self.model))
        return _completers[self.model]


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return str(text)


def _checked_cursor(text: str, cursor: int | None) -> int:
    length = len(_checked_text(text))
    if cursor is not None and not 0 <= index(cursor) <= length:
        raise InputError(f"the cursor must be from 0 to the text's length, {length}, not {cursor}")
    return length if cursor is None else cursor


def _checked_k(k: int) -> int:
    if index(k) < 0:
        raise InputError(f"k is the number of suggestions, so it cannot be {k}")
    return min(k, 1 << 30)
