"""The kernel that ranks words and phrases for a cursor position."""

from __future__ import annotations

import threading
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from math import exp
from operator import itemgetter
from typing import Protocol

import numpy as np

from predictor.completion.cursor import MAX_PREFIX_LENGTH, Cursor
from predictor.completion.model_components import (
    EnrichedComponent,
    NgramComponent,
    WordPenalties,
    factors_of,
)
from predictor.completion.recent_words import RecentWords
from predictor.completion.rescorer_component import RescorerComponent
from predictor.completion.top_k import Ranked, Weighted, best_words
from predictor.completion.weights import mixture_weights
from predictor.lm.model import LanguageModel
from predictor.lm.trie import WordPenalty
from predictor.lm.vocabulary import BOS
from predictor.rescoring.rescorer import bundled_rescorer
from predictor.results import Suggestion
from predictor.spelling.lexicon.word_fields import ACCEPTED, EMBARRASSING, OFFERED
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.speller import Speller
from predictor.text.case import with_capitals
from predictor.text.characters import fold
from predictor.text.token_fields import KIND, STOP

RESCORER_SHARE = 0.6  # of the weight that the shared model has
_MARKS = frozenset(".:<>/@")  # a typed one is never a typo, so no completion takes it away
TYPO_RATE = 0.03  # the share of words being typed that hold a typo
LIKELY = 1e-4  # if an exact match has this probability, the prefix is not tried as a typo
# A phrase's length and probability are bounded; `_is_sure` has the rule for each of its words.
MAX_PHRASE_WORDS, MIN_PHRASE, SURE_WORD, SURE_LIFT = 6, 0.1, 0.3, 200


class Person(Protocol):
    """What completion needs from a profile. `predictor.personal` implements it."""

    def components(self, history: Sequence[str]) -> Weighted:
        """The profile's models for the next word, each with its λ, the most specific first.

        `history` is the last two folded tokens or fewer; "<s>" marks the start of a sentence.
        """

    def written(self, word: str, previous: str = "") -> str | None:
        """The person's spelling of a folded word after a token; None leaves it to the model."""

    def bans(self, word: str) -> bool:
        """Whether a folded word must never be offered."""


class Completer:
    """Completes words and phrases from one model. All users of the model share one."""

    def __init__(self, model: LanguageModel, speller: Speller, rescore: bool) -> None:
        self.model, self.speller, self._local = model, speller, threading.local()
        # The transformer knows nothing of a domain, so the domain's text keeps its whole weight.
        general = 1 - model.internals.provenance.get("domain_weight", 0.0)
        rescore = rescore and speller.kind is ModelKind.ENGLISH
        self.rescorer_share = RESCORER_SHARE * general if rescore else 0.0
        offered = np.asarray(speller.flags)[: len(model.vocabulary)] & OFFERED
        offered[speller.everyday_english()] = 0
        self.penalties = WordPenalties.of(
            offered, model.internals.casing.capitalised if model.internals.casing else None
        )
        self._factors = cache(partial(factors_of, size=len(model.vocabulary)))

    @cached_property
    def is_typo(self) -> Callable[[str], bool]:
        from predictor.spelling.corrector import Corrector

        return lru_cache(4096)(Corrector(self.speller).is_typo)

    @property
    def _rescorer(self) -> RescorerComponent:
        """The calling thread's."""
        if not hasattr(self._local, "rescorer"):
            self._local.rescorer = RescorerComponent(bundled_rescorer(), self.model.vocabulary)
        return self._local.rescorer

    def general_components(self, at: Cursor, penalty: WordPenalty) -> Weighted:
        """The models besides the n-grams that all users share, each with its λ at this cursor."""
        vocabulary, internals = self.model.vocabulary, self.model.internals
        components: Weighted = []
        if internals.mixture:
            following = internals.mixture.predict(internals.scorer.history(at.tokens, at.index))
            if following.mass:
                enriched = EnrichedComponent(vocabulary, following, self._factors(penalty))
                components.append((following.mass, enriched))
        if self.rescorer_share:
            rescorer = self._rescorer
            rescorer.read(at.tokens, at.index, at.offset, penalty)
            components.append((self.rescorer_share, rescorer))
        return components

    def words(self, text: str, cursor: int, k: int, person: Person | None) -> list[Suggestion]:
        """The k likeliest words at a cursor, best first, cased to fit the text."""
        at = Cursor(text, cursor, self.model.internals.verbatim, self.speller.language)
        if not at.wants_word or not k:
            return []
        query = _Query(self, at, person)
        # A model trained on pre-split tokens may hold one word in several cases.
        found: dict[str, float] = {}
        for word, probability in self._ranked(query, k + 2 * self.model.internals.verbatim):
            found.setdefault(at.fitted(query.written(word)), probability)
        if not found and (start := at.word_after_mark()):
            spaced = f"{text[at.offset : start]} {text[start : cursor + MAX_PREFIX_LENGTH]}"
            after, shift = self.words(spaced, cursor + 1 - at.offset, k, person), at.offset - 1
            return [replace(each, start=start, end=each.end + shift) for each in after]
        return [Suggestion(word, at.start, at.end, p) for word, p in found.items()][:k]

    def _ranked(self, query: _Query, k: int) -> Ranked:
        """The k best words. Spellings that differ only in optional letters take one place."""
        language = self.speller.language
        if not language.optional:
            return query.ranked(k)
        best: dict[str, tuple[str, float]] = {}
        for word, probability in query.ranked(2 * k):
            spelling, total = best.get(language.plain(word), (word, 0.0))
            best[language.plain(word)] = spelling, total + probability
        ranked = sorted(best.values(), key=itemgetter(1), reverse=True)[:k]
        return [(self.speller.standard_spelling(word), total) for word, total in ranked]

    def phrase(self, text: str, cursor: int, person: Person | None) -> Suggestion | None:
        """The best word, and the words after it for as long as the model is sure of each.

        The probability is that of the whole phrase, given the letters that were typed.
        """
        options = self.words(text, cursor, 8, person)
        if not options:
            return None
        first = options[0]
        phrase, probability = first.text, first.probability
        if first.start < cursor:
            probability /= sum(option.probability for option in options)
        before = text[max(first.start - 1000, 0) : first.start]
        for _ in range(MAX_PHRASE_WORDS - 1):
            is_elided = self.speller.language.is_elided(phrase.rpartition(" ")[2])
            phrase_so_far = phrase if is_elided else f"{phrase} "
            longer = before + phrase_so_far
            best = next(filter(self._is_sure, self.words(longer, len(longer), 3, person)), None)
            if not best or probability * best.probability < MIN_PHRASE:
                break
            phrase, probability = phrase_so_far + best.text, probability * best.probability
        return Suggestion(phrase, first.start, first.end, probability)

    def _is_sure(self, word: Suggestion) -> bool:
        """A word belongs to the phrase if it is likely, or is far likelier here than elsewhere."""
        internals = self.model.internals
        usual = internals.logprob([], self.model.vocabulary.id(internals.key(word.text)))
        return word.probability >= min(SURE_WORD, SURE_LIFT * 10**usual)


class _Query:
    """The mixture at one cursor position. `components` holds its weighted components."""

    def __init__(self, completer: Completer, at: Cursor, person: Person | None) -> None:
        self.completer, self.at, self.person = completer, at, person
        model, penalties = completer.model, completer.penalties
        self.table, self.flags = model.vocabulary.table, completer.speller.flags
        penalty = penalties.untyped
        if at.typed[:1].islower():
            penalty = penalties.small
        elif at.typed and at.follows_word and not at.shouts:
            penalty = penalties.capital
        self.context = model.internals.scorer.context(at.tokens, at.index)
        self.recent = RecentWords(at.tokens, at.index)
        self.components = mixture_weights(
            ngrams=NgramComponent(model.vocabulary, self.context, penalty),
            general=completer.general_components(at, penalty),
            personal=person.components(self._history()) if person else [],
            recent=self.recent,
        )
        self.unwanted = {at.next_word}
        self.previous = self.table.get(at.tokens.key(at.index - 1), BOS) if at.index else BOS

    def ranked(self, k: int) -> Ranked:
        """The k likeliest folded words for the typed prefix, with their probabilities.

        An embarrassing word is among them only if it is the likeliest, or is typed in full.
        """
        while True:
            best = self._likeliest(k)
            awkward = {word for word, _ in best[1:] if self._is_embarrassing(word)}
            if awkward <= self.unwanted:
                return best
            self.unwanted |= awkward

    def _is_embarrassing(self, word: str) -> bool:
        index = self.table.get(word)
        return index >= 0 and self.flags[index] & EMBARRASSING != 0 and word != self.at.prefix

    def _likeliest(self, k: int) -> Ranked:
        prefix = self.at.prefix
        allowed = self._allows if prefix.isascii() else self._matches
        if not prefix and self.at.follows_elision:
            allowed = self._may_follow_elision
        best = best_words(self.components, prefix, k, allowed)
        index = self.table.get(prefix)
        if index >= 0 and self.flags[index] & (ACCEPTED | OFFERED) == ACCEPTED and prefix.isalpha():
            # A word that is never offered is still a word when it has been typed in full.
            weight, _ = self.components[0]  # of the n-gram model
            best = _merged(best, [(prefix, weight * 10 ** self.context.logprob(index))], k)
        if (not best or best[0][1] < LIKELY) and not _MARKS.intersection(prefix):
            best = self._with_typos(best, k)
        return best

    def written(self, word: str) -> str:
        """A word in the case that is usual for it here."""
        index, casing = self.table.get(word), self.completer.model.internals.casing
        if self.person and (own := self.person.written(word, self._history().pop())):
            return own
        if index < 0 or not self.flags[index] & OFFERED:
            pattern = self.recent.capitals(word)
            if pattern >= 0 or index < 0:
                return with_capitals(word, max(pattern, 0), self.at.language)
        pattern = casing.pattern(self.previous, index) if casing else 0
        return with_capitals(word, pattern, self.at.language)

    def _with_typos(self, best: Ranked, k: int) -> Ranked:
        """Add the words of the prefixes that may have been meant, each times P(typo)."""
        for meant, logprob in self.completer.speller.meant_prefixes(self.at.prefix):
            typo_probability = TYPO_RATE * exp(logprob)
            if len(best) == k and typo_probability < best[k - 1][1]:
                continue  # not even a certain word would be among the best
            found = best_words(self.components, meant, k, self._allows)
            best = _merged(best, [(word, typo_probability * p) for word, p in found], k)
        return best

    def _allows(self, word: str) -> bool:
        """Whether a word may be offered.

        It must not be unwanted or banned. It must be the model's, the person's, or a word of the
        text that is not a typo.
        """
        if word in self.unwanted or (self.person and self.person.bans(word)):
            return False
        speller = self.completer.speller
        if speller.offers(word) or (word == self.at.prefix and speller.is_taboo(word)):
            return True
        if self.person and self.person.written(word):
            return True
        pattern = self.recent.capitals(word)
        if pattern < 0:
            return False
        return not self.completer.is_typo(with_capitals(word, pattern, self.at.language))

    def _matches(self, word: str) -> bool:
        """Whether a word is allowed and has every accent that was typed. It may have more."""
        letters = iter(unicodedata.normalize("NFD", fold(word)))
        typed = unicodedata.normalize("NFD", self.at.prefix)
        return all(c in letters for c in typed) and self._allows(word)

    def _may_follow_elision(self, word: str) -> bool:
        return word[0] in self.at.language.vowels and self._matches(word)

    def _history(self) -> list[str]:
        """The last two folded tokens, or fewer after "<s>" at the start of a sentence."""
        tokens, index = self.at.tokens, self.at.index
        history: list[str] = []
        for earlier in (index - 1, index - 2):
            if earlier < 0 or tokens.rows[earlier, KIND] == STOP:
                return ["<s>", *history]
            history.insert(0, fold(tokens.key(earlier)))
        return history


def _merged(first: Ranked, second: Ranked, k: int) -> Ranked:
    """The best k of two rankings. A word in both keeps its higher probability."""
    best = dict(sorted(first + second, key=itemgetter(1)))
    return sorted(best.items(), key=itemgetter(1), reverse=True)[:k]
