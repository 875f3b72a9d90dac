"""Guessing the shape of a table: which lines are rows, what parts their cells, and its header.

Every reader of tables guesses with these functions, and brings only the names of its own columns.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from predictor.text.token_fields import MAX_LINE_LENGTH

SEPARATORS = ("\t", ";", ",", "|")  # the likeliest first
HEADER_LINES = 20  # a header is among this many first lines
SAMPLE_LINES = 200  # a guess rests on this many
COMMENT = re.compile(r"(#|//)( |$)|```\w*$|sep=.$")  # or a Markdown fence, or Excel's "sep=;"
NUMBER = re.compile(r"[-+(]?[\d.,][\d.,'’ \u00a0\u202f]*([eE][-+]?\d+)?[)%-]?")


class Header(NamedTuple):
    at: int  # the index of its line
    separator: str
    names: list[str]


def find_header(
    lines: Sequence[str],
    is_header: Callable[[list[str]], bool],
    separators: Sequence[str] = SEPARATORS,
) -> Header | None:
    """The line whose cells have the names that `is_header` looks for, if there is one."""
    headers = [
        Header(at, separator, names)
        for at, line in enumerate(lines[:HEADER_LINES])
        for separator in separators
        if is_header(names := list(map(field_name, cells_of(line, separator, keep_empty=True))))
    ]
    # A title above the table may be the name of a field too, but it has fewer cells.
    return max(headers, key=lambda header: sum(map(bool, header.names)), default=None)


def field_name(name: str) -> str:
    """A field's identity: "Product Name" is "product_name"."""
    return " ".join(name.lower().replace("_", " ").split())


def fields_called(names: Sequence[str], *patterns: re.Pattern[str]) -> list[str]:
    """The names that fit any of the patterns, starting with those that fit the first."""
    return [name for pattern in patterns for name in names if pattern.fullmatch(name)]


def numbered_rows(
    lines: Iterable[str], keep: re.Pattern[str] | None = None
) -> Iterator[tuple[int, str]]:
    """Each row and its line number. A line that looks like a comment is a row if `keep` fits it."""
    for number, line in enumerate(lines, 1):
        is_comment = COMMENT.match(line) and not (keep and keep.match(line))
        if line.strip(' \t,;"') and not is_comment:
            yield number, line


def cells_of(line: str, separator: str, keep_empty: bool = False) -> list[str]:
    """The cells of one row of a table, without quotes and the spaces around them."""
    is_enclosed = line.startswith('"') and line.rstrip().endswith('"')
    if separator in ",;" or (is_enclosed and len(separator) == 1):
        cells = next(csv_rows([line], separator))
    else:
        cells = line.split(separator)
    return [cell.strip() for cell in cells if keep_empty or cell.strip()]


def csv_rows(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = (line.replace("\0", "") for line in lines)  # Python 3.10 refuses them
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
