"""A query's best reading, and whether to search for it or only to offer it."""

from __future__ import annotations

import re
from math import prod

from predictor.queries.index import QueryIndex, normalised
from predictor.queries.results import QueryCorrection, Verdict
from predictor.results import Edit, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.protection import unprotected
from predictor.spelling.terms import TRUSTED, WordSet
from predictor.text.characters import fold

OUTRIGHT = 0.9  # a reading that is this likely is searched for without asking
# A search for an unknown word finds nothing, so a domain's word is offered on less evidence.
WORTH_OFFERING = 0.1
# Whatever touches a digit, a series or a unit beside one ("rtx 4070", "12 oz"), and "xxl".
_MODEL_OR_SIZE = re.compile(
    r"(?i)(?<!\S)(?:[^\s\d]*\d\S*(?: [a-z]{1,3}(?!\S))?|[a-z]{1,3}(?= \d)|x+[sl](?!\S))"
)


class QueryCorrector:
    def __init__(self, corrector: Corrector, index: QueryIndex) -> None:
        self.corrector, self.index = corrector, index
        self.trusted = WordSet(corrector.speller, TRUSTED)

    def correct(self, query: str) -> QueryCorrection:
        found = [] if normalised(query) in self.index else self.corrector.edits(query, None, True)
        if not found:
            return QueryCorrection(query, [], "correct")
        found = [edit for edit in found if fold(edit.original) not in self.trusted]
        found = unprotected(found, query, [_MODEL_OR_SIZE])
        edits = [edit for edit in found if edit.sure or self._leads_to_domain(edit)]
        has_unknown = any(not edit.sure and self._is_unknown(edit) for edit in found)
        verdict: Verdict = "unknown" if has_unknown else "correct"
        if edits:
            is_safe = not has_unknown and prod(edit.confidence for edit in edits) >= OUTRIGHT
            verdict = "replace" if is_safe else "suggest"
        return QueryCorrection(apply_edits(query, edits), edits, verdict)

    def _leads_to_domain(self, edit: Edit) -> bool:
        is_own = edit.confidence >= WORTH_OFFERING and fold(edit.replacement or "") in self.trusted
        return is_own and self._is_unknown(edit)

    def _is_unknown(self, edit: Edit) -> bool:
        return not all(map(self.corrector.accepts, fold(edit.original).split()))
