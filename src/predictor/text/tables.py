"""Records and pairs of texts in a file, as spreadsheets, exports and word lists write them."""

from __future__ import annotations

import csv
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from predictor.errors import InputError
from predictor.text.files import FilePath, read_lines, split_lines

_TYPED = frozenset(
    ["noisy", "typed", "typo", "misspelling", "misspelt", "misspelled", "wrong", "error", "ocr"]
)
_MEANT = frozenset(
    ["clean", "meant", "correction", "correct", "corrected", "right", "truth", "word"]
)
_SEPARATORS = ("\t", "->", ";", ",", "|", " ")
_TABLE_NAME = re.compile(r"(?i)\.(csv|tsv|jsonl?|ndjson)(\.(gz|bz2|xz|zst))?$")
_OPEN_CELL = re.compile(r'(^|\t)"([^"\t]|"")*\Z')
_HEADER_LINES, _LONGEST_CELL = 20, 1 << 24

Record = dict[str, list[str]]  # the texts of each field: in JSON, a field may hold a list


def is_table(path: FilePath) -> bool:
    return bool(_TABLE_NAME.search(os.fspath(path)))


def read_fields(
    path: FilePath, fields: Sequence[str], encoding: str | None = None
) -> Iterator[str]:
    """The lines of text in some fields of CSV, TSV, JSON Lines or a JSON array."""
    name, wanted = os.fspath(path), list(map(field_name, fields))
    records = read_records(read_lines(path, encoding), name, set(wanted).issubset)
    seen: dict[str, None] = {}
    for _, record in records or ():
        seen.update(dict.fromkeys(record))
        for field in wanted:
            for text in record.get(field, ()):
                yield from split_lines(text)
    if missing := [field for field in wanted if field not in seen]:
        others = f"choose from {', '.join(list(seen)[:20])}" if seen else "name one in its header"
        raise InputError(
            f"{name} has no rows with the field {' and '.join(map(repr, missing))}; {others}"
        )


def read_records(
    lines: Iterator[str], name: str, is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[str, Record]] | None:
    """Each record and its place, from JSON or from the rows below a header. None with neither."""
    head = list(islice(lines, _HEADER_LINES))
    opening = "".join(head).lstrip()
    if re.match(r'\{\s*["}]', opening):
        numbered = enumerate(chain(head, lines), 1)
        return chain.from_iterable(
            _json_records(line, f"{name}:{number}") for number, line in numbered if line.strip()
        )
    if re.match(r"\[\s*\{", opening):
        return _json_records("\n".join(chain(head, lines)), name)
    headers = [
        (at, separator, names)
        for at, line in enumerate(head)
        for separator in ",\t;|"
        if is_header(names := list(map(field_name, cells_of(line, separator, keep_empty=True))))
    ]
    if not headers:
        return None
    # A title above the table may be the name of a field too, but it has fewer cells.
    at, separator, names = max(headers, key=lambda header: sum(map(bool, header[2])))
    return _rows(chain(head[at + 1 :], lines), separator, names, name, at + 1)


def field_name(name: str) -> str:
    """A field's identity: "Product Name" is "product_name"."""
    return " ".join(name.lower().replace("_", " ").split())


def read_pairs(path: FilePath, encoding: str | None = None) -> list[tuple[str, str]]:
    """(typed, meant) pairs: from JSON Lines with "noisy" and "clean", or from two columns.

    Titles above the table, a header, blank lines and comments are passed over.
    """
    name = os.fspath(path)
    lines = [
        (n, line) for n, line in enumerate(read_lines(path, encoding), 1) if line.strip(' \t,;"')
    ]
    lines = [(number, line) for number, line in lines if not re.match(r"#( |$)|sep=.$", line)]
    if lines and lines[0][1].lstrip().startswith("{"):
        return [_json_pair(line, f"{name}:{number}") for number, line in lines]
    if records := read_records((line for _, line in lines), name, _names_a_pair):
        return [_record_pair(record, place) for place, record in records]
    sample = [line for _, line in lines[:200]]
    separator = max(
        _SEPARATORS,
        key=lambda each: (
            sum(len(cells_of(s, each)) == 2 for s in sample) // max(len(sample) // 4, 1)
        ),
    )
    rows = [(number, cells_of(line, separator)) for number, line in lines]
    if rows and _names_a_pair([cell.lower() for cell in rows[0][1]]):
        del rows[0]
    while rows and len(rows[0][1]) == 1:
        del rows[0]
    for number, cells in rows:
        if len(cells) != 2:
            raise InputError(
                f"{name}:{number} has {len(cells)} columns, not 2; give what was typed and "
                'what was meant, or name those columns "typed" and "meant" in a header'
            )
    if not rows:
        raise InputError(f"{name} has no pairs; each line needs what was typed and what was meant")
    return [(typed, meant) for _, (typed, meant) in rows]


def _names_a_pair(names: list[str]) -> bool:
    return bool(_TYPED.intersection(names) and _MEANT.intersection(names))


def _record_pair(record: Record, place: str) -> tuple[str, str]:
    typed, meant = (
        next((record[n][0] for n in record if n in names), "") for names in (_TYPED, _MEANT)
    )
    if not (typed and meant):
        raise InputError(f"{place} lacks what was typed or what was meant")
    return typed, meant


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


def _rows(
    lines: Iterable[str], separator: str, names: list[str], name: str, above: int
) -> Iterator[tuple[str, Record]]:
    rows: Iterable[list[str]]
    if len(names) == 1:
        rows = ([_unquoted(line)] for line in lines)
    elif separator == "\t":
        rows = _tabbed_rows(iter(lines))
    else:
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
        ended = (line + "\n" for line in lines)
        rows = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    number = above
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


def _tabbed_rows(lines: Iterator[str]) -> Iterator[list[str]]:
    """Rows in which a quote is text, as in a logged phrase, unless it encloses a whole cell."""
    for line in lines:
        while _OPEN_CELL.search(line) and (more := next(lines, None)) is not None:
            line += "\n" + more
        yield list(map(_unquoted, line.split("\t")))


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
        yield path, "" if value is None else str(value)


def _json_pair(line: str, place: str) -> tuple[str, str]:
    try:
        row = json.loads(line)
        pair = row["noisy"], row["clean"]
    except (ValueError, KeyError, TypeError, RecursionError):
        pair = (None, None)
    if not all(isinstance(text, str) for text in pair):
        raise InputError(f'{place} is not a JSON object with the texts "noisy" and "clean"')
    return pair
