"""From wordfreq's list, which has names and typos in it too, to the words of a model.

The dictionary accepts most of the list, and restores its capitals. A word that it rejects is kept,
as a name or a loanword, unless it is a near spelling of a much commoner word that it accepts.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

from predictor.spelling.channel.alphabet import MAX_WORD_LENGTH
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.text.characters import DIGIT, role, sort_key
from predictor.text.languages import Language, alternatives
from predictor.text.neighbours import Neighbours
from predictor.text.token_fields import LOWER_CASE

Frequencies = Mapping[str, float]  # each word's share of all words
Progress = Callable[[Iterable[Any]], Iterable[Any]]

MIN_KEPT = 2e-7  # a rarer word that the dictionary rejects is not taken to be right
_MIN_NEIGHBOUR = 1e-6  # the typos of a rarer word are too rare to be kept anyway
_BARE_ELISION = 1 / 30  # wordfreq drops the apostrophe of "l'"; this share of "l" had none
_MAX_FOLDED_LETTERS = 3  # in one word, which are each tried both ways
_AS_COMMON_ABROAD = 0.5  # a word with this much of its frequency in English is no native typo


@dataclass
class LanguageWords:
    """The words of a language, each with its share of a text.

    Attributes:
        accepted: The words that the dictionary accepts.
        capitals: For those, the capitals that it wants.
        kept: Common words that it rejects, but that are taken to be right.
        rare: Words like those, but too rare to vouch for.
        typos: Each typo, with the word or words that it stands for.
        frequencies: The share of every word above.
    """

    accepted: list[str] = field(default_factory=list)
    capitals: dict[str, int] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)
    rare: list[str] = field(default_factory=list)
    typos: dict[str, str] = field(default_factory=dict)
    frequencies: dict[str, float] = field(default_factory=dict)

    def accept(self, word: str, frequency: float, capitals: int) -> None:
        if word not in self.capitals:
            self.accepted.append(word)
            self.capitals[word] = capitals
        self.frequencies[word] = self.frequencies.get(word, 0.0) + frequency


def words_of(entries: Frequencies, language: Language) -> dict[str, float]:
    """The entries that are words, commonest first, cut at elisions as the scanner cuts them."""
    letters = re.escape("".join(c for c in set("".join(entries)) if role(c) < DIGIT))
    is_word = re.compile(f"[{letters}a]+(?:'[{letters}a]+)*'?").fullmatch
    elisions = set(language.elisions.split())
    words: defaultdict[str, float] = defaultdict(float)
    for entry, frequency in entries.items():
        if len(entry) > MAX_WORD_LENGTH or not is_word(entry):
            continue
        head, apostrophe, rest = entry.partition("'")
        if head in elisions:
            words[f"{head}'"] += frequency
            if not apostrophe:
                rest, frequency = head, frequency * (_BARE_ELISION if len(head) == 1 else 1)
            entry = rest
        if entry:
            words[entry] += frequency
    return dict(sorted(words.items(), key=lambda item: -item[1]))


def sort_out(
    words: Frequencies, dictionary: Dictionary, english: Frequencies, progress: Progress = iter
) -> LanguageWords:
    """Sort folded words by what the dictionary says of them and of their neighbours."""
    language, found, rejected = dictionary.language, LanguageWords(), []
    for word in progress(words):
        if language.is_elided(word):
            found.accept(word, words[word], LOWER_CASE)
        elif spellings := _right_spellings(word, dictionary):
            for spelling, capitals in spellings.items():
                found.accept(spelling, words[word] / len(spellings), capitals)
        else:
            rejected.append(word)
    for word in found.accepted.copy() if language.optional else ():
        # Keyboards have no "œ", so slips are made in "soeur", however the word is then written.
        if (plain := language.plain(word)) != word and not dictionary.spells(plain):
            found.accept(plain, found.frequencies[word], found.capitals[word])
    meant_by = TypoFinder(found, language, english).meant_by
    abbreviations = set(language.abbreviations.split())
    for word in rejected:
        found.frequencies[word] = words[word]
        is_vouched_for = word in abbreviations or ("'" in word and dictionary.knows(word))
        if not is_vouched_for and (meant := meant_by(word, words[word])):
            found.typos[word] = meant
        else:
            (found.kept if words[word] >= MIN_KEPT else found.rare).append(word)
    return found


def _right_spellings(word: str, dictionary: Dictionary) -> dict[str, int]:
    """The accepted words that an entry stands for, with their capitals: "Masse" and "Maße"."""
    language = dictionary.language
    spellings = {each: dictionary.capitals(each) for each in unfolded(word, language)}
    for other in (language.ornate(word), language.plain(word)) if language.optional else ():
        if spellings[word] is None:
            spellings[word] = dictionary.capitals(other)
    return {each: capitals for each, capitals in spellings.items() if capitals is not None}


def unfolded(word: str, language: Language) -> Iterator[str]:
    """The word, and the other spellings that wordfreq's case folding turns into it."""
    yield word
    for letter, folded in alternatives(language.folded):
        first, *pieces = word.rsplit(folded, _MAX_FOLDED_LETTERS)
        for joints in islice(product((folded, letter), repeat=len(pieces)), 1, None):
            yield first + "".join(map(str.__add__, joints, pieces))


class TypoFinder:
    """Finds the accepted word that a rejected one is a typo of."""

    def __init__(self, words: LanguageWords, language: Language, english: Frequencies) -> None:
        self._frequencies, self._english = words.frequencies, english
        self._without_accents = without_accents(words, language)
        self._without_apostrophe: dict[str, str] = {}
        self._common = Neighbours(
            word for word in words.accepted if words.frequencies[word] >= _MIN_NEIGHBOUR
        )
        for elision in reversed(list(filter(language.is_elided, words.accepted))):  # commonest last
            for word in words.accepted:
                if word[0] in language.vowels and words.frequencies[word] >= 100 * _MIN_NEIGHBOUR:
                    self._without_apostrophe[sort_key(elision[:-1] + word)] = f"{elision} {word}"

    def meant_by(self, word: str, frequency: float) -> str | None:
        """The word that was meant, or None if this one seems to be meant as it is."""
        accented = self._without_accents.get(sort_key(word))
        if accented and self._frequencies[accented] > frequency:
            return accented
        if self._english.get(word, 0.0) >= _AS_COMMON_ABROAD * frequency:
            return None
        if elided := self._without_apostrophe.get(sort_key(word)):
            return elided
        near = set(self._common.near(word)) - {word}
        meant = max(sorted(near), key=self._frequencies.__getitem__, default=None)
        return meant if meant and self._frequencies[meant] > frequency * _odds(word) else None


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


def _odds(word: str) -> float:
    """How much commoner than a typo its word must be. Short words are often near by chance."""
    return float(10 ** max(4.5 - 0.4 * len(word), 1.3))
