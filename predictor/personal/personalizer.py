"""A profile as completion and correction see it, over one model."""

from __future__ import annotations

from collections.abc import Sequence

from predictor.completion.top_k import Weighted
from predictor.lm.vocabulary import ANY_NUMBER
from predictor.personal.loaded_profile import NOTHING, Memory, Ngram
from predictor.personal.shared_model import EVERYDAY, SharedLexicon
from predictor.personal.word_record import ADDED, OWN, SEVERAL
from predictor.results import Edit
from predictor.spelling.corrector import Corrector
from predictor.text.characters import fold
from predictor.text.tokens import tokenize

_NEARBY = 80  # characters on each side of an edit that hold its neighbours
_HABIT = 0.8  # the lead of a word's usual capitals, as a share of its uses


class Person:
    """Use it under the profile's lock. The corrector that it gives needs no lock."""

    def __init__(self, memory: Memory, lexicon: SharedLexicon) -> None:
        self.memory, self.lexicon = memory, lexicon
        self._own: frozenset[str] = frozenset()
        self._corrector = Corrector(lexicon.speller, None, _Banned(memory))

    def components(self, history: Sequence[str]) -> Weighted:
        memory = self.memory
        ids = [memory.id(ANY_NUMBER if token[:1].isdigit() else token) for token in history]
        return memory.weights.of(memory.evidence(ids))

    def written(self, word: str) -> str | None:
        """The model cases its own words by context, unless the person always writes one one way."""
        known = self.memory.words.get(word)
        if not known:
            return None
        is_habit = known.standing == ADDED or known.lead >= max(SEVERAL, _HABIT * known.count)
        if known.capitals and is_habit and self.lexicon.frequency(word) < EVERYDAY:
            return known.written
        if self.lexicon.offers(word):
            return None
        # A dictionary word that has only opened sentences is not known to be a name.
        return known.written if known.lead or known.standing >= OWN else word

    def bans(self, word: str) -> bool:
        return self.memory.bans(word)

    def corrector(self) -> Corrector:
        if self._own is not self.memory.own:
            self._own, speller = self.memory.own, self.lexicon.speller
            words = sorted(word for word in self._own if not speller.accepts(fold(word)))
            self._corrector = Corrector(speller, speller.own_words(words), _Banned(self.memory))
        return self._corrector

    def objects_to(self, edit: Edit, text: str) -> bool:
        """Whether the person has undone this edit, or writes like this as a habit."""
        rejections = self.memory.rejections
        if rejections and (undone := rejection(self.memory, edit)):
            is_about_spelling = edit.kind not in ("capital", "dialect")
            if undone in rejections or (is_about_spelling and (*undone[:2], NOTHING) in rejections):
                return True
        return edit.kind in ("real-word", "join", "split") and self._is_habit(edit, text)

    def _is_habit(self, edit: Edit, text: str) -> bool:
        """A familiar pair stays, unless only the replacement is familiar on the other side."""
        typed, new = fold(edit.original).split(), fold(edit.replacement or edit.original).split()
        if len(typed) > 1:
            return self._is_familiar(*typed[:2])
        before = tokenize(text[max(edit.start - _NEARBY, 0) : edit.start])[-1:]
        after = tokenize(text[edit.end : edit.end + _NEARBY])[:1]
        sides = [
            (self._is_familiar(token.key, typed[0]), self._is_familiar(token.key, new[0]))
            for token in before
            if token.kind == "word"
        ] + [
            (self._is_familiar(typed[0], token.key), self._is_familiar(new[-1], token.key))
            for token in after
            if token.kind == "word"
        ]
        is_word = typed[0] in self.memory.words
        return is_word and any(old for old, _ in sides) and (False, True) not in sides

    def _is_familiar(self, first: str, second: str) -> bool:
        return self.memory.pair_count(first, second) >= SEVERAL


def rejection(memory: Memory, edit: Edit) -> Ngram | None:
    """The ids of an edit's first and last words, and of its replacement if that matters.

    One who insists on a non-word wants no replacement at all.
    """
    typed = fold(edit.original).split()
    if not typed:
        return None
    is_any = edit.replacement is None or edit.kind in ("spelling", "unknown", "split")
    replacement = NOTHING if is_any else memory.id(fold(edit.replacement or ""))
    return memory.id(typed[0]), memory.id(typed[-1]), replacement


class _Banned:
    """The forgotten words, of which only the ids are known."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    def __bool__(self) -> bool:
        return bool(self.memory.banned)

    def __contains__(self, word: object) -> bool:
        return self.memory.bans(str(word))
