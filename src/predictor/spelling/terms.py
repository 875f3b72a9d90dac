"""A domain's term that was typed as two good words: "air pods" for "airpods".

The ranker has learnt from general text that two accepted words are hardly ever one, so it passes
over these. An adapted model lists its terms, and for them the noisy channel decides alone.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import log10
from typing import TYPE_CHECKING

from predictor.lm.vocabulary import UNK
from predictor.results import Edit, Reading
from predictor.text.case import styled_like, with_capitals
from predictor.text.fields import END, GAP, KIND, ONE_SPACE, START, WORD

if TYPE_CHECKING:
    from predictor.spelling.corrector import Corrector
    from predictor.text.scanner import Tokens

TERMS = "spelling.terms"  # the section with their ids, sorted
STRAY_SPACE = log10(0.01)  # P(a space is typed inside it | a term)
LEAST_CONFIDENCE = 2 / 3


def with_joined_terms(
    corrector: Corrector, text: str, tokens: Tokens, threshold: float | None, edits: list[Edit]
) -> list[Edit]:
    """The edits, and the joins into terms that no sure edit is in the way of."""
    if TERMS not in corrector.speller.archive:
        return edits
    for join in _joins(corrector, text, tokens):
        others = [edit for edit in edits if edit.end <= join.start or join.end <= edit.start]
        is_free = sum(edit.sure for edit in others) == sum(edit.sure for edit in edits)
        if is_free and join.confidence >= (LEAST_CONFIDENCE if threshold is None else threshold):
            edits = [*others, join]
    return sorted(edits, key=lambda edit: edit.start)


def _joins(corrector: Corrector, text: str, tokens: Tokens) -> Iterator[Edit]:
    speller, rows = corrector.speller, tokens.rows
    terms = speller.archive[TERMS]
    for at in range(tokens.count - 2):
        if not rows[at, KIND] == rows[at + 1, KIND] == WORD or rows[at + 1, GAP] != ONE_SPACE:
            continue
        keys = tokens.key(at), tokens.key(at + 1)
        word = "".join(keys)
        term = speller.words.get(word)
        if term < 0 or terms.searchsorted(term) == terms.searchsorted(term, "right"):
            continue
        if word in corrector.banned or any(corrector.own.words.get(key) >= 0 for key in keys):
            continue
        first, second, following = (
            speller.words.get(key or "</s>", UNK) for key in (*keys, tokens.key(at + 2))
        )
        apart, together = (
            sum(map(speller.scorer.context(tokens, at).push, ids))
            for ids in ((first, second, following), (term, following))
        )
        confidence = 1 / (1 + 10 ** min(apart - together - STRAY_SPACE, 30))
        start, end = rows[at, START], rows[at + 1, END]
        if speller.casing and not text.islower():
            word = with_capitals(word, speller.casing.usual[term])
        typed = text[start:end]
        word = styled_like(typed, word)
        readings = (
            Reading(typed, 1 - confidence, 0.0, apart),
            Reading(word, confidence, STRAY_SPACE, together),
        )
        yield Edit(start, end, typed, word, confidence, "join", (), True, readings)
