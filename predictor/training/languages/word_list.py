"""From wordfreq's list, which has names and typos in it too, to the words of a model.

The dictionary accepts most of the list, and restores its capitals. A word that it rejects is kept,
as a name or a loanword, unless typo_finder.py takes it for a typo or doubts it.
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
from predictor.text.characters import DIGIT, role
from predictor.text.languages import Language, alternatives
from predictor.text.token_fields import LOWER_CASE
from predictor.training.languages.typo_finder import TypoFinder

Frequencies = Mapping[str, float]  # each word's share of all words
Progress = Callable[[Iterable[Any]], Iterable[Any]]

MIN_KEPT = 2e-7  # a rarer word that the dictionary rejects is not taken to be right
_BARE_ELISION = 1 / 30  # wordfreq drops the apostrophe of "l'"; this share of "l" had none
_MAX_FOLDED_LETTERS = 3  # in one word, which are each tried both ways


@dataclass
class LanguageWords:
    """The words of a language, each with its share of a text.

    Attributes:
        accepted: The words that the dictionary accepts.
        capitals: For those, the capitals that it wants.
        kept: Common words that it rejects, but that are taken to be right.
        rare: Words like those, but too rare to vouch for.
        doubtful: Words that lie near a far commoner one. Most are chat spelling or names.
        plain_names: Names that lack their accents on purpose, as they often do in English.
        typos: Each typo, with the word or words that it stands for.
        misspellings: Those of the typos that people make by habit, and not by a slip.
        frequencies: The share of every word above.
    """

    accepted: list[str] = field(default_factory=list)
    capitals: dict[str, int] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)
    rare: list[str] = field(default_factory=list)
    doubtful: set[str] = field(default_factory=set)
    plain_names: list[str] = field(default_factory=list)
    typos: dict[str, str] = field(default_factory=dict)
    misspellings: set[str] = field(default_factory=set)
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
    finder = TypoFinder(found, dictionary, english)
    abbreviations = set(language.abbreviations.split())
    for word in rejected:
        frequency = found.frequencies[word] = words[word]
        unless_typo = found.kept if frequency >= MIN_KEPT else found.rare
        if word in abbreviations or ("'" in word and dictionary.knows(word)):
            unless_typo.append(word)
        elif finder.is_plain_name(word, frequency):
            found.plain_names.append(word)
        elif meant := finder.misspelling_of(word, frequency):
            found.typos[word] = meant
            found.misspellings.add(word)
        elif not (meant := finder.commoner_neighbour(word, frequency)):
            unless_typo.append(word)
        elif finder.is_slip(word, frequency, meant):
            found.typos[word] = meant
        else:
            found.doubtful.add(word)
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
