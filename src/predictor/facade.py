"""The Predictor: one person's completion and correction over a shared model."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING, Literal

from predictor.completion.completer import Completer
from predictor.errors import InputError
from predictor.lm.model import LanguageModel
from predictor.results import Correction, Edit, Suggestion, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.protection import Protected, unprotected
from predictor.spelling.speller import Speller

if TYPE_CHECKING:
    from predictor.text.files import FilePath

Dialect = Literal["american", "british"]


class Predictor:
    """Completes and corrects text. Every method is safe to call from several threads."""

    def __init__(self, model: LanguageModel) -> None:
        if not isinstance(model, LanguageModel):
            raise TypeError("Predictor takes a LanguageModel; for a file, use Predictor.load(path)")
        self.model = model

    @classmethod
    def load(cls, path: FilePath | None = None) -> Predictor:
        """A predictor over a model file or an ARPA file; by default, over bundled English."""
        return cls(LanguageModel.load(path))

    def complete(self, text: str, k: int = 5, *, cursor: int | None = None) -> list[Suggestion]:
        """The k likeliest words at the cursor, which is at the end of the text by default."""
        return self._completer.words(text, _checked_cursor(text, cursor), _checked_k(k), None)

    def complete_phrase(self, text: str, *, cursor: int | None = None) -> Suggestion | None:
        """The likeliest word at the cursor, and the words after it that the model is sure of."""
        return self._completer.phrase(text, _checked_cursor(text, cursor), None)

    def suggest(self, word: str, k: int = 5) -> list[Suggestion]:
        """What one word may stand for, with no context. A right word comes first as a rule."""
        return self._corrector.suggest(_checked_text(word), _checked_k(k))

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
        """`correct` of each text."""
        if isinstance(texts, str):
            raise TypeError("correct_many takes a list of texts; for one text, use correct")
        if isinstance(protect, Iterable) and not isinstance(protect, str):
            protect = list(protect)
        return [
            self.correct(
                text, threshold=threshold, protect=protect, capitals=capitals, dialect=dialect
            )
            for text in texts
        ]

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
            from predictor.spelling.conventions import with_conventions

            edits = with_conventions(
                self._corrector, _checked_text(text), threshold, doubts, capitals, dialect
            )
        else:
            edits = self._corrector.edits(_checked_text(text), threshold, doubts)
        return unprotected(edits, text, protect) if edits else edits

    @cached_property
    def _corrector(self) -> Corrector:
        return Corrector(Speller.of(self.model))

    @cached_property
    def _completer(self) -> Completer:
        return Completer(self.model, Speller.of(self.model))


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
