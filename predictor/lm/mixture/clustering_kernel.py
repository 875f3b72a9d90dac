"""The kernel of exchange clustering (Kneser and Ney): move each word to the class that suits it.

With f(n) = n ln n, the log likelihood of a class bigram model is, but for a constant,

    F = sum of f(N(c, d)) - sum of f(N(c, *)) - sum of f(N(*, d))

A word takes part only in the cells of the classes beside it, so a move is cheap to judge.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

if not cython.compiled:  # the compiled kernel has C's
    from math import log

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

TABULATED = 1 << 16
ROUNDING = 1e-6  # a move must gain more than this, or words would swing between equal classes


class Side:
    """The bigram counts, indexed by either their first word or their second.

    `cells[d, c]` counts the bigrams in which that word has class c and its neighbour has class d.
    """

    def __init__(
        self, words: Array, neighbours: Array, counts: Array, classes: Array, size: int
    ) -> None:
        order = np.argsort(words, kind="stable")
        self.starts = np.searchsorted(words[order], np.arange(len(classes) + 1)).data
        self.neighbours = neighbours[order].astype(np.uint32).data
        self.counts = counts[order].astype(np.int64).data
        cells = np.bincount(classes[neighbours] * size + classes[words], counts, size * size)
        self.cells = cells.astype(np.int64).reshape(size, size).data
        self.totals = np.asarray(self.cells).sum(axis=0).data
        self.beside = np.zeros(size, np.int64).data
        self.total = self.doubled = 0

    def gather(self, word: int, classes: memoryview) -> int:
        """Count a word's bigrams: by the neighbour's class, with itself, and in all."""
        self.total = self.doubled = 0
        for other in range(len(self.beside)):
            self.beside[other] = 0
        for at in range(self.starts[word], self.starts[word + 1]):
            self.total += self.counts[at]
            if self.neighbours[at] == word:
                self.doubled += self.counts[at]
            else:
                self.beside[classes[self.neighbours[at]]] += self.counts[at]
        return 0

    def add(self, opposite: Side, home: int, sign: int) -> int:
        """Put the gathered word in a class, or with a sign of -1 take it out."""
        for other in range(len(self.beside)):
            self.cells[other, home] += sign * self.beside[other]
            self.cells[home, other] += sign * opposite.beside[other]
        self.cells[home, home] += sign * self.doubled
        self.totals[home] += sign * self.total
        return 0


class Exchange:
    """Moves words between `classes`, in place. The classes below `reserved` take no new words."""

    def __init__(self, left: Side, right: Side, classes: Array, reserved: int) -> None:
        self.left, self.right, self.classes, self.reserved = left, right, classes.data, reserved
        self.gains: FloatView = np.zeros(len(self.left.beside)).data
        counts = np.arange(TABULATED)
        self.table: FloatView = (counts * np.log(np.maximum(counts, 1))).data

    def sweep(self, words: Array) -> int:
        """Give each word in turn its best class, and count those that moved."""
        ids, moved = words.data, 0
        with cython.nogil:
            for at in range(len(ids)):
                word, home = ids[at], self.classes[ids[at]]
                self.left.gather(word, self.classes)
                self.right.gather(word, self.classes)
                self.put(home, -1)
                self.classes[word] = self.best_class(home)
                self.put(self.classes[word], 1)
                moved += self.classes[word] != home
        return moved

    def put(self, home: int, sign: int) -> int:
        self.left.add(self.right, home, sign)
        self.right.add(self.left, home, sign)
        return 0

    def best_class(self, home: int) -> int:
        """The class in which the gathered word raises F most."""
        for each in range(len(self.gains)):
            # Both sides reach the cell (c, c), and f of a sum is not the sum of the f.
            cell = self.left.cells[each, each]
            ahead, behind = self.left.beside[each], self.right.beside[each]
            self.gains[each] = self.rise(cell + ahead, behind + self.left.doubled)
            self.gains[each] -= self.rise(cell, behind)
        self.add_gains(self.left)
        self.add_gains(self.right)
        for each in range(self.reserved, len(self.gains)):
            if self.gains[each] > self.gains[home] + ROUNDING:
                home = each
        return home

    def add_gains(self, side: Side) -> int:
        for other in range(len(self.gains)):
            count = side.beside[other]
            if count:
                for each in range(len(self.gains)):
                    self.gains[each] += self.rise(side.cells[other, each], count)
        for each in range(len(self.gains)):
            self.gains[each] -= self.rise(side.totals[each], side.total)
        return 0

    def rise(self, count: int, more: int) -> float:
        """f(count + more) - f(count)."""
        if count + more < TABULATED:
            return self.table[count + more] - self.table[count]
        return (count + more) * log(count + more) - count * log(max(count, 1))
