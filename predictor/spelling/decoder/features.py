"""The kernel that describes a reading to the ranker, as a row of named numbers.

To add a feature, call `put` with a new name, on every path through the function. The rankers'
weights are stored with the names and matched by them, so the order does not matter, and a new
feature has no effect until they are fitted again. To change what a feature means, rename it.
"""

from __future__ import annotations

import cython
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
    FIRST_WORD,
    JOIN,
    LEFT,
    LEFT_ORDER,
    MAX_FEATURES,
    MAX_READINGS,
    OWN,
    POSSESSIVE,
    RIGHT,
    RIGHT_ORDER,
    SPAN,
    SPLIT,
    UNLISTED,
    WORD_COUNT,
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
    """Fills `rows`, which has one row for each reading. `names` says what is in each column."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.lexicon, self.search = lattice.lexicon, lattice.search
        self.rows: FloatView = np.zeros((MAX_READINGS, MAX_FEATURES), np.float32).data
        self.row = self.filled = 0
        self.words = self.rejected = self.rare = self.foreign = self.capitals = self.marks = 0.0
        self.logprob, self.group = 0.0, ""
        self.names: list[str] = []
        self.is_naming = True
        self.lattice.read_example()
        self.survey()
        self.describe(0, 0.0, 0.0)
        self.is_naming = False
        if not len(set(self.names)) == len(self.names) <= MAX_FEATURES:
            raise ValueError("two features share a name, or there are more than MAX_FEATURES")

    def survey(self) -> int:
        """Add up what the features of the paragraph need, once for all of its positions."""
        self.words = self.rejected = self.rare = self.foreign = self.capitals = self.marks = 0.0
        self.logprob = 0.0
        for at in range(self.lattice.size):
            self.marks += self.readings[at, FIRST_WORD] == EOS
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

    def begin(self, group: str) -> int:
        """Start a group of features, whose names all begin with that of the group."""
        if self.is_naming:
            with cython.gil:
                self.group = group
        return 0

    def put(self, name: str, value: float) -> int:
        """Write the next feature of the current row."""
        if self.is_naming:
            with cython.gil:
                self.names.append(f"{self.group}.{name}")
            return 0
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
            for column in range(MAX_FEATURES):
                self.rows[reading, column] = self.rows[first, column] if column < shared else 0
            self.row, self.filled = reading, shared
            self.begin("reading")
            self.put("best_gain", best)
            self.put("is_unlisted", self.readings[reading, CHANGE] == UNLISTED)
            if self.readings[reading, CHANGE] != UNLISTED:
                gain = self.net_gain(reading, at)
                self.put("net_gain", gain)
                self.put("lead", max(-6.0, min(gain - (second if gain == best else best), 6.0)))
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
        return max(gain - 2.0 * (self.readings[reading, WORD_COUNT] - 1), -30.0)

    def left(self, reading: int) -> float:
        """log10 P(reading | the words before it)."""
        is_new = self.readings[reading, OWN] >= 0 and self.readings[reading, FIRST_WORD] == UNK
        return self.scores[reading, LEFT] + (OWN_WORD_SHARE if is_new else 0.0)

    def put_paragraph(self, at: int, errors: float, near_errors: float) -> int:
        """How noisy, foreign and informal the other words of the paragraph are."""
        self.begin("paragraph")
        others = self.words - 1
        rejected = self.rejected - self.is_rejected(at)
        self.put("corpus_size", self.lexicon.log_tokens)
        self.put("corpus_novelty", self.lexicon.log_novelty)
        self.put("shortness", 4 / (others + 4))
        self.put("rejected_share", rejected / (others + 4))
        self.put("has_rejected", rejected / (rejected + 1))
        self.put("rare_share", self.rare / (others + 4))
        self.put("foreignness", (self.foreign - self.foreignness(at)) / (others + 1))
        self.put("has_no_capitals", self.capitals == 0)
        self.put("capitals_share", self.capitals / (others + 2))
        self.put("has_no_stop", self.marks == 0)
        self.put("mean_logprob", (self.logprob - self.lattice.typed_logprob[at] - 6) / (others + 2))
        self.put("error_share", errors / (others + 4))
        self.put("error_level", errors / (errors + 0.02 * others + 0.5))
        self.put("errors_beside", near_errors)
        return 0

    def put_typed(self, at: int) -> int:
        """What is known of the word as typed, and of its two neighbours."""
        self.begin("typed")
        capitals = self.lattice.field(at, CAPITALS)
        opens = self.lattice.field(at - 1, KIND) == STOP
        self.put("is_not_in_model", self.readings[at, FIRST_WORD] == UNK)
        self.put("is_in_no_list", self.readings[at, ENTRY] == self.lexicon.unknown)
        self.put("is_rejected", self.is_rejected(at))
        self.put_evidence(at)
        self.put("foreignness", self.foreignness(at))
        self.put("is_possessive", self.readings[at, POSSESSIVE])
        self.put("opens_with_capital", capitals == TITLE_CASE and opens)
        self.put("is_name", capitals == TITLE_CASE and not opens)
        self.put("is_all_capitals", capitals == ALL_CAPS)
        self.put("opens_sentence", opens)
        self.put("ends_line", self.readings[min(at + 1, self.lattice.size - 1), FIRST_WORD] < 0)
        for side in range(2):
            self.begin("next") if side else self.begin("previous")
            beside = at - 1 + 2 * side
            is_word = self.lattice.field(beside, KIND) == WORD
            self.put(
                "is_name",
                is_word
                and self.lattice.field(beside, CAPITALS) != 0
                and self.lattice.field(beside - 1, KIND) != STOP,
            )
            self.put("is_rejected", self.is_rejected(beside))
            self.put("is_mark", self.lattice.field(beside, KIND) == PUNCTUATION)
            self.put("is_attached", self.is_attached(beside, at + side))
        self.begin("typed")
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
        self.put("log_count", self.lattice.evidence(reading, COUNT) / 16.0)
        self.put("dictionary_level", self.lattice.evidence(reading, LISTED) / 16.0)
        self.put("zipf", self.lattice.evidence(reading, ZIPF) / 25.0)
        return self.put("capitalised_share", self.lattice.evidence(reading, CAPITALISED) / 255.0)

    def put_scores(self, reading: int) -> int:
        self.put("logprob", self.left(reading))
        self.put("logprob_after", self.scores[reading, RIGHT])
        self.put("class_logprob", self.scores[reading, CLASS_LEFT])
        self.put("order", self.scores[reading, LEFT_ORDER])
        return self.put("order_after", self.scores[reading, RIGHT_ORDER])

    def put_spelling(self, at: int) -> int:
        """The word's length and, if the model lacks it, how much its letters look like a word."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        self.search.spell(self.lattice.tokens.keys, start, end)
        length = self.search.length - 2
        total = worst = 0.0
        stem = run = 0
        if self.readings[at, FIRST_WORD] == UNK:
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
        self.put("length", min(length, 16))
        self.put("inverse_length", 1.0 / max(length, 1))
        self.put("is_not_ascii", end - start > length)
        self.put("letters_logprob", max(total, -40.0))
        self.put("letters_mean", total / (length + 1))
        self.put("letters_worst", worst)
        self.put("stem_share", stem / max(length, 1.0))
        self.put("has_prefix", self.prefix_before_word(length) if self.is_rejected(at) else 0)
        return self.put("has_triple_letter", run)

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
        """What the channel, the lexicon and the language models say of a candidate."""
        change, last = self.readings[reading, CHANGE], at + self.readings[reading, SPAN] - 1
        self.put("cost", self.readings[reading, COST] / 8.0)
        self.put("slip_cost", min(self.readings[reading, SLIP_COST] / 8.0, 40.0))
        self.put("ear_cost", min(self.readings[reading, EAR_COST] / 8.0, 40.0))
        self.put("edits", self.readings[reading, EDITS])
        self.put("familiarity", self.readings[reading, FAMILIAR])
        self.put("is_split", change == SPLIT)
        self.put("extra_words", min(self.readings[reading, WORD_COUNT] - 1, 4))
        self.put("is_join", change == JOIN)
        self.put("joins_over_mark", last - at > 1)
        self.put(
            "joined_log_count", self.lattice.evidence(last, COUNT) / 16.0 if change == JOIN else 0.0
        )
        self.put("joined_is_rejected", self.is_rejected(last) and change == JOIN)
        self.put("is_possessive", self.readings[reading, POSSESSIVE])
        self.put_evidence(reading)
        self.put(
            "lacks_its_capital",
            self.lattice.evidence(reading, CAPITALISED) > 128
            and self.lattice.field(at, CAPITALS) == 0,
        )
        self.put_scores(reading)
        self.put("is_known_misspelling", self.is_known_misspelling(reading, at))
        self.put("class_gain", self.scores[reading, CLASS_LEFT] - self.scores[at, CLASS_LEFT])
        self.put(
            "class_gain_after", self.scores[reading, CLASS_RIGHT] - self.scores[at, CLASS_RIGHT]
        )
        self.put("gain", self.left(reading) - self.scores[at, LEFT])
        return self.put("gain_after", self.scores[reading, RIGHT] - self.scores[at, RIGHT])

    def is_known_misspelling(self, reading: int, at: int) -> bool:
        """Whether a list of misspellings has the typed word for this reading."""
        if self.readings[reading, SPAN] > 1 or self.lattice.evidence(at, LISTED) > WELL_LISTED:
            return False
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at, KEY_END)
        key = 3 * self.lexicon.words.hash(self.lattice.tokens.keys, start, end)
        for part in range(self.readings[reading, WORD_COUNT]):
            word = self.readings[reading, FIRST_WORD + part]
            start, end = self.lexicon.words.starts[word], self.lexicon.words.starts[word + 1]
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
        self.put("length_change", max(-4, min(size - typed_size, 4)))
        self.put("length", min(size, 12))
        self.put("changes_first_letter", head == 0)
        self.put("changes_last_letter", tail == 0)
        self.put("shared_ends", (head + tail) / max(typed_size, size, 1.0))
        self.put("apostrophes_added", apostrophes)
        self.put("is_only_apostrophe", apostrophes == size - typed_size and head + tail == shorter)
        self.put(
            "is_only_final_s",
            head == shorter and size + typed_size == 2 * head + 1 and self.ends_in_s(at, text, end),
        )
        self.put("adds_new_letter", letters & ~typed_letters != 0)
        return self.put("drops_a_letter", typed_letters & ~letters != 0)

    def ends_in_s(self, at: int, text: memoryview, end: int) -> bool:
        last_typed = self.lattice.tokens.keys[self.lattice.field(at, KEY_END) - 1]
        return ord("s") in (text[end - 1], last_typed)
