"""Records and pairs of texts in a file, as spreadsheets, exports and word lists write them."""

from __future__ import annotations

import csv
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import Any

from predictor.errors import InputError
from predictor.files.tables import (
    COMMENT,
    HEADER_LINES,
    SAMPLE_LINES,
    SEPARATORS,
    Header,
    cells_of,
    csv_rows,
    field_name,
    find_header,
    numbered_rows,
)
from predictor.files.text_io import FilePath, read_lines
from predictor.text.characters import compose

# What headers call the two columns of a table of pairs.
_TYPED = "typed|noisy|typo|misspelling|misspelt|misspelled|wrong|incorrect|mistake|error|ocr"
_MEANT = "meant|clean|correction|correct|corrected|right|truth|word"
_PAIR_SEPARATORS = ("\t", "->", *SEPARATORS[1:], " ")  # the likeliest first
_TABLE_NAME = re.compile(r"(?i)\.(csv|tsv|jsonl?|ndjson)(\.(gz|bz2|xz|zst))?$")
_INSIDE_QUOTES = r'[^"\t]*(?:""[^"\t]*)*'
_OPENS_CELL = re.compile(f'"{_INSIDE_QUOTES}')
_CONTINUES_CELL = re.compile(f'{_INSIDE_QUOTES}(?P<closes>"(\t.*)?)?')

Record = dict[str, list[str]]  # the texts of each field: in JSON, a field may hold a list


def is_table(path: FilePath) -> bool:
    return bool(_TABLE_NAME.search(os.fspath(path)))


def has_columns(path: FilePath, encoding: str | None = None) -> bool:
    """Whether a file is JSON, or most of its first rows have the same number of cells, above 1."""
    rows = [line for _, line in islice(numbered_rows(read_lines(path, encoding)), HEADER_LINES)]
    shapes = Counter((each, len(cells_of(row, each, True))) for row in rows for each in SEPARATORS)
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', "".join(rows))) or any(
        cells > 1 and times > max(len(rows) / 2, 1) for (_, cells), times in shapes.items()
    )


def read_fields(
    path: FilePath, fields: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, list[list[str]]]]:
    """The place of each row of CSV, TSV, JSON Lines or a JSON array, and each field's texts."""
    name, wanted = os.fspath(path), list(map(field_name, fields))
    lines = read_lines(path, encoding)
    head = list(islice(lines, HEADER_LINES))
    # A header with only some of the fields is read too, so that the error can name the others.
    has_all, has_some = set(wanted).issubset, lambda names: not set(wanted).isdisjoint(names)
    is_header = has_all if find_header(head, has_all) else has_some
    records = read_records(chain(head, lines), name, is_header)
    seen: dict[str, None] = {}
    for place, record in records or ():
        seen.update(dict.fromkeys(record))
        yield place, [record.get(field, []) for field in wanted]
    if missing := [field for field in wanted if field not in seen]:
        others = "check that its header names each field, and that rows follow it"
        others = f"choose from {', '.join(list(seen)[:20])}" if seen else others
        raise InputError(
            f"{name} has no rows with the field {' and '.join(map(repr, missing))}; {others}"
        )


def read_records(
    lines: Iterator[str], name: str, is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[str, Record]] | None:
    """Each record and its place, from JSON or from the rows below a header. None with neither."""
    head = list(islice(lines, HEADER_LINES))
    start = next((number - 1 for number, _ in numbered_rows(head)), 0)
    opening = "".join(head[start:]).lstrip()
    if re.match(r'\{\s*["}]', opening):
        rows = numbered_rows(chain(head, lines))
        return chain.from_iterable(_json_records(line, f"{name}:{at}") for at, line in rows)
    if re.match(r"\[\s*\{", opening):
        return _json_records("\n".join(chain(head[start:], lines)), name)
    header = find_header(head, is_header)
    return _rows(chain(head[header.at + 1 :], lines), header, name) if header else None


def read_pairs(
    path: FilePath, encoding: str | None = None, *, columns: tuple[str, str] | None = None
) -> list[tuple[str, str]]:
    r"""The (typed, meant) pairs in a table or a JSON file.

    A table has two columns, or a header that names them. Titles above it, blank lines and comments
    are passed over. Accents are composed, so that equal words compare equal.

    Args:
        path: The file, or "-" for standard input.
        encoding: Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.
        columns: The names of two other columns to read, in lower case.

    >>> from pathlib import Path
    >>> _ = Path("typos.csv").write_text("correction,typo\nthe,teh\n")
    >>> read_pairs("typos.csv")
    [('teh', 'the')]
    """
    name = os.fspath(path)
    names = [[each] for each in columns] if columns else [_TYPED.split("|"), _MEANT.split("|")]
    wanted = " and ".join(f'"{each[0]}"' for each in names)

    def is_header(cells: list[str]) -> bool:
        return all(set(each).intersection(map(field_name, cells)) for each in names)

    lines = ["" if COMMENT.match(line) else line for line in read_lines(path, encoding)]
    pairs = []
    if records := read_records(iter(lines), name, is_header):
        for place, record in records:
            first, second = (
                next((record[n][0] for n in each if n in record), "") for each in names
            )
            if not (first and second):
                raise InputError(f"{place} needs a text in both {wanted}")
            pairs.append((first, second))
    else:
        for number, cells in _unnamed_rows(lines):
            if len(cells) != 2:
                raise InputError(
                    f"{name}:{number} has {len(cells)} column{'s' * (len(cells) != 1)}, not 2; "
                    f"give {wanted} on each line, or name those columns in a header"
                )
            if pairs or not is_header(cells):
                pairs.append((cells[0], cells[1]))
    if not pairs:
        raise InputError(f"{name} has no pairs; give {wanted} on each line")
    return [(compose(first), compose(second)) for first, second in pairs]


def _unnamed_rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows below any titles, cut by the separator that gives two cells most often."""
    numbered = list(numbered_rows(lines))
    sample = [line for _, line in numbered[:SAMPLE_LINES]]
    quarter = max(len(sample) // 4, 1)

    def quarters_with_two_cells(separator: str) -> int:  # coarse, so near ties go to the likelier
        return sum(len(cells_of(line, separator)) == 2 for line in sample) // quarter

    separator = max(_PAIR_SEPARATORS, key=quarters_with_two_cells)
    rows = ((number, cells_of(line, separator)) for number, line in numbered)
    return dropwhile(lambda row: len(row[1]) == 1, rows)


def _rows(lines: Iterable[str], header: Header, name: str) -> Iterator[tuple[str, Record]]:
    separator, names = header.separator, header.names
    rows: Iterable[list[str]]
    if len(names) == 1:
        rows = ([_unquoted(line)] for line in lines)
    elif separator == "\t":
        rows = (list(map(_unquoted, row.split("\t"))) for row in _tabbed_rows(lines))
    else:
        rows = csv_rows((line + "\n" for line in lines), separator, strict=True)
    number = header.at + 1
    try:
        for row in rows:
            place = f"{name}:{number + 1}"
            number += 1 + "".join(row).count("\n")
            cells = [cell.strip() for cell in row]
            if any(cells[len(names) :]):
                raise InputError(
                    f"{place} has more cells than the header; put quotes around a cell with "
                    f"{separator!r} in it"
                )
            if any(cells) and list(map(field_name, cells)) != names:
                yield place, {field: [cell] for field, cell in zip(names, cells, strict=False)}
    except csv.Error:
        raise InputError(
            f'{name}:{number + 1} has a stray quote; write a quote inside a quoted cell as ""'
        ) from None


def _tabbed_rows(lines: Iterable[str]) -> Iterator[str]:
    """The rows of a TSV file. A quote is text, unless it encloses a whole cell with no tab in it.

    Such a cell may span lines, so the lines after an opening quote are held until that is clear.
    """
    held: list[str] = []
    for line in lines:
        rest = _CONTINUES_CELL.fullmatch(line) if held else None
        if not rest:
            yield from held
            held.clear()
        held.append(line)
        if rest and "\t" not in line:
            is_open = not rest["closes"]
        else:
            is_open = bool(_OPENS_CELL.fullmatch(line.rpartition("\t")[2]))
        if not is_open:
            yield "\n".join(held)
            held.clear()
    yield from held


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell


def _json_records(text: str, place: str) -> Iterator[tuple[str, Record]]:
    try:
        value = json.loads(text)
        for item in value if isinstance(value, list) else [value]:
            record: Record = {}
            for field, leaf in _leaves(item, ""):
                record.setdefault(field_name(field), []).append(leaf)
            yield place, record
    except (ValueError, RecursionError):
        raise InputError(f"{place} is not JSON; write one object a line, or one array") from None


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """The values inside a JSON value, each with a name such as "brand.name"."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, path)
    else:
        # An export that cuts a text short may leave half of an emoji, which cannot be written.
        yield path, "" if value is None else str(value).encode("utf-8", "ignore").decode()
