"""Completes whole search queries: from the log, through typos, and from the language model."""

from __future__ import annotations

from math import exp

from predictor.completion.completer import Completer
from predictor.queries.index import normalised
from predictor.queries.query_corrector import QueryCorrector
from predictor.results import QuerySuggestion, apply_edits

LIKELY_NEXT = 0.05  # beside better suggestions, a less likely next word is only noise
LONGER_FORMS = 2  # queries that go on from the best of the domain's words
MIN_HALF_LENGTH = 3  # letters in the first half of a term that is typed as two words
_JOINERS = " -/'\"([#@"  # a word follows one of these with no space


class QueryCompleter:
    """Suggests queries for what has been typed. Logged ones come before the model's."""

    def __init__(self, completer: Completer, corrector: QueryCorrector) -> None:
        self.completer, self.corrector = completer, corrector
        self.index, self.trusted = corrector.index, corrector.trusted
        self.terms = corrector.terms

    def complete(self, typed: str, k: int) -> list[QuerySuggestion]:
        prefix = normalised(typed)
        if prefix and typed[-1].isspace():
            prefix += " "
        found = self._logged(prefix, k)
        if not found and (meant := self._with_finished_words_corrected(prefix)) != prefix:
            prefix, found = meant, self._logged(meant, k)
        if not found:
            found = self._joined(prefix, k) + self._unlogged(prefix, k)
        elif len(found) < k:
            found += self._likely(prefix, k)
        return _distinct(found)[:k]

    def _logged(self, prefix: str, k: int) -> list[QuerySuggestion]:
        return [QuerySuggestion(*each, "log") for each in self.index.most_popular(prefix, k)]

    def _with_finished_words_corrected(self, prefix: str) -> str:
        finished = prefix.rpartition(" ")[0]
        if self.corrector.is_made_of(finished, self.completer.speller.accepts):
            return prefix
        return apply_edits(prefix, self.corrector.correct(finished).edits)

    def _joined(self, prefix: str, k: int) -> list[QuerySuggestion]:
        """The queries for a domain's term that is being typed as two words: "air po"."""
        head, _, tail = prefix.rpartition(" ")
        first = head.rpartition(" ")[2]
        if len(first) < MIN_HALF_LENGTH or not tail or not self.terms.has_prefix(first + tail):
            return []
        logged = self._logged(head + tail, k)
        return logged or list(filter(self._is_own, self._modelled(head + tail, k)))

    def _unlogged(self, prefix: str, k: int) -> list[QuerySuggestion]:
        """Suggestions for a prefix that no logged query has.

        The domain's words come first. If none fits, the last word is tried as a typo.
        """
        modelled = self._modelled(prefix, k)
        own = [each for each in modelled if self._is_own(each) and each.text.startswith(prefix)]
        if not own:
            return self._through_typo(prefix, k) + modelled
        return own[:1] + self._likely(own[0].text + " ", LONGER_FORMS) + own[1:] + modelled

    def _through_typo(self, prefix: str, k: int) -> list[QuerySuggestion]:
        """Logged queries for what the last word may stand for, by popularity times P(typo)."""
        head, space, word = prefix.rpartition(" ")
        if not self.index.has_prefix(head + space):
            return []
        weighed = [
            (exp(logprob) * each.probability, each)
            for meant, logprob in self.completer.speller.meant_prefixes(word)
            for each in self._logged(head + space + meant, k)
        ]
        return [each for _, each in sorted(weighed, key=lambda pair: -pair[0])]

    def _likely(self, prefix: str, k: int) -> list[QuerySuggestion]:
        """The model's suggestions that are good enough to stand beside logged queries."""
        head, _, word = prefix.rpartition(" ")
        if not self.trusted.has_prefix(word):
            return []
        return [
            each
            for each in self._modelled(prefix, k)
            if self._is_own(each) and (not head or each.probability >= LIKELY_NEXT)
        ]

    def _modelled(self, prefix: str, k: int) -> list[QuerySuggestion]:
        """The prefix, with its last word completed or a next word added by the model."""
        spaced = prefix if prefix[-1:] in _JOINERS else prefix + " "
        return [
            QuerySuggestion(
                (prefix[: word.start] if word.start < len(prefix) else spaced) + word.text.lower(),
                word.probability,
                "model",
            )
            for word in self.completer.words(prefix, len(prefix), k, None)
        ]

    def _is_own(self, suggestion: QuerySuggestion) -> bool:
        """Whether a suggestion ends in one of the domain's words."""
        return suggestion.text.rpartition(" ")[2] in self.trusted


def _distinct(suggestions: list[QuerySuggestion]) -> list[QuerySuggestion]:
    first: dict[str, QuerySuggestion] = {}
    for each in suggestions:
        first.setdefault(each.text, each)
    return list(first.values())
