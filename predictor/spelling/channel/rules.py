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
SCATTER = 0x2C1B3C6D  # a key times this is its hash, on 31 bits; it is odd, so no two are alike
OPERATIONS = ("substitute", "insert", "omit", "swap", "double", "undouble")


class Rules(NamedTuple):
    """Rules as the search reads them: for each typed substring, a trie of the meant letters.

    A key holds a substring's codes, six bits each, with the first letter lowest.
    """

    typed: Array  # the hashes of the distinct keys, sorted; the n-th has node n as its root
    links: Array  # as in a LetterTrie; a node's word is the rule that ends there, or else the last
    least: Array  # the cost of the cheapest rule at or below each node
    costs: Array  # each rule's three costs; no search can afford the last rule's
    sizes: Array  # and its number of meant letters
    most: int  # the number of rules in the largest trie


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
        return _as_tries(typed, meant, costs)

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


def _as_tries(typed: Array, meant: Array, costs: Array) -> Rules:
    """Sort the rules by their letters, so that those below each node are one run of them."""
    keys, sizes = typed * SCATTER & 0x7FFFFFFF, np.zeros(len(typed), np.uint8)
    for place in range(MAX_RULE_LENGTH):
        letter = (meant >> 6 * place & 63) * (sizes == place)  # a 0 ends the letters
        keys, sizes = keys << 6 | letter, sizes + (letter != 0)
    order = np.argsort(keys << 8 | costs[:, 0], kind="stable")
    keys, sizes, costs = keys[order], sizes[order], costs.take(order, axis=0)
    links, least, nodes, rules = [], [], 0, np.arange(len(keys))
    for depth in range(MAX_RULE_LENGTH + 1):
        rules = rules[sizes[rules] >= depth]
        prefixes = keys[rules] << 6 >> 6 * (MAX_RULE_LENGTH - depth)  # with the next letter, or 0
        starts = np.flatnonzero(np.diff(prefixes >> 6, prepend=-1))
        letters = np.bitwise_or.reduceat(1 << (prefixes & 63) & ~1, starts)
        opens_child = (np.diff(prefixes, prepend=-1) != 0) & (prefixes & 63 != 0)
        nodes += len(starts)
        first_child = nodes + (opens_child.cumsum() - opens_child)[starts]
        own = np.where(prefixes[starts] & 63, len(keys), rules[starts])
        links.append(np.column_stack([letters, first_child << 32 | own]))
        least.append(np.minimum.reduceat(costs[:, 0][rules], starts))
    hashes, counts = np.unique(keys >> 6 * MAX_RULE_LENGTH, return_counts=True)
    return Rules(
        hashes.astype(np.uint32),
        np.concatenate(links).ravel().view(np.uint64),
        np.concatenate(least),
        np.append(costs, np.full(3, 0xFFFF, np.uint16)),
        sizes,
        int(counts.max(initial=1)),
    )
