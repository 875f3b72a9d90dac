"""Choose among the guesses of a speech recogniser or a translator, with a language model's help.

python examples/rescoring.py        made-up lists
python examples/rescoring.py FILE   lines of: utterance, tab, log10 score, tab, guess
"""

import sys
from itertools import groupby

from predictor import LanguageModel, read_documents

# Tune both on lists whose answers are known. Without the bonus, short guesses always gain.
MODEL_WEIGHT, WORD_BONUS = 0.8, 1.0
GUESSES = [
    ("speech 1", -11.2, "it is hard to wreck a nice beach"),
    ("speech 1", -11.9, "it is hard to recognize speech"),
    ("speech 1", -12.4, "it is heart to recognize peach"),
    ("speech 2", -8.0, "eye would like too by a ticket"),
    ("speech 2", -8.3, "I would like to by a ticket"),
    ("speech 2", -8.6, "I would like to buy a ticket"),
    ("translation", -4.1, "I have since three years here lived"),
    ("translation", -4.9, "I have lived here for three years"),
    ("translation", -4.6, "I live here since three years"),
]


def rescore(model, guesses):
    """The (score, text) with the best score + weight * log10 P(text) + bonus * words."""

    def total(guess):
        score, text = guess
        return score + MODEL_WEIGHT * model.score(text) + WORD_BONUS * len(text.split())

    return max(guesses, key=total)


if __name__ == "__main__":
    english = LanguageModel.load()
    rows = [line.split("\t") for line in read_documents(sys.argv[1:])] or GUESSES
    for utterance, own in groupby(rows, lambda row: row[0]):
        _, best = rescore(english, [(float(score), text) for _, score, text in own])
        print(f"{utterance}\t{best}")
