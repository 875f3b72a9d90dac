"""The capitals of a general model, with those of a domain's own words."""

from __future__ import annotations

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.levels import contexts_of
from predictor.lm.estimation.counting import Counts, split_orders
from predictor.lm.estimation.truecasing import learn_casing
from predictor.lm.model import LanguageModel
from predictor.lm.vocabulary import EOS
from predictor.text.token_fields import TITLE_CASE

_RARE = 1e-6  # below this share of the base's uses, the domain knows a word better


def blend_casing(base: LanguageModel, ids: Array, domain: Counts) -> dict[str, Array]:
    """The sections of a Casing over the words of some bigram counts. `ids` has the base's there.

    Catalogues and headings capitalise every word, so the base keeps the words that it knows well.
    The domain decides the others, and the word after one of them ("AirPods Pro").
    """
    size, archive = len(domain.words), base.internals.archive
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
    pairs = _pairs(previous, word)
    patterns = own["casing.usual"][word]
    patterns[pairs.searchsorted(own["casing.pairs"])] = own["casing.patterns"]
    listed = (is_own[previous] | is_own[word]) & (previous > EOS)
    listed &= patterns != sections["casing.usual"][word]
    known = archive["casing.pairs"]
    pairs, firsts = np.unique(
        np.append(pairs[listed], _pairs(ids[known >> 32], ids[known & 0xFFFFFFFF])), True
    )
    patterns = np.append(patterns[listed], archive["casing.patterns"])[firsts]
    return {**sections, "casing.pairs": pairs, "casing.patterns": patterns}


def _pairs(previous: Array, word: Array) -> Array:
    return previous.astype(np.uint64) << np.uint64(32) | word
