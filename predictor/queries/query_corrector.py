"""Corrects a search query, and says whether to search for the correction or only to offer it."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise
from math import prod

from predictor.queries.domain_words import as_domain_word
from predictor.queries.index import QueryIndex, normalised
from predictor.queries.word_set import WordSet
from predictor.results import Edit, QueryCorrection, Verdict, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.lexicon.section_names import TERMS, TRUSTED
from predictor.spelling.protection import unprotected
from predictor.text.characters import fold

OUTRIGHT = 0.9  # a reading that is this likely is searched for without asking
# Whatever touches a digit, a series or a unit beside one ("rtx 4070", "12 oz"), and "xxl".
_MODEL_OR_SIZE = re.compile(
    r"(?i)(?<!\S)(?:[^\s\d]*\d\S*(?: [a-z]{1,3}(?!\S))?|[a-z]{1,3}(?= \d)|x+[sl](?!\S))"
)


class QueryCorrector:
    """A corrector that leaves logged queries, the domain's words and model numbers alone."""

    def __init__(self, corrector: Corrector, index: QueryIndex) -> None:
        self.corrector, self.index = corrector, index
        self.trusted = WordSet(corrector.speller, TRUSTED)
        self.terms = WordSet(corrector.speller, TERMS)

    def correct(self, query: str) -> QueryCorrection:
        key = normalised(query)
        is_known = key in self.index or self.is_made_of(key, self.trusted.__contains__)
        found = [] if is_known else self.corrector.edits(query, None, True)
        if not found:
            return QueryCorrection(query, [], "correct")
        edits, has_unknown = [], False
        for edit in unprotected(found, query, [_MODEL_OR_SIZE]):
            words = fold(edit.original).split()
            makes_term = len(words) > 1 and fold(edit.replacement or "") in self.terms
            if not makes_term and all(word in self.trusted for word in words):
                continue
            is_unknown = not all(map(self.corrector.accepts, words))
            best = as_domain_word(edit, self.trusted) if is_unknown and len(words) == 1 else None
            if best or edit.sure:
                edits.append(best or edit)
            else:
                has_unknown |= is_unknown
        return QueryCorrection(apply_edits(query, edits), edits, _verdict(edits, has_unknown))

    def is_made_of(self, query: str, is_good: Callable[[str], bool]) -> bool:
        """Whether every word passes `is_good`, and no two neighbours join into a domain term."""
        words = query.split()
        return all(map(is_good, words)) and not any(
            first + second in self.terms for first, second in pairwise(words)
        )


def _verdict(edits: list[Edit], has_unknown: bool) -> Verdict:
    if not edits:
        return "unknown" if has_unknown else "correct"
    confidence = prod(edit.confidence * edit.sure for edit in edits)
    return "replace" if confidence >= OUTRIGHT and not has_unknown else "suggest"
