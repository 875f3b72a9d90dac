"""The kernel that asks the transformer about the readings of an undecided word."""

from __future__ import annotations

from math import log

from predictor.lm.vocabulary import EOS, UNK
from predictor.rescoring.fields import CAPITAL, END_OF_LINE, FIRST_LISTED, LINE, MASK, NAME, RARE
from predictor.rescoring.rescorer import Rescorer
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    AS_ITS_KIND,
    AS_ITSELF,
    FIRST_WORD,
    RESCORED,
    RESCORED_AS,
    SPAN,
    WORD_COUNT,
)
from predictor.text.token_fields import CAPITALS, KIND, STOP

REACH = 8  # symbols on each side of the word
LN_10 = log(10)


class SecondLook:
    def __init__(self, lattice: Lattice, rescorer: Rescorer) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.symbols, self.transformer = rescorer.symbols, rescorer.transformer()
        self.count = 0

    def score(self, at: int) -> int:
        """Set RESCORED and RESCORED_AS for the word as typed and for each one-word candidate.

        One pass with <mask> in the word's place, among the chosen words, scores them all.
        """
        first = at
        while first > max(at - REACH, 0) and not self.lattice.opens_line(first):
            first -= 1
        self.count = 0
        if self.lattice.opens_line(first):
            self.put(LINE)
        self.put_chosen(first, at, REACH + 1)
        target = self.count
        self.put(MASK)
        self.put_chosen(at + 1, self.lattice.size, target + 1 + REACH)
        self.transformer.run(0, self.count, target, True)
        self.score_reading(at, at)
        for reading in range(self.lattice.first[at], self.lattice.last[at]):
            if self.lattice.is_one_word(reading):
                self.score_reading(reading, at)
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

    def score_reading(self, reading: int, at: int) -> int:
        symbol = self.symbol(reading, 0, at) % CAPITAL
        self.scores[reading, RESCORED] = self.transformer.logprob(symbol) / LN_10
        self.scores[reading, RESCORED_AS] = AS_ITSELF if symbol >= FIRST_LISTED else AS_ITS_KIND
        return 0
