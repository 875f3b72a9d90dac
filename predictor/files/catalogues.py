"""A catalogue's entries, from the lines of a text or the rows of a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from predictor.errors import InputError
from predictor.files.records import is_table, read_fields
from predictor.files.text_io import FilePath, read_lines, split_lines

_GROUPED = re.compile(r"\d{1,3}([,. '\xa0\u202f])\d{3}(\1\d{3})*")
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
            continue
        named = [*fields, popularity] if popularity else fields
        for place, cells in read_fields(file, named, encoding):
            lines = [
                line for cell in cells[: len(fields)] for text in cell for line in split_lines(text)
            ]
            yield Entry(lines, _popularity("".join(cells[-1]), place) if popularity else 0)


def _popularity(cell: str, place: str) -> float:
    """A count or a score, with thousands or decimals marked in any usual way. Blank is zero."""
    is_grouped = _GROUPED.fullmatch(cell) and not re.fullmatch(r"0.*|\d+\.\d+", cell)
    try:
        value = float(re.sub(r"\D", "", cell) if is_grouped else cell.replace(",", ".") or 0)
    except ValueError:
        value = inf
    if not 0 <= value <= MAX_POPULARITY:
        raise InputError(f"{place} has the popularity {cell!r}; give a number from 0 to 10^15")
    return value
