"""Merges the capitals of a general model with those that a domain's text shows."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.levels import contexts_of
from predictor.lm.estimation.counting import NgramCounter, split_orders
from predictor.lm.estimation.truecasing import learn_casing, pair_keys
from predictor.lm.model import LanguageModel
from predictor.lm.vocabulary import EOS, UNK
from predictor.lm.wordtable import WordTable
from predictor.text.token_fields import TITLE_CASE

_RARE = 1e-6  # below this share of the base's uses, the domain knows a word better


def blend_casing(
    base: LanguageModel, words: WordTable, lines: Mapping[str, int]
) -> dict[str, Array]:
    """The casing sections for the merged vocabulary `words`, from a base and a domain's lines.

    Catalogues and headings capitalise every word, so the base keeps the words that it knows well.
    The domain decides the others, and the word after one of them ("AirPods Pro").
    """
    counter = NgramCounter(2, base.tokenizer, Budget(), base.internals.language)
    counter.add_lines(lines or {"0": 1})  # some line is needed; this one shows no capitals
    domain, ids = counter.sorted(1, words.words()), words.ids_of(base.vocabulary.table, UNK)
    size, archive = len(words), base.internals.archive
    levels, counts = split_orders(domain, Budget())
    own = learn_casing(domain, levels, counts)
    uses = np.bincount(ids, base.frequencies, size)
    rows, times = domain.capitals
    # A new word that never lacks its capital is a name, even if it only ever opens a line.
    titled = np.bincount(rows[:, 1], times * (rows[:, 2] == TITLE_CASE), size)
    is_name = (uses == 0) & (titled > 0) & (titled == domain.frequencies)
    own["casing.usual"][is_name], own["casing.capitalised"][is_name] = TITLE_CASE, 255
    is_own = (uses <= _RARE * uses.sum()) & (own["casing.usual"] != 0)
    is_own |= uses == 0
    is_own &= domain.frequencies > 0
    sections = {}
    for name in ("casing.usual", "casing.capitalised"):
        general = np.zeros_like(own[name])
        general[ids] = archive[name]
        sections[name] = np.where(is_own, own[name], general)

    previous, word = contexts_of(levels[1].starts[:]), levels[1].words[:]
    pairs = pair_keys(previous, word)
    patterns = own["casing.usual"][word]
    patterns[pairs.searchsorted(own["casing.pairs"])] = own["casing.patterns"]
    listed = (is_own[previous] | is_own[word]) & (previous > EOS)
    listed &= patterns != sections["casing.usual"][word]
    known = archive["casing.pairs"]
    pairs, firsts = np.unique(
        np.append(pairs[listed], pair_keys(ids[known >> 32], ids[known & 0xFFFFFFFF])), True
    )
    patterns = np.append(patterns[listed], archive["casing.patterns"])[firsts]
    return {**sections, "casing.pairs": pairs, "casing.patterns": patterns}
