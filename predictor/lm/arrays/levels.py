"""N-grams as plain arrays, with one `Level` for each order: the form before packing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError, ModelFileError
from predictor.lm.arrays.disk_arrays import Budget, Column, Values, context_batches, spans
from predictor.lm.arrays.kernels import find_children


@dataclass
class Level:
    """The n-grams of one order, grouped by context and then sorted by last word.

    The n-grams that extend n-gram i of the order below are starts[i]:starts[i + 1], and `words` has
    their last words. Unigrams all extend the one empty context.
    """

    starts: Values
    words: Values

    def __len__(self) -> int:
        return len(self.words)


class Weights(NamedTuple):
    """The log10 probability and log10 back-off weight of each n-gram of a level."""

    logprobs: Values
    backoffs: Values


def unigram_level(size: int) -> Level:
    return Level(np.array([0, size]), np.arange(size, dtype=np.uint32))


def contexts_of(starts: Array) -> Array:
    """For each n-gram, the index of its context, counted from the first of `starts`."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def rows_of(levels: Iterable[Level]) -> Iterator[Array]:
    """The word ids of every n-gram, as one array of rows for each order."""
    rows = np.zeros((1, 0), np.uint32)
    for level in levels:
        rows = np.column_stack([rows.take(contexts_of(level.starts[:]), axis=0), level.words[:]])
        yield rows


def suffix_links(levels: Sequence[Level], budget: Budget) -> list[Values]:
    """For each n-gram of each level, the index of the n-gram without its first word."""
    if any(len(level) >> 32 for level in levels[:-1]):
        raise InputError(
            "an order below the top has 2^32 n-grams; lower the order, or use less text"
        )
    links: list[Values] = [np.zeros(len(levels[0]), np.uint32), *(two.words for two in levels[1:2])]
    for shorter, level in pairwise(levels[1:]):
        found = Column(np.uint32)
        for window in context_batches(shorter.starts, budget.window // 2):
            found = Column(np.uint32, _link(level, links[-1], shorter, window, found, budget))
        if any(found[span].max() >= len(shorter) for span in spans(len(found), budget.run)):
            raise ModelFileError("the input is damaged: an n-gram lacks its suffix; make it again")
        links.append(found)
    return links


def _link(
    level: Level,
    context_links: Values,
    shorter: Level,
    window: tuple[slice, Array],
    so_far: Column,
    budget: Budget,
) -> Iterable[Array]:
    """Find the suffixes of a level's n-grams that lie in one window of the `shorter` level.

    The suffix of h w is the child w of the suffix of h. `so_far` has what earlier windows found.
    """
    held, starts = window
    offset = int(starts[0])
    words = shorter.words[offset : starts[-1]]
    starts -= offset

    def link(batch: tuple[slice, Array]) -> Array:
        contexts, bounds = batch
        span = slice(bounds[0], bounds[-1])
        parents = np.repeat(context_links[contexts].astype(np.int64) - held.start, np.diff(bounds))
        found = find_children(starts.data, words.data, parents.data, level.words[span].data)
        return np.where(found >= 0, found + offset, so_far[span]) if held.start else found

    return budget.map(link, context_batches(level.starts, budget.batch))


def log10(probabilities: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log10(probabilities).astype(np.float32)


def exp10(logprobs: Array) -> Array:
    return np.exp(logprobs.astype(np.float64) * np.log(10))
