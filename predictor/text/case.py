"""Letter case and apostrophe style: how a folded word is written back into a text."""

import unicodedata

from predictor.text.languages import ENGLISH, Language
from predictor.text.token_fields import ALL_CAPS, LOWER_CASE, TITLE_CASE


def with_capitals(word: str, pattern: int, language: Language = ENGLISH) -> str:
    """Write a folded word with the capitals that the scanner recorded as `pattern`."""
    if pattern == LOWER_CASE:
        return word
    if pattern == TITLE_CASE:
        return with_initial_capital(word, language)
    return "".join(
        _capital(letter, language) if pattern == ALL_CAPS or pattern >> place & 1 else letter
        for place, letter in enumerate(word)
    )


def capitalised(word: str, language: Language = ENGLISH) -> str:
    """The word as it starts a sentence. "iPhone" keeps its own capitals."""
    return with_initial_capital(word, language) if word.islower() else word


def with_initial_capital(word: str, language: Language) -> str:
    """The word with a capital at its start, whatever others it has."""
    initial = language.initial(word)
    return _capital(initial, language) + word[len(initial) :]


def styled_like(typed: str, word: str, language: Language = ENGLISH) -> str:
    """Give `word` the capitals, apostrophes and combining accents of what was typed."""
    if typed.isupper() and sum(map(str.isalpha, typed)) > 1:
        word = language.upper(word)
    elif typed[:1].isupper():
        first, space, rest = word.partition(" ")
        elided, apostrophe, name = first.partition("'")
        if language.is_elided(elided + apostrophe):  # the capital of "l'Europe" is not its first
            first, space, rest = elided, apostrophe, name + space + rest
        word = capitalised(first, language) + space + rest
    if typed.isascii():
        return word
    if "’" in typed:
        word = word.replace("'", "’")
    return word if unicodedata.is_normalized("NFC", typed) else unicodedata.normalize("NFD", word)


def _capital(letter: str, language: Language) -> str:
    capital = language.upper(letter)
    return capital if len(capital) == len(letter) else letter  # ß has no single capital
