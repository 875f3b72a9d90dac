"""English words in the forms that another language gives them: "gemergt", "hackear"."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from predictor.text.languages import Language

_STEMS, _MIN_STEM = 30_000, 4  # the commonest English words that are tried, and their letters
_SHARE = 0.02  # of a word's frequency in English, for each of its forms
_INFLECTED = ("s", "ed", "ing", "ly")


def loanwords(english: Mapping[str, float], language: Language) -> dict[str, float]:
    """Each form with a frequency. A final "e" may be dropped, and is before an ending with one."""
    forms = [form.split("-") for form in language.loans.split()]
    found: dict[str, float] = {}
    for word, frequency in islice(english.items(), _STEMS):
        if len(word) >= _MIN_STEM and word.isalpha() and not word.endswith(_INFLECTED):
            for prefix, ending in forms:
                stems = word.removesuffix("e"), word
                for stem in stems[: 1 if ending[0] in "aeéiouóy" else 2]:
                    found.setdefault(prefix + stem + ending, frequency * _SHARE)
    return found
