"""The kernel that asks the transformer about the readings of an undecided word."""

from __future__ import annotations

from math import log

from predictor.lm.vocabulary import EOS, UNK
from predictor.rescoring.fields import (
    CAPITAL,
    END_OF_LINE,
    FIRST_LISTED,
    LINE,
    MASK,
    MAX_SYMBOLS,
    NAME,
    RARE,
)
from predictor.rescoring.rescorer import Rescorer
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    AS_ITS_KIND,
    AS_ITSELF,
    FIRST_WORD,
    MAX_SPLIT_WORDS,
    PROBABILITY,
    RESCORED,
    RESCORED_AS,
    SPAN,
    WORD_COUNT,
)
from predictor.text.token_fields import CAPITALS, KIND, STOP

REACH = 7  # tokens on each side of the word
WORTH_A_RUN = 0.05  # the least probability of a split or a join that the network is run for
LN_10 = log(10)


class SecondLook:
    def __init__(self, lattice: Lattice, rescorer: Rescorer) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.symbols, self.transformer = rescorer.symbols, rescorer.transformer()
        self.count = 0

    def score(self, at: int) -> int:
        """Set RESCORED and RESCORED_AS for the word as typed and for its candidates.

        One run scores every candidate of one word. Each split or join needs runs of its own.
        """
        self.score_phrase(at, at)
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            if self.lattice.is_one_word(reading):
                self.scores[reading, RESCORED], self.scores[reading, RESCORED_AS] = 0.0, AS_ITSELF
                self.add_word(reading, 0, at)
        has_pair = False
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            if self.is_short_phrase(reading) and self.scores[reading, PROBABILITY] >= WORTH_A_RUN:
                self.score_phrase(reading, at)
                has_pair |= self.readings[reading, SPAN] == 2
        return self.score_phrase(at + 1, at + 1) if has_pair else 0

    def is_short_phrase(self, reading: int) -> bool:
        """Whether a reading has two words, or stands for two tokens, and has no more of either."""
        return max(self.readings[reading, WORD_COUNT], self.readings[reading, SPAN]) == 2

    def score_phrase(self, reading: int, at: int) -> int:
        """Add up log10 P(word | all the others) over the words of a reading."""
        self.scores[reading, RESCORED], self.scores[reading, RESCORED_AS] = 0.0, AS_ITSELF
        for word in range(self.readings[reading, WORD_COUNT]):
            self.run(reading, word, at)
            self.add_word(reading, word, at)
        return 0

    def run(self, reading: int, masked: int, at: int) -> int:
        """Run the network on a reading among the chosen words, with <mask> for one of its own."""
        first = at
        while first > max(at - REACH, 0) and not self.lattice.opens_line(first):
            first -= 1
        self.count = 0
        if self.lattice.opens_line(first):
            self.put(LINE)
        self.put_chosen(first, at, MAX_SYMBOLS // 2 - MAX_SPLIT_WORDS)
        target = self.count + masked
        for word in range(self.readings[reading, WORD_COUNT]):
            self.put(MASK if word == masked else self.symbol(reading, word, at))
        self.put_chosen(at + self.readings[reading, SPAN], self.lattice.size, self.count + REACH)
        self.transformer.run(0, self.count, target, True)
        return 0

    def put_chosen(self, at: int, stop: int, limit: int) -> int:
        """Add the chosen readings of some positions, up to the line's end or `limit` symbols."""
        while at < stop and self.count < limit:
            chosen = self.lattice.choice[at]
            if at + self.readings[chosen, SPAN] > stop:
                chosen = at
            if self.lattice.field(at, KIND) != STOP:
                for word in range(self.readings[chosen, WORD_COUNT]):
                    if self.readings[chosen, FIRST_WORD + word] != EOS:
                        self.put(self.symbol(chosen, word, at))
            elif self.lattice.opens_line(at + 1):
                return self.put(END_OF_LINE) if self.readings[at, FIRST_WORD] == EOS else 0
            at += self.readings[chosen, SPAN]
        return 0

    def put(self, symbol: int) -> int:
        self.transformer.symbols[self.count] = symbol
        self.count += 1
        return 0

    def symbol(self, reading: int, word: int, at: int) -> int:
        """The symbol of one of the words of a reading, with the capital that was typed."""
        if reading == at:
            return self.symbols.of_token(self.lattice.tokens, self.lattice.token[at])
        is_capitalised = word == 0 and self.lattice.field(at, CAPITALS) != 0
        model_id = self.readings[reading, FIRST_WORD + word]
        if model_id == UNK:
            return NAME + CAPITAL if is_capitalised else RARE
        start = self.lattice.lexicon.words.starts[model_id]
        end = self.lattice.lexicon.words.starts[model_id + 1]
        return self.symbols.of_word(self.lattice.lexicon.words.text, start, end, is_capitalised)

    def add_word(self, reading: int, word: int, at: int) -> int:
        """Add to a reading's score that of one of its words, as the <mask> of the last run."""
        symbol = self.symbol(reading, word, at) % CAPITAL
        self.scores[reading, RESCORED] += self.transformer.logprob(symbol) / LN_10
        if symbol < FIRST_LISTED:
            self.scores[reading, RESCORED_AS] = AS_ITS_KIND
        return 0
