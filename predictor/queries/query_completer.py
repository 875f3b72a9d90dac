"""Completes whole search queries, with what the log or the catalogue can answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from math import exp

from rapidfuzz.distance import OSA

from predictor.completion.completer import Completer
from predictor.queries.catalogue import Catalogue
from predictor.queries.query_corrector import QueryCorrector
from predictor.queries.words import WORD, keeps_numbers, normalised
from predictor.results import QuerySuggestion

MIN_HALF_LENGTH, MAX_HALF_LENGTH = 3, 24  # letters before a space that is added or left out
LETTERS_PER_EDIT = 3  # in the start of a word that is taken for a typo
_GAPS = " -_./"
_GAP = re.compile(f"[{re.escape(_GAPS)}]")
_LAST_GAP = re.compile(f"(.+){_GAP.pattern}(.*)")
_JOINERS = " -/'\"([#@"  # a word follows one of these with no space


def typed_prefix(typed: str) -> str:
    """What was typed, as queries are compared. A space at its end says that a word is finished."""
    prefix = normalised(typed)
    return prefix + " " if prefix and typed[-1].isspace() else prefix


class CatalogueCompleter:
    """Suggests logged queries, and after those the catalogue's entries and phrases."""

    def __init__(self, corrector: QueryCorrector, catalogue: Catalogue) -> None:
        self.corrector, self.speller = corrector, corrector.corrector.speller
        self.log, self.catalogue, self.phrases = corrector.log, catalogue, catalogue.phrases

    def complete(self, typed: str, k: int) -> list[QuerySuggestion]:
        prefix = typed_prefix(typed)
        for reading in chain([prefix], self._respaced(prefix)):
            if found := self._starting_with(reading, k):
                return found
        head, space, word = prefix.rpartition(" ")
        if head and not self._has_prefix(head + space):
            head = self.corrector.as_in_catalogue(head)
            if not self._has_prefix(head + space):
                return []
            if found := self._starting_with(head + space + word, k):
                return found
        return self._through_typo(head + space, word, k) if word else []

    def _respaced(self, prefix: str) -> Iterator[str]:
        """The prefix with other marks and spaces: "black & d", "babel", "typing-e", "ricecoo"."""
        yield "@" + prefix
        words = " ".join(WORD.findall(prefix))
        if words and words != prefix.rstrip() and prefix[-1] not in _GAPS[1:]:
            yield words if prefix.endswith(words.rpartition(" ")[2]) else words + " "
        if not (last := _LAST_GAP.fullmatch(prefix)):
            cuts = range(MIN_HALF_LENGTH, min(len(prefix), MAX_HALF_LENGTH))
            for cut in (cut for cut in cuts if prefix[:cut] in self.catalogue):
                yield from (prefix[:cut] + gap + prefix[cut:] for gap in _GAPS)
        elif self._has_prefix(_GAP.split(prefix, 1)[0]):
            head, word = last.groups()
            yield from (head + gap + word for gap in _GAPS)
            yield prefix.replace(" ", "-")
            if word and len(head.rpartition(" ")[2]) >= MIN_HALF_LENGTH:
                yield head + word  # "air po"

    def _has_prefix(self, prefix: str) -> bool:
        return self.log.has_prefix(prefix) or self.phrases.has_prefix(prefix)

    def _starting_with(self, prefix: str, k: int) -> list[QuerySuggestion]:
        found = {
            text: QuerySuggestion(text, share, "log")
            for text, share in self.log.most_popular(prefix, k)
        }
        if len(found) < k and (listed := self.phrases.most_popular(prefix, k)):
            if not found and len(listed) < k:
                listed.insert(0, self._first_word_of(*listed[0], prefix))
            for text, share in listed:
                found.setdefault(text, QuerySuggestion(text, share, "catalogue"))
        return list(found.values())[:k]

    def _first_word_of(self, phrase: str, share: float, prefix: str) -> tuple[str, float]:
        """A phrase, cut after the word that is being typed if it can end there: "le creuset"."""
        words = phrase.split(" ")[: prefix.count(" ") + 1]
        short = " ".join(words)
        can_end = words[-1] not in self.catalogue.weak_words and words[-1] in self.catalogue
        if can_end and self.catalogue.rewrites.applied(short) == short:
            return short, share
        return phrase, share

    def _through_typo(self, head: str, word: str, k: int) -> list[QuerySuggestion]:
        """The suggestions for what the last word may stand for, by popularity times P(typo)."""
        meant = [
            (head + start, exp(logprob))
            for start, logprob in self.speller.meant_prefixes(word)
            if OSA.distance(word, start) <= len(word) // LETTERS_PER_EDIT
            and keeps_numbers(word, start)
        ]
        weighed = [
            (each.source == "log", channel * each.probability, each)
            for start, channel in meant
            for each in self._starting_with(start, k)
        ]
        weighed.sort(key=lambda each: each[:2], reverse=True)
        if not weighed and (whole := self.corrector.as_in_catalogue(head + word)) != head + word:
            return self._starting_with(whole, k)
        return list({each.text: each for *_, each in weighed}.values())[:k]


class ModelCompleter:
    """For a model with no catalogue: it completes the last word, or adds a next word."""

    def __init__(self, corrector: QueryCorrector, completer: Completer) -> None:
        self.corrector, self.completer = corrector, completer

    def complete(self, typed: str, k: int) -> list[QuerySuggestion]:
        head, space, word = typed_prefix(typed).rpartition(" ")
        if not all(map(self.completer.speller.accepts, head.split())):
            head = self.corrector.correct(head).text
        prefix = head + space + word
        spaced = prefix if prefix[-1:] in _JOINERS else prefix + " "
        found: dict[str, QuerySuggestion] = {}
        for each in self.completer.words(prefix, len(prefix), k, None):
            before = prefix[: each.start] if each.start < len(prefix) else spaced
            text = before + each.text.lower()
            found.setdefault(text, QuerySuggestion(text, each.probability, "model"))
        return list(found.values())
