"""The words of a domain, as an adapted model stores them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from predictor.spelling.speller import Speller


class WordSet:
    """The words whose sorted ids are in a section. It is empty if the model lacks the section."""

    def __init__(self, speller: Speller, section: str) -> None:
        self._words = speller.words
        self._ids: Sequence[int] = ()
        if section in speller.archive:
            self._ids = speller.archive.checked(section, np.uint32).data

    def __contains__(self, word: str) -> bool:
        if (index := self._words.get(word)) < 0:
            return False
        at = bisect_left(self._ids, index)
        return at < len(self._ids) and self._ids[at] == index
