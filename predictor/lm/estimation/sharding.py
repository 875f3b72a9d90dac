"""Smoothing in shards that need almost nothing of each other. dask_training.py runs the steps.

An n-gram belongs to the shard of its last word but one. So do the other n-grams with its context,
its suffix, and the n-grams that extend it to the left. That is all that a smoother looks at,
besides the unigrams and the counts of counts, which are small. The steps are:

1. `by_shard` deals out the n-grams of a piece of the corpus.
2. `tables_of` sums one shard's n-grams, and `summary_of` says what the other shards need of them.
3. `Overview.of` joins those summaries, and smooths the unigrams.
4. `smoothed` smooths one shard, drops what is cut off, and deals out the rest by first word.
5. `in_trie_order` sorts the n-grams of one range of first words, and `joined_levels` joins those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget, Column
from predictor.lm.arrays.external_sort import Rows, joined, row_order, summed
from predictor.lm.arrays.kernels import shared_prefixes
from predictor.lm.arrays.levels import Level, Weights, unigram_level
from predictor.lm.estimation.counting import PAD
from predictor.lm.estimation.discounts import CountsOfCounts
from predictor.lm.estimation.estimator import estimate, smooth_level
from predictor.lm.estimation.smoothing import Smoother
from predictor.lm.vocabulary import BOS, EOS


class Table(NamedTuple):
    """One shard's n-grams of one order, sorted."""

    ids: Array
    counts: Array
    adjusted: Array  # the counts that the smoother takes
    suffixes: Array  # the row of each n-gram's suffix in the table below; for bigrams, its word id


class Summary(NamedTuple):
    """What the other shards need to know of one."""

    counts_of_counts: list[CountsOfCounts]  # for each order from 2
    last_words: Rows  # how many distinct bigrams end in each word


class Overview(NamedTuple):
    """What each shard needs to know of the whole corpus."""

    counts_of_counts: list[CountsOfCounts]
    unigram_logprobs: Array

    @classmethod
    def of(cls, frequencies: Array, smoother: Smoother, *summaries: Summary) -> Overview:
        counts = frequencies
        if smoother.uses_continuation_counts:
            words, times = joined(each.last_words for each in summaries)
            counts = np.bincount(words[:, 0], times, len(counts)).astype(np.int64)
        [unigrams] = estimate([unigram_level(len(counts))], [counts], smoother, Budget(threads=1))
        by_order = zip(*(each.counts_of_counts for each in summaries), strict=True)
        return cls(list(map(CountsOfCounts.added, by_order)), unigrams.logprobs[:])


class Contexts(NamedTuple):
    """Some contexts of one length with their weights, and their successors one after another."""

    ids: Array
    backoffs: Array
    sizes: Array  # how many successors each has
    words: Array
    logprobs: Array
    idle_backoff: float  # the weight of a context that nothing follows in the corpus


class LevelPart(NamedTuple):
    """A run of a level's n-grams, with the sizes and weights of a run of the level below."""

    sizes: Array
    backoffs: Array
    words: Array
    logprobs: Array


def word_ranges(frequencies: Array, count: int) -> Array:
    """The bounds of up to `count` ranges of word ids, which have about as many tokens each."""
    shares = np.arange(1, count) * (frequencies.sum() / count)
    return np.unique([0, *frequencies.cumsum().searchsorted(shares), len(frequencies)])


def by_shard(rows: Rows, bounds: Array) -> list[list[Rows]]:
    """For each shard and each order from 2, the n-grams that are not the suffix of a longer one.

    Those are all of the top order, and the shorter ones that start a sentence. `rows` are those of
    `Counts`.
    """
    shard_of = np.repeat(np.arange(len(bounds) - 1, dtype=np.uint16), np.diff(bounds))
    order, dealt = rows.ids.shape[1], []
    openings = Rows(*(each[slice(*rows.ids[:, 0].searchsorted([BOS, BOS + 1]))] for each in rows))
    for length in range(2, order + 1):
        some = rows if length == order else summed(Rows(openings.ids[:, :length], openings.counts))
        whole = np.flatnonzero(some.ids[:, -1] != PAD)
        shards = shard_of.take(some.ids[:, -2].take(whole))
        ends = np.bincount(shards, minlength=len(bounds) - 1).cumsum()
        places = np.split(whole.take(shards.argsort(kind="stable")), ends[:-1])
        dealt.append([Rows(some.ids.take(at, axis=0), some.counts.take(at)) for at in places])
    return list(map(list, zip(*dealt, strict=True)))


def tables_of(smoother: Smoother, *pieces: list[Rows]) -> list[Table]:
    """A shard's table for each order from 2, from its share of each piece."""
    tables: list[Table] = []
    for given in reversed(list(zip(*pieces, strict=True))):
        suffixes = [Rows(above.ids[:, 1:], above.counts) for above in tables[-1:]]
        ids, counts, places = _summed_with_places(joined([*suffixes, *given]))
        adjusted = counts
        if tables:
            tables[-1] = tables[-1]._replace(suffixes=places[: len(tables[-1].ids)])
            if smoother.uses_continuation_counts:
                continued = np.bincount(tables[-1].suffixes, minlength=len(ids))
                adjusted = np.where(ids[:, 0] == BOS, counts, continued)
        tables.append(Table(ids, counts, adjusted, np.ascontiguousarray(ids[:, -1])))
    return tables[::-1]


def _summed_with_places(rows: Rows) -> tuple[Array, Array, Array]:
    """What `summed` gives, and the place among those of each given row."""
    order = row_order(rows.ids)
    ids = rows.ids.take(order, axis=0)
    is_first = shared_prefixes(ids.data) < ids.shape[1]
    places = np.empty(len(ids), np.uint32)
    places[order] = is_first.cumsum() - 1
    firsts = np.flatnonzero(is_first)
    return ids.take(firsts, axis=0), np.add.reduceat(rows.counts.take(order), firsts), places


def summary_of(tables: list[Table]) -> Summary:
    words, times = np.unique(tables[0].suffixes, return_counts=True)
    return Summary([CountsOfCounts.of(t.adjusted) for t in tables], Rows(words[:, None], times))


def smoothed(
    tables: list[Table],
    overview: Overview,
    smoother: Smoother,
    cutoffs: Sequence[int],
    bounds: Array,
) -> list[list[Contexts]]:
    """For each range of first words and each order from 2, the n-grams above the cut-off."""
    logprobs, dealt = overview.unigram_logprobs, []
    vocabulary = len(logprobs) - 1
    for order, (table, histogram) in enumerate(
        zip(tables, overview.counts_of_counts, strict=True), 2
    ):
        firsts = np.flatnonzero(shared_prefixes(table.ids.data) < order - 1)
        starts = np.append(firsts, [len(table.ids)] * 2)  # one more context, with no successors
        lower = None if smoother.is_flat else logprobs.take(table.suffixes)
        keep = table.counts > cutoffs[order - 1]
        columns = smooth_level(
            smoother,
            order,
            vocabulary,
            histogram,
            starts,
            table.adjusted,
            lower,
            keep,
            Budget(threads=1),
        )
        logprobs, backoffs = (column[:] for column in columns)
        # A context occurs as often as its successors together, and is cut off by that count.
        stays = np.add.reduceat(table.counts, firsts) > cutoffs[order - 2]
        kept = Contexts(
            table.ids[:, :-1].take(firsts[stays], axis=0),
            backoffs[:-1][stays],
            np.add.reduceat(keep, firsts, dtype=np.uint32)[stays],
            table.ids[:, -1][keep],
            logprobs[keep],
            backoffs[-1],
        )
        dealt.append(_by_first_word(kept, bounds))
    return list(map(list, zip(*dealt, strict=True)))


def _by_first_word(contexts: Contexts, bounds: Array) -> list[Contexts]:
    cuts = contexts.ids[:, 0].searchsorted(bounds)
    starts = np.append(0, contexts.sizes.cumsum(dtype=np.int64))
    parts = []
    for low, high in pairwise(cuts):
        ids, backoffs, sizes = (values[low:high].copy() for values in contexts[:3])
        words, logprobs = (values[starts[low] : starts[high]].copy() for values in contexts[3:5])
        parts.append(Contexts(ids, backoffs, sizes, words, logprobs, contexts.idle_backoff))
    return parts


def in_trie_order(low: int, high: int, *shards: list[Contexts]) -> list[LevelPart]:
    """Each level's n-grams with a first word in low:high, from those of every shard in turn."""
    parts: list[LevelPart] = []
    for given in zip(*shards, strict=True):
        fields = zip(*(each[:5] for each in given), strict=True)
        ids, backoffs, sizes, words, logprobs = map(np.concatenate, fields)
        # The shards come in the order of the contexts' last words, and the sort is stable.
        order = row_order(ids[:, :-1]) if parts else np.arange(len(ids))
        old_starts = (sizes.cumsum(dtype=np.int64) - sizes).take(order)
        sizes = sizes.take(order)
        moves = old_starts - (sizes.cumsum(dtype=np.int64) - sizes)
        successors = np.repeat(moves, sizes) + np.arange(len(words))
        # Each n-gram of the level below is one of the contexts, unless nothing can follow it.
        length = len(parts[-1].words) if parts else high - low
        places = np.flatnonzero(parts[-1].words != EOS) if parts else ids[:, 0] - low
        part = LevelPart(
            np.zeros(length, np.uint32),
            np.full(length, given[0].idle_backoff, np.float32),
            words.take(successors),
            logprobs.take(successors),
        )
        part.sizes[places], part.backoffs[places] = sizes, backoffs.take(order)
        parts.append(part)
    return parts


def joined_levels(
    unigram_logprobs: Array, order: int, ranges: Iterable[list[LevelPart]]
) -> tuple[list[Level], list[Weights]]:
    """A model's levels and weights, on disk, from the parts of each range of first words."""
    columns = [
        (Column(np.int64, [np.zeros(1)]), Column(np.uint32), Column(np.float32), Column(np.float32))
        for _ in range(order - 1)
    ]
    for parts in ranges:
        for (starts, words, logprobs, backoffs), part in zip(columns, parts, strict=True):
            starts.append(len(words) + part.sizes.cumsum(dtype=np.int64))
            words.append(part.words)
            logprobs.append(part.logprobs)
            backoffs.append(part.backoffs)
    all_starts, all_words, all_logprobs, all_backoffs = zip(*columns, strict=True)
    levels = [unigram_level(len(unigram_logprobs)), *map(Level, all_starts, all_words)]
    top_backoffs = np.zeros(0, np.float32)
    return levels, list(
        map(Weights, [unigram_logprobs, *all_logprobs], [*all_backoffs, top_backoffs])
    )
