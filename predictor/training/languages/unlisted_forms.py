"""More words for a language whose list is short, found by analogy and checked by the dictionary.

Only a word of the model can be offered. Half of wordfreq's lists stop at one use in a million,
which leaves out a tenth of a Turkish text. But the list shows the endings that words take, and a
stem that it has with many endings surely takes the others too.
"""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.training.languages.word_list import LanguageWords, Progress

_MIN_STEM, _MAX_ENDING = 3, 10  # letters
_MIN_STEMS = 3  # that the list has with an ending, before it is tried on others
_TRIALS = 4  # forms that are put to the dictionary, for each that is wanted
_MAX_SECONDS = 45  # of processor time; some dictionaries are a hundred times slower than others


class Form(NamedTuple):
    word: str
    weight: float  # in proportion to its expected frequency
    capitals: int


def unlisted_forms(
    words: LanguageWords, dictionary: Dictionary, count: int, progress: Progress = iter
) -> list[Form]:
    """Words that the dictionary accepts and the list lacks, likeliest first.

    Up to `count` are found by analogy, and as many among the entries of the dictionary itself.
    """
    found: list[Form] = []
    tried, deadline = set(words.frequencies), time.process_time() + _MAX_SECONDS

    def take(guesses: Iterable[tuple[float, str]]) -> None:
        enough = len(found) + count
        for weight, word in progress(guesses):
            if len(found) == enough or time.process_time() > deadline:
                break
            if word not in tried and (capitals := dictionary.capitals(word)) is not None:
                found.append(Form(word, min(weight, 1.0), capitals))
            tried.add(word)

    take(islice(_guesses(words.accepted), _TRIALS * count))
    least = found[-1].weight if found else 1.0
    entries = map(dictionary.language.fold, filter(str.isalpha, dictionary.files.entries()))
    take((least, word) for word in sorted(entries, key=len))
    return found


def _guesses(words: list[str]) -> Iterator[tuple[float, str]]:
    """Each stem with each ending, by the stem's number of forms times P(ending | its last letters).

    An ending is what the list adds to whole words. A stem is what stands before such an ending,
    whether or not it is a word itself.
    """
    listed = set(words)
    endings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for stem, ending in _cuts(words):
        if stem in listed:
            endings[stem[-2:]][ending] += 1
    forms = Counter(stem for stem, end in _cuts(words) if endings[stem[-2:]][end] >= _MIN_STEMS)
    forms.update(word for word in words if len(word) >= _MIN_STEM)
    stems: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for stem, count in forms.most_common():
        if count > 1 or stem in listed:
            stems[stem[-2:]].append((stem, count))

    def with_ending(last: str, ending: str, chance: float) -> Iterator[tuple[float, str]]:
        return ((count * chance, stem + ending) for stem, count in stems[last])

    totals = {last: sum(n for stem, n in each if stem in listed) for last, each in stems.items()}
    return merge(
        *(
            with_ending(last, ending, count / (totals[last] + 10))
            for last in totals
            for ending, count in endings[last].items()
            if count >= _MIN_STEMS
        ),
        reverse=True,
    )


def _cuts(words: list[str]) -> Iterator[tuple[str, str]]:
    for word in words:
        for cut in range(max(len(word) - _MAX_ENDING, _MIN_STEM), len(word)):
            yield word[:cut], word[cut:]
