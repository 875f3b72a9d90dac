"""The text that a user gives with a language, counted by the rules of that language."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from predictor.lm.arrays.disk_arrays import Budget, spans
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.vocabulary import BOS, UNK
from predictor.text.characters import compose
from predictor.text.languages import Language
from predictor.text.scanner import Tokens, rules_of, scan

_LINES_IN_A_BLOCK = 5_000


class LanguageCounter(NgramCounter):
    """Counts lines whose elisions, abbreviations and capitals are those of a language."""

    def __init__(self, order: int, language: Language, budget: Budget) -> None:
        super().__init__(order, "default", budget)
        self._rules = rules_of(language)

    def add_all(self, lines: Sequence[str]) -> None:
        self.add_text("\n".join(lines[span]) for span in spans(len(lines), _LINES_IN_A_BLOCK))

    def _scan(self, text: str) -> Tokens:
        return scan(compose(text), False, self._rules)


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
        counter = LanguageCounter(1, language, budget)
        counter.add_all(self.lines)
        model = smooth(counter.finish(), "kneser-ney", budget)
        usual, shares = (
            np.asarray(model.sections[f"casing.{n}"]) for n in ("usual", "capitalised")
        )
        for index, token in enumerate(model.words.words()):
            if index not in (UNK, BOS):
                self.counts[token] = int(model.frequencies[index])
                self.capitals[token] = int(usual[index])
                self.capitalised[token] = int(shares[index]) / 255
