"""The phrases of a catalogue that someone might search for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import count

import numpy as np

from predictor.lm.model import LanguageModel
from predictor.queries.words import SHOWN, as_query

MAX_WORDS = 6  # of a phrase
MAX_NEIGHBOUR_SHARE = 2 / 3  # with more, a run of words is only a fragment of a longer phrase
FUNCTION_WORD_SHARE = 1e-3  # of general text; "of", "my" and "into" have more
MIN_GENERAL_WORDS = 10**7
_CLAUSE_END = re.compile(r"[,;:!?]\s|(?<!\b\w)\.\s|[()\[\]\"。，]|\s[-–—/|]\s")


def function_words(general: LanguageModel | None) -> set[str]:
    """The words that are so common that no search starts or ends with them.

    They are English ones, unless there is a model of enough general text to tell.
    """
    if not general or general.frequencies.sum(dtype=np.float64) < MIN_GENERAL_WORDS:
        general = LanguageModel.load()
    frequencies = general.frequencies
    common = np.flatnonzero(frequencies >= FUNCTION_WORD_SHARE * frequencies.sum(dtype=np.float64))
    return {general.vocabulary[word] for word in common.tolist()}


def phrases_of(
    texts: Iterable[tuple[str, float]], weak: Container[str], typos: Container[str]
) -> dict[str, float]:
    """The phrases of some folded texts, each with the sum of the weights of the texts that have it.

    A run of words is a phrase, and no mere fragment of one, if no one word mostly stands before
    it, and none after it. Each end of a clause counts as a word of its own, so a phrase is always
    in several clauses. It has no typo, and no weak word at either end.

    >>> texts = ["red rice cooker", "rice cooker for two", "small rice cooker for one"]
    >>> phrases_of([(text, 1) for text in texts], {"for"}, ())
    {'rice cooker': 3.0}
    """
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    numbered, weights = [-1], [0.0]
    for text, weight in texts:
        for clause in _CLAUSE_END.split(text):
            numbered += [*map(ids.__getitem__, SHOWN.findall(clause)), -1]
        weights += [weight] * (len(numbered) - len(weights))
    words, line, weight_at = list(ids), np.array(numbered), np.array(weights)
    is_end = np.array([*(word in typos for word in words), True])[line]
    line[is_end] = len(words) + np.arange(is_end.sum())

    found = {}
    starts = np.flatnonzero(~is_end)
    runs = line[starts]  # which run of `length` words each of the starts opens
    for length in range(1, MAX_WORDS + 1):
        _, first, runs, uses = np.unique(runs, True, True, True)
        sums = np.bincount(runs, weight_at[starts], len(first))
        is_free = np.ones(len(first), bool)
        for neighbours in (line[starts - 1], line[starts + length]):
            pairs, of_start = np.unique(runs << 32 | neighbours, return_inverse=True)
            shares = np.bincount(of_start, weight_at[starts], len(pairs)) / sums[pairs >> 32]
            is_free[pairs[shares > MAX_NEIGHBOUR_SHARE] >> 32] = False
        for start, total in zip(
            starts[first[is_free]].tolist(), sums[is_free].tolist(), strict=True
        ):
            run = [words[each] for each in line[start : start + length].tolist()]
            is_weak = any(word in weak or word == "&" for word in (run[0], run[-1]))
            is_weak = is_weak or run[0].isdigit() or run[-1].endswith("'s")
            if not is_weak and len(phrase := as_query(run)) > 1:
                found[phrase] = total
        goes_on = (uses[runs] > 1) & ~is_end[starts + length]
        starts, runs = starts[goes_on], runs[goes_on]
        runs = runs * len(words) + line[starts + length]
    return found
