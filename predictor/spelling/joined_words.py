"""Spares the parts of an inclusive spelling or a hyphenated name, which are no words on their own.

The scanner cuts "utilisateur·ices" and "Oer-Erkenschwick" in two, and "ices" and "Oer" look wrong.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from predictor.results import Edit, ProtectedSpan
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.spelling.speller import Speller

_NEAR = 60  # characters on each side in which the other parts are looked for
_MIN_SLIP = 6  # letters out of order in a part this long are a slip, as in "Docker-Contianer"
# "Nutzer:innen", "Nutzer_innen" and "ami.e.s" need no rule, as the scanner takes them for code.
_INCLUSIVE = re.compile(r"\b\w+(?:(?:[·•∙⋅‧*]|/-)\w+|\(\w{1,5}\)\w*)+")
_HYPHENATED = re.compile(r"\b\w+(?:[-‐‑]\w+)+")


def joined_words(edits: Iterable[Edit], text: str, speller: Speller) -> Iterator[ProtectedSpan]:
    """The inclusive spellings and hyphenated names around the edits, for a language's model."""
    if not (dictionary := speller.dictionary):
        return
    for edit in edits:
        is_jumbled = sorted(edit.original) == sorted(edit.replacement or "")
        if is_jumbled and len(edit.original) >= _MIN_SLIP:
            continue
        if _around(_INCLUSIVE, text, edit):
            yield ProtectedSpan(edit.start, edit.end, "it is an inclusive spelling")
        elif (word := _around(_HYPHENATED, text, edit)) and _is_name(word, edit, dictionary):
            yield ProtectedSpan(edit.start, edit.end, "it is a part of a hyphenated name")


def _around(pattern: re.Pattern[str], text: str, edit: Edit) -> str | None:
    found = pattern.finditer(text, max(edit.start - _NEAR, 0), edit.end + _NEAR)
    return next((m[0] for m in found if m.start() < edit.end and edit.start < m.end()), None)


def _is_name(word: str, edit: Edit, dictionary: Dictionary) -> bool:
    """Whether every part has a capital, and another than the edit's is not in the dictionary."""
    parts = re.split("[-‐‑]", word)
    others = [dictionary.language.fold(part) for part in parts if part != edit.original]
    return all(map(str.istitle, parts)) and not all(map(dictionary.knows, others))
