"""Build the trie of letters that beam_search.py walks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from predictor.array_types import Array
from predictor.spelling.channel.alphabet import (
    END_MARK,
    MAX_WORD_LENGTH,
    OTHER,
    START_MARK,
    Alphabet,
)
from predictor.spelling.channel.rules import COST_UNIT

# Context often favours a rare word, so the search gives frequency only part of its weight.
FREQUENCY_WEIGHT = 0.6


def build_letter_trie(
    words: Sequence[str], ids: Array, probabilities: Array, alphabet: Alphabet
) -> tuple[Array, Array]:
    """The two arrays of a LetterTrie. Words that the alphabet cannot spell are left out."""
    rows = alphabet.encode(
        [START_MARK + word[: MAX_WORD_LENGTH + 1] + END_MARK for word in ["", *words]]
    )[1:]
    spellable = np.flatnonzero(
        ~(rows == OTHER).any(axis=1) & ((rows > 0).sum(axis=1) <= MAX_WORD_LENGTH + 2)
    )
    ranked = spellable[np.argsort(-probabilities[spellable], kind="stable")]
    rows, ids = rows[ranked], ids[ranked].astype(np.uint64)
    costs = (-FREQUENCY_WEIGHT * np.log(probabilities[ranked]) / COST_UNIT).clip(0, 255)
    if not len(rows):  # a root, and START below it
        return np.array([2, 1 << 32, 0, 0], np.uint64), np.zeros(2, np.uint8)
    parents, letters, commonest = [], [], [np.zeros(1, np.int64)]
    alive, nodes, count = np.arange(len(rows)), np.zeros(len(rows), np.int64), 1
    for column in rows.T:
        going_on = column[alive] > 0
        alive, nodes = alive[going_on], nodes[going_on]
        edges, firsts, edge = np.unique(64 * nodes + column[alive], True, True)
        parents.append(edges >> 6)
        letters.append(edges & 63)
        commonest.append(alive[firsts])
        nodes, count = count + edge, count + len(edges)
    parent, best = np.concatenate(parents), np.concatenate(commonest)
    links = np.zeros((count, 2), np.uint64)
    np.add.at(links[:, 0], parent, np.uint64(1) << np.concatenate(letters).astype(np.uint64))
    first_child = 1 + parent.searchsorted(np.arange(count)).astype(np.uint64)
    links[:, 1] = first_child << np.uint64(32) | ids[best]
    return links.ravel(), costs[best].astype(np.uint8)
