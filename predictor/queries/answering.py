"""Which queries a catalogue answers: those whose words all belong to one entry, in any order.

Texts are cut into *pieces*, which are runs of letters or of digits. A few pieces in a row are
compared without what stands between them, so "kitchen aid" finds "KitchenAid".
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache

from predictor.queries.words import key_of, parts_in
from predictor.text.characters import fold

MAX_JOINED = 4  # pieces
MIN_STEM = 2  # letters before the ending of a plural: "tvs"
_PLURALS = [("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")]
_ENDINGS = [*_PLURALS, *((plural, singular) for singular, plural in _PLURALS)]
_PIECE = re.compile(r"\d+|\D+")


def answered(
    queries: Iterable[str],
    entries: Iterable[str],
    synonyms: Iterable[Sequence[str]],
    small_words: Container[str],
) -> set[str]:
    """The queries that some entry answers. It need not have their `small_words`, such as "for".

    >>> queries = ["tellies by sony", "sony mixer", "kitchen aid mixers"]
    >>> sorted(answered(queries, ["Sony TV", "KitchenAid mixer"], [["tv", "telly"]], {"by"}))
    ['kitchen aid mixers', 'tellies by sony']
    """
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for group in synonyms:
        keys = [key_of(fold(phrase)) for phrase in group]
        for key in keys:
            alike[key].update(keys)

    def forms(run: str) -> set[str]:
        meanings = {run}.union(*(alike.get(form, ()) for form in _with_plurals(run)))
        return {form for meaning in meanings for form in _with_plurals(meaning)}

    pieces = {query: _pieces(query) for query in queries}
    asked = {run for each in pieces.values() for _, _, run in _runs(each)}
    # Only what is asked for is indexed, as a catalogue may be far larger than its log.
    index: dict[str, list[int]] = {form: [] for run in asked for form in forms(run)}
    for number, entry in enumerate(entries if asked else ()):
        for run in index.keys() & {run for _, _, run in _runs(_pieces(entry))}:
            index[run].append(number)

    @cache
    def entries_with(run: str) -> set[int]:
        return {number for form in forms(run) for number in index[form]}

    def is_answered(query: list[str]) -> bool:
        is_small = [piece in small_words and not piece.isdigit() for piece in query]
        # found[n] is the entries that answer the first n pieces.
        found: list[set[int]] = [set() for _ in range(len(query) + 1)]
        for start, end, run in _runs(query):
            is_first = all(is_small[:start])
            found[end] |= entries_with(run) if is_first else entries_with(run) & found[start]
            if end == start + 1 and is_small[start]:
                found[end] |= found[start]
        return bool(found[-1])

    return {query for query, each in pieces.items() if is_answered(each)}


def _pieces(text: str) -> list[str]:
    return [piece for part in parts_in(fold(text)) for piece in _PIECE.findall(key_of(part))]


def _runs(pieces: list[str]) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the joined text of each few pieces in a row, from left to right."""
    for start in range(len(pieces)):
        for end in range(start + 1, min(start + MAX_JOINED, len(pieces)) + 1):
            yield start, end, "".join(pieces[start:end])


def _with_plurals(word: str) -> set[str]:
    """A word, and whatever may be its plural or its singular."""
    stems = ((word.removesuffix(old), new) for old, new in _ENDINGS if word.endswith(old))
    return {word, *(stem + new for stem, new in stems if len(stem) >= MIN_STEM)}
