"""The file that holds the transformer's weights and words."""

from __future__ import annotations

from functools import cache

import numpy as np

from predictor.files.archive import Archive
from predictor.lm.model import bundled_file
from predictor.lm.vocabulary import Vocabulary
from predictor.lm.wordtable import read_table
from predictor.rescoring.fields import CAPITAL, MATRICES, WIDTH
from predictor.rescoring.symbols import Symbols
from predictor.rescoring.transformer import Matrix, Transformer


class Rescorer:
    """The weights, which all threads share. The words after the special ones are sorted."""

    def __init__(self, archive: Archive) -> None:
        self.vocabulary = Vocabulary(read_table(archive, "words"))
        archive.require(len(self.vocabulary) == CAPITAL, "words.starts")
        self.symbols = Symbols(self.vocabulary.table)
        self._bias = archive.checked("network.bias", np.float32, CAPITAL)
        self._extra = archive.checked("network.extra", np.float32, 2, WIDTH)
        stored = {
            name: (
                archive.checked(f"network.{name}", np.int8, rows * layers, columns),
                archive.checked(f"network.{name}.scales", np.float32, rows * layers),
            )
            for name, (rows, columns, layers) in MATRICES.items()
        }
        self._words = stored.pop("words")
        self._matrices = [Matrix(*arrays, MATRICES[name][0]) for name, arrays in stored.items()]

    def transformer(self) -> Transformer:
        """Working memory for one thread."""
        return Transformer(*self._words, self._matrices, self._bias, self._extra)


@cache
def bundled_rescorer() -> Rescorer:
    return Rescorer(Archive.open(bundled_file("english.rescorer")))
