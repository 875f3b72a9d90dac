"""A catalogue's entries, from the lines of a text or the rows of a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import inf, isclose
from typing import NamedTuple

from predictor.errors import InputError
from predictor.files.count_lists import is_total
from predictor.files.records import is_table, read_fields
from predictor.files.text_io import FilePath, read_lines, split_lines

# "1,200", "1 200 000" and "1.200,5"; and a number whose mark can only be a decimal one: "4.5".
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’\xa0\u202f])\d{3}(\1\d{3})*([.,]\d+)?")
_DECIMAL = re.compile(r"(?![1-9]\d{0,2}[.,]\d{3}$)\d*([.,])\d+")
MAX_POPULARITY = 1e15


class Entry(NamedTuple):
    """One thing in a catalogue. Its first line is its name, and any others describe it."""

    lines: Sequence[str]
    popularity: float = 0


def read_entries(
    files: Sequence[FilePath],
    fields: Sequence[str] = (),
    popularity: str | None = None,
    encoding: str | None = None,
) -> Iterator[Entry]:
    """An entry for each row of the files that are tables, and for each line of the other files."""
    has_tables = any(map(is_table, files))
    for file in files:
        if not fields or (has_tables and not is_table(file)):
            yield from (Entry((line,)) for line in read_lines(file, encoding))
        elif popularity:
            yield from _ranked(list(read_fields(file, [*fields, popularity], encoding)))
        else:
            yield from (Entry(_lines(cells)) for _, cells in read_fields(file, fields, encoding))


def _lines(cells: list[list[str]]) -> list[str]:
    return [line for cell in cells for text in cell for line in split_lines(text)]


def _ranked(rows: list[tuple[str, list[list[str]]]]) -> Iterator[Entry]:
    """The entries of rows whose last cell is their popularity, less any row of totals."""
    column = ["".join(cells[-1]) for _, cells in rows]
    # "1.200" is over a thousand, unless another cell shows that its mark comes before decimals.
    marks = {found[1] for cell in column if (found := _DECIMAL.fullmatch(cell))}
    total = 0.0
    for (place, cells), cell in zip(rows, column, strict=True):
        grouped = _GROUPED.fullmatch(cell)
        digits = cell.replace(grouped[1], "") if grouped and grouped[1] not in marks else cell
        try:
            value = float(digits.replace(",", ".") or 0)
        except ValueError:
            value = inf
        if not 0 <= value <= MAX_POPULARITY:
            raise InputError(f"{place} has the popularity {cell!r}; give a number from 0 to 10^15")
        if not (isclose(value, total) and is_total("".join(cells[0]))):
            total += value
            yield Entry(_lines(cells[:-1]), value)
