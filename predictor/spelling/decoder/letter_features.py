"""The kernel for the features of spelling: how word-like the typed letters are, and how a
candidate's letters differ from them.
"""

from __future__ import annotations

import numpy as np

from predictor.lm.vocabulary import UNK
from predictor.spelling.channel.alphabet import END, MAX_LETTERS
from predictor.spelling.decoder.feature_rows import FeatureRows
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import FIRST_WORD, OWN
from predictor.text.token_fields import KEY_END, KEY_START

VOWELS = sum([1 << ord(vowel) - ord("a") for vowel in "aeiouy"])  # a set of letters, as bits


class LetterFeatures:
    def __init__(self, lattice: Lattice, rows: FeatureRows) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.search, self.rows = lattice.search, rows
        self.logprob = 0.0  # log10 P(the letters that `put_typed` last saw | an unknown word)
        self.lengths = np.zeros(MAX_LETTERS, np.int64).data

    def put_typed(self, at: int) -> int:
        """The word's length and, if it is not accepted, how much its letters look like a word."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        self.search.spell(self.lattice.tokens.keys, start, end)
        length = self.search.length - 2
        total = worst = 0.0
        stem = run = node = 0
        if self.readings[at, FIRST_WORD] == UNK or self.lattice.is_rejected(at):
            state, node = self.lattice.spare, 1
            self.lexicon.letter_model.begin(self.lattice.states, state)
            for place in range(1, length + 2):
                letter = self.search.letters[place]
                logprob = self.lexicon.letter_model.advance(
                    self.lattice.states, state, state, letter
                )
                total, worst = total + logprob, min(worst, logprob)
                if place <= length:
                    node = self.lexicon.trie.child(node, letter) if node else 0
                    stem = place if node and self.lexicon.trie.child(node, END) else stem
                if (
                    place > 2
                    and letter == self.search.letters[place - 1] == self.search.letters[place - 2]
                ):
                    run = 1
        self.logprob = total if self.readings[at, FIRST_WORD] == UNK else 0.0
        self.rows.put("length", min(length, 16))
        self.rows.put("inverse_length", 1.0 / max(length, 1))
        self.rows.put("ends_in_s", self.lattice.tokens.keys[end - 1] == ord("s"))
        self.rows.put("is_not_ascii", end - start > length)
        self.rows.put("letters_logprob", max(total, -40.0))
        self.rows.put("letters_mean", total / (length + 1))
        self.rows.put("letters_worst", worst)
        self.rows.put("stem_share", stem / max(length, 1.0))
        self.rows.put(
            "has_prefix", self.prefix_before_word(length) if self.lattice.is_rejected(at) else 0
        )
        self.rows.put(
            "starts_a_word", node != 0 and self.lexicon.trie.branches(node) > (stem == length)
        )
        return self.rows.put("has_triple_letter", run)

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

    def put_candidate(self, reading: int, at: int) -> int:
        """How the letters of the reading's first word differ from those typed."""
        if self.readings[reading, OWN] >= 0:
            word = self.readings[reading, OWN]
            start, end = (
                self.lattice.own.words.starts[word],
                self.lattice.own.words.starts[word + 1],
            )
            return self.put_difference(at, self.lattice.own.words.text, start, end)
        word = self.readings[reading, FIRST_WORD]
        start, end = self.lexicon.words.starts[word], self.lexicon.words.starts[word + 1]
        return self.put_difference(at, self.lexicon.words.text, start, end)

    def put_difference(self, at: int, text: memoryview, start: int, end: int) -> int:
        """Compare the typed word with the word text[start:end]."""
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
        self.rows.put("length_change", max(-4, min(size - typed_size, 4)))
        self.rows.put("length", min(size, 12))
        self.rows.put("changes_first_letter", head == 0)
        self.rows.put("changes_last_letter", tail == 0)
        self.rows.put("shared_ends", (head + tail) / max(typed_size, size, 1.0))
        self.rows.put("apostrophes_added", apostrophes)
        self.rows.put(
            "is_only_apostrophe", apostrophes == size - typed_size and head + tail == shorter
        )
        self.rows.put(
            "is_only_final_s",
            head == shorter and size + typed_size == 2 * head + 1 and self.ends_in_s(at, text, end),
        )
        self.rows.put("is_cut_short", head == typed_size)
        self.rows.put("is_an_ending_less", head == size)
        shared = self.shared_in_order(typed_start, typed_end, text, start, end)
        self.rows.put("typed_letters_unused", min(typed_size - shared, 5))
        self.rows.put("letters_not_typed", min(size - shared, 5))
        self.rows.put("is_dropped_g", head == typed_size == size - 1 and text[end - 1] == ord("g"))
        is_alike = outline(self.lattice.tokens.keys, typed_start, typed_end, 0) == outline(
            text, start, end, 0
        )
        self.rows.put("differs_in_repeats", is_alike)
        is_alike = outline(self.lattice.tokens.keys, typed_start, typed_end, VOWELS) == outline(
            text, start, end, VOWELS
        )
        self.rows.put("has_same_consonants", is_alike)
        self.rows.put(
            "syllables_added",
            syllables(text, start, end)
            - syllables(self.lattice.tokens.keys, typed_start, typed_end),
        )
        self.rows.put("adds_new_letter", letters & ~typed_letters != 0)
        return self.rows.put("drops_a_letter", typed_letters & ~letters != 0)

    def shared_in_order(self, first: int, last: int, text: memoryview, start: int, end: int) -> int:
        """The length of the longest common subsequence of keys[first:last] and text[start:end]."""
        size = min(end - start, MAX_LETTERS - 1)
        for place in range(size + 1):
            self.lengths[place] = 0
        for typed in range(first, min(last, first + MAX_LETTERS)):
            diagonal = 0
            for place in range(size):
                longer = diagonal + (self.lattice.tokens.keys[typed] == text[start + place])
                diagonal = self.lengths[place + 1]
                self.lengths[place + 1] = max(longer, diagonal, self.lengths[place])
        return self.lengths[size]

    def ends_in_s(self, at: int, text: memoryview, end: int) -> bool:
        last_typed = self.lattice.tokens.keys[self.lattice.field(at, KEY_END) - 1]
        return ord("s") in (text[end - 1], last_typed)


def outline(text: memoryview, start: int, end: int, ignored: int) -> int:
    """A hash of a word with each run of one letter cut to one, and without the `ignored` letters.

    So "soooo" is like "so" and, with vowels ignored, "srry" is like "sorry".
    """
    total = last = 0
    for place in range(start, end):
        if text[place] != last and not is_among(text[place], ignored):
            total = (131 * total + text[place]) & 0x7FFFFFFF
        last = text[place]
    return total


def syllables(text: memoryview, start: int, end: int) -> int:
    """The runs of vowels in a word, of which each is about one syllable."""
    runs, was_vowel = 0, False
    for place in range(start, end):
        is_vowel = is_among(text[place], VOWELS)
        runs += is_vowel and not was_vowel
        was_vowel = is_vowel
    return runs


def is_among(byte: int, letters: int) -> bool:
    return ord("a") <= byte <= ord("z") and letters >> byte - ord("a") & 1 != 0
