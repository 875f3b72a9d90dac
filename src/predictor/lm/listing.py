"""Levels from n-grams that are listed one by one, in any order and with gaps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from predictor.lm.archive import Array
from predictor.lm.columns import spans
from predictor.lm.levels import Level, unigram_level
from predictor.lm.loops import find_children, shared_prefixes
from predictor.lm.sorting import row_order
from predictor.threads import in_threads


class Listed(NamedTuple):
    level: Level
    rows: Array  # the word ids of each n-gram
    source: Array  # its first place in the list that was given, or -1 if it fills a gap
    contexts: Array
    suffixes: Array


def arrange(vocabulary_size: int, listed: Sequence[Array]) -> list[Listed]:
    """Sort the rows of orders 2 and up, and add each context and suffix that is missing."""
    ids = np.arange(vocabulary_size)
    unigrams = unigram_level(vocabulary_size)
    done = [Listed(unigrams, unigrams.words[:][:, None], ids, ids * 0, ids * 0)]
    pending = list(listed)
    largest_first = list(in_threads(_sorted_rows, reversed(pending)))
    ready = dict(enumerate(reversed(largest_first)))
    del largest_first
    while len(done) <= len(pending):
        at = len(done) - 1
        order, rows = ready.pop(at) if at in ready else _sorted_rows(pending[at])
        words = np.ascontiguousarray(rows[:, -1])
        contexts = rows[:, 0].astype(np.int64)
        for column in range(1, rows.shape[1] - 1):
            contexts = _children(done[column].level, contexts, rows[:, column])
        if (contexts < 0).any():
            gaps = rows[contexts < 0, :-1]
        else:
            suffixes = _children(done[-1].level, done[-1].suffixes.take(contexts), words)
            gaps = rows[suffixes < 0, 1:]
        if len(gaps):
            pending[at - 1] = np.concatenate([pending[at - 1], gaps])
            done.pop()
            continue
        starts = np.concatenate([[0], np.bincount(contexts, minlength=len(done[-1].rows)).cumsum()])
        source = np.where(order < len(listed[at]), order, -1)
        done.append(Listed(Level(starts, words), rows, source, contexts, suffixes))
    return done


def _sorted_rows(rows: Array) -> tuple[Array, Array]:
    """The distinct rows in order, and where each first stood."""
    order = row_order(rows)
    rows = rows.take(order, axis=0)
    distinct = shared_prefixes(rows.data) < rows.shape[1]
    return (order, rows) if distinct.all() else (order[distinct], rows[distinct])


def _children(level: Level, parents: Array, words: Array) -> Array:
    starts, listed = level.starts[:].data, level.words[:].data

    def find(span: slice) -> Array:
        targets = np.ascontiguousarray(words[span])
        return find_children(starts, listed, parents[span].data, targets.data)

    return np.concatenate([parents[:0], *in_threads(find, spans(len(parents), 1 << 18))])
