"""The kernel that proposes other readings of each word.

Most come from the beam search, through found_words.py, or from stored confusions. near_words.py,
splits.py and slips.py add the other kinds, and pruning.py drops those that have no chance.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from predictor.lm.vocabulary import UNK
from predictor.spelling.channel.alphabet import MAX_LETTERS, OTHER
from predictor.spelling.channel.beam_search import LetterTrie
from predictor.spelling.decoder.found_words import FoundWords
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    ECHO,
    ENTRY,
    FOUND_WORD,
    JOIN,
    MAX_FOUND,
    OWN,
    POSSESSIVE,
    REPLACE,
    UNLISTED,
)
from predictor.spelling.decoder.pruning import Pruner
from predictor.spelling.decoder.slips import SlipGenerator
from predictor.spelling.decoder.splits import SplitGenerator
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    AMERICAN,
    BRITISH,
    CONFUSIONS,
    COST,
    EDITS,
    FAMILIAR,
    NEVER_DOUBLED,
    OFFERED,
)
from predictor.text.token_fields import (
    CAPITALS,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    ONE_SPACE,
    STOP,
    TITLE_CASE,
    TOUCHING,
    WORD,
)

# Costs are in eighths of a nat, as the channel's are.
WIDTH, LIMIT = 120, 320  # of the search for a word that is not accepted
BEAM, WIDE_BEAM, NEAR = 4, 14, 48  # the wide beam is for lone words, or if none so near turns up
FAR = 72  # with nothing this near, a word in a text may be garbled, or several words
NARROW_BEAM, NARROW_LIMIT = 2, 64  # for an accepted word, which is rarely more than one edit away
SHORT_WORD_BEAM = 26  # less two a letter: short words have many near neighbours
MIN_GARBLED = 5  # the letters of a word that rapidfuzz is asked about
FAMILIAR_BONUS = 12  # for each level of a confusion, before the rough pruning by word classes


class CandidateGenerator:
    """Adds to a lattice the readings of each word that are worth ranking."""

    def __init__(self, lattice: Lattice, near_words: Callable[[str], list[int]]) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.search, self.pruner, self.near_words = lattice.search, Pruner(lattice), near_words
        self.splits, self.slips = SplitGenerator(lattice, self.pruner), SlipGenerator(lattice)
        links = np.zeros(2 * MAX_LETTERS, np.uint64)
        self.links, self.one_word = links.data, LetterTrie(links, np.zeros(MAX_LETTERS, np.uint8))
        self.found = FoundWords(self.search, self.lexicon.trie)
        self.is_lone, self.nearest = False, 0

    def propose_all(self, is_lone: bool) -> int:
        """Add the readings of each position. A lone word has no context to prune them by."""
        self.is_lone = is_lone
        self.pruner.start_paragraph(is_lone)
        for at in range(self.lattice.size):
            self.lattice.first[at] = self.lattice.count
            if self.lattice.is_open(at):
                self.propose_for_word(at)
            elif self.lexicon.is_english and self.lattice.is_whole_word(at):
                self.slips.add_held_shift(at)
                self.splits.add_space_before_pronoun(at)
            elif self.lexicon.is_english and self.lattice.is_open_code(at):
                self.slips.add_letter_for_digit(at, is_lone)
                self.splits.add_space_after_stop(at)
            self.lattice.last[at] = self.lattice.count
        return 0

    def propose_for_word(self, at: int) -> int:
        flags = self.lattice.flags(at)
        self.pruner.start_word(at)
        if self.lattice.is_capital_letter(at) and not self.is_lone:
            return self.propose_for_letter(at) if self.lexicon.is_english else 0
        if flags & CONFUSIONS and not self.readings[at, POSSESSIVE]:
            self.add_confusions(at, 1)
        elif self.spell(at, 1, 0):
            for place in range(self.search.length):
                if self.search.letters[place] == OTHER:
                    return 0
            self.add_respellings(at)
        self.add_joins(at)
        if self.lexicon.is_english or flags & NEVER_DOUBLED:
            self.slips.add_without_repeat(at)
        if self.lexicon.is_english:
            if flags & CONFUSIONS and self.slips.is_repeated(at):
                self.add_confusions(at, 2)
            self.slips.add_other_article(at)
            self.splits.add_space_after_comma(at)
        if not flags & ACCEPTED:
            self.lattice.add_reading(UNLISTED, self.lexicon.unknown, 1)
        return 0

    def propose_for_letter(self, at: int) -> int:
        """A lone capital is no typo of a word. It may be doubled, or be a sentence's article."""
        self.slips.add_without_repeat(at)
        return self.slips.add_other_article(at) if self.lattice.field(at - 1, KIND) == STOP else 0

    def add_respellings(self, at: int) -> int:
        """Add what the letters in the search may stand for. The dearer sources come last, and
        are asked only if the word is in no list and nothing near it has turned up.
        """
        self.add_words(at, 1, 0)
        self.splits.add_cuts_in_two(at)
        if not self.pruner.is_strict and self.nearest > NEAR:
            self.slips.add_held_key(at)
            self.splits.add_best_cut()
            is_new = self.readings[at, ENTRY] == self.lexicon.unknown and self.nearest > FAR
            is_word_like = self.search.length - 2 >= MIN_GARBLED and not self.lattice.is_name(at)
            if is_word_like and (self.is_lone or is_new):
                self.splits.add_cuts_with_typo(at)
                self.add_near_words(at)
            if self.lexicon.has_compounds and not self.lattice.flags(at) & ACCEPTED:
                self.splits.add_compounds(at)
        if self.readings[at, POSSESSIVE] and self.spell(at, 1, 2):
            self.add_words(at, 1, 1)
        return 0

    def add_near_words(self, at: int) -> int:
        for word in self.near_words(self.lattice.tokens.key(self.lattice.token[at])):
            self.add_aligned(at, word)
        return 0

    def add_aligned(self, at: int, word: int) -> int:
        """Add a word with its cost by the channel, found by a search in a trie of it alone."""
        start, end = self.lexicon.words.starts[word], self.lexicon.words.starts[word + 1]
        if self.lattice.has_candidate(at, word) or not self.search.spell(
            self.lexicon.words.text, start, end
        ):
            return 0
        one, length = 1, self.search.length
        for node in range(length + 1):  # in LetterTrie's layout, each has the next as its one child
            self.links[2 * node] = one << self.search.letters[node] if node < length else 0
            self.links[2 * node + 1] = (one + node) << 32 | word
        self.spell(at, 1, 0)
        slot = self.found.in_other(self.one_word, BEAM, 2 * WIDTH, LIMIT)
        return self.add_results(slot, False, at, 1, 0, 1)

    def spell(self, at: int, span: int, less: int) -> bool:
        """Give the search the letters of `span` tokens, without the last `less` bytes."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at + span - 1, KEY_END)
        return self.search.spell(self.lattice.tokens.keys, start, end - less)

    def add_confusions(self, at: int, span: int) -> int:
        """Add the stored confusions of a common word, which spare a search.

        With a span of two, the word stands twice, and they are for its second use. They belong to
        the first position, so that they compete with dropping one of the two.
        """
        word = self.readings[at, ENTRY]
        last = self.lexicon.confusion_starts[word + 1]
        for row in range(self.lexicon.confusion_starts[word], last):
            other = self.lexicon.confusion_words[row]
            cost = self.lexicon.confusion_costs[row, COST]
            bonus = FAMILIAR_BONUS * min(self.lexicon.confusion_costs[row, FAMILIAR], 2)
            if self.pruner.is_hopeless(at + span - 1, other, cost - bonus):
                continue
            reading = self.lattice.add_reading(ECHO if span == 2 else REPLACE, other, span)
            if span == 2:
                self.lattice.add_word(reading, word)
            self.lattice.add_word(reading, other)
            for column in range(FAMILIAR + 1):
                self.readings[reading, column] = self.lexicon.confusion_costs[row, column]
            self.pruner.apply(reading, at)
        return 0

    def add_words(self, at: int, span: int, possessive: int) -> int:
        """Search as widely as the word deserves, in the lexicon and among the writer's words."""
        if self.pruner.is_strict or span > 1:
            slot = self.found.in_lexicon(NARROW_BEAM, WIDTH, NARROW_LIMIT)
        else:
            beam = max(
                WIDE_BEAM if self.is_lone else BEAM, SHORT_WORD_BEAM - self.search.length * 2
            )
            slot = self.found.in_lexicon(beam, WIDTH, LIMIT)
            is_far = self.found.cheapest[slot] > NEAR
            if is_far and not self.lattice.is_name(at) and beam < WIDE_BEAM:
                slot = self.found.in_lexicon(WIDE_BEAM, WIDTH, LIMIT)
        self.nearest = self.found.cheapest[slot]
        most = 3 if span > 1 or possessive else MAX_FOUND
        self.add_results(slot, False, at, span, possessive, most)
        if self.lattice.own.words.count and not self.pruner.is_strict:
            slot = self.found.in_other(self.lattice.own.trie, BEAM, WIDTH, 2 * NARROW_LIMIT)
            self.add_results(slot, True, at, span, possessive, 3)
        return 0

    def add_results(
        self, slot: int, is_own: bool, at: int, span: int, possessive: int, most: int
    ) -> int:
        """Add the best words that a search found, in the lexicon or among the writer's own."""
        for rank in range(min(self.found.count[slot], most)):
            word = self.found.rows[slot, rank, FOUND_WORD]
            model_id = self.lattice.own.model_ids[word] if is_own else word
            is_typed = self.found.rows[slot, rank, EDITS] == 0
            if span == 1 and (is_typed or self.is_no_change(at, model_id, is_own)):
                continue
            entry = self.lattice.own.entries[word] if is_own else word
            reading = self.lattice.add_reading(JOIN if span > 1 else REPLACE, entry, span)
            self.lattice.add_word(reading, model_id)
            self.readings[reading, OWN] = word if is_own else -1
            self.readings[reading, POSSESSIVE] = possessive
            for column in range(EDITS + 1):
                self.readings[reading, column] = self.found.rows[slot, rank, column]
            self.pruner.apply(reading, at)
        return 0

    def is_no_change(self, at: int, word: int, is_own: bool) -> bool:
        """Whether a word is the British or American variant of the typed one, or a repeat."""
        if is_own:
            return word != UNK and self.lattice.has_candidate(at, word)
        typed, both = self.lattice.flags(at), AMERICAN | BRITISH
        return typed & both != 0 and (typed ^ self.lexicon.flags[word]) & both == both

    def add_joins(self, at: int) -> int:
        """Join a word to the next across a space, or across a key that was hit for a letter.

        The space between two words may also be in the wrong place.
        """
        if (
            self.lattice.field(at + 1, KIND) == WORD
            and self.lattice.field(at + 1, GAP) == ONE_SPACE
        ):
            span = 2
        elif self.is_stray_mark(at + 1):
            span = 3
        else:
            return 0
        other = at + span - 1
        if not self.lattice.is_open(other) or self.lattice.field(other, CAPITALS) == TITLE_CASE:
            return 0
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(other, KEY_END)
        self.pruner.is_strict = self.lattice.flags(at) & self.lattice.flags(other) & ACCEPTED != 0
        word = self.lexicon.words.find(self.lattice.tokens.keys, start, end)
        if word >= 0 and self.lexicon.flags[word] & OFFERED:
            reading = self.lattice.add_reading(JOIN, word, span)
            self.lattice.add_word(reading, word)
            self.pruner.apply(reading, at)
        elif (span == 3 or self.is_lone_letter(at) or self.is_lone_letter(other)) and self.spell(
            at, span, 0
        ):
            self.add_words(at, span, 0)
        return self.splits.add_moved_space(at) if span == 2 and self.lexicon.is_english else 0

    def is_lone_letter(self, at: int) -> bool:
        """Whether a word is like the "o" of "o clock", whose space may be an apostrophe."""
        start = self.lattice.field(at, KEY_START)
        if self.lattice.field(at, KEY_END) - start > 1:
            return False
        return self.lattice.tokens.keys[start] not in (ord("a"), ord("i"))

    def is_stray_mark(self, at: int) -> bool:
        """Whether a position is a mark between two words that may stand for a letter: "peop;e"."""
        if self.lattice.field(at, GAP) != TOUCHING or self.lattice.field(at + 1, GAP) != TOUCHING:
            return False
        return self.lattice.mark(at) in (ord(";"), ord("`"))
