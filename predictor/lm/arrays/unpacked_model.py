"""A whole model as plain columns: what training, pruning and file formats hand to each other."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.archive import Archive, Stream
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.levels import Level, Weights
from predictor.lm.arrays.packing import pack_levels
from predictor.lm.wordtable import WordTable

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel


@dataclass
class UnpackedModel:
    """A model that can be changed. `of` unpacks a LanguageModel, and `pack` makes a file image."""

    words: WordTable
    frequencies: Array
    levels: list[Level]
    weights: list[Weights]
    header: dict[str, Any]  # tokenizer, smoothing, provenance
    sections: dict[str, Array | Stream] = field(default_factory=dict)  # casing, spelling

    @classmethod
    def of(cls, model: LanguageModel) -> UnpackedModel:
        archive = model.internals.archive
        unpacked = [model.internals.trie.unpack(level) for level in range(model.order)]
        return cls(
            model.vocabulary.table,
            model.frequencies,
            [Level(starts, words) for starts, words, _, _ in unpacked],
            [Weights(logprobs, backoffs) for _, _, logprobs, backoffs in unpacked],
            dict(archive.header),
            {name: archive[name] for name in archive if not name.startswith(("words.", "ngrams."))},
        )

    def add(self, header: Mapping[str, Any], sections: Mapping[str, Array | Stream]) -> None:
        """Store more header entries and sections, such as those of a lexicon."""
        self.header.update(header)
        self.sections.update(sections)

    def pack(self, quantize: bool = False, budget: Budget | None = None) -> Archive:
        described, ngrams = pack_levels(
            "ngrams", self.levels, self.weights, quantize, budget or Budget()
        )
        frequencies = self.frequencies.astype(np.float32)
        sections = {
            **self.words.favouring(frequencies).sections("words"),
            "words.frequencies": frequencies,
            **ngrams,
            **self.sections,
        }
        return Archive.build({**self.header, "kind": "model", "ngrams": described}, sections)


def require_plain_back_off(model: LanguageModel, action: str) -> None:
    """Refuse a model that its n-grams and their back-off weights do not describe in full."""
    if model.order > 1 and not model.internals.trie.is_plain:
        raise InputError(
            f"a model with {model.smoothing} smoothing cannot {action}, as it is not a plain "
            "back-off model; keep it as it is, or train with another smoother, such as kneser-ney"
        )
