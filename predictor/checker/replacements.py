"""The words that a project wants replaced, such as "whitelist" by "allowlist".

They are orders and not guesses, so no model is asked. The keys of `wanted` are in small letters.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from predictor import Edit
from predictor.checker.first_pass import (
    MAX_PLACES,
    DoubtedParagraph,
    Misspelling,
    cased_like,
    spans_of_words,
)
from predictor.prose.masks import Prose

# A word stands alone, and not in a path, an address or an option.
_BEFORE, _AFTER = r"""(?<![^\s(\["'“‘])""", r"""(?=(?:['’]s)?[)\]"'”’.,;:!?]*(?!\S))"""
_ARTICLE = re.compile(r"(?i)\ban?\s+\Z")
_NEARBY = 80  # characters


def replaced_in_prose(
    text: str, prose: Prose, wanted: Mapping[str, str]
) -> Iterator[tuple[DoubtedParagraph, Edit]]:
    """An edit for each such word or phrase, with the whole text as its paragraph."""
    whole = DoubtedParagraph(0, prose.mask, (), True, prose.rigid, prose.read_only)
    choices = "|".join(map(re.escape, sorted(wanted, key=len, reverse=True)))
    for found in re.finditer(f"(?i){_BEFORE}(?:{choices}){_AFTER}", prose.mask):
        old, (start, end) = found[0], found.span()
        new = cased_like(wanted.get(old.lower(), old), old)
        if new != old:
            before, after = prose.mask[max(start - _NEARBY, 0) : start], text[end : end + _NEARBY]
            needs_care = _needs_care(before, old, new, after)
            yield whole, Edit(start, end, old, new, 1.0, "real-word" if needs_care else "spelling")


def replaced_in_names(
    names: Mapping[str, Sequence[int]], wanted: Mapping[str, str]
) -> Iterator[Misspelling]:
    """Each name that is such a word, or has one among its parts. Letter case is the code's own."""
    for name, places in names.items():
        for start, end in [(0, len(name))] if name.lower() in wanted else spans_of_words(name):
            part = name[start:end]
            new = wanted.get(part.lower(), part)
            if new.lower() != part.lower():
                yield Misspelling(name, start, end, cased_like(new, part), 1.0, places[:MAX_PLACES])


def _needs_care(before: str, old: str, new: str, after: str) -> bool:
    """Whether the text may speak of the word itself, or its "a" may have to become "an"."""
    is_quoted = before.endswith(tuple("\"'“‘"))
    is_compared = new.lower() != old.lower() and new.lower() in f"{before} {after}".lower()
    sounds_alike = (old[0].lower() in "aeiou") == (new[0].lower() in "aeiou")
    return is_quoted or is_compared or bool(_ARTICLE.search(before) and not sounds_alike)
