"""The lexicon of a language's model: what the list, the dictionary and English say of each word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Stream
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.model import LanguageModel
from predictor.spelling.channel.alphabet import OTHER, Alphabet
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.builder import build_spelling, plain_facts
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    DICTIONARY_WORD,
    EVIDENCE_COLUMNS,
    FOREIGN,
    LISTED,
    NEVER_DOUBLED,
    ZIPF,
)
from predictor.spelling.model_kind import ModelKind
from predictor.text.languages import Language
from predictor.training.languages.typo_finder import without_accents
from predictor.training.languages.user_text import UserText
from predictor.training.languages.word_list import Frequencies, LanguageWords, unfolded
from predictor.training.rankers.network import BLANK

_IN_DICTIONARY = 50  # the value of LISTED, as for an English dictionary of ordinary size
_MIN_TEXT_USES = 3  # of a word that the dictionary has in small letters, to show its capitals


def lexicon_parts(
    model: UnpackedModel,
    words: LanguageWords,
    dictionary: Dictionary,
    english: Frequencies,
    channel: Channel,
) -> tuple[dict[str, Any], dict[str, Array | Stream]]:
    """The header entries and the sections of the lexicon. Its rankers are still blank.

    The list's typos and rare names, and English words, are not accepted. But their frequencies are
    stored, as evidence for the rankers. A word without its accents is a known misspelling, unless
    it is a name that is often written so.
    """
    language, vocabulary = dictionary.language, model.words.words()
    capitalised = np.asarray(model.sections["casing.capitalised"])
    facts = plain_facts(vocabulary, model.frequencies, capitalised)
    foreign = (word for word in english if word.isalpha() and word not in words.frequencies)
    # The list does not say whether a word that the dictionary lacks has "ss" or "ß".
    right = [DICTIONARY_WORD, *(w for kept in words.kept for w in [*unfolded(kept, language)][1:])]
    listed = [*right, *words.typos, *words.rare, *sorted(words.doubtful), *words.plain_names]
    listed += foreign
    entries = [*vocabulary, *listed]
    flags = np.append(facts.flags, np.zeros(len(listed), np.uint8))
    flags[len(vocabulary) :][: len(right)] = ACCEPTED
    never_doubled = map(model.words.get, language.never_doubled.split())
    flags[[each for each in never_doubled if each >= 0]] |= NEVER_DOUBLED
    evidence = np.vstack([facts.evidence, np.zeros((len(listed), EVIDENCE_COLUMNS), np.uint8)])
    evidence[:, ZIPF] = _zipf(entries, words.frequencies)
    evidence[:, FOREIGN] = _zipf(entries, english)
    evidence[:, LISTED] = [_IN_DICTIONARY * (word in words.capitals) for word in entries]
    evidence[len(vocabulary) :][: len(right), LISTED] = _IN_DICTIONARY
    elided = [model.words.get(f"{word}'") for word in language.elisions.split()]
    candidates = np.union1d(facts.candidates, [each for each in elided if each >= 0]).astype(int)
    facts = replace(
        facts,
        flags=flags,
        evidence=evidence,
        candidates=candidates,
        listed=listed,
        misspellings=[*_misspellings(words, language), *_with_folded_letters(words, language)],
        kind=ModelKind.LANGUAGE,
    )
    header, sections = build_spelling(model.words, model.frequencies, facts, channel)
    codes = Alphabet(header["spelling"]["alphabet"]).encode([*language.vowels, "?"])[:, 0].tolist()
    vowels = sum(1 << code for code in set(codes) - {OTHER})
    header["spelling"] |= {"language": language.code, "vowels": vowels, "features": []}
    header["spelling"]["compounds"] = language.has_compounds
    channel_header, channel_sections = channel.parts()
    sections |= {f"{names.RANKERS}.{name}": BLANK.weights for name in ("lone", "text")}
    return {**header, **channel_header}, {**sections, **channel_sections, **dictionary.sections()}


def _misspellings(words: LanguageWords, language: Language) -> list[tuple[str, str]]:
    found = without_accents(words, language) | {w: words.typos[w] for w in words.misspellings}
    right = {*words.capitals, *words.plain_names}
    return [(typed, meant) for typed, meant in found.items() if typed not in right]


def usual_capitals(words: LanguageWords, text: UserText) -> dict[str, tuple[int, float]]:
    """For each word that mostly has capitals, their pattern and its share of uses with them.

    The dictionary decides where it can, and then the text. The bundled model knows many names.
    """
    found = {word: (pattern, 1.0) for word, pattern in words.capitals.items() if pattern}
    english = LanguageModel.load()
    for word in words.kept if (casing := english.internals.casing) else ():
        if casing and (index := english.vocabulary.table.get(word)) >= 0 and casing.usual[index]:
            found[word] = casing.usual[index], min(int(casing.capitalised[index]) / 255, 0.95)
    kept = set(words.kept)
    for word, pattern in text.capitals.items():
        is_shown = words.capitals.get(word) == 0 and text.counts[word] >= _MIN_TEXT_USES
        if pattern and (is_shown or word in kept):
            found[word] = pattern, min(text.capitalised[word], 0.95)
    return found


def _with_folded_letters(words: LanguageWords, language: Language) -> list[tuple[str, str]]:
    """The misspellings that the list counts with their words, as it does "daß" with "dass"."""
    pairs = ((other, word) for word in words.accepted for other in unfolded(word, language))
    return [(other, word) for other, word in pairs if other not in words.capitals]


def _zipf(entries: Sequence[str], frequencies: Frequencies) -> Array:
    """25 times the Zipf value of each word, which is log10 of its uses in a billion words."""
    shares = np.array([frequencies.get(word, 0.0) for word in entries])
    return (25 * np.log10(np.maximum(shares * 1e9, 1))).round()
