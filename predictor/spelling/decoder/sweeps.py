"""The kernel that decides what a paragraph meant.

A first sweep ranks each doubtful word between the chosen words on its left and the typed words on
its right. A second sweep ranks it again, now with chosen words on both sides and with the number
of errors that the first expects in the rest of the paragraph, so that a noisy writer is corrected
more boldly than a careful one.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import e, log

import cython
import numpy as np

from predictor.files.archive import FloatView
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.candidates import Proposer
from predictor.spelling.decoder.features import Describer
from predictor.spelling.decoder.lattice import Window
from predictor.spelling.decoder.ranker import Ranker
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    AMERICAN,
    BRITISH,
    CHANGE,
    COST,
    COUNT,
    FIRST_PART,
    LEFT,
    MOST_POSITIONS,
    OWN,
    PARTS,
    POSSESSIVE,
    PROBABILITY,
    RIGHT,
    SCORE_COLUMNS,
    SPAN,
    UNLISTED,
)
from predictor.text.scanner import Tokens

COUNTS_PER_LOG10 = 16 * log(10)
NEGLIGIBLE = 0.001  # a word that is this unlikely to be wrong is not ranked twice


class Decoder:
    """One thread's decoder. `rankers` are those of the two sweeps, and that of lone words."""

    def __init__(self, window: Window, rankers: Sequence[Ranker]) -> None:
        self.window, self.readings, self.scores = window, window.readings, window.scores
        self.proposer, self.describer = Proposer(window), Describer(window)
        self.first_ranker, self.second_ranker, self.lone_ranker = rankers
        self.doubt: FloatView = np.zeros(MOST_POSITIONS).data  # P(wrong), by the first sweep
        self.surroundings = np.zeros(MOST_POSITIONS, np.int64).data
        self.ranked_in = np.zeros(MOST_POSITIONS, np.int64).data
        self.history = np.zeros(12 * MOST_POSITIONS + 1, np.int64).data

    def decode(
        self,
        tokens: Tokens,
        own: OwnWords,
        least_doubt: float,
        unknown: bool,
        most: int,
        sweeps: int = 2,
    ) -> list[Site]:
        """The sites that are wrong with a probability of `least_doubt` or more.

        With `unknown`, words that are not accepted are listed too. With no sweeps, each word is
        ranked alone, by plain word frequencies.
        """
        self.window.open(tokens, own)
        sites = []
        index = 0
        while index < tokens.count:
            with cython.nogil:
                index = self.window.read(index)
                self.decode_window(sweeps)
            at = lean = 0
            for each in range(self.window.size):
                flags = self.window.flags(each)
                lean += (flags & BRITISH != 0) - (flags & AMERICAN != 0)
            while at < self.window.size:
                if self.window.last[at] > self.window.first[at]:
                    is_listed = unknown and not self.window.flags(at) & ACCEPTED
                    if is_listed or 1 - self.scores[at, PROBABILITY] >= least_doubt:
                        sites.append(self.site(at, most, lean))
                at += self.readings[self.window.choice[at], SPAN]
        return sites

    def site(self, at: int, most: int, lean: int) -> Site:
        """A position with its `most` likeliest other readings."""
        ranked = [
            (-self.scores[reading, PROBABILITY], reading)
            for reading in range(self.window.first[at], self.window.last[at])
            if self.readings[reading, CHANGE] != UNLISTED
        ]
        ranked.sort()
        return Site(
            self.window.token[at],
            self.window.flags(at) & ACCEPTED != 0,
            self.candidate(at),
            [self.candidate(reading) for _, reading in ranked[:most]],
            self.describer.capitals > 0,
            lean,
        )

    def candidate(self, row: int) -> Candidate:
        parts = self.readings[row, PARTS]
        return Candidate(
            self.scores[row, PROBABILITY],
            self.readings[row, SPAN],
            [self.readings[row, FIRST_PART + part] for part in range(parts)],
            self.readings[row, OWN],
            self.readings[row, POSSESSIVE] != 0,
            -self.readings[row, COST] / COSTS_PER_LOG10,
            self.scores[row, LEFT] + self.scores[row, RIGHT],
        )

    def decode_window(self, sweeps: int) -> int:
        self.proposer.propose_all(sweeps == 0)
        for at in range(self.window.size):
            self.doubt[at], self.ranked_in[at], self.surroundings[at] = 0.0, 0, -1
        if self.window.count == self.window.size:
            return 0
        self.describer.survey()
        if sweeps == 0:
            return self.rank_alone()
        self.sweep(1, self.first_ranker)
        return self.sweep(2, self.second_ranker) if sweeps == 2 else 0

    def sweep(self, number: int, ranker: Ranker) -> int:
        errors = 0.0
        for each in range(self.window.size):
            errors += self.doubt[each]
        at = written = 0
        while at < self.window.size:
            if self.window.last[at] > self.window.first[at]:
                is_new = self.score_in_context(at, written)
                if number == 1:
                    self.describer.describe(at, 0.0, 0.0)
                    self.doubt[at] = self.rank(at, ranker)
                    self.ranked_in[at] = number
                elif is_new or self.doubt[at] > NEGLIGIBLE:
                    near = self.doubt[at - 1] if at else 0.0
                    near += self.doubt[at + 1] if at + 1 < self.window.size else 0.0
                    self.describer.describe(at, max(errors - self.doubt[at], 0.0), near)
                    self.rank(at, ranker)
                    self.ranked_in[at] = number
            chosen = self.window.choice[at]
            for part in range(self.readings[chosen, PARTS]):
                self.history[written] = self.readings[chosen, FIRST_PART + part]
                written += 1
            at += self.readings[chosen, SPAN]
        return 0

    def score_in_context(self, at: int, written: int) -> bool:
        """Score a position's readings between the chosen words, unless those are as last time."""
        reach, span = self.window.trie.order - 1, 1
        for reading in range(self.window.first[at], self.window.last[at]):
            span = max(span, self.readings[reading, SPAN])
        stop = min(at + span + reach, self.window.size)
        surroundings = 0
        for other in range(max(at - reach, 0), stop):
            surroundings += (other != at) * (self.window.choice[other] - other)
        if surroundings == self.surroundings[at]:
            return False
        self.surroundings[at] = surroundings
        state = self.window.spare + 16
        self.window.trie.begin(self.window.states, state)
        self.window.lexicon.class_model.begin(self.window.states, state + 8)
        for earlier in range(max(written - reach, 0), written):
            self.window.step(state, state, self.history[earlier])
            if self.window.lexicon.has_classes:
                self.window.class_step(state + 8, state + 8, self.history[earlier])
        self.window.score(at, at, state, stop)
        for reading in range(self.window.first[at], self.window.last[at]):
            if self.readings[reading, CHANGE] != UNLISTED:
                self.window.score(reading, at, state, stop)
        return True

    def rank_alone(self) -> int:
        for at in range(self.window.size):
            if self.window.last[at] > self.window.first[at]:
                self.score_alone(at)
                for reading in range(self.window.first[at], self.window.last[at]):
                    self.score_alone(reading)
                self.describer.describe(at, 0.0, 0.0)
                self.rank(at, self.lone_ranker)
        return 0

    def score_alone(self, reading: int) -> int:
        logprob = 0.0
        for part in range(self.readings[reading, PARTS]):
            word = self.readings[reading, FIRST_PART + part]
            logprob += self.window.lexicon.evidence[word, COUNT] / COUNTS_PER_LOG10
            logprob -= self.window.lexicon.log_tokens
        for column in range(SCORE_COLUMNS):
            self.scores[reading, column] = logprob if column == LEFT else 0.0
        return 0

    def rank(self, at: int, ranker: Ranker) -> float:
        """Give each reading its probability, choose the likeliest, and return P(wrong)."""
        first, last = self.window.first[at], self.window.last[at]
        total = self.scores[at, PROBABILITY] = 1.0
        best = at
        for reading in range(first, last):
            odds = e ** min(ranker.log_odds(self.describer.rows, reading), 60.0)
            self.scores[reading, PROBABILITY] = odds
            total += odds
            is_word = self.readings[reading, CHANGE] != UNLISTED
            if is_word and odds > self.scores[best, PROBABILITY]:
                best = reading
        self.window.choice[at] = best
        self.scores[at, PROBABILITY] /= total
        for reading in range(first, last):
            self.scores[reading, PROBABILITY] /= total
        return 1 - 1 / total
