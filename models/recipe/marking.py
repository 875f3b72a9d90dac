"""Find the errors in a text from its corrected version, and the words to learn nothing from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from models.recipe.labelled import Pair
from predictor import Token, tokenize
from predictor.text.characters import fold
from predictor.training.rankers.samples import Sample

# Errors that text which is taken to be right still has, unless its labels say otherwise.
DOUBLED = re.compile(r"(?i)\b(the|to|a|an|of|in|i|and|it|for|on|be|with|are|by) \1\b")
WRONG_ARTICLE = re.compile(r"\b(?:[Aa] [aeiou]|[Aa]n [^aeiouh])")
NO_SPACE = re.compile(r"\b(?=[A-Za-z']+(?:\.[A-Z]|,[A-Za-z]))")  # after a full stop or a comma


def marked_sample(noisy: str, clean: str, source: str) -> Sample:
    typed, right = (
        [t for t in tokenize(text) if t.kind != "punctuation"] for text in (noisy, clean)
    )
    sample = Sample(noisy, source=source)
    for start, stop, first, last in _differences(typed, right):
        wrong, meant = typed[start:stop], [token.key for token in right[first:last]]
        if len(wrong) == len(meant):
            sample.meant.update(
                {t.start: (t.end, word) for t, word in zip(wrong, meant, strict=True)}
            )
        elif wrong and meant and 1 in (len(wrong), len(meant)):
            sample.meant[wrong[0].start] = wrong[-1].end, " ".join(meant)
        elif not meant and (pair := _doubled(typed, start, stop)):
            sample.meant[pair[0].start] = pair[1].end, pair[0].key
        else:
            sample.unclear |= {token.start for token in wrong}
    return sample


def doubting(sample: Sample, *patterns: re.Pattern[str]) -> Sample:
    """Learn nothing from the words at which a pattern matches, unless they are marked."""
    found = {match.start() for pattern in patterns for match in pattern.finditer(sample.text)}
    return without_labels(sample, found.difference(sample.meant))


def without_labels(sample: Sample, starts: set[int]) -> Sample:
    return replace(sample, unclear=sample.unclear | starts) if starts else sample


def _differences(typed: list[Token], right: list[Token]) -> list[list[int]]:
    """Each run of tokens that differ, as its start and stop in the one list and in the other."""
    runs: list[list[int]] = []
    for block in Levenshtein.opcodes([t.key for t in typed], [t.key for t in right]):
        if block.tag == "equal":
            continue
        if runs and runs[-1][1] == block.src_start and runs[-1][3] == block.dest_start:
            runs[-1][1], runs[-1][3] = block.src_end, block.dest_end
        else:
            runs.append([block.src_start, block.src_end, block.dest_start, block.dest_end])
    return runs


def _doubled(typed: list[Token], start: int, stop: int) -> tuple[Token, Token] | None:
    """The two uses of a word, if the tokens that a correction deleted are just one of them."""
    pairs = pairwise(typed[max(start - 1, 0) : start + 2])
    return next(((a, b) for a, b in pairs if a.key == b.key and stop == start + 1), None)


def errors_of(samples: Iterable[Sample]) -> list[Pair]:
    """Every error, folded, with what was meant."""
    return [
        (fold(sample.text[start:end]), meant)
        for sample in samples
        for start, (end, meant) in sample.meant.items()
        if start not in sample.unclear
    ]


def word_errors_of(samples: Iterable[Sample]) -> list[Pair]:
    """The errors that put one word for another: for one that looks like it, or more than once.

    "a" and "an" are left out, as the next word's sound decides between them.
    """
    pairs = errors_of(samples)
    seen = Counter(pairs)
    return [
        pair
        for pair in pairs
        if " " not in "".join(pair)
        and pair[0] != pair[1]
        and set(pair) != {"a", "an"}
        and (seen[pair] > 1 or Levenshtein.normalized_distance(*pair) <= 0.5)
    ]
