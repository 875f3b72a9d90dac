"""The kernel that describes a reading to the ranker, as a row of numbers.

A row has three parts: the paragraph, the typed word, and the reading. Changing any of them means
fitting the rankers again.
"""

from __future__ import annotations

import numpy as np

from predictor.array_types import FloatView
from predictor.lm.vocabulary import EOS, UNK
from predictor.spelling.channel.alphabet import END
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    CHANGE,
    CLASS_LEFT,
    CLASS_RIGHT,
    ENTRY,
    FEATURES,
    FIRST_PART,
    JOIN,
    LEFT,
    LEFT_ORDER,
    MAX_READINGS,
    OWN,
    PARTS,
    POSSESSIVE,
    RIGHT,
    RIGHT_ORDER,
    SPAN,
    SPLIT,
    UNLISTED,
)
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    CAPITALISED,
    COST,
    COUNT,
    EAR_COST,
    EDITS,
    FAMILIAR,
    FOREIGN,
    LISTED,
    SLIP_COST,
    ZIPF,
)
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    PUNCTUATION,
    STOP,
    TITLE_CASE,
    TOUCHING,
    WORD,
)

WELL_LISTED = 40  # a word in a smaller dictionary than SCOWL's 60 is no misspelling
OWN_WORD_SHARE = -1.0  # log10 of the share of <unk> that a person's own word is given


class FeatureExtractor:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.lexicon, self.search = lattice.lexicon, lattice.search
        self.rows: FloatView = np.zeros((MAX_READINGS, FEATURES), np.float32).data
        self.row = self.filled = 0
        self.words = self.rejected = self.rare = self.foreign = self.capitals = self.marks = 0.0
        self.logprob = 0.0

    def survey(self) -> int:
        """Sum up the paragraph."""
        self.words = self.rejected = self.rare = self.foreign = self.capitals = self.marks = 0.0
        self.logprob = 0.0
        for at in range(self.lattice.size):
            self.marks += self.readings[at, FIRST_PART] == EOS
            if self.lattice.field(at, KIND) == WORD:
                self.words += 1
                self.rejected += self.is_rejected(at)
                self.rare += self.lattice.evidence(at, COUNT) < 64
                self.foreign += self.foreignness(at)
                self.capitals += self.lattice.field(at, CAPITALS) != 0
                self.logprob += self.lattice.typed_logprob[at]
        return 0

    def is_rejected(self, at: int) -> bool:
        return self.lattice.field(at, KIND) == WORD and not self.lattice.flags(at) & ACCEPTED

    def foreignness(self, at: int) -> float:
        """How much commoner a word is in another language, in powers of ten, up to two."""
        excess = self.lattice.evidence(at, FOREIGN) - self.lattice.evidence(at, ZIPF)
        return min(max(excess / 25.0, 0.0), 2.0)

    def put(self, value: float) -> int:
        self.rows[self.row, self.filled] = value
        self.filled += 1
        return 0

    def describe(self, at: int, errors: float, near_errors: float) -> int:
        """Fill the rows of a position's readings. `errors` are expected in the other words."""
        first, last = self.lattice.first[at], self.lattice.last[at]
        self.row, self.filled = first, 0
        self.put_paragraph(at, errors, near_errors)
        self.put_typed(at)
        shared = self.filled
        best = second = -30.0
        for reading in range(first, last):
            gain = self.net_gain(reading, at)
            best, second = max(best, gain), max(second, min(best, gain))
        for reading in range(first, last):
            for column in range(FEATURES):
                self.rows[reading, column] = self.rows[first, column] if column < shared else 0
            self.row, self.filled = reading, shared
            self.put(best)
            self.put(self.readings[reading, CHANGE] == UNLISTED)
            if self.readings[reading, CHANGE] != UNLISTED:
                gain = self.net_gain(reading, at)
                self.put(gain)
                self.put(max(-6.0, min(gain - (second if gain == best else best), 6.0)))
                self.put_reading(reading, at)
                self.put_letters(reading, at)
        return 0

    def net_gain(self, reading: int, at: int) -> float:
        """The noisy channel's verdict: log10 P(text with it) P(typed | it) / P(typed text)."""
        if self.readings[reading, CHANGE] == UNLISTED:
            return -30.0
        gain = self.left(reading) + self.scores[reading, RIGHT]
        gain -= self.scores[at, LEFT] + self.scores[at, RIGHT]
        gain -= self.readings[reading, COST] / COSTS_PER_LOG10
        return max(gain - 2.0 * (self.readings[reading, PARTS] - 1), -30.0)

    def left(self, reading: int) -> float:
        is_new = self.readings[reading, OWN] >= 0 and self.readings[reading, FIRST_PART] == UNK
        return self.scores[reading, LEFT] + (OWN_WORD_SHARE if is_new else 0.0)

    def put_paragraph(self, at: int, errors: float, near_errors: float) -> int:
        others = self.words - 1
        rejected = self.rejected - self.is_rejected(at)
        self.put(self.lexicon.log_tokens)
        self.put(self.lexicon.log_novelty)
        self.put(4 / (others + 4))
        self.put(rejected / (others + 4))
        self.put(rejected / (rejected + 1))
        self.put(self.rare / (others + 4))
        self.put((self.foreign - self.foreignness(at)) / (others + 1))
        self.put(self.capitals == 0)
        self.put(self.capitals / (others + 2))
        self.put(self.marks == 0)
        self.put((self.logprob - self.lattice.typed_logprob[at] - 6) / (others + 2))
        self.put(errors / (others + 4))
        self.put(errors / (errors + 0.02 * others + 0.5))
        self.put(near_errors)
        return 0

    def put_typed(self, at: int) -> int:
        capitals = self.lattice.field(at, CAPITALS)
        opens = self.lattice.field(at - 1, KIND) == STOP
        self.put(self.readings[at, FIRST_PART] == UNK)
        self.put(self.readings[at, ENTRY] == self.lexicon.unknown)
        self.put(self.is_rejected(at))
        self.put_evidence(at)
        self.put(self.foreignness(at))
        self.put(self.readings[at, POSSESSIVE])
        self.put(capitals == TITLE_CASE and opens)
        self.put(capitals == TITLE_CASE and not opens)
        self.put(capitals == ALL_CAPS)
        self.put(opens)
        self.put(self.readings[min(at + 1, self.lattice.size - 1), FIRST_PART] < 0)
        for side in range(2):
            beside = at - 1 + 2 * side
            is_word = self.lattice.field(beside, KIND) == WORD
            self.put(
                is_word
                and self.lattice.field(beside, CAPITALS) != 0
                and self.lattice.field(beside - 1, KIND) != STOP
            )
            self.put(self.is_rejected(beside))
            self.put(self.lattice.field(beside, KIND) == PUNCTUATION)
            self.put(self.is_attached(beside, at + side))
        self.put_scores(at)
        return self.put_spelling(at)

    def is_attached(self, beside: int, later: int) -> bool:
        """Whether a mark such as a hyphen or an apostrophe ties a neighbour to the word."""
        if (
            self.lattice.field(beside, KIND) != PUNCTUATION
            or self.lattice.field(later, GAP) != TOUCHING
        ):
            return False
        mark = self.lattice.tokens.keys[self.lattice.field(beside, KEY_START)]
        return mark in (ord("-"), ord("'"), ord("/"), ord(";"))

    def put_evidence(self, reading: int) -> int:
        self.put(self.lattice.evidence(reading, COUNT) / 16.0)
        self.put(self.lattice.evidence(reading, LISTED) / 16.0)
        self.put(self.lattice.evidence(reading, ZIPF) / 25.0)
        return self.put(self.lattice.evidence(reading, CAPITALISED) / 255.0)

    def put_scores(self, reading: int) -> int:
        self.put(self.left(reading))
        self.put(self.scores[reading, RIGHT])
        self.put(self.scores[reading, CLASS_LEFT])
        self.put(self.scores[reading, LEFT_ORDER])
        return self.put(self.scores[reading, RIGHT_ORDER])

    def put_spelling(self, at: int) -> int:
        """The word's length and, if the model lacks it, how much its letters look like a word."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        self.search.spell(self.lattice.tokens.keys, start, end)
        length = self.search.length - 2
        total = worst = 0.0
        stem = run = 0
        if self.readings[at, FIRST_PART] == UNK:
            state, node = self.lattice.spare, 1
            self.lexicon.letter_model.begin(self.lattice.states, state)
            for place in range(1, length + 2):
                letter = self.search.letters[place]
                logprob = self.lexicon.letter_model.advance(
                    self.lattice.states, state, state, letter
                )
                total, worst = total + logprob, min(worst, logprob)
                node = self.lexicon.trie.child(node, letter) if node else 0
                stem = place if node and self.lexicon.trie.child(node, END) else stem
                if (
                    place > 2
                    and letter == self.search.letters[place - 1] == self.search.letters[place - 2]
                ):
                    run = 1
        self.put(min(length, 16))
        self.put(1.0 / max(length, 1))
        self.put(end - start > length)
        self.put(max(total, -40.0))
        self.put(total / (length + 1))
        self.put(worst)
        self.put(stem / max(length, 1.0))
        self.put(self.prefix_before_word(length) if self.is_rejected(at) else 0)
        return self.put(run)

    def prefix_before_word(self, length: int) -> int:
        """2 if the letters are a word after a prefix that starts many words, as "reenable" is; 1
        if after any two to four letters; otherwise 0.
        """
        node, found = 1, 0
        for place in range(1, min(length - 3, 5)):
            node = self.lexicon.trie.child(node, self.search.letters[place]) if node else 0
            if place > 1 and self.search.exact(self.lexicon.trie, place + 1, length + 1) >= 0:
                found = max(found, 2 if node and self.lexicon.trie.branches(node) > 16 else 1)
        return found

    def put_reading(self, reading: int, at: int) -> int:
        change, last = (
            self.readings[reading, CHANGE],
            at + self.readings[reading, SPAN] - 1,
        )
        self.put(self.readings[reading, COST] / 8.0)
        self.put(min(self.readings[reading, SLIP_COST] / 8.0, 40.0))
        self.put(min(self.readings[reading, EAR_COST] / 8.0, 40.0))
        self.put(self.readings[reading, EDITS])
        self.put(self.readings[reading, FAMILIAR])
        self.put(change == SPLIT)
        self.put(min(self.readings[reading, PARTS] - 1, 4))
        self.put(change == JOIN)
        self.put(last - at > 1)
        self.put(self.lattice.evidence(last, COUNT) / 16.0 if change == JOIN else 0.0)
        self.put(self.is_rejected(last) and change == JOIN)
        self.put(self.readings[reading, POSSESSIVE])
        self.put_evidence(reading)
        self.put(
            self.lattice.evidence(reading, CAPITALISED) > 128
            and self.lattice.field(at, CAPITALS) == 0
        )
        self.put_scores(reading)
        self.put(self.is_known_misspelling(reading, at))
        self.put(self.scores[reading, CLASS_LEFT] - self.scores[at, CLASS_LEFT])
        self.put(self.scores[reading, CLASS_RIGHT] - self.scores[at, CLASS_RIGHT])
        self.put(self.left(reading) - self.scores[at, LEFT])
        return self.put(self.scores[reading, RIGHT] - self.scores[at, RIGHT])

    def is_known_misspelling(self, reading: int, at: int) -> bool:
        """Whether a list of misspellings has the typed word for this reading."""
        if self.readings[reading, SPAN] > 1 or self.lattice.evidence(at, LISTED) > WELL_LISTED:
            return False
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        key = 3 * self.lexicon.words.hash(self.lattice.tokens.keys, start, end)
        for part in range(self.readings[reading, PARTS]):
            word = self.readings[reading, FIRST_PART + part]
            start, end = (
                self.lexicon.words.starts[word],
                self.lexicon.words.starts[word + 1],
            )
            key += self.lexicon.words.hash(self.lexicon.words.text, start, end)
        place = self.lexicon.misspellings.first(key & 0x7FFFFFFF)
        return place < len(self.lexicon.misspellings.keys)

    def put_letters(self, reading: int, at: int) -> int:
        """How the letters of the reading's first word differ from those typed."""
        if self.readings[reading, OWN] >= 0:
            word = self.readings[reading, OWN]
            start, end = (
                self.lattice.own.words.starts[word],
                self.lattice.own.words.starts[word + 1],
            )
            return self.put_difference(at, self.lattice.own.words.text, start, end)
        word = self.readings[reading, FIRST_PART]
        start, end = (
            self.lexicon.words.starts[word],
            self.lexicon.words.starts[word + 1],
        )
        return self.put_difference(at, self.lexicon.words.text, start, end)

    def put_difference(self, at: int, text: memoryview, start: int, end: int) -> int:
        typed_start, typed_end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        typed_size, size = typed_end - typed_start, end - start
        shorter = min(typed_size, size)
        head = tail = apostrophes = 0
        while head < shorter and self.lattice.tokens.keys[typed_start + head] == text[start + head]:
            head += 1
        while (
            head + tail < shorter
            and self.lattice.tokens.keys[typed_end - 1 - tail] == text[end - 1 - tail]
        ):
            tail += 1
        typed_letters = letters = 0  # sets of letters, as bits
        for place in range(typed_start, typed_end):
            typed_letters |= 1 << (self.lattice.tokens.keys[place] % 31)
            apostrophes -= self.lattice.tokens.keys[place] == ord("'")
        for place in range(start, end):
            letters |= 1 << (text[place] % 31)
            apostrophes += text[place] == ord("'")
        self.put(max(-4, min(size - typed_size, 4)))
        self.put(min(size, 12))
        self.put(head == 0)
        self.put(tail == 0)
        self.put((head + tail) / max(typed_size, size, 1.0))
        self.put(apostrophes)
        self.put(apostrophes == size - typed_size and head + tail == shorter)
        self.put(
            head == shorter and size + typed_size == 2 * head + 1 and self.ends_in_s(at, text, end)
        )
        self.put(letters & ~typed_letters != 0)
        return self.put(typed_letters & ~letters != 0)

    def ends_in_s(self, at: int, text: memoryview, end: int) -> bool:
        return ord("s") in (
            text[end - 1],
            self.lattice.tokens.keys[self.lattice.field(at, KEY_END) - 1],
        )
