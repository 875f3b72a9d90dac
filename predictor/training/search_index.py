"""Adds to a model what it needs to answer searches: its catalogue, and its logged queries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from predictor.errors import InputError
from predictor.files.catalogues import MAX_POPULARITY, Entry
from predictor.lm.mixture.storage import replaced
from predictor.lm.model import LanguageModel
from predictor.queries.catalogue import Catalogue
from predictor.queries.catalogue_counts import CatalogueCounts
from predictor.queries.index import LOG, QueryIndex, index_sections
from predictor.queries.opening import catalogue_of, general_model, is_for_search, language_of
from predictor.queries.phrases import function_words
from predictor.queries.rewrites import Rewrites, Rule, resolved

Count = TypeVar("Count", int, float)


@dataclass(frozen=True)
class SearchData:
    """What the owner of a search gives, besides its log."""

    entries: Sequence[Entry] = ()
    rules: Sequence[Rule] | None = None  # they take the place of any that the base has

    def lines(self) -> Iterable[str]:
        return (line for entry in self.entries for line in entry.lines)

    def counted(
        self, base: LanguageModel, words: Iterable[str], typos: Collection[str]
    ) -> CatalogueCounts:
        """The counts of the base's catalogue and of the entries, with the domain's other words."""
        names = [entry.lines[0] for entry in self.entries if entry.is_row]
        if names and not any(map(str.strip, names)):
            raise InputError("the first field is empty in every row; put that of the names first")
        counts = CatalogueCounts(function_words(general_model(base)), typos)
        counts.language = language_of(base)
        if is_for_search(base) and (earlier := catalogue_of(base)):
            counts.add_catalogue(earlier, dict(QueryIndex(base.internals.archive).items()))
        # Popularity may be in any unit. An entry with none counts 1, and the least popular 2.
        least = min((entry.popularity for entry in self.entries if entry.popularity), default=0)
        unit = counts.unit = counts.unit or least / 2
        counts.add_entries(
            (lines, is_row, min(popularity / unit, MAX_POPULARITY) if popularity else 1, key)
            for lines, is_row, popularity, key in self.entries
        )
        for key, times in Counter(entry.id for entry in counts.entries if entry.id).most_common(1):
            if times > 1:
                raise InputError(
                    f"{times} entries have the id {key!r}; give each its own, and to change an "
                    "entry, train again from the whole catalogue"
                )
        counts.add_terms({word: 1 for word in sorted(words) if word not in typos})
        if self.rules is not None:
            counts.rewrites = resolved(self.rules, counts.has_phrase)
            counts.synonyms = [list(phrases) for phrases, fixed in self.rules if not fixed]
        return counts


def answered(log: Mapping[str, Count], catalogue: Catalogue | None) -> dict[str, Count]:
    """The queries that a record answers, once rewritten; or all, if there are no records."""
    if not (catalogue and len(catalogue.records)):
        return dict(log)
    answers, rewritten = catalogue.finder.answers, catalogue.rewrites.applied
    return {query: times for query, times in log.items() if answers(rewritten(query))}


def with_search_index(
    model: LanguageModel,
    base: LanguageModel | None,
    counts: CatalogueCounts | None,
    log: Mapping[str, int],
) -> LanguageModel:
    """The model, with a catalogue and a harmless log. With no log, it keeps that of its base."""
    logged = log or _inherited_log(base, counts)
    queries = Rewrites(counts.rewrites if counts else {}).of_all(logged.items())
    header, sections = counts.stored(queries) if counts else ({}, {})
    header["provenance"] = {k: v for k, v in model.internals.provenance.items() if k != "queries"}
    if queries:
        header["provenance"]["queries"] = len(queries)
        sections |= index_sections(queries)
    return replaced(model, ("catalogue", LOG), (header, {**sections})) if sections else model


def _inherited_log(base: LanguageModel | None, counts: CatalogueCounts | None) -> dict[str, float]:
    """The base's logged queries, less any that the catalogue and its rules do not answer."""
    log = dict(QueryIndex(base.internals.archive if base else None).items())
    return answered(log, counts.catalogue({}) if counts and log else None)
