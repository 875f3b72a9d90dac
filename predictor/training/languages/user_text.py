"""The text that a user gives with a language, counted by the rules of that language."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from predictor.lm.arrays.disk_arrays import Budget, spans
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.vocabulary import BOS, UNK
from predictor.text.languages import Language

_LINES_IN_A_BLOCK = 5_000


def counter_of(
    lines: Sequence[str], order: int, language: Language, budget: Budget
) -> NgramCounter:
    """A counter that has counted some lines, and can take more."""
    counter = NgramCounter(order, "default", budget, language)
    counter.add_text("\n".join(lines[span]) for span in spans(len(lines), _LINES_IN_A_BLOCK))
    return counter


class UserText:
    """Some lines, with what they show of single tokens.

    Attributes:
        counts: The uses of each token, with "</s>" for the ends of sentences.
        capitals: For each token that mostly has capitals inside a sentence, their pattern.
        capitalised: The share of its uses in which each token has capitals there.
    """

    def __init__(self, lines: Iterable[str], language: Language, budget: Budget) -> None:
        self.lines = [line for line in lines if line.strip()]
        self.counts: dict[str, int] = {}
        self.capitals: dict[str, int] = {}
        self.capitalised: dict[str, float] = {}
        if not self.lines:
            return
        counter = counter_of(self.lines, 1, language, budget)
        model = smooth(counter.finish(), "kneser-ney", budget)
        usual, shares = (
            np.asarray(model.sections[f"casing.{n}"]) for n in ("usual", "capitalised")
        )
        for index, token in enumerate(model.words.words()):
            if index not in (UNK, BOS):
                self.counts[token] = int(model.frequencies[index])
                self.capitals[token] = int(usual[index])
                self.capitalised[token] = int(shares[index]) / 255
