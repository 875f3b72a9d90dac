"""Decides whether an unknown word in a query is a typo of one of the domain's words.

The ranker is fitted to prose, where most unknown words are names. In a search, an unknown word
finds nothing, and the domain's words are what people look for. So here the noisy channel decides,
and not the ranker.
"""

from __future__ import annotations

from dataclasses import replace
from math import log10

from rapidfuzz.distance import OSA

from predictor.queries.word_set import WordSet
from predictor.results import Edit
from predictor.text.characters import fold

TYPO = log10(0.05)  # P(a word of a query has a typo)
LETTER = log10(0.1)  # P(each letter of a new word, and its end)
DOMAIN = 2.0  # log10 of how much likelier a domain's word is in its searches than in the model
MODEL_EXPONENT = 0.5  # below 1, as people look up rare words more than they write them
MIN_POSTERIOR = 0.2
LETTERS_PER_EDIT = 3
MIN_WORD_LENGTH = 3  # letters: shorter words are found inside any name by chance


def as_domain_word(edit: Edit, trusted: WordSet) -> Edit | None:
    """Redirect an edit to the reading with the highest P(meant) P(typed | meant).

    The result is None unless that reading is a word of the domain, and likely enough to offer.
    """
    if edit.sure and _is_own(edit.replacement or "", trusted):
        return edit
    typed, *others = edit.readings
    as_typed = MODEL_EXPONENT * typed.language_model + LETTER * (len(typed.text) + 1)
    scores = {
        each.text: MODEL_EXPONENT * (each.language_model + DOMAIN * _is_own(each.text, trusted))
        + TYPO
        + each.channel
        for each in others
        if OSA.distance(fold(typed.text), fold(each.text))
        <= max(len(typed.text) // LETTERS_PER_EDIT, 1)
    }
    ranked = sorted(scores, key=lambda text: -scores[text])
    if not ranked or not _is_own(best := ranked[0], trusted):
        return None
    posterior = 1 / sum(10 ** min(each - scores[best], 30) for each in (as_typed, *scores.values()))
    if posterior < MIN_POSTERIOR:
        return None
    return replace(
        edit,
        replacement=best,
        confidence=posterior,
        kind="split" if " " in best else "spelling",
        alternatives=tuple(ranked[1:]),
        sure=False,
    )


def _is_own(reading: str, trusted: WordSet) -> bool:
    """Whether a reading is a word of the domain, or several that were run together: "goretex"."""
    words = fold(reading).split(" ")
    is_clear = len(words) == 1 or min(map(len, words)) >= MIN_WORD_LENGTH
    return is_clear and all(word in trusted for word in words)
