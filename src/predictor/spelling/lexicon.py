"""The kernel's view of what is known about words. spelling/building.py writes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.lm.trie import Trie
from predictor.lm.wordtable import WordTable
from predictor.spelling.search import LetterTrie, SortedKeys

if TYPE_CHECKING:
    from predictor.lm.archive import Archive, Array


class Lexicon:
    """An *entry* is a row of evidence: one for each word of the model, one for each word that
    only lists know (found by its fingerprint), one for unknown words, and one for own words.
    """

    def __init__(self, archive: Archive, words: WordTable) -> None:
        self.words = words
        self.trie = LetterTrie(archive["spelling.links"], archive["spelling.ahead"])
        self.letter_model = Trie(archive, "letters")
        self.flags = archive["spelling.flags"].data
        self.evidence = archive["spelling.evidence"].data
        self.fingerprints = SortedKeys(archive["spelling.fingerprints"])
        self.confusion_starts = archive["spelling.confusion_starts"].data
        self.confusion_words = archive["spelling.confusion_words"].data
        self.confusion_costs = archive["spelling.confusion_costs"].data
        self.misspellings = SortedKeys(archive["spelling.misspellings"])
        self.has_classes = "classes" in archive.header
        self.class_model = Trie(archive, "classes" if self.has_classes else "letters")
        self.unknown, self.own = len(self.flags) - 2, len(self.flags) - 1
        self.log_tokens, self.log_novelty = archive.header["spelling"]["corpus"]

    def listed_entry(self, keys: memoryview, start: int, end: int) -> int:
        """The entry of a word that the model lacks."""
        at = self.fingerprints.first(self.words.hash(keys, start, end))
        return self.words.count + at if at < len(self.fingerprints.keys) else self.unknown

    def entry(self, word: str) -> int:
        key = memoryview(word.encode("utf-8", "surrogatepass"))
        found = self.words.find(key, 0, len(key))
        return found if found >= 0 else self.listed_entry(key, 0, len(key))


class OwnWords:
    """The words of one person or project: never changed, and candidates like any other."""

    def __init__(
        self, written: list[str], words: WordTable, model_ids: Array, trie: LetterTrie
    ) -> None:
        self.written, self.words, self.trie = written, words, trie
        self.model_ids = np.ascontiguousarray(model_ids, np.uint32).data
