"""The kernel that proposes several words for one token: "ofthe", "sendbme", "noon.Then"."""

from __future__ import annotations

import numpy as np

from predictor.array_types import FloatView
from predictor.lm.vocabulary import EOS, UNK
from predictor.spelling.channel.alphabet import END, MAX_LETTERS
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    COMPOUND,
    ENTRY,
    LINKED_COMPOUND,
    MAX_SPLIT_WORDS,
    MISSED_SPACE_BAR,
    MISSING_SPACE,
    MOVED_SPACE,
    SPLIT,
)
from predictor.spelling.decoder.pruning import Pruner
from predictor.spelling.lexicon.word_fields import ACCEPTED, COMMON_COUNT, COST, COUNT, OFFERED
from predictor.text.token_fields import CAPITALS, GAP, KEY_END, KEY_START, TITLE_CASE, TOUCHING

MAX_CUTS_IN_TWO, MAX_COMPOUNDS = 4, 6
# The most that a word of one to three letters may cost by its frequency. The letters of any text
# can be cut into short words, if rare ones will do.
SHORT_WORD_COST, PER_LETTER = 28, 10
SPACE_BAR_COST = 56  # in eighths of a nat, for a slip with the space bar
MIN_RUN, MIN_PIECE = 7, 4  # letters: of three words or more; of a word that a typo is joined to
NEAR_TYPO = 2, 120, 64  # the beam, width and limit of the search for that typo
NO_CUT = -1000.0

beside_space_bar = b"cvbnm"


class SplitGenerator:
    """Its methods expect the search to hold the letters of the position that they are given."""

    def __init__(self, lattice: Lattice, pruner: Pruner) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.search, self.pruner = lattice.search, pruner
        self.beam, self.width, self.limit = NEAR_TYPO
        # For the word letters[start:stop]: its id, the log probability of the best cut that ends
        # with it, and where the word before it starts in that cut.
        shape = MAX_LETTERS, MAX_LETTERS
        self.cut_word, self.cut_from = (
            np.zeros(shape, np.int64).data,
            np.zeros(shape, np.int64).data,
        )
        self.cut_logprob: FloatView = np.zeros(shape).data

    def add_cuts_in_two(self, at: int) -> int:
        """Cut the letters into two words, with nothing between them or a key by the space bar."""
        length, first_reading = self.search.length - 1, self.lattice.count
        for cut in range(2, length):
            if self.lexicon.vowels >> self.search.letters[cut] & 1:
                self.add_elision(at, cut)
            head = self.word_between(1, cut)
            if head < 0 or self.lattice.count - first_reading >= MAX_CUTS_IN_TWO:
                continue
            self.add_pair(at, SPLIT, head, self.word_between(cut, length), 0)
            if self.lexicon.is_english and cut > 2 and not self.pruner.is_strict:
                for key in range(len(beside_space_bar)):
                    if self.search.letters[cut] == self.search.code(beside_space_bar[key]):
                        tail = self.word_between(cut + 1, length)
                        self.add_pair(at, MISSED_SPACE_BAR, head, tail, SPACE_BAR_COST)
        return 0

    def add_elision(self, at: int, cut: int) -> int:
        """Read the letters before a cut as an elision that lacks its apostrophe, as in "cest"."""
        node = self.search.follow(self.lexicon.trie, 1, 1, cut)
        node = self.lexicon.trie.child(node, self.search.code(ord("'"))) if node else 0
        end = self.lexicon.trie.child(node, END) if node else 0
        if end:
            tail = self.word_between(cut, self.search.length - 1)
            self.add_pair(at, SPLIT, self.lexicon.trie.word(end), tail, 0)
        return 0

    def word_between(self, start: int, stop: int) -> int:
        """The word that letters[start:stop] spell, or -1. A short word must be a common one."""
        node = self.search.follow(self.lexicon.trie, 1, start, stop)
        end = self.lexicon.trie.child(node, END) if node and stop > start else 0
        is_rare = self.lexicon.trie.lookahead[end] > SHORT_WORD_COST + PER_LETTER * (stop - start)
        return -1 if not end or (stop - start < 4 and is_rare) else self.lexicon.trie.word(end)

    def add_pair(self, at: int, change: int, head: int, tail: int, cost: int) -> int:
        if head >= 0 and tail >= 0:
            reading = self.lattice.add_reading(change, head, 1)
            self.add_word(reading, head)
            self.add_word(reading, tail)
            self.lattice.set_cost(reading, cost)
            self.pruner.apply(reading, at)
        return 0

    def add_word(self, reading: int, word: int) -> int:
        """Add a word to a reading, whose entry is that of its rarest word."""
        self.lattice.add_word(reading, word)
        if self.lexicon.evidence[word, COUNT] < self.lattice.evidence(reading, COUNT):
            self.readings[reading, ENTRY] = word
        return 0

    def add_best_cut(self) -> int:
        """Add the likeliest cut into words, if it has more than two."""
        length = self.search.length - 1
        start = self.segment(length) if length > MIN_RUN else 0
        words, stop, first = 0, length, start
        while first:
            words, first, stop = words + 1, self.cut_from[first, stop], first
        if 2 < words <= min(MAX_SPLIT_WORDS, length // 2):
            reading = self.lattice.add_reading(SPLIT, self.cut_word[start, length], 1)
            for later in range(words - 1, -1, -1):
                first, stop = start, length
                for _ in range(later):
                    first, stop = self.cut_from[first, stop], first
                self.add_word(reading, self.cut_word[first, stop])
        return 0

    def segment(self, length: int) -> int:
        """Find the likeliest cut of the letters into words, by Viterbi's algorithm.

        Returns where its last word starts, or 0 if the letters cannot be cut into words.
        """
        best = 0
        for start in range(1, length):
            is_reached = start == 1
            for earlier in range(1, start):
                is_reached |= self.cut_logprob[earlier, start] > NO_CUT
            for stop in range(start + 1, length + 1):
                self.cut_logprob[start, stop] = NO_CUT
                word = self.word_between(start, stop) if is_reached else -1
                if word >= 0:
                    self.extend_cut(start, stop, word)
            if self.cut_logprob[start, length] > (
                self.cut_logprob[best, length] if best else NO_CUT
            ):
                best = start
        return best

    def extend_cut(self, start: int, stop: int, word: int) -> int:
        """Find the best word to go before the word letters[start:stop]."""
        self.cut_word[start, stop] = word
        if start == 1:
            self.cut_logprob[start, stop] = self.lattice.logprob_after(UNK, UNK, word)
            self.cut_from[start, stop] = 0
        for earlier in range(1, start):
            if self.cut_logprob[earlier, start] > NO_CUT:
                before = self.cut_from[earlier, start]
                first = self.cut_word[before, earlier] if before else UNK
                logprob = self.lattice.logprob_after(first, self.cut_word[earlier, start], word)
                logprob += self.cut_logprob[earlier, start]
                if logprob > self.cut_logprob[start, stop]:
                    self.cut_logprob[start, stop], self.cut_from[start, stop] = logprob, earlier
        return 0

    def add_cuts_with_typo(self, at: int) -> int:
        """Cut off a common word at either end, and look for a typo in the rest: "emailadress".

        This leaves other letters in the search.
        """
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        for cut in range(start + MIN_PIECE, end - MIN_PIECE + 1):
            head, tail = self.common_word(start, cut), self.common_word(cut, end)
            if head >= 0 and tail < 0:
                tail = self.nearest_word(cut, end)
                self.add_pair(at, SPLIT, head, tail, self.search.totals[COST])
            elif tail >= 0 and head < 0:
                head = self.nearest_word(start, cut)
                self.add_pair(at, SPLIT, head, tail, self.search.totals[COST])
        return 0

    def add_compounds(self, at: int) -> int:
        """Look for a slip in one part of a compound whose other part is right: "Regenwaserfass".

        This leaves other letters in the search.
        """
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        most = self.lattice.count + MAX_COMPOUNDS
        for cut in range(start + MIN_PIECE, end - MIN_PIECE + 1):
            tail = self.offered_word(cut, end)
            for link in range(1 + (self.lattice.tokens.keys[cut - 1] == ord("s"))):
                head = self.offered_word(start, cut - link)
                if (head < 0) != (tail < 0) and self.lattice.count < most:
                    first, last = (start, cut - link) if head < 0 else (cut, end)
                    if self.search.spell(self.lattice.tokens.keys, first, last):
                        self.add_mended_parts(at, head, tail, link == 1)
        return 0

    def add_mended_parts(self, at: int, head: int, tail: int, is_linked: bool) -> int:
        """The search holds the letters of the part that is -1. Try the words nearest to them."""
        self.search.run(self.lexicon.trie, self.beam, self.width, self.limit)
        for _ in range(self.beam):
            node = self.search.take_best()
            if node < 0:
                break
            word = self.lexicon.trie.word(node)
            first, last = (word, tail) if head < 0 else (head, word)
            if self.lexicon.is_compound(first, last, is_linked):
                change = LINKED_COMPOUND if is_linked else COMPOUND
                self.add_pair(at, change, first, last, self.search.totals[COST])
        return 0

    def common_word(self, start: int, end: int) -> int:
        """The common word that keys[start:end] spell, or -1."""
        word = self.lexicon.words.find(self.lattice.tokens.keys, start, end)
        is_common = word >= 0 and self.lexicon.evidence[word, COUNT] >= COMMON_COUNT
        return word if is_common and self.lexicon.flags[word] & OFFERED else -1

    def nearest_word(self, start: int, end: int) -> int:
        """The word that keys[start:end] spell or nearly spell, or -1. The search has its cost."""
        word = self.lexicon.words.find(self.lattice.tokens.keys, start, end)
        self.search.totals[COST] = 0
        if word >= 0 and self.lexicon.flags[word] & ACCEPTED:
            return word
        if end - start <= MIN_PIECE or not self.search.spell(self.lattice.tokens.keys, start, end):
            return -1
        self.search.run(self.lexicon.trie, self.beam, self.width, self.limit)
        node = self.search.take_best()
        return self.lexicon.trie.word(node) if node >= 0 else -1

    def add_moved_space(self, at: int) -> int:
        """Read two words with the space between them one letter earlier, and one letter later."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at + 1, KEY_END)
        for side in range(2):
            cut = self.lattice.field(at, KEY_END) - 1 + 2 * side
            tail = self.offered_word(cut, end) if start < cut < end else -1
            head = self.offered_word(start, cut) if tail >= 0 else -1
            if head >= 0:
                reading = self.lattice.add_reading(MOVED_SPACE, head, 2)
                self.add_word(reading, head)
                self.add_word(reading, tail)
                self.lattice.set_cost(reading, SPACE_BAR_COST)
                self.pruner.apply(reading, at)
        return 0

    def offered_word(self, start: int, end: int) -> int:
        """The offered word that keys[start:end] spell, or -1. A short one must be common."""
        if end - start < MIN_PIECE:
            return self.common_word(start, end)
        word = self.lexicon.words.find(self.lattice.tokens.keys, start, end)
        return word if word >= 0 and self.lexicon.flags[word] & OFFERED else -1

    def add_space_before_pronoun(self, at: int) -> int:
        """Cut "whenI" or "andI'm" at its capital. Any other capital inside a word marks a name."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        cut = start + 1
        while cut < end and not self.lattice.field(at, CAPITALS) >> min(cut - start, 15) & 1:
            cut += 1
        is_last = cut + 1 == end or (
            cut + 1 < end and self.lattice.tokens.keys[cut + 1] == ord("'")
        )
        if is_last and self.lattice.tokens.keys[cut] == ord("i"):
            self.pruner.start_word(at)
            self.add_pair(at, SPLIT, self.common_word(start, cut), self.common_word(cut, end), 0)
        return 0

    def add_space_after_stop(self, at: int) -> int:
        """Read a token such as "noon.Then" as the end of one sentence and the start of the next."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        stop = start
        while stop < end and is_letter(self.lattice.tokens.keys[stop]):
            stop += 1
        for place in range(stop + 1, end):
            if not is_letter(self.lattice.tokens.keys[place]):
                return 0
        if stop - start < 2 or stop + 1 >= end or self.lattice.tokens.keys[stop] != ord("."):
            return 0
        # CAPITALS has a bit for each capital. Besides the first letter, only this one may be set.
        after_stop = 1 << min(stop + 1 - start, 14)
        if self.lattice.field(at, CAPITALS) & ~TITLE_CASE == after_stop:
            self.add_spaced(at, 1, stop, EOS)
        return 0

    def add_space_after_comma(self, at: int) -> int:
        """Read the three tokens of "bread,cheese" with a space after the comma."""
        is_tight = self.lattice.field(at + 1, GAP) == TOUCHING == self.lattice.field(at + 2, GAP)
        if not is_tight or self.lattice.mark(at + 1) != ord(","):
            return 0
        is_tied = self.lattice.is_attached(at - 1, at) or self.lattice.is_attached(at + 3, at + 3)
        is_list = self.lattice.mark(at - 1) == ord(",") and self.lattice.field(at, GAP) == TOUCHING
        is_list |= (
            self.lattice.mark(at + 3) == ord(",") and self.lattice.field(at + 4, GAP) == TOUCHING
        )
        if self.lattice.is_open(at + 2) and not (is_tied or is_list):  # "name,age,email" is data
            self.add_spaced(at, 3, self.lattice.field(at, KEY_END), -1)
        return 0

    def add_spaced(self, at: int, span: int, mark: int, sentence_end: int) -> int:
        """Add the words on the two sides of keys[mark], with the mark and any `sentence_end`."""
        head = self.nearest_word(self.lattice.field(at, KEY_START), mark)
        cost = self.search.totals[COST]
        tail = self.nearest_word(mark + 1, self.lattice.field(at + span - 1, KEY_END))
        between = self.lexicon.words.find(self.lattice.tokens.keys, mark, mark + 1)
        if head >= 0 and tail >= 0 and between >= 0:
            reading = self.lattice.add_reading(MISSING_SPACE, head, span)
            self.add_word(reading, head)
            self.lattice.add_word(reading, between)
            if sentence_end >= 0:
                self.lattice.add_word(reading, sentence_end)
            self.add_word(reading, tail)
            self.lattice.set_cost(reading, cost + self.search.totals[COST])
        return 0


def is_letter(byte: int) -> bool:
    return ord("a") <= byte <= ord("z") or byte == ord("'")
