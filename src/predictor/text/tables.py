"""Pairs of texts in a file, as spreadsheets, exports and word lists write them."""

from __future__ import annotations

import csv
import json
import os
import re
from collections.abc import Iterable

from predictor.errors import InputError
from predictor.text.files import FilePath, read_lines

_TYPED = frozenset(
    ["noisy", "typed", "typo", "misspelling", "misspelt", "misspelled", "wrong", "error", "ocr"]
)
_MEANT = frozenset(
    ["clean", "meant", "correction", "correct", "corrected", "right", "truth", "word"]
)
_SEPARATORS = ("\t", "->", ";", ",", "|", " ")


def read_pairs(path: FilePath, encoding: str | None = None) -> list[tuple[str, str]]:
    """(typed, meant) pairs: from JSON Lines with "noisy" and "clean", or from two columns.

    Titles above the table, a header, blank lines and comments are passed over.
    """
    name = os.fspath(path)
    lines = [
        (n, line) for n, line in enumerate(read_lines(path, encoding), 1) if line.strip(' \t,;"')
    ]
    if lines and lines[0][1].lstrip().startswith("{"):
        return [_json_pair(line, f"{name}:{number}") for number, line in lines]
    lines = [(number, line) for number, line in lines if not re.match(r"#( |$)|sep=.$", line)]
    sample = [line for _, line in lines[:200]]
    separator = max(
        _SEPARATORS,
        key=lambda each: (
            sum(len(cells_of(s, each)) == 2 for s in sample) // max(len(sample) // 4, 1)
        ),
    )
    rows = [(number, cells_of(line, separator)) for number, line in lines]
    columns = (0, 1)
    for at, (_, cells) in enumerate(rows[:10]):
        names = [cell.lower() for cell in cells]
        if _TYPED.intersection(names) and _MEANT.intersection(names):
            columns = _column(names, _TYPED), _column(names, _MEANT)
            rows, width = rows[at + 1 :], len(cells)
            break
    else:
        width = 2
        while rows and len(rows[0][1]) == 1:
            del rows[0]
    for number, cells in rows:
        if not max(columns) < len(cells) <= width:
            raise InputError(
                f"{name}:{number} has {len(cells)} columns, not {width}; give what was typed and "
                'what was meant, or name those columns "typed" and "meant" in a header'
            )
    if not rows:
        raise InputError(f"{name} has no pairs; each line needs what was typed and what was meant")
    return [(cells[columns[0]], cells[columns[1]]) for _, cells in rows]


def cells_of(line: str, separator: str, keep_empty: bool = False) -> list[str]:
    """The cells of one row of a table, without quotes and the spaces around them."""
    is_quoted = separator in ",;" or (
        len(separator) == 1 and line.startswith('"') and line.rstrip().endswith('"')
    )
    try:
        cells = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if is_quoted
            else line.split(separator)
        )
    except csv.Error as error:
        raise InputError(f"a line cannot be read as a row of a table: {error}") from None
    return [cell.strip() for cell in cells if keep_empty or cell.strip()]


def _column(names: list[str], wanted: Iterable[str]) -> int:
    return next(at for at, name in enumerate(names) if name in wanted)


def _json_pair(line: str, place: str) -> tuple[str, str]:
    try:
        row = json.loads(line)
        pair = row["noisy"], row["clean"]
    except (ValueError, KeyError, TypeError, RecursionError):
        pair = (None, None)
    if not all(isinstance(text, str) for text in pair):
        raise InputError(f'{place} is not a JSON object with the texts "noisy" and "clean"')
    return pair
