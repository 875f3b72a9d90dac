"""The word of a growing list that is nearest to another, found without reading the whole list.

Two words within d edits become equal when each loses at most d letters, and so do their starts.
"""

from __future__ import annotations

from collections import defaultdict

from rapidfuzz import process
from rapidfuzz.distance import OSA

MOST_EDITS = 2
_START = 8  # letters of a word that are indexed


class Neighbours:
    def __init__(self) -> None:
        self._words: list[str] = []
        self._places: defaultdict[str, list[int]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._words)

    def add(self, word: str) -> None:
        for remnant in _remnants(word, MOST_EDITS):
            self._places[remnant].append(len(self._words))
        self._words.append(word)

    def nearest(self, word: str, edits: int) -> str | None:
        """The nearest within that many edits, up to MOST_EDITS. Of equals, the first added."""
        places = {at for each in _remnants(word, edits) for at in self._places.get(each, ())}
        rivals = [self._words[at] for at in sorted(places)]
        found = process.extractOne(word, rivals, scorer=OSA.distance, score_cutoff=edits)
        return found[0] if found else None


def _remnants(word: str, deletions: int) -> set[str]:
    found = {word[:_START]}
    for _ in range(deletions):
        found |= {each[:at] + each[at + 1 :] for each in found for at in range(len(each))}
    return found
