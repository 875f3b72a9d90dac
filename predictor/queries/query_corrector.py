"""Corrects a search query, and says whether to search for the correction or only to offer it."""

from __future__ import annotations

import re
from math import prod
from typing import cast

from predictor.policy import QUERY, Action, decide
from predictor.queries.catalogue import Catalogue
from predictor.queries.entry_edits import accents, wrong_word
from predictor.queries.index import QueryIndex
from predictor.queries.matching import Lattice, matched
from predictor.queries.odds import Odds
from predictor.queries.query_model import QueryModel
from predictor.queries.results import QueryCorrection
from predictor.queries.rewrites import Rewrites
from predictor.queries.words import MAX_QUERY_LENGTH, normalised, parts_in
from predictor.results import Edit, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.protection import protected_spans, requested, sort_out
from predictor.text.characters import fold

MAX_CAUTION = 0.75  # the confidence that an edit of general text needs beside a large catalogue
PASSED_OVER = 0.97  # and that which it needs if it leads to a word of the catalogue
# Whatever touches a digit, a series or a unit beside one ("rtx 4070", "12 oz"), and "xxl".
_MODEL_OR_SIZE = re.compile(
    r"(?i)(?<!\S)(?:[^\s\d]*\d\S*(?: [a-z]{1,3}(?!\S))?|[a-z]{1,3}(?= \d)|x+[sl](?!\S))"
)


class QueryCorrector:
    """A corrector that leaves logged queries, the catalogue's words and model numbers alone."""

    def __init__(self, corrector: Corrector, log: QueryIndex, catalogue: Catalogue | None) -> None:
        self.corrector, self.log, self.catalogue = corrector, log, catalogue
        self.model = QueryModel(catalogue, corrector.speller, Odds()) if catalogue else None
        self.rewrites = catalogue.rewrites if catalogue else Rewrites({})

    def correct(self, query: str) -> QueryCorrection:
        """Every pass that a query goes through, in order.

        It is matched with the catalogue. If a word is still unknown, or there is no catalogue, it
        is corrected as general text. Then the site's rewrites are applied.
        """
        is_right, edits = self._matched(query)
        has_unknown = False
        if not is_right:
            edits, has_unknown = self._with_general_edits(query, edits)
        # What finds an entry as it stands is not unknown, and gives way to nothing that finds none.
        if (edits or has_unknown) and self._is_in_entry(query):
            has_unknown = False
            edits = edits if edits and self._is_in_entry(apply_edits(query, edits)) else []
        edits = self.rewrites.after(query, edits)
        text, made = apply_edits(query, edits), cast("list[Edit[str]]", edits)  # none is a doubt
        if not edits:
            return QueryCorrection(text, made, "unknown" if has_unknown else "correct")
        is_sure = not has_unknown and _are_sure(edits)
        if is_sure and not self._finds(text):
            is_sure = all(edit.kind == "rewrite" or self._is_plain_slip(edit) for edit in edits)
        return QueryCorrection(text, made, "replace" if is_sure else "suggest")

    def as_in_catalogue(self, query: str) -> str:
        """The query as `correct` would leave it if it knew no other words than the catalogue's."""
        return apply_edits(query, self.rewrites.after(query, self._matched(query)[1]))

    def _matched(self, query: str) -> tuple[bool, list[Edit]]:
        """Whether the log or the catalogue has every word once edited, and those edits."""
        key = normalised(query)
        if key in self.log or (self.catalogue and key in self.catalogue):
            return True, []
        if not self.model or len(query) > MAX_QUERY_LENGTH:
            return False, []
        lattice = Lattice(self.model, query)
        if lattice.is_a_phrase():
            return True, self._wrong_word(lattice)
        edits = matched(lattice)
        if edits and normalised(apply_edits(query, edits)) in lattice.catalogue:
            return True, edits
        sure = [edit for edit in edits if edit.sure]
        # A real word gives way only to one with which the query finds something.
        if sure != edits and not self._finds(apply_edits(query, edits)):
            edits = sure
        if (more := accents(lattice, edits)) and self._finds(apply_edits(query, edits)):
            edits = sorted([*edits, *more], key=lambda edit: edit.start)
        return not edits and -1 not in lattice.terms, edits or self._wrong_word(lattice)

    def _wrong_word(self, lattice: Lattice) -> list[Edit]:
        suspects = lattice.suspects()
        if not suspects or self._is_in_entry(lattice.query):
            return []
        edits = wrong_word(lattice, suspects)
        return [] if edits and self._finds(lattice.query) else edits

    def _with_general_edits(self, query: str, edits: list[Edit]) -> tuple[list[Edit], bool]:
        """The edits, with those for the other words; and whether a word is still unknown."""
        has_unknown = self._has_unknown(apply_edits(query, edits))
        if self.catalogue and not has_unknown:
            return edits, False
        spans = [(edit.start, edit.end) for edit in edits]
        found = self.corrector.edits(query)
        if found:
            protected = requested([_MODEL_OR_SIZE, *spans], query, found)
            found, _ = sort_out(
                found, [*protected, *protected_spans(found, query, self.corrector.speller)]
            )
        if found := [edit for edit in found if self._is_of_use(edit, query)]:
            edits = sorted([*edits, *found], key=lambda edit: edit.start)
            has_unknown = self._has_unknown(apply_edits(query, edits))
        return edits, has_unknown

    def _is_of_use(self, edit: Edit, query: str) -> bool:
        """Whether an edit of general text suits the catalogue.

        An edit to one of the catalogue's words must be sure, as matching has passed it over. The
        more of its subject's words a catalogue has, the surer an edit to any other must be.
        """
        if not (self.catalogue and self.model):
            return True
        if self.model.is_english(fold(edit.original)):
            return False
        is_inside_word = "-" in query[max(edit.start - 1, 0) : edit.end + 1]
        if self._is_own(edit.original) or (edit.kind == "split" and is_inside_word):
            return False
        needed = min(1 - self.catalogue.novelty, MAX_CAUTION)
        return edit.confidence >= (PASSED_OVER if self._is_own(edit.replacement or "") else needed)

    def _finds(self, query: str) -> bool:
        """Whether an entry answers a query. With no entries to ask, it is taken to be so."""
        catalogue = self.catalogue
        if not (catalogue and catalogue.has_entries):
            return True
        return normalised(query) in catalogue or catalogue.finder.answers(query)

    def _is_in_entry(self, query: str) -> bool:
        """Whether a record has each word of a query, small ones too."""
        catalogue = self.catalogue if len(query) <= MAX_QUERY_LENGTH else None
        return bool(catalogue and catalogue.has_entries and catalogue.finder.exact(fold(query), 1))

    def _is_plain_slip(self, edit: Edit) -> bool:
        """Whether general text alone is sure of an edit.

        A person whose query finds nothing wants what the catalogue lacks, and may well have spelt
        it right. So a near word of the catalogue is then no evidence.
        """
        general = edit if edit.readings else self.corrector.edit_of_word(edit.original)
        is_same = general and fold(general.replacement or "") == fold(edit.replacement or "")
        return bool(general and is_same and general.kind == "spelling" and _are_sure([general]))

    def _is_own(self, text: str) -> bool:
        catalogue = self.catalogue
        return bool(catalogue and all(part in catalogue for part in parts_in(fold(text))))

    def _has_unknown(self, query: str) -> bool:
        """Whether a word is neither an everyday one, nor the catalogue's, nor vouched for."""
        is_word = self.model.is_word if self.model else self.corrector.speller.is_well_known
        own, vouched = self.catalogue or (), self.corrector.own.words
        return not all(
            word in own or is_word(word.removesuffix("'s")) or vouched.get(word) >= 0
            for word in parts_in(fold(_MODEL_OR_SIZE.sub(" ", query)))
        )


def _are_sure(edits: list[Edit]) -> bool:
    together = prod(edit.confidence for edit in edits)
    return together >= QUERY.change and all(decide(e, QUERY) is Action.CHANGE for e in edits)
