"""A small n-gram model of word classes, which knows grammar where the word model has no counts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from models.recipe.corpus import Source, budget, count_sources
from predictor import LanguageModel
from predictor.array_types import Array
from predictor.lm.arrays.external_sort import Rows, joined
from predictor.lm.arrays.packing import pack_levels
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.estimation.counting import PAD, NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.mixture.clustering import exchange_clustering
from predictor.lm.transforms.pruning import fit_size
from predictor.lm.vocabulary import SPECIALS

CLASSES = 256 - len(SPECIALS)  # so that a word's class fits in a byte
MAX_BYTES = 4_000_000


@dataclass
class ClassModel:
    of_word: Array
    in_class: Array  # -16 log10 P(word | class)
    header: dict[str, Any]
    sections: dict[str, Any]


def class_model(model: LanguageModel, sources: Sequence[Source]) -> ClassModel:
    words = list(model.vocabulary)
    counts = count_sources(sources, 2).finish(vocabulary=words)
    pairs, times = joined(counts.rows)
    real = pairs[:, 1] != PAD
    firsts, seconds = pairs[real].T
    classes = exchange_clustering(firsts, seconds, times[real], len(words), CLASSES, rounds=6)
    uses = counts.frequencies + 0.5
    in_class = -16 * np.log10(uses / np.bincount(classes, uses)[classes])

    names = [*SPECIALS, *(f"{number:03}" for number in range(len(SPECIALS), 256))]
    rows = count_sources(sources, model.order).finish(vocabulary=words).rows
    counter = NgramCounter(model.order, "whitespace", budget)
    counter.add_rows(names, (Rows(classes.take(ids), times) for ids, times in rows))
    whole = smooth(counter.finish(vocabulary=names), "kneser-ney", budget)
    pruned = UnpackedModel.of(LanguageModel(fit_size(whole, True, MAX_BYTES)))
    described, streams = pack_levels("grammar", pruned.levels, pruned.weights, True, budget)
    sections = {
        name: np.concatenate(list(part.pieces)).astype(part.dtype)
        if isinstance(part, tuple)
        else part
        for name, part in streams.items()
    }
    counted_pairs = np.full((256, 256), 0.1)
    np.add.at(counted_pairs, tuple(classes[pairs[real]].T), times[real])
    shares = counted_pairs / counted_pairs.sum(axis=1, keepdims=True)
    sections["grammar.pairs"] = np.round(-16 * np.log10(shares)).astype(np.uint8)
    return ClassModel(classes, in_class.round(), {"grammar": described}, sections)
