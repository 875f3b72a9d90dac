"""Completes whole search queries, with what the log or the catalogue can answer."""

from __future__ import annotations

from predictor.completion.completer import Completer
from predictor.queries.catalogue import Catalogue
from predictor.queries.query_corrector import QueryCorrector
from predictor.queries.records import Record
from predictor.queries.results import QuerySuggestion
from predictor.queries.words import normalised

_JOINERS = " -/'\"([#@"  # a word follows one of these with no space


def typed_prefix(typed: str) -> str:
    """What was typed, as queries are compared. A space at its end says that a word is finished."""
    prefix = normalised(typed)
    return prefix + " " if prefix and typed[-1].isspace() else prefix


class CatalogueCompleter:
    """Suggests the logged queries that start with what was typed, and then the best records."""

    def __init__(self, corrector: QueryCorrector, catalogue: Catalogue) -> None:
        self.corrector, self.log = corrector, corrector.log
        self.records, self.finder = catalogue.records, catalogue.finder

    def complete(self, typed: str, k: int) -> list[QuerySuggestion]:
        prefix = typed_prefix(typed)
        logged = self.log.most_popular(prefix, k)
        found = [self.records.with_text(text) or Record(text, 0) for text, _ in logged]
        if len(found) < k:
            found += map(self.records.__getitem__, self.finder.best(prefix, k))
        if not found and " " not in prefix:  # it may be a whole name, with typos and no hyphens
            meant = self.corrector.as_in_catalogue(prefix)
            found += map(self.records.__getitem__, self.finder.best(meant, k) * (meant != prefix))
        distinct: dict[tuple[str, str], Record] = {}
        for record in found:
            distinct.setdefault((record.text, record.id), record)
        return [self._suggestion(record) for record in distinct.values()][:k]

    def _suggestion(self, record: Record) -> QuerySuggestion:
        name, key = record.name or None, record.id or None
        if share := self.log.share(record.text):
            return QuerySuggestion(record.text, share, "log", name, key)
        share = record.weight / self.records.total_weight
        return QuerySuggestion(record.text, share, "catalogue", name, key)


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
