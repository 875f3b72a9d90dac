"""From the trained weights to the file that the product reads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.wordtable import table_of
from predictor.rescoring.fields import FIRST_LISTED, MATRICES
from predictor.text.characters import sort_key


def pack_rescorer(weights: Mapping[str, Array], words: Sequence[str]) -> Archive:
    """`weights` has each matrix in 8 bits, and the scale of each of its rows under NAME.scale.

    The words are sorted as a model's are, so that those with one prefix have a range of symbols.
    """
    listed = sorted(range(FIRST_LISTED, len(words)), key=lambda at: (sort_key(words[at]), at))
    order = [*range(FIRST_LISTED), *listed]
    sections = {"network.bias": weights["bias"][order], "network.extra": weights["extra"]}
    for name, (_, _, layers) in MATRICES.items():
        keys = [f"layers.{layer}.{name}" for layer in range(layers)] if layers > 1 else [name]
        rows = order if name == "words" else slice(None)
        scales = np.concatenate([weights[f"{key}.scale"] for key in keys])
        sections[f"network.{name}"] = np.concatenate([weights[key] for key in keys])[rows]
        sections[f"network.{name}.scales"] = scales[rows, 0].astype(np.float32)
    table = table_of([words[at] for at in order])
    return Archive.build({"kind": "rescorer"}, {**table.sections("words"), **sections})
