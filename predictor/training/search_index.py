"""Adds to a model what it needs to answer searches: its catalogue, and its logged queries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from predictor.files.archive import Archive
from predictor.files.catalogues import Entry
from predictor.lm.mixture.storage import replaced
from predictor.lm.model import LanguageModel
from predictor.queries.catalogue import Catalogue
from predictor.queries.catalogue_counts import CatalogueCounts, catalogue_of
from predictor.queries.index import LOG, QueryIndex, index_sections
from predictor.queries.phrases import function_words
from predictor.queries.rewrites import Rewrites, Rule, resolved
from predictor.results import apply_edits

MAX_PLAIN_CHARACTERS = 5_000_000  # of text that is indexed as a catalogue without being called one


def is_small(entries: Iterable[Entry]) -> bool:
    return sum(len(line) for entry in entries for line in entry.lines) <= MAX_PLAIN_CHARACTERS


@dataclass(frozen=True)
class Site:
    """What the owner of a search gives, besides its log."""

    entries: Sequence[Entry] = ()
    rules: Sequence[Rule] | None = None  # they take the place of any that the base has

    def lines(self) -> Iterable[str]:
        return (line for entry in self.entries for line in entry.lines)

    def counted(
        self, base: LanguageModel | None, words: Iterable[str], typos: Collection[str]
    ) -> CatalogueCounts:
        """The counts of the base's catalogue and of the entries, with the domain's other words."""
        counts = CatalogueCounts(function_words(LanguageModel.load()), typos)
        if earlier := base and catalogue_of(base):
            counts.add_catalogue(earlier)
        least = min((entry.popularity for entry in self.entries if entry.popularity), default=2)
        for lines, popularity in self.entries:
            counts.add_entry(lines, max(2 * popularity / least, 1))
        counts.add_terms(sorted(word for word in words if word not in typos))
        if self.rules is not None:
            counts.rewrites = resolved(self.rules, counts.has_phrase)
        return counts


def draft_catalogue(counts: CatalogueCounts) -> Catalogue:
    return Catalogue(Archive.build(*counts.stored()))


def with_search_index(
    model: LanguageModel,
    base: LanguageModel | None,
    counts: CatalogueCounts | None,
    log: Mapping[str, int],
) -> LanguageModel:
    """The model, with a catalogue and a screened log. With no log, it keeps that of its base."""
    if counts:
        for query, count in log.items():
            counts.add_query(query, count)
    header, sections = counts.stored() if counts else ({}, {})
    rewrites, queries = Rewrites(counts.rewrites if counts else {}), defaultdict[str, float](float)
    for query, times in log.items() or QueryIndex(base.internals.archive if base else None).items():
        queries[apply_edits(query, rewrites.after(query, []))] += times
    if queries:
        header["provenance"] = {**model.internals.provenance, "queries": len(queries)}
        sections |= index_sections(queries)
    return replaced(model, ("catalogue", LOG), (header, {**sections})) if sections else model
