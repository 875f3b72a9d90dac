"""The Predictor: one person's completion and correction over a shared model.

What only some methods need is imported by them, as imports take most of a program's start.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from operator import index
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast
from weakref import WeakKeyDictionary, proxy

from predictor.completion.completer import Completer
from predictor.completion.cursor import Cursor
from predictor.errors import InputError
from predictor.files.installed_languages import model_files
from predictor.lm.model import LanguageModel
from predictor.personal.profile import Profile
from predictor.policy import CORRECT, LEARNING
from predictor.results import (
    Correction,
    Edit,
    ProtectedSpan,
    Suggestion,
    apply_edits,
    without_overlaps,
)
from predictor.spelling.language_mix import LanguageMix, View, merged
from predictor.spelling.speller import Speller
from predictor.text.arguments import each_text
from predictor.text.chunks import CHUNK
from predictor.threads import batches, in_threads

if TYPE_CHECKING:
    from predictor.files.text_io import FilePath
    from predictor.personal.personalizer import Personalizer
    from predictor.personal.shared_model import SharedModel
    from predictor.queries.query_completer import CatalogueCompleter, ModelCompleter
    from predictor.queries.query_corrector import QueryCorrector
    from predictor.queries.results import QueryCorrection, QuerySuggestion
    from predictor.results import Finding
    from predictor.spelling.corrector import Corrector
    from predictor.spelling.protection import Protected
    from predictor.spelling.vouching import Vouched

T = TypeVar("T")
Dialect = Literal["american", "british"]
_State = tuple[tuple[LanguageModel, ...], Profile, bool, Mapping[str, int]]

_completers: WeakKeyDictionary[LanguageModel, dict[bool, Completer]] = WeakKeyDictionary()


class Predictor:
    """Completes and corrects text. Every method is safe to call from several threads.

    A predictor can be pickled, and so sent to other processes. Its model and its profile go as the
    paths of their files. What a profile has learned is never in a pickle.

    Args:
        model: The language model. Any number of predictors may share one. With a list of
            models, each sentence or clause is judged by the one that fits it.
        profile: The file that keeps what is learned. Without one, that stays in memory.
        rescore: Whether a small transformer looks again where the n-grams are unsure. That is more
            accurate and slower, and applies only to bundled English and models adapted from it.

    Attributes:
        models: All of its models. `model` is the first.

    >>> p = Predictor.load()
    >>> p.correct("I dont beleive it").text
    "I don't believe it"
    >>> p.complete("thank you very m")[0].text
    'much'
    """

    def __init__(
        self,
        model: LanguageModel | Sequence[LanguageModel],
        profile: FilePath | None = None,
        *,
        rescore: bool = True,
    ) -> None:
        models = tuple(model) if isinstance(model, Sequence) else (model,)
        if not (models and all(isinstance(each, LanguageModel) for each in models)):
            raise TypeError("Predictor takes a LanguageModel; for a file, use Predictor.load(path)")
        if any(each.tokenizer == "characters" for each in models):
            raise InputError("a model of characters only scores and generates; train one of words")
        self.__setstate__((models, Profile(profile), rescore, {}))

    @classmethod
    def load(
        cls,
        path: FilePath | None = None,
        profile: FilePath | None = None,
        *,
        rescore: bool = True,
        shared: bool = False,
    ) -> Predictor:
        """Open a model, and make a predictor for it.

        Args:
            path: A model file, an ARPA file or an installed language; or several, as in "de,en".
                By default, the bundled English model.
            profile: The file that keeps what is learned. Without one, that stays in memory.
            rescore: False leaves out the transformer's second look, for speed in bulk work.
            shared: Map the model's file, so that processes share it; see `LanguageModel.load`.
        """
        models = [LanguageModel.load(file, shared=shared) for file in model_files(path)]
        return cls(models, profile, rescore=rescore)

    def with_vouched(self, words: Vouched) -> Predictor:
        """A predictor with the same model and profile, whose corrector also weighs these words.

        They are evidence and not orders. Such a word is less likely to be changed, and is proposed
        for its typos, but a plain misspelling among them is still corrected.

        Args:
            words: What the surroundings vouch for, such as a project's identifiers or a
                catalogue's terms, or a mapping from each to its uses. Identifiers count for their
                parts too. They take the place of any that this predictor was given.

        >>> project = Predictor.load().with_vouched({"frobnicator": 12, "recieve_data": 1})
        >>> project.correct("We recieve it from the frobnicatr.").text
        'We receive it from the frobnicator.'
        """
        from predictor.spelling.vouching import words_in

        other = Predictor(self.models, rescore=self.rescore)
        other.profile, other._vouched = self.profile, words_in(words)
        return other

    def __getstate__(self) -> _State:
        return self.models, self.profile, self.rescore, self._vouched

    def __setstate__(self, state: _State) -> None:
        """This must not touch the model: if its file fails to open here, a pool's worker dies."""
        self.models, self.profile, self.rescore, self._vouched = state
        self.model, self._is_mixed = self.models[0], len(self.models) > 1
        self._other_models: list[LanguageModel] = []  # set for each of a predictor's `_parts`
        self._vouching: tuple[Corrector, Corrector] | None = None  # one without them, and with
        self._completers = _completers.setdefault(self.model, {})
        self._last_person: Personalizer | None = None

    def __repr__(self) -> str:
        parts = [repr(list(self.models) if self._is_mixed else self.model)]
        parts += [f"profile={str(self.profile.path)!r}"] if self.profile.path else []
        parts += [] if self.rescore else ["rescore=False"]
        parts += [f"{len(self._vouched):,} vouched words"] if self._vouched else []
        return f"Predictor({', '.join(parts)})"

    def __enter__(self) -> Predictor:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the profile's file. All that was learned has been written to it already."""
        self.profile.close()

    def learn(self, text: str) -> None:
        """Learn the words and phrases of a text, and offer them from now on.

        Args:
            text: What this person wrote. Its secrets and its likely errors are left out.
        """
        self._learn(_checked_text(text))

    def import_file(
        self,
        path: FilePath,
        *,
        kind: Literal["text", "words"] | None = None,
        encoding: str | None = None,
    ) -> dict[str, Any]:
        """Learn a text file or add a word list, and return a summary of what was done.

        Args:
            path: A text, or a Hunspell, Aspell or plain word list.
            kind: Which of the two it is. By default, its content decides.
            encoding: The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        """
        from predictor.personal.importing import import_file

        return import_file(self.profile, self._learn, path, kind, encoding)

    def add_word(self, word: str) -> None:
        """Accept a word as right, and offer it from now on.

        Args:
            word: The word, with the capitals that it should have.

        >>> p = Predictor.load()
        >>> p.add_word("Zorblat")
        >>> p.complete("Ask Zorb")[0].text
        'Zorblat'
        """
        self.profile.add_words([word])

    def forget(self, word: str) -> None:
        """Erase a word from the profile, and offer it no more until it is added or learned again.

        Args:
            word: The word, in any letter case.
        """
        for code in {model.internals.language.code for model in self.models}:
            self.profile.forget([word], code)

    def reject(self, edit: Edit) -> None:
        """Remember that the person undid a correction, so that it is not made again.

        Args:
            edit: The edit, as `correct` or `check` returned it.
        """
        if not isinstance(edit, Edit):
            raise TypeError("reject takes an Edit from correct or check; for a word, use add_word")
        self.profile.reject(edit)

    def complete(
        self, text: str, k: int = 5, *, cursor: int | None = None, rescore: bool | None = None
    ) -> list[Suggestion]:
        """The likeliest words at the cursor, best first. After a space, they are next words.

        Args:
            text: The text so far.
            k: How many words to return at most.
            cursor: An index into the text. By default, its end.
            rescore: Whether to use the transformer. By default, as this predictor was made.

        >>> Predictor.load().complete("We need more infor", k=1)[0].text
        'information'
        """
        cursor, k = _checked_cursor(text, cursor), _checked_k(k)
        if self._is_mixed:
            weights, views = self._mix.views_at(text, Cursor(text, cursor).start)
            return merged(weights, self._words_of_each(views, cursor, k, rescore), k)
        return self._for_person(partial(self._completer(rescore).words, text, cursor, k))

    def complete_phrase(
        self, text: str, *, cursor: int | None = None, rescore: bool | None = None
    ) -> Suggestion | None:
        """The likeliest word at the cursor, with the words after it that the model is sure of.

        Args:
            text: The text so far.
            cursor: An index into the text. By default, its end.
            rescore: Whether to use the transformer. By default, as this predictor was made.

        >>> Predictor.load().complete_phrase("Please reply as soon ").text
        'as possible'
        """
        cursor = _checked_cursor(text, cursor)
        if self._is_mixed:
            return self._mixed_phrase(text, cursor, rescore)
        return self._for_person(partial(self._completer(rescore).phrase, text, cursor))

    def suggest(self, word: str, k: int = 5) -> list[Suggestion]:
        """What one word may stand for, best first. A right word comes first itself, as a rule.

        Args:
            word: The word, with no context.
            k: How many suggestions to return at most.

        >>> Predictor.load().suggest("beleive")[0].text
        'believe'
        """
        word, k = _checked_text(word), _checked_k(k)
        if self._is_mixed:
            return merged(self._mix.of_phrase(word), [p.suggest(word, k) for p in self._parts], k)
        return self._corrector().suggest(word, k)

    def plain_correction(self, word: str) -> Edit | None:
        """The edit for a word that is plainly misspelt, or None for any other.

        It is for words with no sentence around them, such as the parts of identifiers, of which
        most are abbreviations or jargon. So it is far more cautious than `suggest`, and quicker.

        Args:
            word: One word, in any letter case. The edit is in small letters.

        >>> p = Predictor.load()
        >>> p.plain_correction("recieve").replacement, p.plain_correction("recv")
        ('receive', None)
        """
        from predictor.spelling.plain_misspellings import plain_correction

        if not self._is_mixed:
            return plain_correction(self._corrector(), _checked_text(word))
        for language, part in enumerate(self._parts):
            # A name in code may lack the capital that a dictionary wants.
            edit = part.plain_correction(word)
            if edit and not self._mix.is_borrowed(word.title(), language):
                return edit
        return None

    def correct(
        self,
        text: str,
        *,
        threshold: float | None = None,
        protect: Protected = (),
        capitals: bool = False,
        dialect: Dialect | None = None,
        rescore: bool | None = None,
    ) -> Correction:
        """The text with its errors corrected and nothing else changed, and the edits that did it.

        Args:
            text: Any amount of text. Each paragraph is decided on its own.
            threshold: The confidence that an edit needs, from 0 to 1, in place of the default rule.
            protect: Words, phrases, (start, end) spans and compiled patterns to leave alone.
            capitals: Whether to capitalise "i", names and the starts of sentences too.
            dialect: The spelling to hold the whole text to: "american" or "british".
            rescore: Whether to use the transformer. By default, as this predictor was made.

        >>> result = Predictor.load().correct("She is taller then her brothr.")
        >>> result.text
        'She is taller than her brother.'
        >>> [(edit.original, edit.kind) for edit in result.edits]
        [('then', 'real-word'), ('brothr', 'spelling')]
        """
        edits, spared = self._edits(text, False, threshold, protect, capitals, dialect, rescore)
        sure = cast("list[Edit[str]]", edits)  # only a doubt can lack a replacement
        return Correction(apply_edits(text, edits) if edits else text, sure, spared)

    def correct_many(
        self,
        texts: Iterable[str],
        *,
        threshold: float | None = None,
        protect: Protected = (),
        capitals: bool = False,
        dialect: Dialect | None = None,
        rescore: bool | None = None,
    ) -> list[Correction]:
        """Correct each of many texts, in order. A large batch uses every core.

        Args:
            texts: The texts. The other arguments are those of `correct`, and apply to each text.
        """
        if isinstance(texts, str):
            raise TypeError("correct_many takes a list of texts; for one text, use correct")
        if isinstance(protect, Iterable) and not isinstance(protect, str):
            protect = list(protect)
        correct = partial(
            self.correct,
            threshold=threshold,
            protect=protect,
            capitals=capitals,
            dialect=dialect,
            rescore=rescore,
        )
        runs = batches(each_text(texts, "texts"), CHUNK)
        return list(chain.from_iterable(in_threads(lambda run: list(map(correct, run)), runs)))

    def check(
        self,
        text: str,
        *,
        threshold: float | None = None,
        protect: Protected = (),
        capitals: bool = False,
        dialect: Dialect | None = None,
        rescore: bool | None = None,
    ) -> list[Edit]:
        """The edits that `correct` would make, and the doubtful and unknown words beside them.

        The arguments are those of `correct`. An edit's `sure` says which of the two it is.

        >>> [(e.original, e.sure) for e in Predictor.load().check("Ask Zorblat abuot it")]
        [('Zorblat', False), ('abuot', True)]
        """
        return self._edits(text, True, threshold, protect, capitals, dialect, rescore)[0]

    def check_document(
        self,
        text: str,
        format: str | None = None,
        path: FilePath | None = None,
        *,
        baseline: bool = True,
    ) -> list[Finding]:
        """What `predictor check` finds in a document or in source code, in the order of the text.

        Args:
            text: The whole document, with any line ends.
            format: Such as "markdown" or "python". By default the path decides; with none, "text".
            path: The document's file, which need not exist and is not read. With it, the settings,
                word list, baseline and other files of its project count too.
            baseline: Whether to leave out what the baseline has. `check --fix` mends that too.

        >>> found = Predictor.load().check_document("I beleive that `teh` is code.", "markdown")
        >>> [(each.start, each.end, each.replacement, each.fixable) for each in found]
        [(2, 9, 'believe', True)]
        """
        from predictor.checker.documents import check_document

        return check_document(self, _checked_text(text), format, path, self._vouched, baseline)

    def correct_query(self, query: str) -> QueryCorrection:
        """The best reading of a search query, with a verdict on it. The profile plays no part.

        Args:
            query: The query. A domain's own words, model numbers and sizes stay as typed.

        >>> Predictor.load().correct_query("chocolate recipies").text
        'chocolate recipes'
        """
        return self._fittest(_checked_text(query))._query_corrector.correct(query)

    def complete_query(self, typed: str, k: int = 5) -> list[QuerySuggestion]:
        """Whole queries in lower case: logged ones by popularity, and then the catalogue's.

        An entry is found by words of any of its fields, in any order and with typos. A model with
        no catalogue completes the last word instead.

        Args:
            typed: What is in the search box so far.
            k: How many queries to return at most.
        """
        typed, k = _checked_text(typed), _checked_k(k)
        return self._fittest(typed)._query_completer.complete(typed, k) if k else []

    def _learn(self, text: str) -> int:
        errors = [(e.start, e.end) for e in self.correct(text, threshold=LEARNING.report).edits]
        left_out = {part._lexicon: [*errors, *view.hidden] for part, view in self._views(text)}
        return self.profile.learn(text, left_out)

    def _edits(
        self,
        text: str,
        doubts: bool,
        threshold: float | None,
        protect: Protected,
        capitals: bool,
        dialect: Dialect | None,
        rescore: bool | None,
    ) -> tuple[list[Edit], list[ProtectedSpan]]:
        """Every pass that a text goes through, in order; and the words that were spared.

        The corrector finds the errors. Capitals and dialect are added on request. Then the edits
        in protected spans are dropped. Each language does all this for its own words.
        """
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"the threshold is a probability from 0 to 1, not {threshold}")
        text, bias = _checked_text(text), 0
        if capitals or dialect is not None:
            from predictor.spelling.capitals_and_dialect import dialect_bias_of, with_conventions

            bias = dialect_bias_of(map(Speller.of, self.models), dialect)
        policy = CORRECT if threshold is None else CORRECT.with_threshold(threshold)
        rescore = self.rescore if rescore is None else rescore
        edits: list[Edit] = []
        spans: list[ProtectedSpan] = []
        for part, view in self._views(text):
            corrector = part._corrector()
            found = corrector.edits(
                view.text, policy, doubts=doubts, dialect_bias=bias, rescore=rescore
            )
            found = view.allowed(found, doubts)
            if capitals or dialect:
                found = with_conventions(found, text, corrector.speller, capitals, bias)
                found = view.allowed(found, doubts)
            if found:
                from predictor.spelling.protection import protected_spans, requested, sort_out

                edits += found
                spans += protected_spans(found, text, corrector.speller)
        if not edits:
            return edits, []
        edits = without_overlaps(edits)  # a token such as "th3" may be in two views
        with self.profile.lock:
            spans += person.objections(edits) if (person := self._person()) else []
        return sort_out(edits, [*spans, *requested(protect, text, edits)])

    def _views(self, text: str) -> list[tuple[Predictor, View]]:
        """The predictor of each language that a text has, and what that may read of it."""
        if not self._is_mixed:
            return [(self, View(text))]
        return [(self._parts[view.language], view) for view in self._mix.views(text)]

    def _fittest(self, phrase: str) -> Predictor:
        if not self._is_mixed:
            return self
        weights = self._mix.of_phrase(phrase)
        return self._parts[weights.index(max(weights))]

    def _words_of_each(
        self, views: list[View], cursor: int, k: int, rescore: bool | None
    ) -> list[list[Suggestion]]:
        parts = zip(self._parts, views, strict=True)
        return [part.complete(view.text, k, cursor=cursor, rescore=rescore) for part, view in parts]

    def _mixed_phrase(self, text: str, cursor: int, rescore: bool | None) -> Suggestion | None:
        """A phrase is in one language: that of the likeliest word."""
        weights, views = self._mix.views_at(text, Cursor(text, cursor).start)
        firsts = zip(weights, self._words_of_each(views, cursor, 1, rescore), strict=True)
        terms = [weight * first[0].probability if first else 0.0 for weight, first in firsts]
        best = terms.index(max(terms))
        found = self._parts[best].complete_phrase(views[best].text, cursor=cursor, rescore=rescore)
        share = terms[best] / (sum(terms) or 1)
        return found and replace(found, probability=found.probability * share)

    @cached_property
    def _mix(self) -> LanguageMix:
        return LanguageMix([Speller.of(model) for model in self.models])

    @cached_property
    def _parts(self) -> list[Predictor]:
        """A predictor for each of several models, with the profile and the words of this one."""
        parts = [Predictor(model, rescore=self.rescore) for model in self.models]
        for part in parts:
            part.profile, part._vouched = self.profile, self._vouched
            part._other_models = [model for model in self.models if model is not part.model]
        return parts

    def _for_person(self, query: Callable[[Personalizer | None], T]) -> T:
        """Only a query that reads the profile holds its lock."""
        with self.profile.lock:
            if person := self._person():
                return query(person)
        return query(None)

    def _person(self) -> Personalizer | None:
        """The profile as it is now, or None while it is empty. The caller holds its lock."""
        memory = self.profile.memory()
        if not memory:
            return None
        if not self._last_person or self._last_person.memory is not memory:
            from predictor.personal.personalizer import Personalizer

            self._last_person = Personalizer(memory, self._lexicon)
        return self._last_person

    def _corrector(self) -> Corrector:
        with self.profile.lock:
            person = self._person()
            corrector = person.corrector() if person else self._plain_corrector
            if not self._vouched:
                return corrector
            if not self._vouching or self._vouching[0] is not corrector:
                self._vouching = corrector, corrector.with_vouched(self._vouched)
            return self._vouching[1]

    @cached_property
    def _plain_corrector(self) -> Corrector:
        from predictor.spelling.corrector import Corrector

        return Corrector(Speller.of(self.model))

    @cached_property
    def _query_corrector(self) -> QueryCorrector:
        from predictor.queries.index import QueryIndex
        from predictor.queries.opening import catalogue_of, general_model
        from predictor.queries.query_corrector import QueryCorrector
        from predictor.spelling.corrector import Corrector

        return QueryCorrector(
            Corrector(Speller.of(general_model(self.model))).with_vouched(self._vouched),
            QueryIndex(self.model.internals.archive),
            catalogue_of(self.model),
        )

    @cached_property
    def _query_completer(self) -> CatalogueCompleter | ModelCompleter:
        from predictor.queries.opening import is_for_search
        from predictor.queries.query_completer import CatalogueCompleter, ModelCompleter

        corrector = self._query_corrector
        if corrector.catalogue and is_for_search(self.model):
            return CatalogueCompleter(corrector, corrector.catalogue)
        return ModelCompleter(corrector, self._completer(False))

    @cached_property
    def _lexicon(self) -> SharedModel:
        from predictor.personal.shared_model import SharedModel

        return SharedModel(Speller.of(self.model), [*map(Speller.of, self._other_models)])

    def _completer(self, rescore: bool | None) -> Completer:
        """All predictors of one model share a completer with the transformer, and one without."""
        rescore = self.rescore if rescore is None else rescore
        if rescore not in self._completers:
            # A value that held its key would keep the model alive for ever.
            self._completers[rescore] = Completer(
                proxy(self.model), Speller.of(self.model), rescore
            )
        return self._completers[rescore]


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
