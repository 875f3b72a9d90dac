"""Columns in the units that the editor counts."""

from __future__ import annotations

from bisect import bisect_right

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class PositionCodec:
    """Converts columns between characters and the editor's UTF-8, UTF-16 or UTF-32 units."""

    def __init__(self, encoding: str) -> None:
        self._codec, self._unit = _CODECS[encoding]

    def to_editor(self, line: str, column: int) -> int:
        if line.isascii():
            return column
        return len(line[:column].encode(self._codec, "surrogatepass")) // self._unit

    def from_editor(self, line: str, units: int) -> int:
        """An editor's column in characters.

        A column past the end means the end. One inside a character means that character's start.
        """
        line = line.rstrip("\r\n")
        if line.isascii():
            return min(units, len(line))
        ends = range(1, min(units, len(line)) + 1)
        return bisect_right(ends, units, key=lambda end: self.to_editor(line, end))
