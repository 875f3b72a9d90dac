"""Smoothing on a Dask cluster: the steps of sharding.py as tasks.

The client receives only the n-grams that the model keeps, in the order in which it packs them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import getitem
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Values
from predictor.lm.arrays.external_sort import Rows, joined, summed
from predictor.lm.arrays.levels import Level, Weights, unigram_level
from predictor.lm.estimation import sharding
from predictor.lm.estimation.counting import Counts
from predictor.lm.estimation.dask_counting import Corpus, Piece, Words, counts_of, outline_of
from predictor.lm.estimation.sharding import LevelPart, Overview, Table
from predictor.lm.estimation.smoothing import Smoother

# Makes sections of the model from the counts, and from the unigram and bigram levels and counts.
FromPairs = Callable[[Counts, Sequence[Level], Sequence[Values]], dict[str, Array]]


def smoothed_on_cluster(
    corpus: Corpus,
    smoother: Smoother,
    cutoffs: Sequence[int],
    from_pairs: FromPairs,
    min_pair_count: int,
) -> tuple[list[Level], list[Weights], dict[str, Array]]:
    """The levels and weights of a model of order 2 or more, and what `from_pairs` gives.

    That function runs on a worker too. It sees the bigrams with at least `min_pair_count` uses,
    whether or not they are cut off.
    """
    submit, order, words = corpus.submit, corpus.outline.order, corpus.words
    bounds = sharding.word_ranges(corpus.outline.frequencies, corpus.ranges)
    counted = [submit(_dealt, piece, order, words, bounds) for piece in corpus.pieces]
    *shares, capitals = _exchanged(corpus, counted, len(bounds))
    tables = [submit(sharding.tables_of, smoother, *share) for share in shares]
    summaries = [submit(sharding.summary_of, each) for each in tables]
    overview = submit(Overview.of, submit(getitem, words, 1), smoother, *summaries)
    pairs = [submit(_pairs, each, min_pair_count) for each in tables]
    sections = submit(_sections, from_pairs, words, corpus.outline.tokenizer, capitals, pairs)
    kept = [submit(sharding.smoothed, each, overview, smoother, cutoffs, bounds) for each in tables]
    shares = _exchanged(corpus, kept, len(bounds) - 1)
    ranges = [
        submit(sharding.in_trie_order, low, high, *share)
        for (low, high), share in zip(pairwise(bounds.tolist()), shares, strict=True)
    ]
    del counted, shares, capitals, tables, summaries, pairs, kept  # so that the workers free them

    def in_turn() -> Iterator[list[LevelPart]]:
        while ranges:
            yield ranges.pop(0).result()

    levels, weights = sharding.joined_levels(overview.result().unigram_logprobs, order, in_turn())
    return levels, weights, sections.result()


def _exchanged(corpus: Corpus, tasks: list[Any], parts: int) -> list[list[Any]]:
    """From tasks that each give a list of that many parts, every task's first part, and so on."""
    return [corpus.client.map(getitem, tasks, [part] * len(tasks)) for part in range(parts)]


def _dealt(piece: Piece, order: int, words: Words, bounds: Array) -> list[list[Rows] | Rows]:
    """A piece's n-grams for each shard, followed by its capitals."""
    rows, capitals = counts_of(piece, order, words)
    return [*sharding.by_shard(rows, bounds), capitals]


def _pairs(tables: list[Table], min_count: int) -> Rows:
    often = tables[0].counts >= min_count
    return Rows(tables[0].ids[often], tables[0].counts[often])


def _sections(
    from_pairs: FromPairs, words: Words, tokenizer: str, capitals: list[Rows], pairs: list[Rows]
) -> dict[str, Array]:
    counts = replace(outline_of(words, 2, tokenizer), capitals=summed(joined(capitals)))
    ids, times = joined(pairs)
    size = len(counts.words)
    bigrams = Level(ids[:, 0].searchsorted(np.arange(size + 1)), np.ascontiguousarray(ids[:, 1]))
    return from_pairs(counts, [unigram_level(size), bigrams], [counts.frequencies, times])
