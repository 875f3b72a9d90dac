"""A catalogue's entries, from the lines of a text or the rows of a table."""

from __future__ import annotations

import html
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
# Only the tags of running text are markup: "List<T>" and "<canvas>" may be what an entry is about.
_INLINE_TAG = re.compile(r"(?i)</?(a|b|i|u|em|strong|span|font|small|sub|sup)( [^<>=]+=[^<>]*)?>")
_BLOCK_TAG = re.compile(r"(?i)</?(br|p|div|[ou]l|li|h[1-6]|table|t[rdh])( [^<>=]+=[^<>]*| ?/)?>")
_ENTITY = re.compile(r"&#?\w{1,31};")
MAX_POPULARITY = 1e15


class Entry(NamedTuple):
    """One thing in a catalogue: a line of text, or a row whose first line is its name."""

    lines: Sequence[str]
    is_row: bool = False
    popularity: float = 0
    id: str = ""


def read_entries(
    files: Sequence[FilePath],
    fields: Sequence[str] = (),
    popularity: str | None = None,
    id: str | None = None,
    encoding: str | None = None,
) -> Iterator[Entry]:
    """An entry for each row of the files that are tables, and for each line of the other files."""
    has_tables, size = any(map(is_table, files)), len(fields)
    for file in files:
        if not fields or (has_tables and not is_table(file)):
            yield from (Entry((line,)) for line in read_lines(file, encoding))
            continue
        rows = list(read_fields(file, [*fields, *filter(None, [id, popularity])], encoding))
        values = _popularities(rows) if popularity else [0.0] * len(rows)
        for (place, cells), value in zip(rows, values, strict=True):
            if id and len(cells[size]) > 1:
                raise InputError(f"{place} has a list as its id; give each entry a single one")
            if value is not None:
                lines = (_lines(cells[:1]) or [""]) + _lines(cells[1:size])
                yield Entry(lines, True, value, "".join(cells[size]).strip() if id else "")


def _lines(cells: list[list[str]]) -> list[str]:
    return [line for cell in cells for text in cell for line in split_lines(_without_html(text))]


def _without_html(text: str) -> str:
    if "<" in text or "&" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
        text = _ENTITY.sub(lambda found: html.unescape(found[0]).replace("\xa0", " "), text)
    return text


def _popularities(rows: list[tuple[str, list[list[str]]]]) -> Iterator[float | None]:
    """The number in each row's last cell, or None for a row of totals."""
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
        is_sum = isclose(value, total) and is_total("".join(cells[0]))
        total += 0 if is_sum else value
        yield None if is_sum else value
