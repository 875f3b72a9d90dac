"""What some words of a query may stand for in a catalogue, and P(typed | meant) for each."""

from __future__ import annotations

from math import exp

from rapidfuzz.distance import LCSseq

from predictor.queries.catalogue import Catalogue
from predictor.queries.words import keeps_numbers, key_of, separators
from predictor.spelling.speller import Speller

TYPO, SECOND_TYPO = 0.1, 0.3  # P(a word has a typo), and P(it then has another)
STRAY = 0.04  # P(a certain letter | a wrong one is typed)
LEARNED = 0.03  # P(a word has one of the typos that the corrector's channel has learned)
RESPACED = 0.005  # P(the spaces, hyphens or accents of a term are typed differently)
MIN_KEY_LENGTH = (1, 3, 5)  # for no edit, for one and for two
FIRST_IDEOGRAPH = "\u2e80"  # in these scripts, another character makes another word

Candidates = dict[str, tuple[int, float]]  # by its text, each one's term and P(typed | meant)


def near_terms(catalogue: Catalogue, typed: str, edits: int) -> Candidates:
    """The other terms within that many edits of a folded text, spaces and hyphens aside."""
    key = key_of(typed)
    found: Candidates = {}
    is_short = len(key) < MIN_KEY_LENGTH[edits] or max(key, default="") >= FIRST_IDEOGRAPH
    if is_short and edits == 2:
        return found
    for term, text, other, distance in catalogue.near(key, 0 if is_short else edits):
        if text != typed and ((typed + text).isalpha() or keeps_numbers(typed, text)):
            is_respaced = not distance or separators(text) != separators(typed)
            found[text] = term, _slips(key, other, distance) * (RESPACED if is_respaced else 1.0)
    return found


def with_learned(found: Candidates, catalogue: Catalogue, speller: Speller, typed: str) -> None:
    """Add the words that the corrector's channel proposes. It knows keyboards and sounds.

    Those that the catalogue lacks have the term -1. They are rivals that are never chosen.
    """
    for text, logprob in speller.meant_words(typed):
        if text.isalpha():
            term, plain = found.get(text) or (catalogue.terms.get(text), 0.0)
            found[text] = term, max(plain, LEARNED * exp(logprob))


def _slips(typed: str, meant: str, edits: int) -> float:
    """P(typed | meant), if each of the four kinds of edit is as likely at any letter."""
    if not edits:
        return 1.0
    strays = len(typed) - LCSseq.similarity(sorted(typed), sorted(meant))
    return TYPO * SECOND_TYPO ** (edits - 1) / (4 * len(meant)) ** edits * STRAY**strays
