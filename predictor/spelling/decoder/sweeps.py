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

from predictor.array_types import FloatView
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.candidates import CandidateGenerator
from predictor.spelling.decoder.features import FeatureExtractor
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    CHANGE,
    FIRST_PART,
    LEFT,
    MAX_POSITIONS,
    OWN,
    PARTS,
    POSSESSIVE,
    PROBABILITY,
    RIGHT,
    SCORE_COLUMNS,
    SPAN,
    UNLISTED,
)
from predictor.spelling.decoder.ranker import Ranker
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.lexicon.word_fields import ACCEPTED, AMERICAN, BRITISH, COST, COUNT
from predictor.text.scanner import Tokens

COUNTS_PER_LOG10 = 16 * log(10)
NEGLIGIBLE = 0.001  # a word that is this unlikely to be wrong is not ranked twice


class Decoder:
    """One thread's decoder. `rankers` are those of the two sweeps, and that of lone words."""

    def __init__(self, lattice: Lattice, rankers: Sequence[Ranker]) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.generator, self.extractor = CandidateGenerator(lattice), FeatureExtractor(lattice)
        self.first_ranker, self.second_ranker, self.lone_ranker = rankers
        self.doubt: FloatView = np.zeros(MAX_POSITIONS).data  # P(wrong), by the first sweep
        self.surroundings = np.zeros(MAX_POSITIONS, np.int64).data
        self.ranked_in = np.zeros(MAX_POSITIONS, np.int64).data
        self.history = np.zeros(12 * MAX_POSITIONS + 1, np.int64).data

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
        self.lattice.open(tokens, own)
        sites = []
        index = 0
        while index < tokens.count:
            with cython.nogil:
                index = self.lattice.read(index)
                self.decode_lattice(sweeps)
            at = lean = 0
            for each in range(self.lattice.size):
                flags = self.lattice.flags(each)
                lean += (flags & BRITISH != 0) - (flags & AMERICAN != 0)
            while at < self.lattice.size:
                if self.lattice.last[at] > self.lattice.first[at]:
                    is_listed = unknown and not self.lattice.flags(at) & ACCEPTED
                    if is_listed or 1 - self.scores[at, PROBABILITY] >= least_doubt:
                        sites.append(self.site(at, most, lean))
                at += self.readings[self.lattice.choice[at], SPAN]
        return sites

    def site(self, at: int, most: int, lean: int) -> Site:
        """A position with its `most` likeliest other readings."""
        ranked = [
            (-self.scores[reading, PROBABILITY], reading)
            for reading in range(self.lattice.first[at], self.lattice.last[at])
            if self.readings[reading, CHANGE] != UNLISTED
        ]
        ranked.sort()
        return Site(
            self.lattice.token[at],
            self.lattice.flags(at) & ACCEPTED != 0,
            self.candidate(at),
            [self.candidate(reading) for _, reading in ranked[:most]],
            self.extractor.capitals > 0,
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

    def decode_lattice(self, sweeps: int) -> int:
        self.generator.propose_all(sweeps == 0)
        for at in range(self.lattice.size):
            self.doubt[at], self.ranked_in[at], self.surroundings[at] = 0.0, 0, -1
        if self.lattice.count == self.lattice.size:
            return 0
        self.extractor.survey()
        if sweeps == 0:
            return self.rank_alone()
        self.sweep(1, self.first_ranker)
        return self.sweep(2, self.second_ranker) if sweeps == 2 else 0

    def sweep(self, number: int, ranker: Ranker) -> int:
        errors = 0.0
        for each in range(self.lattice.size):
            errors += self.doubt[each]
        at = written = 0
        while at < self.lattice.size:
            if self.lattice.last[at] > self.lattice.first[at]:
                is_new = self.score_in_context(at, written)
                if number == 1:
                    self.extractor.describe(at, 0.0, 0.0)
                    self.doubt[at] = self.rank(at, ranker)
                    self.ranked_in[at] = number
                elif is_new or self.doubt[at] > NEGLIGIBLE:
                    near = self.doubt[at - 1] if at else 0.0
                    near += self.doubt[at + 1] if at + 1 < self.lattice.size else 0.0
                    self.extractor.describe(at, max(errors - self.doubt[at], 0.0), near)
                    self.rank(at, ranker)
                    self.ranked_in[at] = number
            chosen = self.lattice.choice[at]
            for part in range(self.readings[chosen, PARTS]):
                self.history[written] = self.readings[chosen, FIRST_PART + part]
                written += 1
            at += self.readings[chosen, SPAN]
        return 0

    def score_in_context(self, at: int, written: int) -> bool:
        """Score a position's readings between the chosen words, unless those are as last time."""
        reach, span = self.lattice.trie.order - 1, 1
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            span = max(span, self.readings[reading, SPAN])
        stop = min(at + span + reach, self.lattice.size)
        surroundings = 0
        for other in range(max(at - reach, 0), stop):
            surroundings += (other != at) * (self.lattice.choice[other] - other)
        if surroundings == self.surroundings[at]:
            return False
        self.surroundings[at] = surroundings
        state = self.lattice.spare + 16
        self.lattice.trie.begin(self.lattice.states, state)
        self.lattice.lexicon.class_model.begin(self.lattice.states, state + 8)
        for earlier in range(max(written - reach, 0), written):
            self.lattice.step(state, state, self.history[earlier])
            if self.lattice.lexicon.has_classes:
                self.lattice.class_step(state + 8, state + 8, self.history[earlier])
        self.lattice.score(at, at, state, stop)
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            if self.readings[reading, CHANGE] != UNLISTED:
                self.lattice.score(reading, at, state, stop)
        return True

    def rank_alone(self) -> int:
        for at in range(self.lattice.size):
            if self.lattice.last[at] > self.lattice.first[at]:
                self.score_alone(at)
                for reading in range(self.lattice.first[at], self.lattice.last[at]):
                    self.score_alone(reading)
                self.extractor.describe(at, 0.0, 0.0)
                self.rank(at, self.lone_ranker)
        return 0

    def score_alone(self, reading: int) -> int:
        logprob = 0.0
        for part in range(self.readings[reading, PARTS]):
            word = self.readings[reading, FIRST_PART + part]
            logprob += self.lattice.lexicon.evidence[word, COUNT] / COUNTS_PER_LOG10
            logprob -= self.lattice.lexicon.log_tokens
        for column in range(SCORE_COLUMNS):
            self.scores[reading, column] = logprob if column == LEFT else 0.0
        return 0

    def rank(self, at: int, ranker: Ranker) -> float:
        """Give each reading its probability, choose the likeliest, and return P(wrong)."""
        first, last = self.lattice.first[at], self.lattice.last[at]
        total = self.scores[at, PROBABILITY] = 1.0
        best = at
        for reading in range(first, last):
            odds = e ** min(ranker.log_odds(self.extractor.rows, reading), 60.0)
            self.scores[reading, PROBABILITY] = odds
            total += odds
            is_word = self.readings[reading, CHANGE] != UNLISTED
            if is_word and odds > self.scores[best, PROBABILITY]:
                best = reading
        self.lattice.choice[at] = best
        self.scores[at, PROBABILITY] /= total
        for reading in range(first, last):
            self.scores[reading, PROBABILITY] /= total
        return 1 - 1 / total
