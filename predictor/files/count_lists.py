"""Tables of words and their counts, as corpora, shell tools and spreadsheets write them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice, pairwise
from typing import NamedTuple

from predictor.errors import InputError
from predictor.files.records import Record, cells_of, field_name, read_records
from predictor.files.text_io import FilePath, read_lines

_SEPARATORS = ("\t", ";", ",", "|", " ")
_SAMPLE_LINES, _MOST_TITLES, _LARGEST_COUNT = 200, 10, 10**15
_TEXT_NAMES = re.compile(r"(words?|n-?grams?|(uni|bi|tri)grams?|tokens?|terms?|phrases?|query)")
_COUNT_NAMES = re.compile(r"(\w+[ _])?(counts?|freq|frequency|occurrences|total|n)")
_QUERY_NAMES = re.compile(
    r"(top |search |user )?(q|query|queries|terms?|keywords?|phrases?|search)( text| string)?"
)
# The likeliest first: an export may have both searches and clicks.
_SEARCHES_NAMES = (
    re.compile(r"(total |unique |total unique |number of |num )?searches|(search |query )?count"),
    re.compile(r"counts|freq|frequency|occurrences|times|n|popularity|(search )?volume"),
    re.compile(r"impressions|event count|sessions|people|users|visitors"),
    re.compile(r"clicks"),
)
_EVENT_NAMES = re.compile(
    r"\b((u|user|session)?id|ip|user|session|time(stamp)?|ts|date|at|results?)\b"
)
_SEARCHES_OR_RESULTS = ("hits", "total")
_NO_COUNTS = "none"  # as the name of the field of counts
_EARLIEST_TIME = 10**9  # in seconds since 1970
_NUMBER = re.compile(r"[-+(]?[\d.,][\d.,'’ \u00a0\u202f]*([eE][-+]?\d+)?[)%-]?")
_NO_NUMBER = re.compile(r"(?i)nan|-?inf(inity)?|n/?a|null|#\S+[!?]|.*\d{2}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,'’ \u00a0\u202f]|\.(?=\d{3}[.,]))\d{3}(\1\d{3})*")
_NO_FRACTION = re.compile(r"[.,]0{1,2}$")
_SCIENTIFIC = re.compile(r"\d+([.,]\d+)?[eE]\+?\d{1,2}")


class _Layout(NamedTuple):
    separator: str
    number: int  # the column of the count
    text: int | None = None  # that of the words, if they do not fill all the others

    def entry(self, line: str) -> tuple[str, str] | None:
        """A row's words and its count as written, or None if it is not a row."""
        cells = cells_of(line, self.separator, keep_empty=self.text is not None)
        if len(cells) <= max(self.number, self.text or 1) or not _NUMBER.fullmatch(
            cells[self.number]
        ):
            return None
        if self.text is not None:
            return cells[self.text], cells[self.number]
        count = cells.pop(self.number)
        return " ".join(cells), count


def read_counts(path: FilePath, encoding: str | None = None) -> Iterator[tuple[str, int]]:
    """The words of each row, with spaces between them, and its count.

    The count comes last, or first as `uniq -c` has it, or where a header says. Titles above the
    table, blank lines, comments and a row of totals are passed over.
    """
    return _without_total(_counted(read_lines(path, encoding), os.fspath(path)))


def read_queries(
    path: FilePath,
    query_field: str | None = None,
    count_field: str | None = None,
    encoding: str | None = None,
) -> Iterator[tuple[str, int]]:
    """The queries of a search log, each with a count. With no counts, a row is one search."""
    name = os.fspath(path)
    lines = read_lines(path, encoding)
    head = list(islice(lines, _SAMPLE_LINES))
    text = re.compile(re.escape(field_name(query_field))) if query_field else _QUERY_NAMES

    def is_header(names: list[str]) -> bool:
        is_alone = len(names) == 1 and not (query_field or text.fullmatch(field_name(head[0])))
        return (
            not is_alone
            and any(map(text.fullmatch, names))
            and not any(map(_NUMBER.fullmatch, names))
        )

    if records := read_records(chain(head, lines), name, is_header):
        return _without_total(_searches(records, text, count_field))
    if query_field or count_field:
        raise InputError(f"{name} has no header with that field; check --query-field")
    rows = [line for _, line in _table_lines(head)]
    has_counts = _has_counts(rows)
    if doubt := _doubt_of_table(rows, name) if has_counts else _doubt_of_lines(rows):
        raise InputError(
            f'{name} {doubt}; give it a header with "query" and, if it has counts, "count", '
            "or name its own with --query-field and --count-field"
        )
    if has_counts:
        return _without_total(_counted(chain(head, lines), name))
    return ((line, 1) for line in chain(head, lines))


def _doubt_of_table(lines: list[str], name: str) -> str | None:
    """Why rows may not be queries and counts. An id read as a count lets rare queries in."""
    layout, start = _layout(lines, name)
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
    if len(set(queries)) < 0.8 * len(queries):
        return "repeats its queries, so its numbers may not be counts"
    return _doubt_of_queries(queries)


def _doubt_of_lines(lines: list[str]) -> str | None:
    """Why lines may not be one query each."""
    if any(_most(separator in line.strip() for line in lines) for separator in "\t;,|"):
        return "has several columns"
    return _doubt_of_queries(lines)


def _doubt_of_queries(queries: list[str]) -> str | None:
    is_numeric = _most(not any(map(str.isalpha, query)) for query in queries)
    return "has numbers where queries should be" if is_numeric else None


def _most(facts: Iterable[bool]) -> bool:
    return sum(1 if fact else -1 for fact in facts) > 0


def _searches(
    records: Iterator[tuple[str, Record]], text: re.Pattern[str], count_field: str | None
) -> Iterator[tuple[str, int]]:
    head = list(islice(records, _SAMPLE_LINES))
    if not head:
        return
    names = list(dict.fromkeys(name for _, record in head for name in record))
    fields = f"{head[0][0]} has the fields {', '.join(names)}"
    query = next(filter(text.fullmatch, names), None)
    if not query:
        raise InputError(f"{fields}; name that of the queries with --query-field")
    if count_field:
        counts = [name for name in names if name == field_name(count_field)]
        is_unclear = not counts and count_field != _NO_COUNTS
    else:
        counts = [name for each in _SEARCHES_NAMES for name in names if each.fullmatch(name)]
        is_unclear = not counts and _may_have_counts([record for _, record in head], names, query)
    if is_unclear:
        raise InputError(
            f"{fields}; name that of the counts with --count-field, "
            f"or give --count-field {_NO_COUNTS} if each row is one search"
        )
    for place, record in chain(head, records):
        if typed := " ".join(record.get(query, ())):
            yield typed, _count("".join(record.get(counts[0], ())), place) if counts else 1


def _may_have_counts(records: list[Record], names: list[str], query: str) -> bool:
    """Whether some field may be one of counts. A log of single searches tells who or when."""
    if any(map(_EVENT_NAMES.search, names)):
        names = [name for name in names if name in _SEARCHES_OR_RESULTS]
    return any(
        name != query and _most(bool(_NUMBER.fullmatch("".join(r.get(name, ())))) for r in records)
        for name in names
    )


def _has_counts(rows: list[str]) -> bool:
    """Whether most lines have a count. After a space, a number may be that of "iphone 15"."""
    return bool(rows) and any(
        sum(bool(_Layout(separator, column).entry(row)) for row in rows)
        >= len(rows) * (0.9 if separator == " " else 0.5)
        for separator in _SEPARATORS
        for column in (-1, 0)
    )


def _without_total(entries: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    total = 0
    for words, count in entries:
        if count != total or words.lower().rstrip(":") not in ("total", "grand total", "sum"):
            total += count
            yield words, count


def _table_lines(text: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    return (
        (number, line)
        for number, line in enumerate(text, 1)
        if line.strip(' \t,;"') and not re.match(r"#( (?!\d)[^\t]*)?$|sep=.$", line)
    )


def _counted(text: Iterable[str], name: str) -> Iterator[tuple[str, int]]:
    lines = _table_lines(text)
    head = list(islice(lines, _SAMPLE_LINES))
    layout, start = _layout([line for _, line in head], name)
    for number, line in chain(head[start:], lines):
        entry = layout.entry(line)
        if entry is None:
            raise InputError(f"{name}:{number} is {line[:60]!r}; each row needs words and a count")
        yield entry[0], _count(entry[1], f"{name}:{number}")


def _layout(lines: list[str], name: str) -> tuple[_Layout, int]:
    """The layout that fits the most lines, and the first of its rows."""
    layouts = [_Layout(separator, count) for count in (-1, 0) for separator in _SEPARATORS]
    for at, line in enumerate(lines[:_MOST_TITLES]):
        for separator in _SEPARATORS:
            names = [cell.lower() for cell in cells_of(line, separator, keep_empty=True)]
            texts, counts = (
                [column for column, cell in enumerate(names) if pattern.fullmatch(cell)]
                for pattern in (_TEXT_NAMES, _COUNT_NAMES)
            )
            if len(texts) == 1 and counts and not any(map(_NUMBER.fullmatch, names)):
                if sum(map(bool, names)) > 2:
                    return _Layout(separator, counts[0], texts[0]), at + 1
                return _Layout(separator, -(counts[0] > texts[0])), at + 1
    fits = {layout: [bool(layout.entry(line)) for line in lines] for layout in layouts}
    best = max(layouts, key=lambda layout: sum(fits[layout]))
    if not any(fits[best][:_MOST_TITLES]):
        raise InputError(f"{name} is not a count table; each row needs words, a tab and a count")
    start = fits[best].index(True)
    if _has_more_numbers([cells_of(line, best.separator) for line in lines[start:]], best):
        raise InputError(
            f"{name} has several columns of numbers; "
            'name the right ones "word" and "count" in a header'
        )
    above = cells_of(lines[start - 1], best.separator) if start and best.separator != " " else []
    is_broken_row = len(above) > 1 and _NO_NUMBER.fullmatch(above[best.number])
    return best, start - bool(is_broken_row)


def _has_more_numbers(rows: list[list[str]], layout: _Layout) -> bool:
    """Whether each row has a rank, a year or a share besides, which would be read as a word."""
    if layout.separator == " " and (layout.number == 0 or len(rows) <= 5):
        return False  # n-grams that start with numbers sort together
    beside = -2 if layout.number else 1
    return all(
        len(row) > 2 and (_NUMBER.fullmatch(row[beside]) or row[0].isdigit()) for row in rows
    )


def _count(text: str, place: str) -> int:
    whole = _NO_FRACTION.sub("", text).removeprefix("+")
    if whole.isdecimal() or _GROUPED.fullmatch(whole) or _GROUPED.fullmatch(text):
        value = Decimal(re.sub(r"\D", "", whole))
    else:
        value = Decimal(text.replace(",", ".") if _SCIENTIFIC.fullmatch(text) else -1)
    if not 0 <= value <= _LARGEST_COUNT or value != int(value):
        raise InputError(
            f"{place} has the count {text!r}; write counts as whole numbers from 0 to 10^15, "
            "without separators, and scale relative frequencies up"
        )
    return int(value)
