"""Builds levels from lists of n-grams, which may be unsorted and may lack shorter n-grams."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Values, spans
from predictor.lm.arrays.external_sort import row_order
from predictor.lm.arrays.kernels import find_children, shared_prefixes
from predictor.lm.arrays.levels import Level, contexts_of, unigram_level
from predictor.threads import in_threads

_BATCH = 1 << 16


class Listed(NamedTuple):
    """A level that was built from a list, with each n-gram's place in the list and its suffix."""

    level: Level
    source: Array  # each n-gram's first place in the list that was given, or -1 if it fills a gap
    suffixes: Array  # the index of each without its first word

    @property
    def contexts(self) -> Array:
        return contexts_of(self.level.starts[:])


class _Gaps(NamedTuple):
    """Contexts and suffixes that the order below lacks."""

    rows: Array


def arrange(vocabulary_size: int, listed: Sequence[Values]) -> list[Listed]:
    """Sort the rows of orders 2 and up, and add each context and suffix that is missing."""
    ids = np.arange(vocabulary_size)
    done = [Listed(unigram_level(vocabulary_size), ids, ids * 0)]
    added = [rows[:0] for rows in listed]
    while (at := len(done) - 1) < len(listed):
        outcome = _next_level(done, listed[at], added[at])
        if isinstance(outcome, _Gaps):
            added[at - 1] = np.concatenate([added[at - 1], outcome.rows])
            done.pop()
        else:
            done.append(outcome)
    return done


def _next_level(below: list[Listed], listed: Values, added: Array) -> Listed | _Gaps:
    """The level above those `below`, or else the shorter n-grams that must be added first."""
    rows = np.concatenate([listed[:], added]) if len(added) else listed[:]
    index_type = np.int32 if max(len(rows), len(below[-1].level)) < 1 << 31 else np.int64
    words = np.empty(len(rows), np.uint32)
    source, suffixes = np.empty((2, len(rows)), index_type)
    starts = np.zeros(len(below[-1].level) + 1, np.int64)

    def link(places: Array) -> tuple[Array, Array, Array, Array]:
        """The distinct rows at some places, sorted: with their places, contexts and suffixes."""
        some = rows.take(places, axis=0)
        order = row_order(some)
        some, places = some.take(order, axis=0), places.take(order)
        shared = shared_prefixes(some.data)
        if not (distinct := shared < some.shape[1]).all():
            some, places, shared = some[distinct], places[distinct], shared[distinct]
        places = np.where(places < len(listed), places, -1)
        contexts = some[:, 0].astype(np.int64)
        for column in range(1, some.shape[1] - 1):
            firsts = np.flatnonzero(shared <= column)  # the others repeat the search before them
            found = _children(below[column].level, contexts.take(firsts), some[:, column][firsts])
            contexts = np.repeat(found, np.diff(firsts, append=len(some)))
        shorter = below[-1].suffixes.take(contexts) if len(below[-1].level) else contexts
        return some, places, contexts, _children(below[-1].level, shorter, some[:, -1])

    gaps: list[Array] = []
    size = 0
    for some, places, contexts, links in in_threads(
        link, _by_first_word(rows, len(below[0].level))
    ):
        has_context = contexts >= 0
        if not has_context.all() or (links < 0).any():
            gaps += some[~has_context, :-1], some[~has_context | (links < 0), 1:]
        else:
            filled, size = slice(size, size + len(some)), size + len(some)
            words[filled], suffixes[filled] = some[:, -1], links
            source[filled] = places
            starts[contexts[0] + 1 : contexts[-1] + 2] += np.bincount(contexts - contexts[0])
    if gaps:
        return _Gaps(np.concatenate(gaps))
    return Listed(Level(starts.cumsum(out=starts), words[:size]), source[:size], suffixes[:size])


def _by_first_word(rows: Array, vocabulary_size: int) -> list[Array]:
    """The places of the rows, in up to 256 batches with rising first words.

    Each batch can be sorted on its own, in the processor's cache and beside the others.
    """
    step = len(rows) // (16 * _BATCH) + 1  # a sample is enough to balance the batches
    sizes = np.bincount(rows[::step, 0], minlength=vocabulary_size)
    size = max(_BATCH // step, int(sizes.sum()) // 256) + 1
    batch_of_word = ((sizes.cumsum() - sizes) // size).astype(np.uint8)
    looked_up = in_threads(
        lambda span: batch_of_word.take(rows[span, 0]), spans(len(rows), 1 << 18)
    )
    batches = np.concatenate([batch_of_word[:0], *looked_up])
    places = batches.argsort(kind="stable")
    ends = batches.searchsorted(np.arange(256, dtype=np.uint8), "right", places)
    return [batch for batch in np.split(places, ends) if len(batch)]


def _children(level: Level, parents: Array, words: Array) -> Array:
    parents, words = np.asarray(parents, np.int64), np.ascontiguousarray(words)
    return find_children(level.starts[:].data, level.words[:].data, parents.data, words.data)
