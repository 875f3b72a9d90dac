"""The decoder's working memory: a bounded stretch of one paragraph, and its readings.

Position i is a token, and reading i is that token as typed. Other readings follow in the same
table; those of position i are first[i]:last[i].
"""

from __future__ import annotations

import numpy as np

from predictor.array_types import FloatView
from predictor.lm.scorer import Scorer
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import EOS, UNK
from predictor.spelling.channel.beam_search import Search
from predictor.spelling.decoder.lattice_fields import (
    BREAK,
    CHANGE,
    CLASS_LEFT,
    ENTRY,
    FIRST_PART,
    KEEP,
    LEFT,
    LEFT_ORDER,
    MAX_POSITIONS,
    MAX_READINGS,
    OWN,
    PARTS,
    POSSESSIVE,
    READING_COLUMNS,
    RIGHT,
    RIGHT_ORDER,
    SCORE_COLUMNS,
    SPAN,
    USUAL_SIZE,
)
from predictor.spelling.lexicon.entries import Lexicon, OwnWords
from predictor.spelling.lexicon.word_fields import CLASS, IN_CLASS
from predictor.text.scanner import Tokens, scan
from predictor.text.token_fields import (
    CAPITALS,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    NEW_LINE,
    NEW_PARAGRAPH,
    PUNCTUATION,
    STOP,
    WORD,
)
from predictor.text.word_fragments import Marks

MIN_LOGPROB = -12.0


class Lattice:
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
        self.states = [0] * 4840  # before each position as typed; then four spare ones
        self.spare = 8 * (MAX_POSITIONS + 1)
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

    def is_wrapped(self, stop: int) -> bool:
        """Whether a sentence only seems to end because its line does."""
        if stop + 1 == self.tokens.count or self.tokens.rows[stop + 1, GAP] != NEW_LINE:
            return False
        if self.tokens.rows[stop + 1, KIND] != WORD or self.tokens.rows[stop + 1, CAPITALS]:
            return False
        last = self.tokens.keys[self.tokens.rows[stop - 1, KEY_START]]
        return self.tokens.rows[stop - 1, KIND] != PUNCTUATION or last in (ord(","), ord(";"))

    def add_position(self, index: int) -> int:
        at = self.add_reading(KEEP, self.lexicon.unknown, 1)
        self.size += 1
        self.token[at], self.first[at], self.last[at], self.choice[at] = index, 0, 0, at
        word = self.scorer.token_id(self.tokens, index)
        if word == EOS and self.tokens.rows[index - 1, KIND] != PUNCTUATION:
            word = BREAK  # a heading, a query or a line still being typed
        self.add_part(at, word)
        if self.tokens.rows[index, KIND] == WORD:
            start, end = self.tokens.rows[index, KEY_START], self.tokens.rows[index, KEY_END]
            self.identify(at, start, end)
            if self.readings[at, FIRST_PART] == UNK and self.has_possessive_ending(at):
                self.readings[at, POSSESSIVE] = 1
                self.readings[at, FIRST_PART] = max(
                    self.lexicon.words.find(self.tokens.keys, start, end - 2), UNK
                )
                self.identify(at, start, end - 2)
        return 0

    def score_typed(self) -> int:
        """Scoring the words as a batch first brings their n-grams into the cache much sooner."""
        words, scores, count = [0] * 256, [0.0] * 256, min(self.size, 256)
        for at in range(count):
            words[at] = max(self.readings[at, FIRST_PART], UNK)
        self.trie.score_run(words, count, scores)
        self.trie.begin(self.states, 0)
        for at in range(self.size):
            self.typed_logprob[at] = self.step(8 * at, 8 * at + 8, self.readings[at, FIRST_PART])
        return 0

    def identify(self, at: int, start: int, end: int) -> int:
        """Find what is known about the word with the key keys[start:end]."""
        word = self.readings[at, FIRST_PART]
        if word == UNK and self.scorer.verbatim and self.search.spell(self.tokens.keys, start, end):
            word = max(self.search.exact(self.lexicon.trie, 1, self.search.length - 1), UNK)
            self.readings[at, FIRST_PART] = word  # such a model may have it in another case
        if self.own.words.count and self.own.words.find(self.tokens.keys, start, end) >= 0:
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

    def flags(self, reading: int) -> int:
        return self.lexicon.flags[self.readings[reading, ENTRY]]

    def evidence(self, reading: int, column: int) -> int:
        return self.lexicon.evidence[self.readings[reading, ENTRY], column]

    def add_reading(self, change: int, entry: int, span: int) -> int:
        reading = self.count
        self.count += 1
        for column in range(FIRST_PART):
            self.readings[reading, column] = 0
        self.readings[reading, CHANGE], self.readings[reading, ENTRY] = change, entry
        self.readings[reading, SPAN], self.readings[reading, OWN] = span, -1
        return reading

    def add_part(self, reading: int, word: int) -> int:
        self.readings[reading, FIRST_PART + self.readings[reading, PARTS]] = word
        self.readings[reading, PARTS] += 1
        return 0

    def step(self, before: int, after: int, word: int) -> float:
        """`Trie.advance`, across sentences too."""
        logprob = 0.0 if word == BREAK else self.trie.advance(self.states, before, after, word)
        if word in (BREAK, EOS):
            self.trie.begin(self.states, after)
            self.states[after + 7] = 0
        return max(logprob, MIN_LOGPROB)

    def class_step(self, before: int, after: int, word: int) -> float:
        """`step` in the class model: P(class | classes before) P(word | class)."""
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
        state, scores = self.spare, [0.0] * 7
        current, side, order = reading, LEFT, LEFT_ORDER
        while at < stop:
            for part in range(self.readings[current, PARTS]):
                word = self.readings[current, FIRST_PART + part]
                scores[side] += self.step(before, state, word)
                if self.lexicon.has_classes:
                    scores[CLASS_LEFT + side - LEFT] += self.class_step(before + 8, state + 8, word)
                before = state
                if part == 0 and order:
                    scores[order] = self.states[state + 7]
            at += self.readings[current, SPAN]
            side, order = RIGHT, RIGHT_ORDER if side == LEFT else 0
            current = self.choice[min(at, self.size - 1)]
        for column in range(7):
            self.scores[reading, column] = scores[column]
        return 0
