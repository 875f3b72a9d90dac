"""The misspellings that lists hold, and those that follow from a rule."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from models.recipe.labelled import Misspellings, Pair
from models.recipe.wordlists import WordLists, listed_in

_ENDS_IN_SHORT_SYLLABLE = re.compile(r"(?<![aeiou])[aeiou][bdgmnpt]$")


class KnownMisspellings(NamedTuple):
    pairs: list[Pair]  # all of them, once each
    typing: list[Pair]  # programmers' slips, of one word for one word
    prose: list[Pair]  # other writers' errors, of one word for one word
    typos: set[str]  # the misspelt words that are never right


def known_misspellings(listed: Misspellings, lists: WordLists) -> KnownMisspellings:
    in_prose = [*listed.prose, *regularised_verbs(lists)]
    typing, prose = (
        [pair for pair in pairs if " " not in "".join(pair)] for pairs in (listed.typing, in_prose)
    )
    typos = {t for t, _ in typing + prose if len(t) > 3 and not lists.is_listed(t, 80)}
    return KnownMisspellings(sorted({*listed.typing, *in_prose}), typing, prose, typos)


def regularised_verbs(lists: WordLists) -> Iterator[Pair]:
    """Irregular verbs with a regular ending, such as "choosed", with each form that is right."""
    for verb, *forms in map(str.split, listed_in("irregular_verbs.txt")):
        doubled = verb[-1] if _ENDS_IN_SHORT_SYLLABLE.search(verb) else ""
        regular = f"{verb.removesuffix('e')}{doubled}ed"
        if not lists.is_listed(regular, 35):
            yield from ((regular, form) for form in forms)
