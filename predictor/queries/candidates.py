"""What some words of a query may stand for in a catalogue, and P(typed | meant) for each."""

from __future__ import annotations

from math import exp

from predictor.queries.catalogue import Catalogue
from predictor.queries.odds import Odds
from predictor.queries.words import FIRST_IDEOGRAPH, keeps_numbers, key_of, separators
from predictor.spelling.speller import Speller

MIN_KEY_LENGTH = (1, 3, 5)  # for no edit, for one and for two

Candidates = dict[str, tuple[int, float]]  # by its text, each one's term and P(typed | meant)


def near_terms(catalogue: Catalogue, odds: Odds, typed: str, edits: int) -> Candidates:
    """The other terms within that many edits of a folded text, spaces and hyphens aside."""
    key = key_of(typed)
    found: Candidates = {}
    is_short = len(key) < MIN_KEY_LENGTH[edits]
    is_short = is_short or (not key.isascii() and max(key) >= FIRST_IDEOGRAPH)
    if is_short and edits == 2:
        return found
    for term, text, other, distance in catalogue.near(key, 0 if is_short else edits):
        if text != typed and ((typed + text).isalpha() or keeps_numbers(typed, text)):
            is_respaced = not distance or separators(text) != separators(typed)
            slips = _slips(odds, key, other, distance)
            found[text] = term, slips * odds.respaced if is_respaced else slips
    return found


def with_learned(
    found: Candidates, catalogue: Catalogue, odds: Odds, speller: Speller, typed: str
) -> None:
    """Add the words that the corrector's channel proposes. It knows keyboards and sounds.

    Those that the catalogue lacks have the term -1. They are rivals that are never chosen.
    """
    for text, logprob in speller.meant_words(typed):
        if text.isalpha():
            term, plain = found.get(text) or (catalogue.terms.get(text), 0.0)
            found[text] = term, max(plain, odds.learned * exp(logprob))


def _slips(odds: Odds, typed: str, meant: str, edits: int) -> float:
    """P(typed | meant), if each of the four kinds of edit is as likely at any letter."""
    if not edits:
        return 1.0
    strays = _strays(typed, meant)
    return (
        odds.typo * odds.second_typo ** (edits - 1) / (4 * len(meant)) ** edits * odds.stray**strays
    )


def _strays(typed: str, meant: str) -> int:
    """How many typed letters are left over when each is paired with the same one that was meant."""
    strays = 0
    for at, letter in enumerate(typed):
        spare = 0
        for other in meant:
            spare += other == letter
        for earlier in range(at):
            spare -= typed[earlier] == letter
        strays += spare <= 0
    return strays
