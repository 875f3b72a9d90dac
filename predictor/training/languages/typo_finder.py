"""Tells the typos in a word list from the names, loanwords and chat spelling that are there too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import TYPE_CHECKING

from predictor.files.hunspell_affixes import Affixes
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.text.characters import sort_key
from predictor.text.languages import Language, alternatives
from predictor.text.neighbours import Neighbours

if TYPE_CHECKING:
    from predictor.training.languages.word_list import LanguageWords

_MIN_NEIGHBOUR = 1e-6  # the typos of a rarer word are too rare to be kept anyway
# A word's frequency in English, as a share of its own. With the first it is no native typo, and
# with the second it is no misspelling that natives make by habit.
_AS_COMMON_ABROAD, _KNOWN_ABROAD = 0.5, 0.05
_MIN_NAME_ABROAD = 4e-8  # the frequency in English of a name that is often written with no accents
_MIN_HABIT, _HABIT_LETTERS = 1e-7, 6  # the least frequency and length of a misspelling by habit
_HABIT_ODDS, _SLIP_ODDS = 8, 3000  # how much commoner a word is than each kind of typo, at least
_LONG = 7  # letters, from which few right words lie near another by chance
LONGER_THAN_NAMES = 9  # letters
_COMMON, _VERY_COMMON = 1e-4, 2e-3  # the frequencies of two words that are run together by habit


class TypoFinder:
    """Each method is about a word that the dictionary rejects, with its frequency in the list."""

    def __init__(
        self, words: LanguageWords, dictionary: Dictionary, english: Mapping[str, float]
    ) -> None:
        language = dictionary.language
        self._frequencies, self._english = words.frequencies, english
        self._capitals, self._accented = words.capitals, without_accents(words, language)
        self._without_apostrophe: dict[str, str] = {}
        self._common = Neighbours(
            word for word in words.accepted if words.frequencies[word] >= _MIN_NEIGHBOUR
        )
        for elision in reversed(list(filter(language.is_elided, words.accepted))):  # commonest last
            for word in words.accepted:
                if word[0] in language.vowels and words.frequencies[word] >= _COMMON:
                    self._without_apostrophe[sort_key(elision[:-1] + word)] = f"{elision} {word}"
        self._habits = [
            *(pair for alike in alternatives(language.sounds) for pair in permutations(alike, 2)),
            *Affixes(dictionary.files.affixes).replacements,
        ]

    def is_plain_name(self, word: str, frequency: float) -> bool:
        """Whether it is a name that English knows without its accents, as it does "Mueller"."""
        accented = self._commoner_with_accents(word, frequency)
        is_abroad = self._english.get(word, 0.0) >= max(_MIN_NAME_ABROAD, _KNOWN_ABROAD * frequency)
        return bool(accented and is_abroad and self._capitals[accented])

    def misspelling_of(self, word: str, frequency: float) -> str | None:
        """What was meant, if it lacks accents, an apostrophe or a space, or is spelt by ear."""
        if accented := self._commoner_with_accents(word, frequency):
            return accented
        abroad = self._english.get(word, 0.0) / frequency
        if abroad < _AS_COMMON_ABROAD and (elided := self._without_apostrophe.get(sort_key(word))):
            return elided
        if abroad >= _KNOWN_ABROAD or frequency < _MIN_HABIT or len(word) < _HABIT_LETTERS:
            return None
        meant = max([*self._by_ear(word), *self._run_together(word)], key=self._rarest, default="")
        may_be_name = self._capitals.get(meant) and len(word) < LONGER_THAN_NAMES  # "Ullrich"
        return meant if self._rarest(meant) > frequency * _HABIT_ODDS and not may_be_name else None

    def commoner_neighbour(self, word: str, frequency: float) -> str | None:
        """A far commoner word that is one edit away. Short words are often so by chance."""
        if self._english.get(word, 0.0) >= _AS_COMMON_ABROAD * frequency:
            return None
        near = max(sorted(set(self._common.near(word)) - {word}), key=self._rarest, default="")
        odds = 10 ** max(4.5 - 0.4 * len(word), 1.3)
        return near if self._rarest(near) > frequency * odds else None

    def is_slip(self, word: str, frequency: float, neighbour: str) -> bool:
        """Whether it is rare enough to be a slip for its neighbour, or differs deep inside."""
        is_inside = len(word) >= _LONG and word[-2:] == neighbour[-2:]
        return is_inside or self._frequencies[neighbour] > frequency * _SLIP_ODDS

    def _commoner_with_accents(self, word: str, frequency: float) -> str | None:
        accented = self._accented.get(sort_key(word))
        return accented if accented and self._frequencies[accented] > frequency else None

    def _rarest(self, text: str) -> float:
        """The frequency of the rarest of some words; 0 unless the dictionary has them all."""
        return min(self._frequencies[w] if w in self._capitals else 0.0 for w in text.split(" "))

    def _by_ear(self, word: str) -> Iterator[str]:
        """The word with one letter doubled or made single, or with one of the language's habits."""
        marked = f"^{word}$"
        doubles = [pair for each in sorted(set(word)) for pair in permutations((each, 2 * each))]
        for typed, meant in (*self._habits, *doubles):
            at = marked.find(typed)
            while at >= 0:
                yield (marked[:at] + meant + marked[at + len(typed) :]).strip("^$")
                at = marked.find(typed, at + 1)

    def _run_together(self, word: str) -> Iterator[str]:
        """Its cuts into two common words in small letters."""
        for cut in range(1, len(word) - 2):
            pair = word[:cut], word[cut:]
            rarer, commoner = sorted(map(self._rarest, pair))
            is_common = rarer >= _COMMON and commoner >= _VERY_COMMON
            if is_common and not any(self._capitals[each] for each in pair):
                yield " ".join(pair)


def without_accents(words: LanguageWords, language: Language) -> dict[str, str]:
    """The commonest word for each form that lacks its accents: "für" for "fur" and "fuer"."""
    found, stand_ins = {}, alternatives(language.stand_ins)
    for word in sorted(words.accepted, key=words.frequencies.__getitem__):
        if not word.isascii():
            replaced = word
            for letter, stand_in in stand_ins:
                replaced = replaced.replace(letter, stand_in)
            found[sort_key(word)] = found[sort_key(replaced)] = word
    return found
