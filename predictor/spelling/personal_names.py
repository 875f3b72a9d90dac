"""Tells a person's name by its neighbours, for a model that has no n-grams to tell it by.

"Mueller" and "Andre" are misspelt words, but in "Herr Mueller" and "Andre Agassi" they are right.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from predictor.results import Edit, ProtectedSpan
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.speller import Speller

MOSTLY = 200  # of 255: the share of a word's uses that have a capital
_NEAR = 40  # characters in which a neighbour is looked for
_BEFORE, _AFTER = re.compile(r"(\w+)(\.?)[ \xa0]$"), re.compile(r"[ \xa0](\w+)")


def personal_names(edits: Iterable[Edit], text: str, speller: Speller) -> Iterator[ProtectedSpan]:
    """The people's names among the edits, if the model is that of a language."""
    for edit in edits if speller.kind is ModelKind.LANGUAGE else ():
        if _is_personal_name(speller, text, edit):
            yield ProtectedSpan(edit.start, edit.end, "it is a person's name")


def _is_personal_name(speller: Speller, text: str, edit: Edit) -> bool:
    """Whether a word follows a title, or stands beside a name and only lacks the accents of one."""
    typed, meant, language = edit.original, edit.replacement or "", speller.language
    if not typed.istitle():
        return False
    before = _BEFORE.search(text, max(edit.start - _NEAR, 0), edit.start)
    after = _AFTER.match(text, edit.end)
    if before and (title := language.fold(before[1])) in language.titles.split():
        return not before[2] or len(title) == 1 or title in language.abbreviations.split()
    if language.bare(language.fold(typed)) != language.bare(language.fold(meant)):
        return False
    if before and not before[2] and _is_always_capitalised(speller, before[1]):
        return True
    return after is not None and all(_is_always_capitalised(speller, w) for w in (meant, after[1]))


def _is_always_capitalised(speller: Speller, word: str) -> bool:
    known = speller.words.get(speller.language.fold(word))
    if known < 0 or not speller.casing:
        return False
    return word.istitle() and bool(speller.casing.capitalised[known] >= MOSTLY)
