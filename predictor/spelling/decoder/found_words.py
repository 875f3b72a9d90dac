"""The kernel that keeps the results of recent searches, as a text's odd words come many times."""

from __future__ import annotations

import numpy as np

from predictor.spelling.channel.alphabet import MAX_LETTERS
from predictor.spelling.channel.beam_search import LetterTrie, Search
from predictor.spelling.decoder.lattice_fields import FOUND_WORD, MAX_FOUND

SLOTS = 8191  # searches that are kept; a new one takes the place of the one with its hash


class FoundWords:
    """Each slot has the best words of one search, in `rows`, and the cost of the very best."""

    def __init__(self, search: Search, lexicon: LetterTrie) -> None:
        self.search, self.lexicon = search, lexicon
        self.rows = np.zeros((SLOTS + 1, MAX_FOUND, FOUND_WORD + 1), np.int32).data
        self.letters = np.zeros((SLOTS, MAX_LETTERS), np.uint8).data
        self.settings, self.count, self.cheapest = (
            np.zeros(SLOTS + 1, np.int32).data for _ in range(3)
        )

    def in_lexicon(self, beam: int, width: int, limit: int) -> int:
        """The slot with the lexicon's words for the search's letters. A search runs if need be."""
        slot = settings = beam << 20 | width << 10 | limit
        for place in range(self.search.length):
            slot = (slot * 67 + self.search.letters[place]) % SLOTS
        is_kept = self.settings[slot] == settings
        for place in range(self.search.length):
            is_kept &= self.letters[slot, place] == self.search.letters[place]
            self.letters[slot, place] = self.search.letters[place]
        self.settings[slot] = settings
        return slot if is_kept else self.fill(slot, self.lexicon, beam, width, limit)

    def in_other(self, trie: LetterTrie, beam: int, width: int, limit: int) -> int:
        """The same for any other trie. Its slot holds only until the next such search."""
        return self.fill(SLOTS, trie, beam, width, limit)

    def fill(self, slot: int, trie: LetterTrie, beam: int, width: int, limit: int) -> int:
        self.search.run(trie, beam, width, limit)
        self.cheapest[slot], count = self.search.cheapest(), 0
        while count < MAX_FOUND and (node := self.search.take_best()) >= 0:
            for column in range(FOUND_WORD):
                self.rows[slot, count, column] = self.search.totals[column]
            self.rows[slot, count, FOUND_WORD] = trie.word(node)
            count += 1
        self.count[slot] = count
        return slot
