"""More words for a language whose list is short, found by analogy and checked by the dictionary.

Only a word of the model can be offered. Half of wordfreq's lists stop at one use in a million,
which leaves out a tenth of a Turkish text. But the list shows the endings that words take.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from heapq import nlargest

from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.training.languages.word_list import Progress, WordList

_MIN_STEM, _MAX_ENDING = 3, 9  # letters
_MIN_STEMS = 4  # that the list has with an ending, before it is tried on others
_TRIALS = 3  # forms that are put to the dictionary, for each that is wanted


def add_unlisted_forms(
    words: WordList, dictionary: Dictionary, count: int, share: float, progress: Progress = iter
) -> None:
    """Add up to `count` words, which together make up at most `share` of a text."""
    rarest = min(words.frequencies.values())
    guesses = _guesses(words, rarest, _TRIALS * count)
    found: dict[str, int] = {}
    for word in progress(guesses):
        if len(found) < count and (capitals := dictionary.capitals(word)) is not None:
            found[word] = capitals
    total = sum(map(guesses.__getitem__, found))
    for word, capitals in found.items():
        words.accept(word, min(share * guesses[word] / total, rarest), capitals)


def _guesses(words: WordList, rarest: float, count: int) -> dict[str, float]:
    """The likeliest unlisted forms, each with P(stem) P(ending | how the stem ends), best first."""
    frequencies = {word: words.frequencies[word] for word in words.accepted}
    stems = {word: (frequency / rarest) ** 0.7 for word, frequency in frequencies.items()}
    weights: defaultdict[str, float] = defaultdict(float)  # of the stems, by their last letters
    endings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, weight in stems.items():
        weights[word[-2:]] += weight
        for cut in range(max(len(word) - _MAX_ENDING, _MIN_STEM), len(word)):
            if word[:cut] in stems:
                endings[word[cut - 2 : cut]][word[cut:]] += 1
    odds = {
        last: [(ending, n / weights[last]) for ending, n in seen.most_common() if n >= _MIN_STEMS]
        for last, seen in endings.items()
    }
    guesses: dict[str, float] = {}
    least = 0.02  # the expected number of such forms in the list; it falls until there are enough
    while len(guesses) < count and least > 1e-4:
        for stem, weight in stems.items():
            for ending, chance in odds.get(stem[-2:], ()) if len(stem) >= _MIN_STEM else ():
                if weight * chance < least:
                    break
                if (word := stem + ending) not in words.frequencies:
                    guesses[word] = max(min(weight * chance, 1.0), guesses.get(word, 0.0))
        least /= 3
    return {word: guesses[word] for word in nlargest(count, guesses, key=guesses.__getitem__)}
