"""The kernel that decides what a paragraph meant.

A first sweep ranks each doubtful word between the chosen words on its left and the typed words on
its right. A second sweep ranks it again, now with chosen words on both sides and with the number
of errors that the first expects in the rest of the paragraph, so that a noisy writer is corrected
more boldly than a careful one. On request, the few words that are still undecided get a second
look from the transformer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import e

import cython
import numpy as np

from predictor.array_types import Array, FloatView
from predictor.lm.state_fields import STATE_SIZE
from predictor.rescoring.rescorer import Rescorer
from predictor.results import Features
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.candidates import CandidateGenerator
from predictor.spelling.decoder.features import FeatureExtractor
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    ALONE,
    BOTH_SWEEPS,
    CHANGE,
    FIRST_SWEEP,
    FIRST_WORD,
    LEFT,
    LOG_ODDS,
    MAX_POSITIONS,
    MAX_SPLIT_WORDS,
    OWN,
    POSSESSIVE,
    PROBABILITY,
    RESCORED,
    RESCORED_AS,
    RIGHT,
    SCORE_COLUMNS,
    SECOND_LOOK,
    SPAN,
    UNLISTED,
    WORD_COUNT,
)
from predictor.spelling.decoder.ranker import Ranker
from predictor.spelling.decoder.second_look import SecondLook
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.lexicon.word_fields import AMERICAN, BRITISH, COST
from predictor.text.scanner import Tokens
from predictor.text.token_fields import END, START

HASH_LIMIT = 2**31 - 1
NEGLIGIBLE = 0.003  # a word that is this unlikely to be wrong is not ranked twice
# The probability of a rival reading that calls for a second look. The n-grams are blindest to a
# wrong word that is accepted.
RIVAL, REAL_WORD_RIVAL = 0.12, 0.075


class Decoder:
    """One thread's decoder.

    `rankers` has, for each mode in turn, the weights and the names of the features that they take.
    `near_words` is the second source of candidates, and `rescorer` loads the transformer.
    """

    def __init__(
        self,
        lattice: Lattice,
        rankers: Sequence[tuple[Array, Sequence[str]]],
        near_words: Callable[[str], list[int]],
        rescorer: Callable[[], Rescorer],
    ) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.generator, self.extractor = (
            CandidateGenerator(lattice, near_words),
            FeatureExtractor(lattice),
        )
        self.names, self.features = (
            self.extractor.rows.names,
            np.asarray(self.extractor.rows.values),
        )
        made = [Ranker(weights, fitted_names, self.names) for weights, fitted_names in rankers]
        self.lone_ranker, self.first_ranker, self.second_ranker, self.rescoring_ranker = made
        self.rescorer, self.has_second_look = rescorer, False
        self.doubt: FloatView = np.zeros(MAX_POSITIONS).data  # P(wrong), by the first sweep
        self.errors = 0.0  # the sum of those
        self.surroundings = np.zeros(MAX_POSITIONS, np.int64).data
        self.ranked_in = np.zeros(MAX_POSITIONS, np.int64).data
        self.history = np.zeros(MAX_SPLIT_WORDS * MAX_POSITIONS + 1, np.int64).data

    def decode(
        self,
        tokens: Tokens,
        own: OwnWords,
        mode: int = BOTH_SWEEPS,
        min_doubt: float = 0.0,
        with_unknown: bool = False,
        max_candidates: int = 1,
    ) -> list[Site]:
        """The sites that are wrong with a probability of `min_doubt` or more.

        `own` has the writer's own words. `with_unknown` also lists each word that is not accepted.
        The `mode` is ALONE, FIRST_SWEEP, BOTH_SWEEPS or SECOND_LOOK.
        """
        self.lattice.open(tokens, own)
        sites = []
        index = 0
        while index < tokens.count:
            with cython.nogil:
                index = self.lattice.read(index)
                self.decode_lattice(mode)
            at = dialect_bias = 0
            for each in range(self.lattice.size):
                flags = self.lattice.flags(each)
                dialect_bias += (flags & BRITISH != 0) - (flags & AMERICAN != 0)
            while at < self.lattice.size:
                if self.lattice.last[at] > self.lattice.first[at]:
                    is_listed = with_unknown and self.lattice.is_rejected(at)
                    if is_listed or 1 - self.scores[at, PROBABILITY] >= min_doubt:
                        sites.append(self.site(at, max_candidates, dialect_bias))
                at += self.readings[self.lattice.choice[at], SPAN]
        return sites

    def site(self, at: int, most: int, dialect_bias: int) -> Site:
        """A position with its `most` likeliest other readings."""
        ranked = [
            (-self.scores[reading, PROBABILITY], reading)
            for reading in range(self.lattice.first[at], self.lattice.last[at])
            if self.readings[reading, CHANGE] != UNLISTED
        ]
        ranked.sort()
        return Site(
            self.lattice.token[at],
            self.lattice.field(at, START),
            not self.lattice.is_rejected(at),
            self.candidate(at, at),
            [self.candidate(reading, at) for _, reading in ranked[:most]],
            self.extractor.capitals > 0,
            dialect_bias,
            self.errors - self.doubt[at],
            Features(self.names, self.features[ranked[0][1] if ranked else at].copy()),
        )

    def candidate(self, row: int, at: int) -> Candidate:
        """A reading of a position, as a Python value."""
        words = self.readings[row, WORD_COUNT]
        return Candidate(
            self.scores[row, PROBABILITY],
            self.readings[row, CHANGE],
            self.lattice.field(at + self.readings[row, SPAN] - 1, END),
            [self.readings[row, FIRST_WORD + word] for word in range(words)],
            self.readings[row, OWN],
            self.readings[row, POSSESSIVE] != 0,
            -self.readings[row, COST] / COSTS_PER_LOG10,
            self.scores[row, LEFT] + self.scores[row, RIGHT],
            self.scores[row, RESCORED] if self.scores[row, RESCORED_AS] else None,
        )

    def decode_lattice(self, mode: int) -> int:
        """Propose the readings of what the lattice holds, and rank them."""
        self.generator.propose_all(mode == ALONE)
        for at in range(self.lattice.size):
            self.doubt[at], self.ranked_in[at], self.surroundings[at] = 0.0, 0, -1
        if self.lattice.count == self.lattice.size:
            return 0
        self.extractor.survey()
        if mode == ALONE:
            return self.rank_alone()
        self.sweep(FIRST_SWEEP, self.first_ranker)
        if mode >= BOTH_SWEEPS:
            self.sweep(BOTH_SWEEPS, self.second_ranker)
        return self.look_again() if mode == SECOND_LOOK else 0

    def look_again(self) -> int:
        """Rank the undecided positions once more, with the transformer's scores."""
        at = 0
        while at < self.lattice.size:
            if self.ranked_in[at] == BOTH_SWEEPS and self.is_undecided(at):
                self.load_second_look()
                self.second_look.score(at)
                self.extractor.describe_second_look(at)
                self.rank(at, self.rescoring_ranker)
                self.ranked_in[at] = SECOND_LOOK
            at += self.readings[self.lattice.choice[at], SPAN]
        return 0

    def is_undecided(self, at: int) -> bool:
        """Whether the chosen reading of a position has a rival that still has a chance.

        A change to a real word nearly always has. The n-grams cannot tell "its lid" from "its
        hot", or "refers to to get it" from "needs to to get it".
        """
        chosen = self.lattice.choice[at]
        rival = self.scores[at, PROBABILITY] if chosen != at else 0.0
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            if reading != chosen and self.readings[reading, CHANGE] != UNLISTED:
                rival = max(rival, self.scores[reading, PROBABILITY])
        if self.lattice.is_rejected(at):
            return rival >= RIVAL
        return rival >= (NEGLIGIBLE if chosen != at else REAL_WORD_RIVAL)

    def load_second_look(self) -> int:
        if not self.has_second_look:
            self.second_look, self.has_second_look = SecondLook(self.lattice, self.rescorer()), True
        return 0

    def sweep(self, number: int, ranker: Ranker) -> int:
        """Rank each position from left to right. `history` has the words chosen so far."""
        self.errors = 0.0
        for each in range(self.lattice.size):
            self.errors += self.doubt[each]
        at = written = 0
        while at < self.lattice.size:
            if self.lattice.last[at] > self.lattice.first[at]:
                is_new = self.score_in_context(at, written)
                if number == FIRST_SWEEP:
                    self.extractor.describe(at, 0.0, 0.0)
                    self.doubt[at] = self.rank(at, ranker)
                    self.ranked_in[at] = number
                elif is_new or self.doubt[at] > NEGLIGIBLE:
                    near = self.doubt[at - 1] if at else 0.0
                    near += self.doubt[at + 1] if at + 1 < self.lattice.size else 0.0
                    self.extractor.describe(at, max(self.errors - self.doubt[at], 0.0), near)
                    self.rank(at, ranker)
                    self.ranked_in[at] = number
            chosen = self.lattice.choice[at]
            for part in range(self.readings[chosen, WORD_COUNT]):
                self.history[written] = self.readings[chosen, FIRST_WORD + part]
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
            surroundings = (
                31 * surroundings % HASH_LIMIT + (other != at) * self.lattice.choice[other]
            )
        if surroundings == self.surroundings[at]:
            return False
        self.surroundings[at] = surroundings
        state = self.lattice.spare + 2 * STATE_SIZE
        classes = state + STATE_SIZE
        self.lattice.trie.begin(self.lattice.states, state)
        self.lattice.lexicon.class_model.begin(self.lattice.states, classes)
        for earlier in range(max(written - reach, 0), written):
            self.lattice.step(state, state, self.history[earlier])
            if self.lattice.lexicon.has_classes:
                self.lattice.class_step(classes, classes, self.history[earlier])
        self.lattice.score(at, at, state, stop)
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            self.scores[reading, RESCORED_AS] = 0
            if self.readings[reading, CHANGE] != UNLISTED:
                self.lattice.score(reading, at, state, stop)
        return True

    def rank_alone(self) -> int:
        """Rank each word with no context, by plain word frequencies."""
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
        for part in range(self.readings[reading, WORD_COUNT]):
            word = self.readings[reading, FIRST_WORD + part]
            logprob += self.lattice.lexicon.frequency_logprob(word)
        for column in range(SCORE_COLUMNS):
            self.scores[reading, column] = logprob if column == LEFT else 0.0
        return 0

    def rank(self, at: int, ranker: Ranker) -> float:
        """Give each reading its probability, choose the likeliest, and return P(wrong)."""
        total = self.scores[at, PROBABILITY] = 1.0
        ranker.start_site()
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            self.scores[reading, LOG_ODDS] = ranker.log_odds(self.extractor.rows.values, reading)
            self.scores[reading, PROBABILITY] = e ** min(self.scores[reading, LOG_ODDS], 60.0)
            total += self.scores[reading, PROBABILITY]
        best = at
        self.scores[at, PROBABILITY] /= total
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            self.scores[reading, PROBABILITY] /= total
            is_word = self.readings[reading, CHANGE] != UNLISTED
            if is_word and self.scores[reading, PROBABILITY] > self.scores[best, PROBABILITY]:
                best = reading
        self.lattice.choice[at] = best
        return 1 - 1 / total
