"""The blocks of code in a text, found in a time that does not grow with the text before them."""

from __future__ import annotations

from predictor.prose.masks import Span
from predictor.prose.plain import pasted_code

_MARGIN = 10_000  # characters; an edit or a scroll nearer than this reads nothing further back


class CodeBlocks:
    """Finds blocks of code without reading the text from its start each time.

    It remembers a position that is in no block, and reads on from there for as long as the text
    before that position stays the same.
    """

    def __init__(self) -> None:
        self._place, self._read = 0, ""

    def between(self, text: str, start: int, end: int) -> list[Span]:
        """The blocks that touch a span. The last is cut at the span's end."""
        if start < self._place or not text.startswith(self._read):
            self._place, self._read = 0, ""
        blocks = list(pasted_code(text, self._place, end))
        if (place := start - _MARGIN) > self._place + _MARGIN:
            self._place = next((first for first, last in blocks if first < place <= last), place)
            self._read = text[: self._place + _MARGIN // 2]
        return [block for block in blocks if block[1] >= start]
