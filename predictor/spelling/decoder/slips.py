"""The kernel that proposes readings for slips that the channel's edits cannot describe.

They are a doubled word, "a" for "an", a key or Shift that was held down, and a digit for the
letter below it. As with any reading, the ranker decides.
"""

from __future__ import annotations

from predictor.lm.vocabulary import UNK
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    DIGIT_KEY,
    DOUBLED,
    FIRST_WORD,
    HELD_KEY,
    HELD_SHIFT,
    POSSESSIVE,
    REPLACE,
)
from predictor.spelling.lexicon.word_fields import NEVER_DOUBLED
from predictor.text.token_fields import (
    CAPITALS,
    CODE,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    ONE_SPACE,
    STOP,
    TITLE_CASE,
)

SLIP = 56  # the cost of each, in eighths of a nat
MAX_REPEATS = 3
MIN_LETTERS = 4  # of a word with a digit in it; shorter ones are names such as "h2o" and "k8s"
FIRST_TWO = 0b11  # the CAPITALS of "THe"

below_digits = b"opqqqwweerrttyyuuiio"  # the two letters under each of the keys 0 to 9


class SlipGenerator:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.search = lattice.search

    def add_without_repeat(self, at: int) -> int:
        """Read "the the" as "the", unless a mark ties either to another word: "sign-in in"."""
        span = 1
        while span < MAX_REPEATS and self.is_repeated(at + span - 1):
            span += 1
        is_tied = self.lattice.is_attached(at - 1, at) or self.lattice.is_attached(
            at + span, at + span
        )
        if span == 1 or is_tied or self.lattice.field(at - 1, KIND) == CODE:  # "@return sum sum of"
            return 0
        # People say "very very" and "had had", so those words follow themselves more than by
        # chance.
        word = self.readings[at, FIRST_WORD]
        again = self.lattice.logprob_after(UNK, word, word)
        if again < self.lexicon.frequency_logprob(word) or self.lattice.flags(at) & NEVER_DOUBLED:
            self.lattice.add_word(self.lattice.add_reading(DOUBLED, word, span), word)
        return 0

    def is_repeated(self, at: int) -> bool:
        """Whether the same word follows after one space, with no other capitals but a
        sentence's.
        """
        word = self.readings[at, FIRST_WORD]
        if at + 1 == self.lattice.size or word == UNK or word != self.readings[at + 1, FIRST_WORD]:
            return False
        if self.readings[at, POSSESSIVE] or self.readings[at + 1, POSSESSIVE]:
            return False
        capitals = self.lattice.field(at + 1, CAPITALS)
        is_alike = capitals == self.lattice.field(at, CAPITALS)
        is_alike |= capitals == 0 and self.lattice.field(at - 1, KIND) == STOP
        return (
            is_alike
            and self.lattice.field(at + 1, GAP) == ONE_SPACE
            and self.lattice.is_open(at + 1)
        )

    def add_other_article(self, at: int) -> int:
        """Propose "an" for "a" or "a" for "an", if the next word may start with such a sound."""
        word = self.readings[at, FIRST_WORD]
        other = self.lexicon.a + self.lexicon.an - word
        if word in (self.lexicon.a, self.lexicon.an) and self.lattice.article_fit(at, other) > -2:
            self.add(at, REPLACE, other)
        return 0

    def add_held_key(self, at: int) -> int:
        """Shorten the first run of three or more of a letter to two, and to one."""
        length, start = self.search.length - 1, 1
        for stop in range(2, length + 1):
            if self.search.letters[stop] != self.search.letters[start]:
                if stop - start > 2:
                    self.add(
                        at, HELD_KEY, self.word_with(start + 1, self.search.letters[start], stop)
                    )
                    return self.add(
                        at, HELD_KEY, self.word_with(start, self.search.letters[start], stop)
                    )
                start = stop
        return 0

    def add_held_shift(self, at: int) -> int:
        """Read a word that starts with two capitals as the same word with one."""
        word = self.readings[at, FIRST_WORD]
        if self.lattice.field(at, CAPITALS) == FIRST_TWO and word != UNK:
            self.add(at, HELD_SHIFT, word)
        return 0

    def add_letter_for_digit(self, at: int, is_lone: bool) -> int:
        """Replace the one digit of "morn8ng". In a text, "base2" and its like are always names."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        if end - start < MIN_LETTERS or self.lattice.field(at, CAPITALS) > TITLE_CASE:
            return 0
        for place in range(start + 1, end - (not is_lone)):
            if self.lattice.tokens.keys[place - 1] > 0x7F:
                break  # from here on, a byte is not a letter
            digit = self.lattice.tokens.keys[place] - ord("0")
            if 0 <= digit <= 9 and self.search.spell(self.lattice.tokens.keys, start, end):
                for key in range(2 * digit, 2 * digit + 2):
                    letter, wrong = self.search.code(below_digits[key]), place - start + 1
                    self.add(at, DIGIT_KEY, self.word_with(wrong, letter, wrong + 1))
        return 0

    def word_with(self, start: int, letter: int, stop: int) -> int:
        """The word that is spelt with one letter in place of letters[start:stop], or -1."""
        node = self.search.follow(self.lexicon.trie, 1, 1, start)
        node = self.lexicon.trie.child(node, letter) if node else 0
        node = self.search.follow(self.lexicon.trie, node, stop, self.search.length)
        return self.lexicon.trie.word(node) if node else -1

    def add(self, at: int, change: int, word: int) -> int:
        if word >= 0 and not self.lattice.has_candidate(at, word):
            reading = self.lattice.add_reading(change, word, 1)
            self.lattice.add_word(reading, word)
            self.lattice.set_cost(reading, SLIP)
        return 0
