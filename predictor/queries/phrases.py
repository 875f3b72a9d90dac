"""The phrases of a catalogue's line that someone might search for."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping

import numpy as np

from predictor.lm.model import LanguageModel
from predictor.queries.words import WORD

MAX_WORDS, MAX_WORDS_TO_END = 3, 6  # of a phrase; and of one that runs to the end of its clause
MAX_PHRASES = 2_000_000
FUNCTION_WORD_SHARE = 1e-3  # of general text; "of", "my" and "into" have more
MIN_GENERAL_WORDS = 10**7
_CLAUSE_END = re.compile(r"[,.;:!?]\s|[()\[\]\"。，]|\s[-–—/&]\s")


def function_words(general: LanguageModel | None) -> set[str]:
    """The words that are so common that no search starts or ends with them.

    They are English ones, unless there is a model of enough general text to tell.
    """
    if not general or general.frequencies.sum(dtype=np.float64) < MIN_GENERAL_WORDS:
        general = LanguageModel.load()
    frequencies = general.frequencies
    common = np.flatnonzero(frequencies >= FUNCTION_WORD_SHARE * frequencies.sum(dtype=np.float64))
    return {general.vocabulary[word] for word in common.tolist()}


def phrases_of(line: str, weak: Container[str], typos: Container[str]) -> Iterator[str]:
    """The short runs of words in a folded line that have no typo, and no weak word at an end.

    >>> list(phrases_of("pods for espresso, large", {"for"}, ()))
    ['pods', 'pods for espresso', 'espresso', 'large']
    """
    for clause in _CLAUSE_END.split(line):
        words = WORD.findall(clause)
        for start, phrase in enumerate(words):
            if phrase in weak or phrase in typos or phrase.isdigit():
                continue
            if len(phrase) > 1:
                yield phrase
            for end in range(start + 1, min(start + MAX_WORDS_TO_END, len(words))):
                if words[end] in typos:
                    break
                phrase += " " + words[end]
                if (end - start < MAX_WORDS or end == len(words) - 1) and words[end] not in weak:
                    yield phrase


def without_padding(weights: Mapping[str, float]) -> dict[str, float]:
    """The heaviest phrases, less those that say no more than a longer one which starts with them.

    >>> without_padding({"rice": 1, "rice cooker": 1, "tea": 2, "tea cup": 1})
    {'rice cooker': 1, 'tea': 2, 'tea cup': 1}
    """
    kept = dict(weights)
    for phrase, weight in weights.items():
        while phrase := phrase.rpartition(" ")[0]:
            if kept.get(phrase, weight + 1) <= weight:
                del kept[phrase]
    if len(kept) <= MAX_PHRASES:
        return kept
    return {each: kept[each] for each in sorted(kept, key=lambda p: -kept[p])[:MAX_PHRASES]}
