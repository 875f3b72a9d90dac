"""Finding the words that are a few edits away from another.

The index uses symmetric deletion, as SymSpell does: two words that are a few edits apart become
the same string once a few letters are deleted from each. Only the start of a word is indexed, so
a very long word has no more entries than a short one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

_INDEXED_LETTERS = 8


class Neighbours:
    """A growing list of words that can be searched for those within `max_edits` of another."""

    def __init__(self, words: Iterable[str] = (), max_edits: int = 1) -> None:
        self._max_edits = max_edits
        self._words: list[str] = []
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for word in words:
            self.add(word)

    def __len__(self) -> int:
        return len(self._words)

    def add(self, word: str) -> None:
        for shortened in _deletions(word, self._max_edits):
            self._places[shortened].append(len(self._words))
        self._words.append(word)

    def near(self, word: str, edits: int = 1) -> list[str]:
        """The words within `edits`, at most `max_edits`: the nearest first, then the earliest."""
        places = {at for each in _deletions(word, edits) for at in self._places.get(each, ())}
        if not places:
            return []
        from rapidfuzz import process  # slow to import, and often not needed
        from rapidfuzz.distance import OSA

        rivals = [self._words[at] for at in sorted(places)]
        found = process.extract(word, rivals, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [rival for rival, _, _ in found]


def _deletions(word: str, deletions: int) -> set[str]:
    """The start of a word, with up to `deletions` letters deleted in every possible way."""
    found = {word[:_INDEXED_LETTERS]}
    for _ in range(deletions):
        found |= {each[:at] + each[at + 1 :] for each in found for at in range(len(each))}
    return found
