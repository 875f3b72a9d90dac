"""The kernel that drops hopeless readings before they are ranked.

Its limits only save time. They are wide enough to let through nearly every right answer in the
fitting data, and the ranker makes the decision.
"""

from __future__ import annotations

from predictor.lm.state_fields import STATE_SIZE
from predictor.lm.vocabulary import BOS, EOS
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import BREAK, FIRST_WORD, OWN, SPAN, WORD_COUNT
from predictor.spelling.lexicon.word_fields import ACCEPTED, COST, FAMILIAR
from predictor.text.token_fields import CAPITALS

# The least that a change to an accepted word must gain, net of its cost, in eighths of a nat: in a
# paragraph where all words are accepted, and in one with a word that may be a typo.
WORTH_RANKING, WORTH_RANKING_AMID_ERRORS = -32, -42
FAMILIAR_BONUS = 6  # for each of the first two levels of a familiar confusion
BEHIND = 4.0  # log10 of how much less likely than its best rival a reading may be
# Word classes give only a rough estimate of a reading's probability, so it gets this much extra.
BEYOND_CLASSES = 0.2


class Pruner:
    """While it `is_strict`, a reading must come near the word as typed, and not only its rivals."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.is_off, self.is_strict, self.min_gain, self.best_gain = False, True, 0, 0.0

    def start_paragraph(self, is_off: bool) -> int:
        self.is_off, self.min_gain = is_off, WORTH_RANKING
        for at in range(self.lattice.size):
            if self.lattice.flags(at) & ACCEPTED or self.lattice.field(at, CAPITALS):
                continue
            if self.lattice.is_open(at):
                self.min_gain = WORTH_RANKING_AMID_ERRORS
        return 0

    def start_word(self, at: int) -> int:
        self.is_strict = self.lattice.flags(at) & ACCEPTED != 0 and not self.is_off
        self.best_gain = -99.0
        return 0

    def is_hopeless(self, at: int, word: int, cost: int) -> bool:
        """Whether pairs of word classes rule a word out. That spares most reads of the n-grams."""
        if not (self.is_strict and self.lexicon.has_classes) or at + 1 == self.lattice.size:
            return False
        before = self.readings[at - 1, FIRST_WORD] if at else EOS
        after = self.readings[at + 1, FIRST_WORD]
        logprob = self.lexicon.class_logprob(before if before not in (EOS, BREAK) else BOS, word)
        if after != BREAK:
            logprob += self.lexicon.class_logprob(word, after)
        gain = logprob - self.lattice.typed_logprob[at] - self.lattice.typed_logprob[at + 1]
        return COSTS_PER_LOG10 * (gain + BEYOND_CLASSES) - cost < self.min_gain

    def apply(self, reading: int, at: int) -> int:
        """Drop the newest reading if the words around it give it no chance.

        It has to come near the word as typed, if that is accepted, and near the best rival.
        """
        if self.is_off:
            return 0
        after, state = at + self.readings[reading, SPAN], self.lattice.spare
        gain = self.lattice.step(STATE_SIZE * at, state, self.readings[reading, FIRST_WORD])
        for word in range(1, self.readings[reading, WORD_COUNT]):
            gain += self.lattice.step(state, state, self.readings[reading, FIRST_WORD + word])
        for typed in range(at, after):
            gain -= self.lattice.typed_logprob[typed]
        bonus = FAMILIAR_BONUS * min(self.readings[reading, FAMILIAR], 2)
        gain += (bonus - self.readings[reading, COST]) / COSTS_PER_LOG10
        needed = max(
            self.min_gain / COSTS_PER_LOG10 if self.is_strict else -99.0, self.best_gain - BEHIND
        )
        for following in range(after, min(after + 2, self.lattice.size)):
            if gain - self.lattice.typed_logprob[following] + 1 < needed:
                break  # not even if this word were certain, and the next one likelier
            gain += self.lattice.step(state, state, self.readings[following, FIRST_WORD])
            gain -= self.lattice.typed_logprob[following]
            if self.lattice.has_forgotten(state, following):
                break  # neither context reaches back to the change any more
        if gain < needed and self.readings[reading, OWN] < 0:
            self.lattice.count -= 1
        elif after == at + 1 and self.readings[reading, WORD_COUNT] == 1:
            self.best_gain = max(self.best_gain, gain)
        return 0
