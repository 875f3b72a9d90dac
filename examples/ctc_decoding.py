"""Decode a speech recogniser's letters with pyctcdecode, and a language model in place of kenlm.

python examples/ctc_decoding.py          made-up letters, and the bundled model
python examples/ctc_decoding.py MODEL    the same with a model file or an ARPA file

pyctcdecode asks for numpy 1 but runs on 2, so: pip install --no-deps pyctcdecode pygtrie
"""

import sys
from bisect import bisect_left
from math import log
from string import ascii_lowercase

import numpy as np
from pyctcdecode import Alphabet, BeamSearchDecoderCTC
from pyctcdecode.language_model import AbstractLanguageModel

from predictor import LanguageModel

LABELS = ["", " ", "'", *ascii_lowercase]  # the first is CTC's blank
# pyctcdecode's own defaults. Tune the first two on speech whose transcript is known.
MODEL_WEIGHT, WORD_BONUS, UNKNOWN_PENALTY, USUAL_WORD_LENGTH = 0.5, 1.5, -10.0, 6
# What the recogniser thinks likeliest, and its second guess. An underscore is a blank.
HEARD = [
    ("i would like to b_y a tiket_", "i would like to buy a ticket"),
    ("thank you fery mutch", "thank you very mu_ch"),
    ("the whether is nice to day", "the weather is nice to_day"),
]


class Scorer(AbstractLanguageModel):
    """What pyctcdecode asks of a language model. It scores as pyctcdecode does with kenlm."""

    def __init__(self, model):
        self.model, self.words = model, sorted(model.vocabulary[3:])

    @property
    def order(self):
        return self.model.order

    def get_start_state(self):
        return self.model.start_state()

    def score(self, prev_state, word, is_last_word=False):
        logprob, state = self.model.score_word(word, prev_state)
        if word not in self.model.vocabulary:
            logprob += UNKNOWN_PENALTY
        if is_last_word:
            logprob += self.model.score_word("</s>", state)[0]
        return MODEL_WEIGHT * logprob * log(10) + WORD_BONUS, state

    def score_partial_token(self, partial_token):
        """A penalty for letters with which no word starts."""
        at = bisect_left(self.words, partial_token)
        if at < len(self.words) and self.words[at].startswith(partial_token):
            return 0.0
        return UNKNOWN_PENALTY * max(len(partial_token) / USUAL_WORD_LENGTH, 1)


def decoder_with(scorer):
    return BeamSearchDecoderCTC(Alphabet.build_alphabet(LABELS), scorer)


def frames(likeliest, second):
    """The log probability of each label in each frame, as an acoustic model would give them."""
    rows = np.full((2 * len(likeliest), len(LABELS)), 1e-4)
    rows[1::2, 0] = 1  # a blank after each letter
    for at, guesses in enumerate(zip(likeliest, second, strict=True)):
        for letter, probability in zip(guesses, (0.6, 0.4), strict=True):
            rows[2 * at, LABELS.index(letter.strip("_"))] += probability
    return np.log(rows / rows.sum(axis=1, keepdims=True))


if __name__ == "__main__":
    alone, helped = decoder_with(None), decoder_with(Scorer(LanguageModel.load(*sys.argv[1:])))
    for guesses in HEARD:
        print(f"{alone.decode(frames(*guesses))} -> {helped.decode(frames(*guesses))}")
