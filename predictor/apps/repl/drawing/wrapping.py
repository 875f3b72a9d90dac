"""Text as rows of terminal cells, broken between words."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from predictor.apps.repl.passages import ends_line, passage
from predictor.apps.terminal import printable

MAX_PARAGRAPH_LENGTH = 4000  # a longer one is wrapped in pieces, and shows a short row after each
TAB = "    "


def shown(text: str) -> str:
    """Text as it is drawn on one row, with nothing that a terminal would obey."""
    if text.isprintable():
        return text
    text = printable(text.replace("\n", " ").replace("\t", TAB))
    return text.encode("utf-8", "replace").decode()


def cells(text: str) -> int:
    return sum(map(_cells, text))


def clipped(text: str, width: int) -> str:
    """The text as it is drawn, cut short with an ellipsis if it is wider than `width`."""
    text = shown(text)
    return text if cells(text) <= width else text[: fitting(text, width - 1)] + "…"[:width]


def fitting(text: str, width: int) -> int:
    """How many of the first characters fit in `width` cells."""
    return bisect_right(list(accumulate(map(_cells, text))), width)


class Row(NamedTuple):
    start: int
    end: int
    last: bool  # whether the row ends its line, so that the cursor may stand at `end`


class Rows:
    """The rows of a text. Only those that are asked for are worked out."""

    def __init__(self, text: str, width: int) -> None:
        self.text, self.width = text, max(width, 1)

    def at(self, index: int) -> Row:
        start, end = passage(self.text, index, MAX_PARAGRAPH_LENGTH)
        breaks = _breaks(self.text[start:end], self.width)
        number = bisect_right(breaks, index - start)
        if number < len(breaks):
            return Row(start + breaks[number - 1], start + breaks[number], False)
        return Row(start + breaks[-1], end, ends_line(self.text, end))

    def above(self, row: Row) -> Iterator[Row]:
        while row.start:
            yield (row := self.at(row.start - 1))

    def below(self, row: Row) -> Iterator[Row]:
        while row.end + row.last <= len(self.text):
            yield (row := self.at(row.end + row.last))

    def column(self, index: int) -> int:
        return cells(self.text[self.at(index).start : index])

    def index(self, row: Row, column: int) -> int:
        """The place in a row that is nearest to a column."""
        return row.start + fitting(self.text[row.start : row.end - (not row.last)], column)


@lru_cache(4096)
def _cells(character: str) -> int:
    return get_cwidth(shown(character))


@lru_cache(512)
def _breaks(line: str, width: int) -> list[int]:
    """Where each row starts. The space at a break hangs one cell past the width."""
    edges = [0, *accumulate(map(_cells, line))]
    breaks = [start := 0]
    while edges[-1] - edges[start] > width:
        fit = bisect_right(edges, edges[start] + width) - 1
        start = line.rfind(" ", start, fit + 1) + 1 or max(fit, start + 1)
        breaks.append(start)
    return breaks
