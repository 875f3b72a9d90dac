"""Judging a word that has no sentence around it, such as a part of an identifier."""

from __future__ import annotations

from bisect import bisect_left
from math import expm1

from predictor.policy import NAMES, Action, decide
from predictor.results import Edit
from predictor.spelling.corrector import Corrector
from predictor.spelling.lexicon.section_names import JARGON, USAGE
from predictor.spelling.lexicon.word_fields import IN_NAMES, PER_LOG_USE, WRONG_IN_CODE
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.speller import Speller
from predictor.text.characters import fold

MIN_PLAIN_LENGTH = 5  # letters; a shorter part of a name may abbreviate anything
CLASSIC = 3  # corrections by programmers, after which even a rare word, such as "colum", is wrong
ESTABLISHED = 4  # projects with a word in their names, after which it is jargon, such as "arange"
_PER_LOG_PROJECT = 32.0


def plain_correction(corrector: Corrector, word: str) -> Edit | None:
    """The edit for a word that is plainly misspelt, wherever it stands; otherwise None.

    It must be on a list of misspellings. Names are full of jargon and clipped words, so
    what programmers have done with the word counts for more than the ranker, which knows prose.
    The model of a language knows of none: names in code drop their accents on purpose.
    """
    key, speller = fold(word), corrector.speller
    if speller.kind is ModelKind.LANGUAGE or len(key) < MIN_PLAIN_LENGTH:
        return None
    corrections = _count(speller, USAGE, WRONG_IN_CODE, PER_LOG_USE, key)
    if corrections < CLASSIC and corrector.accepts(key):
        return None
    # How many more projects have it in a name than there are commits that corrected it.
    favour = _count(speller, JARGON, IN_NAMES, _PER_LOG_PROJECT, key) - corrections
    if favour >= ESTABLISHED or not (meant := speller.listed_correction(key)):
        return None
    if corrections >= CLASSIC and favour < 0 and speller.kind is ModelKind.ENGLISH:
        return None if corrector.own.is_own(key) else _best_other_word(corrector, key)
    if corrector.accepts(key) or _is_clipped_or_prefixed(key, meant):
        return None
    edit = corrector.edit_of_word(key)
    if not (edit and (edit.replacement or "").isalpha()):
        return None
    return edit if favour < 0 or decide(edit, NAMES) > Action.HINT else None


def _count(speller: Speller, table: str, column: int, scale: float, key: str) -> int:
    """A word's count in a table of the bundled file, which stores scale * ln(1 + count)."""
    keys, rows = (speller.fitted[f"{table}.{part}"].data for part in ("keys", "rows"))
    at = bisect_left(keys, fingerprint := speller.words.fingerprint(key))
    is_there = at < len(keys) and keys[at] == fingerprint
    return round(expm1(rows[at, column] / scale)) if is_there else 0


def _best_other_word(corrector: Corrector, key: str) -> Edit | None:
    """The edit for a word that is known to be wrong, unless it lacks only a mark or a space."""
    best = next((each for each in corrector.suggest(key, 2) if each.text != key), None)
    if not (best and best.text.isalpha()):
        return None
    return Edit(0, len(key), key, fold(best.text), best.probability, "spelling")


def _is_clipped_or_prefixed(typed: str, meant: str) -> bool:
    """Whether a word differs from another as names do on purpose: "conver", "ttest", "ilter"."""
    is_clipped = meant.startswith(typed) and meant != typed + typed[-1]
    return is_clipped or meant.endswith(typed) or typed[1:] == meant
