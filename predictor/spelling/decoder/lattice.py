"""The lattice: a bounded stretch of one paragraph, with every reading of each of its words.

A *position* is a token, and a *reading* is something that the writer may have meant by it. Readings
are the rows of one table. Row i is position i as typed, and its candidates are the rows
first[i]:last[i]. choice[i] is the row that the decoder prefers so far.
"""

from __future__ import annotations

import cython
import numpy as np

from predictor.array_types import FloatView
from predictor.lm.scorer import Scorer
from predictor.lm.state_fields import DEPTH, MATCHED, STATE_SIZE
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import EOS, UNK
from predictor.spelling.channel.beam_search import Search
from predictor.spelling.decoder.lattice_fields import (
    BREAK,
    CHANGE,
    CLASS_LEFT,
    ENTRY,
    FIRST_WORD,
    KEEP,
    LEFT,
    LEFT_ORDER,
    MAX_POSITIONS,
    MAX_READINGS,
    OWN,
    POSSESSIVE,
    READING_COLUMNS,
    REPLACE,
    RIGHT,
    RIGHT_ORDER,
    SCORE_COLUMNS,
    SPAN,
    USUAL_SIZE,
    WORD_COUNT,
)
from predictor.spelling.lexicon.entries import Lexicon, OwnWords
from predictor.spelling.lexicon.word_fields import ACCEPTED, CLASS, COST, EDITS, IN_CLASS, OWN_WORD
from predictor.text.scanner import Tokens, scan
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    CODE,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    NEW_LINE,
    NEW_PARAGRAPH,
    PUNCTUATION,
    STOP,
    TITLE_CASE,
    TOUCHING,
    WORD,
)
from predictor.text.word_fragments import Marks

MIN_LOGPROB = -12.0
ROOM = 96  # more readings than one position can get


class Lattice:
    """One thread's lattice. It is filled again for each stretch of text."""

    def __init__(self, scorer: Scorer, lexicon: Lexicon, search: Search, own: OwnWords) -> None:
        self.scorer, self.lexicon, self.search = scorer, lexicon, search
        self.trie: Trie = scorer.trie
        self.open(scan(""), own)
        self.token, self.first, self.last, self.choice = (
            np.zeros(MAX_POSITIONS, np.int32).data for _ in range(4)
        )
        self.typed_logprob: FloatView = np.zeros(MAX_POSITIONS).data
        self.readings = np.zeros((MAX_READINGS, READING_COLUMNS), np.int32).data
        self.scores: FloatView = np.zeros((MAX_READINGS, SCORE_COLUMNS)).data
        # The state before each position as typed, and then two spare pairs of states, each for the
        # word model and the class model. Cython refuses this list if lattice.pxd has another size.
        self.states = [0 for _ in range(STATE_SIZE * (MAX_POSITIONS + 5))]
        self.spare = STATE_SIZE * (MAX_POSITIONS + 1)
        self.size = self.count = 0

    def open(self, tokens: Tokens, own: OwnWords) -> None:
        """Start on a text, for a writer with these words of their own."""
        self.tokens, self.marks, self.own = tokens, Marks(tokens), own

    def read(self, index: int) -> int:
        """Take in the tokens from `index` on, and return the index of the first one left over."""
        self.size = self.count = 0
        while index < self.tokens.count and self.size < MAX_POSITIONS:
            is_stop = self.tokens.rows[index, KIND] == STOP
            if not (is_stop and self.is_wrapped(index)):
                self.add_position(index)
            index += 1
            if is_stop and index < self.tokens.count:
                is_paragraph = self.tokens.rows[index, GAP] == NEW_PARAGRAPH
                if is_paragraph or (self.size >= USUAL_SIZE and not self.is_wrapped(index - 1)):
                    break
        self.score_typed()
        return index

    def read_example(self) -> None:
        """Hold one word with one candidate, which is enough to walk through every feature."""
        self.open(scan("a"), self.own)
        self.read(0)
        self.first[0], self.last[0] = self.count, self.count + 1
        self.add_word(self.add_reading(REPLACE, UNK, 1), UNK)

    def is_wrapped(self, stop: int) -> bool:
        """Whether a sentence only seems to end because its line does."""
        if stop + 1 == self.tokens.count or self.tokens.rows[stop + 1, GAP] != NEW_LINE:
            return False
        if self.tokens.rows[stop + 1, KIND] != WORD or self.tokens.rows[stop + 1, CAPITALS]:
            return False
        last = self.tokens.keys[self.tokens.rows[stop - 1, KEY_START]]
        return self.tokens.rows[stop - 1, KIND] != PUNCTUATION or last in (ord(","), ord(";"))

    def add_position(self, index: int) -> int:
        """Add a token, with its reading as typed."""
        at = self.add_reading(KEEP, self.lexicon.unknown, 1)
        self.size += 1
        self.token[at], self.first[at], self.last[at], self.choice[at] = index, 0, 0, at
        word = self.scorer.token_id(self.tokens, index)
        if word == EOS and self.tokens.rows[index - 1, KIND] != PUNCTUATION:
            word = BREAK  # a heading, a query or a line still being typed
        self.add_word(at, word)
        if self.tokens.rows[index, KIND] == WORD:
            start, end = self.tokens.rows[index, KEY_START], self.tokens.rows[index, KEY_END]
            self.identify(at, start, end)
            if self.readings[at, FIRST_WORD] == UNK and self.has_possessive_ending(at):
                self.readings[at, POSSESSIVE] = 1
                self.readings[at, FIRST_WORD] = max(
                    self.lexicon.words.find(self.tokens.keys, start, end - 2), UNK
                )
                self.identify(at, start, end - 2)
        return 0

    def score_typed(self) -> int:
        """Score the words as typed. A batch goes first, to bring their n-grams into the cache."""
        words, scores, count = [0] * 256, [0.0] * 256, min(self.size, 256)
        for at in range(count):
            words[at] = max(self.readings[at, FIRST_WORD], UNK)
        self.trie.score_run(words, count, scores)
        self.trie.begin(self.states, 0)
        for at in range(self.size):
            state = STATE_SIZE * at
            self.typed_logprob[at] = self.step(
                state, state + STATE_SIZE, self.readings[at, FIRST_WORD]
            )
        return 0

    def identify(self, at: int, start: int, end: int) -> int:
        """Find what is known about the word with the key keys[start:end]."""
        word = self.readings[at, FIRST_WORD]
        if word == UNK and self.scorer.verbatim and self.search.spell(self.tokens.keys, start, end):
            word = max(self.search.exact(self.lexicon.trie, 1, self.search.length - 1), UNK)
            self.readings[at, FIRST_WORD] = word  # such a model may have it in another case
        if self.own.strength(self.tokens.keys, start, end) == OWN_WORD:
            self.readings[at, ENTRY] = self.lexicon.own
        elif word != UNK:
            self.readings[at, ENTRY] = word
        elif self.readings[at, ENTRY] != self.lexicon.own:
            self.readings[at, ENTRY] = self.lexicon.listed_entry(self.tokens.keys, start, end)
        return 0

    def has_possessive_ending(self, at: int) -> bool:
        start, end = self.field(at, KEY_START), self.field(at, KEY_END)
        if end - start < 4 or self.tokens.keys[end - 2] != ord("'"):
            return False
        return self.tokens.keys[end - 1] == ord("s")

    def field(self, at: int, column: int) -> int:
        """A column of the token at a position; outside the lattice, that of a sentence's end."""
        if 0 <= at < self.size:
            return self.tokens.rows[self.token[at], column]
        return STOP if column == KIND else 0

    def is_open(self, at: int) -> bool:
        """Whether a position may be changed: a plain word, and not one of the person's own."""
        return not TITLE_CASE < self.field(at, CAPITALS) < ALL_CAPS and self.is_whole_word(at)

    def is_whole_word(self, at: int) -> bool:
        """Whether a position would be open, if it had no capital inside it."""
        if self.field(at, KIND) != WORD:
            return False
        if self.marks.is_piece(self.token[at]):
            return False
        if self.lexicon.has_dictionary and self.marks.is_shortened(self.token[at]):
            return False
        has_room = self.count + ROOM < len(self.readings)
        return has_room and self.readings[at, ENTRY] != self.lexicon.own

    def is_open_code(self, at: int) -> bool:
        """Whether a position looks like code, but no list and nobody knows it as such."""
        start, end = self.field(at, KEY_START), self.field(at, KEY_END)
        if self.field(at, KIND) != CODE or self.count + ROOM >= len(self.readings):
            return False
        is_known = self.lexicon.words.find(self.tokens.keys, start, end) >= 0
        is_called = self.field(at + 1, GAP) == TOUCHING and self.mark(at + 1) == ord("(")
        return not (is_known or is_called or self.own.strength(self.tokens.keys, start, end))

    def is_rejected(self, at: int) -> bool:
        """Whether a position is a word, and one that the lexicon does not accept."""
        return self.field(at, KIND) == WORD and not self.flags(at) & ACCEPTED

    def is_capital_letter(self, at: int) -> bool:
        """Whether a word is one capital from A to Z, which may be an initial, a grade or a type."""
        size = self.field(at, KEY_END) - self.field(at, KEY_START)
        return size == 1 and self.field(at, CAPITALS) != 0

    def is_name(self, at: int) -> bool:
        """Whether a word has a capital, and follows another word."""
        return self.field(at, CAPITALS) != 0 and self.field(at - 1, KIND) == WORD

    def opens_line(self, at: int) -> bool:
        """Whether a position starts a line that is not merely wrapped, or starts the lattice."""
        return (
            self.field(at - 1, KIND) == STOP and not 0 < self.field(at, GAP) < NEW_LINE
        ) or at == 0

    def mark(self, at: int) -> int:
        """The character at a position that is one mark of punctuation; otherwise 0."""
        return self.marks.mark(self.token[at]) if 0 <= at < self.size else 0

    def is_attached(self, beside: int, later: int) -> bool:
        """Whether a mark such as a hyphen or an apostrophe ties a neighbour to the word."""
        if self.field(beside, KIND) != PUNCTUATION or self.field(later, GAP) != TOUCHING:
            return False
        mark = self.tokens.keys[self.field(beside, KEY_START)]
        return mark in (ord("-"), ord("'"), ord("/"), ord(";"))

    def article_fit(self, at: int, word: int) -> float:
        """The log odds that the sound after a position takes this article and not the other one.

        It is 0 for any other word. Quotes and other marks before the sound are passed over.
        """
        if word not in (self.lexicon.a, self.lexicon.an):
            return 0.0
        is_quoted = self.field(at + 1, KIND) == PUNCTUATION and self.field(at + 2, GAP) == TOUCHING
        after = at + 1 + is_quoted
        if self.field(at + 1, GAP) == TOUCHING or self.field(after, KIND) > CODE:
            return 0.0
        start, end = self.field(after, KEY_START), self.field(after, KEY_END)
        while start < end and self.tokens.keys[start] == ord("`"):
            start, end = start + 1, end - 1
        capitals, first_two = self.field(after, CAPITALS), 0b11
        is_capitals = capitals == ALL_CAPS or capitals & first_two == first_two  # "URLs" too
        odds = self.lexicon.takes_an(self.tokens.keys, start, end, is_capitals)
        return odds if word == self.lexicon.an else -odds

    def has_candidate(self, at: int, word: int) -> bool:
        """Whether the position that is being filled has a word among its candidates already."""
        for reading in range(self.first[at], self.count):
            if self.readings[reading, FIRST_WORD] == word and self.is_one_word(reading):
                return True
        return False

    def is_one_word(self, reading: int) -> bool:
        """Whether a reading is one word in place of one token."""
        return self.readings[reading, WORD_COUNT] == 1 == self.readings[reading, SPAN]

    def pair_key(self, reading: int, at: int) -> int:
        """The hash of the typed tokens with a reading of them, for the tables of misspellings."""
        key = 0
        for typed in range(at, at + self.readings[reading, SPAN]):
            start, end = self.field(typed, KEY_START), self.field(typed, KEY_END)
            key += 3 * self.lexicon.words.hash(self.tokens.keys, start, end)
        for part in range(self.readings[reading, WORD_COUNT]):
            key += self.lexicon.word_hash(self.readings[reading, FIRST_WORD + part])
        return key & 0x7FFFFFFF

    def flags(self, reading: int) -> int:
        return self.lexicon.flags[self.readings[reading, ENTRY]]

    def evidence(self, reading: int, column: int) -> int:
        return self.lexicon.evidence[self.readings[reading, ENTRY], column]

    def add_reading(self, change: int, entry: int, span: int) -> int:
        """Start a new row, which has no words yet, and return its number."""
        reading = self.count
        if reading == len(self.readings):
            with cython.gil:
                raise IndexError("a position has more than ROOM readings")
        self.count += 1
        for column in range(FIRST_WORD):
            self.readings[reading, column] = 0
        self.readings[reading, CHANGE], self.readings[reading, ENTRY] = change, entry
        self.readings[reading, SPAN], self.readings[reading, OWN] = span, -1
        return reading

    def add_word(self, reading: int, word: int) -> int:
        self.readings[reading, FIRST_WORD + self.readings[reading, WORD_COUNT]] = word
        self.readings[reading, WORD_COUNT] += 1
        return 0

    def set_cost(self, reading: int, cost: int) -> int:
        """Give a reading one edit of this cost for every kind of writer, or none if it is 0."""
        for column in range(COST, EDITS):
            self.readings[reading, column] = cost
        self.readings[reading, EDITS] = cost > 0
        return 0

    def logprob_after(self, first: int, second: int, word: int) -> float:
        """log10 P(word | first second), with no other context."""
        self.states[self.spare + DEPTH] = 0
        self.step(self.spare, self.spare, first)
        self.step(self.spare, self.spare, second)
        return self.step(self.spare, self.spare, word)

    def step(self, before: int, after: int, word: int) -> float:
        """log10 P(word | the state at `before`). The state at `after` then includes the word."""
        logprob = 0.0 if word == BREAK else self.trie.advance(self.states, before, after, word)
        if word == UNK:  # it has the probability of about one use, whatever a table counts as one
            logprob += self.lexicon.log_unit - self.lexicon.log_unknown_uses
            if self.lexicon.log_unknown_uses:  # the n-grams that hold <unk> are other words'
                self.states[after + DEPTH], self.states[after + MATCHED] = 0, 1
        if word in (BREAK, EOS):
            self.trie.begin(self.states, after)
            self.states[after + MATCHED] = 0
        return max(logprob, MIN_LOGPROB)

    def has_forgotten(self, state: int, position: int) -> bool:
        """Whether both a state and the typed text's after a position recall only the last word."""
        typed = STATE_SIZE * (position + 1)
        return self.states[state + DEPTH] == 1 == self.states[typed + DEPTH]

    def class_step(self, before: int, after: int, word: int) -> float:
        """The same step in the class model: P(class | classes before) P(word | class)."""
        logprob = 0.0
        if word != BREAK:
            group = self.lexicon.evidence[word, CLASS]
            logprob = self.lexicon.class_model.advance(self.states, before, after, group)
            logprob -= self.lexicon.evidence[word, IN_CLASS] / 16.0
        if word in (BREAK, EOS):
            self.lexicon.class_model.begin(self.states, after)
        return max(logprob, MIN_LOGPROB)

    def score(self, reading: int, at: int, before: int, stop: int) -> int:
        """Score a reading of position `at`, and the chosen readings up to `stop`.

        The word model's state is at `before`, and the class model's comes next.
        """
        for column in range(SCORE_COLUMNS):
            self.scores[reading, column] = 0.0
        state, current, side, order = self.spare, reading, LEFT, LEFT_ORDER
        while at < stop:
            for part in range(self.readings[current, WORD_COUNT]):
                word = self.readings[current, FIRST_WORD + part]
                self.scores[reading, side] += self.step(before, state, word)
                if self.lexicon.has_classes:
                    self.scores[reading, CLASS_LEFT + side - LEFT] += self.class_step(
                        before + STATE_SIZE, state + STATE_SIZE, word
                    )
                before = state
                if part == 0 and order:
                    self.scores[reading, order] = self.states[state + MATCHED]
            at += self.readings[current, SPAN]
            side, order = RIGHT, RIGHT_ORDER if side == LEFT else 0
            current = self.choice[min(at, self.size - 1)]
        return 0
