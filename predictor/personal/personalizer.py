"""Applying a profile to completion and correction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

from predictor.completion.top_k import Component, Ranked, Weighted
from predictor.lm.vocabulary import ANY_NUMBER
from predictor.personal.loaded_profile import NOTHING, LoadedProfile, Ngram
from predictor.personal.shared_model import EVERYDAY, SharedModel
from predictor.personal.word_record import ADDED, OWN, SEVERAL
from predictor.results import Edit, ProtectedSpan
from predictor.spelling.corrector import Corrector
from predictor.text.characters import fold

_HABIT = 0.8  # the lead of a word's usual capitals, as a share of its uses
_ABROAD = 0.001  # what a learned word keeps of its probability in a language that is not its own


class Personalizer:
    """One loaded profile over one shared model.

    Use it under the profile's lock. The corrector that it returns needs no lock.
    """

    def __init__(self, loaded: LoadedProfile, lexicon: SharedModel) -> None:
        self.memory, self.lexicon = loaded, lexicon
        self.bans, self._language = loaded.bans, lexicon.speller.language
        self._own: frozenset[str] = frozenset()
        self._corrector = Corrector(lexicon.speller, None, _Banned(loaded))

    def components(self, history: Sequence[str]) -> Weighted:
        """The personal models for the word after `history`, each with its λ.

        Words of another language hardly count, but where they have followed a word of this one.
        """
        loaded = self.memory
        ids = [loaded.id(ANY_NUMBER if token[:1].isdigit() else token) for token in history]
        evidence = loaded.evidence(ids)
        weighted = loaded.weights.of(evidence)
        if not self.lexicon.has_rivals:
            return weighted
        is_at_home = history and self.lexicon.is_native(history[-1])
        trusted = [counts for name, _, counts in evidence if is_at_home and "words" not in name]
        return [
            (share, each if each in trusted else _InOneLanguage(each, self._weight))
            for share, each in weighted
        ]

    def _weight(self, word: str) -> float:
        known = self.memory.words.get(word)
        is_added = known and known.standing == ADDED
        return _ABROAD if self.lexicon.is_foreign(word) and not is_added else 1.0

    def written(self, word: str, previous: str = "") -> str | None:
        """The person's spelling of a folded word after a token; None leaves it to the model.

        The model cases its own words by context, unless the person always writes one the same way.
        The model of a language may have no context, so there one use after that token is enough.
        """
        known = self.memory.words.get(word)
        if not known:
            return None
        is_habit = known.standing == ADDED or known.lead >= max(SEVERAL, _HABIT * known.count)
        if known.capitals and is_habit and self.lexicon.frequency(word) < EVERYDAY:
            return known.written_in(self._language)
        is_steady = known.capitals and known.lead >= max(1, _HABIT * known.count)
        if is_steady and self.lexicon.speller.dictionary and self._has_pair(previous, word):
            return known.written_in(self._language)
        if self.lexicon.offers(word):
            return None
        # A dictionary word that has only opened sentences is not known to be a name.
        return known.written_in(self._language) if known.lead or known.standing >= OWN else word

    def _has_pair(self, previous: str, word: str) -> bool:
        followers = self.memory.followers(NOTHING, self.memory.id(previous))
        return followers is not None and word in followers.counts

    def corrector(self) -> Corrector:
        """A corrector that accepts the person's words and never proposes forgotten ones."""
        if self._own is not self.memory.own:
            self._own, speller = self.memory.own, self.lexicon.speller
            words = sorted(
                word.written_in(self._language)
                for key, word in self.memory.words.items()
                if word.standing >= OWN and not speller.accepts(key)
            )
            self._corrector = Corrector(speller, speller.own_words(words), _Banned(self.memory))
        return self._corrector

    def objections(self, edits: Iterable[Edit]) -> Iterator[ProtectedSpan]:
        """The words among the edits whose correction the person has undone."""
        for edit in filter(self._has_undone, edits):
            yield ProtectedSpan(edit.start, edit.end, "you have undone this correction")

    def _has_undone(self, edit: Edit) -> bool:
        rejections = self.memory.rejections
        if not (rejections and (undone := rejection(self.memory, edit))):
            return False
        is_about_spelling = edit.kind not in ("capital", "dialect")
        return undone in rejections or (is_about_spelling and (*undone[:2], NOTHING) in rejections)


def rejection(loaded: LoadedProfile, edit: Edit) -> Ngram | None:
    """The key under which a rejected edit is stored: ids of first word, last word, replacement.

    The replacement is NOTHING for a non-word, as someone who insists on it wants no replacement.
    """
    typed = fold(edit.original).split()
    if not typed:
        return None
    is_any = edit.replacement is None or edit.kind in ("spelling", "unknown", "split")
    replacement = NOTHING if is_any else loaded.id(fold(edit.replacement or ""))
    return loaded.id(typed[0]), loaded.id(typed[-1]), replacement


class _InOneLanguage:
    """A personal model with each word's probability times its weight, which is at most 1."""

    def __init__(self, counts: Component, weight: Callable[[str], float]) -> None:
        self.counts, self.weight = counts, weight

    def probability(self, word: str) -> float:
        probability = self.counts.probability(word)
        return probability and probability * self.weight(word)

    def ranked(self, prefix: str, k: int) -> Ranked:
        depth = k
        while True:
            listed = self.counts.ranked(prefix, depth)
            weighed = [(word, p * self.weight(word)) for word, p in listed]
            best = sorted(weighed, key=itemgetter(1), reverse=True)[:k]
            if len(listed) < depth or best[-1][1] >= listed[-1][1]:  # no later word can do better
                return best
            depth *= 4


class _Banned:
    """The forgotten words, of which only the ids are known."""

    def __init__(self, loaded: LoadedProfile) -> None:
        self.memory = loaded

    def __bool__(self) -> bool:
        return bool(self.memory.banned)

    def __contains__(self, word: object) -> bool:
        return self.memory.bans(str(word))
