"""The words that a project wants replaced, such as "whitelist" by "allowlist".

They are orders and not guesses, so no model is asked. The keys of `wanted` are in small letters.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from predictor import Edit
from predictor.checker.first_pass import MAX_PLACES, DoubtedParagraph, Misspelling
from predictor.checker.placing import PlacedEdit
from predictor.prose.masks import Prose
from predictor.text.identifiers import identifier_parts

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
        new = _cased_like(wanted.get(old.lower(), old), old)
        if new != old:
            before, after = prose.mask[max(start - _NEARBY, 0) : start], text[end : end + _NEARBY]
            needs_care = _needs_care(before, old, new, after)
            yield whole, Edit(start, end, old, new, 1.0, "real-word" if needs_care else "spelling")


def replaced_in_names(
    names: Mapping[str, Sequence[int]], wanted: Mapping[str, str]
) -> Iterator[Misspelling]:
    """Each name that is such a word, or has one among its parts. Letter case is the code's own."""
    for name, places in names.items():
        end = 0
        for part in [name] if name.lower() in wanted else identifier_parts(name):
            start = name.index(part, end)
            end, new = start + len(part), wanted.get(part.lower(), part)
            if new.lower() != part.lower():
                yield Misspelling(
                    name, start, end, _cased_like(new, part), 1.0, places[:MAX_PLACES]
                )


def without_rivals(placed: Iterable[PlacedEdit]) -> list[PlacedEdit]:
    """The edits in the order of the text. Of two that overlap, the one that came first stays."""
    kept: list[PlacedEdit] = []
    for each in sorted(placed, key=lambda each: each.start):
        if not kept or kept[-1].end <= each.start:
            kept.append(each)
    return kept


def _needs_care(before: str, old: str, new: str, after: str) -> bool:
    """Whether the text may speak of the word itself, or its "a" may have to become "an"."""
    is_quoted = before.endswith(tuple("\"'“‘"))
    is_compared = new.lower() != old.lower() and new.lower() in f"{before} {after}".lower()
    sounds_alike = (old[0].lower() in "aeiou") == (new[0].lower() in "aeiou")
    return is_quoted or is_compared or bool(_ARTICLE.search(before) and not sounds_alike)


def _cased_like(new: str, old: str) -> str:
    """A replacement that has capitals of its own, such as "GitHub", keeps them."""
    if not new.islower():
        return new
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new
