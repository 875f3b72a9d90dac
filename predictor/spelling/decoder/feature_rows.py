"""The kernel that holds the features of each reading, and learns their names."""

from __future__ import annotations

import cython
import numpy as np

from predictor.array_types import FloatView
from predictor.spelling.decoder.lattice_fields import MAX_FEATURES, MAX_READINGS


class FeatureRows:
    """`values` has one row for each reading, and `names` says what is in each column.

    It starts out `is_naming`: the extractor describes one example, and only the names are kept.
    """

    def __init__(self) -> None:
        self.values: FloatView = np.zeros((MAX_READINGS, MAX_FEATURES), np.float32).data
        self.names: list[str] = []
        self.row, self.filled, self.group, self.is_naming = 0, 0, "", True

    def finish_naming(self) -> None:
        self.is_naming = False
        if not len(set(self.names)) == len(self.names) <= MAX_FEATURES:
            raise ValueError("two features share a name, or there are more than MAX_FEATURES")

    def begin(self, group: str) -> int:
        """Start a group of features, whose names all begin with that of the group."""
        if self.is_naming:
            with cython.gil:
                self.group = group
        return 0

    def put(self, name: str, value: float) -> int:
        """Write the next feature of the current row."""
        if self.is_naming:
            with cython.gil:
                self.names.append(f"{self.group}.{name}")
        else:
            self.values[self.row, self.filled] = value
        self.filled += 1
        return 0

    def start_row(self, row: int, like: int, shared: int) -> int:
        """Go on to a row whose first `shared` features are those of the row `like`."""
        for column in range(shared):
            self.values[row, column] = self.values[like, column]
        for column in range(shared, MAX_FEATURES):
            self.values[row, column] = 0
        self.row, self.filled = row, shared
        return 0
