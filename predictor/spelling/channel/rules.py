"""The error channel: P(typed | meant) as a product of substring edits (Brill and Moore)."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from math import log
from typing import Any, NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.spelling.channel.alphabet import FIRST_LETTER, OTHER, Alphabet

MAX_RULE_LENGTH = 4
COST_UNIT = 1 / 8  # costs are -ln P, stored in a byte
COSTS_PER_LOG10 = log(10) / COST_UNIT
OPERATIONS = ("substitute", "insert", "omit", "swap", "double", "undouble")


class Rules(NamedTuple):
    """Rules as the search reads them: a list, cheapest first, for each typed substring and first
    meant letter. A key holds a substring's codes, six bits each, with the first letter lowest.
    """

    typed: Array  # the distinct keys, sorted
    letters: Array  # for each, the first meant letters as bits; bit 0 is for meaning nothing
    first_list: Array  # and the number of its first list
    starts: Array  # where each list starts
    meant: Array  # each rule's key
    costs: Array  # and its three costs


class Channel(NamedTuple):
    """Rules "meant -> typed", as rows of letter codes, each with three costs: for any writer, for
    slips of the fingers, and for spelling by ear. Letters that no rule mentions are edited at the
    average cost of each of OPERATIONS.
    """

    alphabet: Alphabet
    typed: Array
    meant: Array
    costs: Array
    averages: Array

    @classmethod
    def read(cls, archive: Archive) -> Channel:
        costs = archive.checked("channel.costs", np.uint8, None, 3)
        typed, meant = (
            archive.checked(
                f"channel.{side}", np.uint8, len(costs), MAX_RULE_LENGTH, below=OTHER + 1
            )
            for side in ("typed", "meant")
        )
        averages = archive.checked("channel.averages", np.uint8, len(OPERATIONS), 3)
        with archive.reading():
            return cls(Alphabet(archive.header["channel"]), typed, meant, costs, averages)

    def parts(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        """The header entry and the sections that `read` reads."""
        names = ("typed", "meant", "costs", "averages")
        sections = {f"channel.{name}": getattr(self, name) for name in names}
        return {"channel": self.alphabet.letters}, sections

    def rules_for(self, alphabet: Alphabet) -> Rules:
        """The rules for a lexicon's letters."""
        recode = alphabet.encode(list(self.alphabet.symbols))[:, 0]
        typed, meant = recode.take(self.typed), recode.take(self.meant)
        usable = ~(meant == OTHER).any(axis=1)  # any key may be hit, but only letters are meant
        weights = 64 ** np.arange(MAX_RULE_LENGTH)
        learned = typed[usable] @ weights, meant[usable] @ weights, self.costs[usable]
        typed, meant, costs = map(np.concatenate, zip(learned, self._plain(alphabet), strict=True))
        lists = typed << 6 | meant & 63
        order = np.argsort(lists << 8 | costs[:, 0], kind="stable")
        lists = lists[order]
        starts = np.flatnonzero(np.diff(lists, prepend=-1))
        keys, letters = lists[starts] >> 6, (lists[starts] & 63).astype(np.uint64)
        first_lists = np.flatnonzero(np.diff(keys, prepend=-1))
        return Rules(
            keys[first_lists].astype(np.uint32),
            np.add.reduceat(np.uint64(1) << letters, first_lists),
            first_lists.astype(np.uint32),
            np.append(starts, len(lists)).astype(np.uint32),
            meant[order].astype(np.uint32),
            costs[order].ravel(),
        )

    def _plain(self, alphabet: Alphabet) -> tuple[Array, Array, Array]:
        """The simple edits of the letters that the channel never saw, and changes of accent."""
        codes = np.arange(len(alphabet.letters)) + FIRST_LETTER
        unseen = np.array(
            [letter not in self.alphabet.letters for letter in alphabet.letters], bool
        )
        bare = np.array([ord(unicodedata.normalize("NFD", c)[0]) for c in alphabet.letters], int)
        different = codes[:, None] != codes
        a, b = codes[np.argwhere(different & (unseen[:, None] | unseen))].T
        c, d = codes[np.argwhere(different & (bare[:, None] == bare))].T
        new = codes[unseen]
        edits = [
            ("substitute", a, b),
            ("insert", new, 0 * new),
            ("omit", 0 * new, new),
            ("swap", a + 64 * b, b + 64 * a),
            ("double", 65 * new, new),
            ("undouble", new, 65 * new),
            ("undouble", c, d),  # leaving out an accent is as easy as leaving a letter single
        ]
        operations = np.concatenate([np.full(len(t), OPERATIONS.index(o)) for o, t, _ in edits])
        typed, meant = (np.concatenate([edit[side] for edit in edits]) for side in (1, 2))
        return typed, meant, self.averages[operations]
