"""The kernel's view of what is known about words. builder.py writes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.lm.trie import Trie
from predictor.lm.wordtable import WordTable
from predictor.spelling.channel.alphabet import OTHER
from predictor.spelling.channel.beam_search import LetterTrie, SortedKeys
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.word_fields import (
    CLASS,
    CONFUSIONS,
    EVIDENCE_COLUMNS,
    FAMILIAR,
    IN_CLASS,
    MAX_CONFUSIONS,
)

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.files.archive import Archive


class Lexicon:
    """An *entry* is a row of evidence: one for each word of the model, one for each word that
    only lists know (found by its fingerprint), one for unknown words, and one for own words.
    """

    def __init__(self, archive: Archive, words: WordTable) -> None:
        size, fingerprints = len(words), archive.checked(names.FINGERPRINTS, np.uint32)
        entries = size + len(fingerprints) + 2
        lookahead = archive.checked(names.LOOKAHEAD, np.uint8)
        links = archive.checked(names.LINKS, np.uint64, 2 * len(lookahead))
        archive.require(len(lookahead) > 1 and is_trie(links.data, size), names.LINKS)
        self.words, self.trie = words, LetterTrie(links, lookahead)
        self.fingerprints = SortedKeys(fingerprints)
        self.misspellings = SortedKeys(archive.checked(names.MISSPELLINGS, np.uint32))
        self.flags = archive.checked(names.FLAGS, np.uint8, entries).data
        self.evidence = archive.checked(names.EVIDENCE, np.uint8, entries, EVIDENCE_COLUMNS).data
        self.unknown, self.own = entries - 2, entries - 1
        others = archive.checked(names.CONFUSION_WORDS, np.uint32, below=size)
        starts = archive.starts(names.CONFUSION_STARTS, size + 1, len(others))
        archive.require(np.diff(starts).max() <= MAX_CONFUSIONS, names.CONFUSION_STARTS)
        archive.require(not (np.asarray(self.flags)[size:] & CONFUSIONS).any(), names.FLAGS)
        self.confusion_starts, self.confusion_words = starts.data, others.data
        costs = archive.checked(names.CONFUSION_COSTS, np.uint8, len(others), FAMILIAR + 1)
        self.confusion_costs = costs.data
        self.letter_model = Trie(archive, "letters", OTHER + 1)
        self.has_classes = "grammar" in archive.header
        self.class_model = Trie(archive, "grammar", 256) if self.has_classes else self.letter_model
        if self.has_classes:
            self.class_pairs = archive.checked("grammar.pairs", np.uint8, 256, 256).data
        self.log_tokens, self.log_novelty = archive.header["spelling"]["corpus"]

    def class_logprob(self, previous: int, word: int) -> float:
        """log10 P(class of word | class of the previous word) P(word | class)."""
        pair = self.class_pairs[self.evidence[previous, CLASS], self.evidence[word, CLASS]]
        return (pair + self.evidence[word, IN_CLASS]) / -16.0

    def listed_entry(self, keys: memoryview, start: int, end: int) -> int:
        """The entry of a word that the model lacks."""
        at = self.fingerprints.first(self.words.hash(keys, start, end))
        return self.words.count + at if at < len(self.fingerprints.keys) else self.unknown

    def entry(self, word: str) -> int:
        """The entry of a folded word."""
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


def is_trie(links: memoryview, words: int) -> bool:
    """Whether the children and the word of every node exist, so that a search stays in bounds."""
    nodes = len(links) >> 1
    for node in range(nodes):
        first_child = links[2 * node + 1] >> 32
        if links[2 * node + 1] - (first_child << 32) >= words:
            return False
        if first_child + 64 > nodes and first_child + int(links[2 * node]).bit_count() > nodes:
            return False
    return True
