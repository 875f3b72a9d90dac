"""The last tokens that were learned. What a person has just written, they soon write again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from predictor.personal.context_counts import Counts
from predictor.personal.word_record import Word

LENGTH = 1500
# The chance that a word comes again falls as a power of its age, and that of a pair faster.
_WORD_HEAT = [(1 + age / 60) ** -1.5 for age in range(LENGTH)]
_PAIR_HEAT = [(1 + age / 200) ** -2.0 for age in range(LENGTH)]
# A short tail is not scaled up, so the few words of a new profile do not weigh much.
_USUAL_HEAT = sum(_WORD_HEAT) / 3


class Tail:
    """`tokens` are ids, newest first, each with the share of its heat that counts."""

    def __init__(self, tokens: Iterable[tuple[int, float]], words: Mapping[int, Word]) -> None:
        self.tokens, self._words = list(tokens)[:LENGTH], words
        self._ages: dict[int, list[int]] = {}
        self._followers: dict[int, Counts | None] = {}
        heats: dict[str, float] = {}
        for age, (id, share) in enumerate(self.tokens):
            self._ages.setdefault(id, []).append(age)
            if share and (word := words.get(id)) and word.text:
                heats[word.text] = heats.get(word.text, 0.0) + share * _WORD_HEAT[age]
        self.words = Counts(heats, max(sum(heats.values()), _USUAL_HEAT))

    def followers(self, token: int) -> Counts | None:
        if token in self._ages and token not in self._followers:
            heats: dict[str, float] = {}
            total = 0.0
            for age in filter(None, self._ages[token]):
                total += _PAIR_HEAT[age]
                if (word := self._words.get(self.tokens[age - 1][0])) and word.text:
                    heats[word.text] = heats.get(word.text, 0.0) + _PAIR_HEAT[age]
            self._followers[token] = Counts(heats, total) if heats else None
        return self._followers.get(token)
