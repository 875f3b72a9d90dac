"""Search logs, as analytics tools and servers export them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from predictor.errors import InputError
from predictor.files.count_lists import (
    COUNTED_MARK,
    LAYOUTS,
    counted_rows,
    find_layout,
    parse_count,
    without_total,
)
from predictor.files.records import Record, read_records
from predictor.files.tables import (
    NUMBER,
    SAMPLE_LINES,
    SEPARATORS,
    cells_of,
    field_name,
    fields_called,
    numbered_rows,
)
from predictor.files.text_io import FilePath, Paths, list_files, read_lines
from predictor.text.characters import fold

_QUERY_NAMES = re.compile(
    r"(top |search |user )?(q|query|queries|terms?|keywords?|phrases?|search)( text| string)?"
)

# The best first: an export may have people, searches and clicks.
_SEARCHES_NAMES = (
    re.compile(r"(total |unique |active |number of |num )?(people|users|visitors|searchers)"),
    re.compile(r"(total |unique |total unique |number of |num )?searches|(search |query )?count"),
    re.compile(r"counts|freq|frequency|occurrences|times|n|popularity|(search )?volume"),
    re.compile(r"impressions|event count|sessions"),
    re.compile(r"clicks"),
)
# Who searched, the best first: one person may have many sessions.
_USER_NAMES = (
    re.compile(
        r"(user|customer|visitor|client|member|account|person|shopper|anon|anonymous|distinct)"
        r"([ .-]?(pseudo )?(id|name|hash|key))?|uu?id|login|e-?mail"
    ),
    re.compile(r"(device|cookie)([ .-]?id)?|((client|remote|user)[ .-]?)?(ip|ip address|addr)"),
    re.compile(r"session([ .-]?id)?|sid"),
)
_NOBODY = ("", "-", "0", "null", "none", "anonymous", "guest", "(not set)")
_EVENT_NAMES = re.compile(
    r"\b((u|user|session)?id|ip|user|session|time(stamp)?|ts|date|at|results?)\b"
)
_SEARCHES_OR_RESULTS = ("hits", "total")
_NO_COUNTS = "none"  # as the name of the field of counts
_EARLIEST_TIME = 10**9  # in seconds since 1970
_MANY_ROWS = 20  # enough to tell counts from ids

_Seen = set[tuple[str, str]]  # (user, query)


def read_queries(
    paths: Paths,
    query_field: str | None = None,
    count_field: str | None = None,
    encoding: str | None = None,
) -> Iterator[tuple[str, int]]:
    """The queries of some search logs, each with a count. With no counts, a row is one search.

    Where a log names its users, a person's searches for one query count once, in all the files.

    Args:
        paths: The logs.
        query_field: The column of queries. By default it is found by its name.
        count_field: The column of counts, or "none". By default it is found by its name.
        encoding: The files' encoding. By default it is detected.
    """
    seen: _Seen = set()
    for path in list_files(paths):
        yield from _read_log(path, query_field, count_field, encoding, seen)


def _read_log(
    path: FilePath,
    query_field: str | None,
    count_field: str | None,
    encoding: str | None,
    seen: _Seen,
) -> Iterator[tuple[str, int]]:
    name = os.fspath(path)
    lines = read_lines(path, encoding)
    head = list(islice(lines, SAMPLE_LINES))
    text = re.compile(re.escape(field_name(query_field))) if query_field else _QUERY_NAMES

    def is_header(names: list[str]) -> bool:
        if len(names) == 1 and not (query_field or text.fullmatch(field_name(head[0]))):
            return False  # further down a plain list, "search" is a query
        return bool(fields_called(names, text)) and not fields_called(names, NUMBER)

    if records := read_records(chain(head, lines), name, is_header):
        return without_total(_searches(records, text, count_field, seen))
    if query_field or count_field:
        raise InputError(f"{name} has no header with that field; check --query-field")
    rows = [line for _, line in numbered_rows(head, keep=COUNTED_MARK)]
    has_counts = _has_counts(rows)
    if doubt := _doubt_of_table(rows, name) if has_counts else _doubt_of_lines(rows):
        raise InputError(
            f'{name} {doubt}; give it a header with "query" and, if it has counts, "count", '
            "or name its own with --query-field and --count-field"
        )
    if has_counts:
        return without_total(counted_rows(chain(head, lines), name))
    return ((line, 1) for line in chain(head, lines))


def _doubt_of_table(lines: list[str], name: str) -> str | None:
    """Why rows may not be queries and counts. An id read as a count lets rare queries in."""
    try:
        layout, start = find_layout(lines, name)
    except InputError:  # its advice is for a table of words
        return "has no clear columns of queries and counts"
    entries = [entry for line in lines[start:] if (entry := layout.entry(line))]
    queries = [query for query, _ in entries]
    numbers = [int(count) for _, count in entries if count.isdecimal() and len(count) < 20]
    if layout.separator != " ":
        if start and len(cells_of(lines[start - 1], layout.separator)) > 1:
            return "has no column of queries with a usual name"
        if _most(len(cells_of(line, layout.separator)) > 2 for line in lines[start:]):
            return "has several columns"
    is_numbered = len(numbers) > 4 and all(b == a + 1 for a, b in pairwise(numbers))
    if is_numbered or _most(number >= _EARLIEST_TIME for number in numbers):
        return "has row numbers or times where counts should be"
    if _are_ids(numbers):
        return "has numbers that are spread like ids, not like counts"
    if len(set(queries)) < 0.8 * len(queries):
        return "repeats its queries, so its numbers may not be counts"
    return _doubt_of_queries(queries)


def _are_ids(numbers: list[int]) -> bool:
    """Whether numbers are in no order, and evenly spread. Most counts lie far below the largest."""
    ranked = sorted(numbers)
    if len(numbers) < _MANY_ROWS or numbers in (ranked, ranked[::-1]):
        return False
    return ranked[len(ranked) // 2] > max(ranked[-1] / 4, _MANY_ROWS)


def _doubt_of_lines(lines: list[str]) -> str | None:
    """Why lines may not be one query each."""
    if any(_most(separator in line.strip() for line in lines) for separator in SEPARATORS):
        return "has several columns"
    return _doubt_of_queries(lines)


def _doubt_of_queries(queries: list[str]) -> str | None:
    is_numeric = _most(not any(map(str.isalpha, query)) for query in queries)
    return "has numbers where queries should be" if is_numeric else None


def _most(facts: Iterable[object]) -> bool:
    """Whether more than half of them hold."""
    return sum(1 if fact else -1 for fact in facts) > 0


def _searches(
    records: Iterator[tuple[str, Record]],
    text: re.Pattern[str],
    count_field: str | None,
    seen: _Seen,
) -> Iterator[tuple[str, int]]:
    head = list(islice(records, SAMPLE_LINES))
    if not head:
        return
    names = list(dict.fromkeys(name for _, record in head for name in record))
    fields = f"{head[0][0]} has the fields {', '.join(names)}"
    query = next(filter(text.fullmatch, names), None)
    if not query:
        raise InputError(f"{fields}; name that of the queries with --query-field")
    users = fields_called(names, *_USER_NAMES)
    if users := [name for name in users if name not in (query, field_name(count_field or ""))]:
        yield from _people((record for _, record in chain(head, records)), query, users, seen)
        return
    if count_field:
        counts = [name for name in names if name == field_name(count_field)]
        is_unclear = not counts and count_field != _NO_COUNTS
    else:
        counts = fields_called(names, *_SEARCHES_NAMES)
        is_unclear = not counts and _may_have_counts([record for _, record in head], names, query)
    if is_unclear:
        raise InputError(
            f"{fields}; name that of the counts with --count-field, "
            f"or give --count-field {_NO_COUNTS} if each row is one search"
        )
    for place, record in chain(head, records):
        if typed := " ".join(record.get(query, ())):
            yield typed, parse_count("".join(record.get(counts[0], ())), place) if counts else 1


def _people(
    records: Iterable[Record], query: str, users: list[str], seen: _Seen
) -> Iterator[tuple[str, int]]:
    """Each person's first search for each query. Rows that name nobody count as one person's."""
    for record in records:
        names = ("".join(record.get(field, ())).strip() for field in users)
        user = next((name for name in names if name.lower() not in _NOBODY), "")
        typed = " ".join(record.get(query, ()))
        search = user, " ".join(fold(typed).split())
        if typed and search not in seen:
            seen.add(search)
            yield typed, 1


def _may_have_counts(records: list[Record], names: list[str], query: str) -> bool:
    """Whether some field may be one of counts. A log of single searches tells who or when."""
    if any(map(_EVENT_NAMES.search, names)):
        names = [name for name in names if name in _SEARCHES_OR_RESULTS]
    return any(
        name != query and _most(NUMBER.fullmatch("".join(r.get(name, ()))) for r in records)
        for name in names
    )


def _has_counts(rows: list[str]) -> bool:
    """Whether most lines have a count. After a space, a number may be that of "iphone 15"."""
    return bool(rows) and any(
        sum(bool(layout.entry(row)) for row in rows) / len(rows)
        >= (0.9 if layout.separator == " " else 0.5)
        for layout in LAYOUTS
    )
