"""Tables of words and their counts, as corpora, shell tools and spreadsheets write them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

from predictor.errors import InputError
from predictor.files.tables import (
    NUMBER,
    SAMPLE_LINES,
    SEPARATORS,
    cells_of,
    fields_called,
    find_header,
    numbered_rows,
)
from predictor.files.text_io import FilePath, read_lines

FIRST, LAST = 0, -1  # where the count stands in a table with no header
_MAX_TITLES, _MAX_COUNT = 10, 10**15
# Comment marks are tokens too: "# 5" is a row, and so is "# of" before a tab.
COUNTED_MARK = re.compile(r"//|# (\d|.*\t)")
_TEXT_NAMES = re.compile(r"(words?|n-?grams?|(uni|bi|tri)grams?|tokens?|terms?|phrases?|query)")
_COUNT_NAMES = re.compile(r"(\w+ )?(counts?|freq|frequency|occurrences|total|n)")
_NO_NUMBER = re.compile(r"(?i)nan|-?inf(inity)?|n/?a|null|#\S+[!?]|.*\d{2}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,'’ \u00a0\u202f]|\.(?=\d{3}[.,]))\d{3}(\1\d{3})*")
_NO_FRACTION = re.compile(r"[.,]0{1,2}$")
_SCIENTIFIC = re.compile(r"\d+([.,]\d+)?[eE]\+?\d{1,2}")
_YEARS = re.compile(r"[^\t]+(\t\d{4},\d{1,15},\d+)+\s*")
_PART_OF_SPEECH = re.compile(r"_(NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.)_?( |$)")


class Layout(NamedTuple):
    """How the rows of a table are cut into words and a count."""

    separator: str
    number: int  # the column of the count
    text: int | None = None  # that of the words, if they do not fill all the others

    def entry(self, line: str) -> tuple[str, str] | None:
        """A row's words and its count as written, or None if it is not a row."""
        cells = cells_of(line, self.separator, keep_empty=self.text is not None)
        is_short = len(cells) <= max(self.number, self.text or 1)
        if is_short or not NUMBER.fullmatch(count := cells[self.number]):
            return None
        others = cells[1:] if self.number == FIRST else cells[:LAST]
        return " ".join(others) if self.text is None else cells[self.text], count


LAYOUTS = [
    Layout(separator, column) for column in (LAST, FIRST) for separator in (*SEPARATORS, " ")
]


def read_counts(path: FilePath, encoding: str | None = None) -> Iterator[tuple[str, int]]:
    """The words of each row, with spaces between them, and its count.

    The count comes last, or first as `uniq -c` has it, or where a header says. Titles above the
    table, blank lines, comments and a row of totals are passed over.
    """
    return without_total(counted_rows(read_lines(path, encoding), os.fspath(path)))


def is_total(label: str) -> bool:
    return label.lower().rstrip(":") in ("total", "grand total", "sum")


def without_total(entries: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    total = 0
    for words, count in entries:
        if count != total or not is_total(words):
            total += count
            yield words, count


def counted_rows(text: Iterable[str], name: str) -> Iterator[tuple[str, int]]:
    lines = numbered_rows(text, keep=COUNTED_MARK)
    head = list(islice(lines, SAMPLE_LINES))
    if head and _YEARS.fullmatch(head[0][1]):
        yield from _google_books_rows(chain(head, lines), name)
        return
    layout, start = find_layout([line for _, line in head], name)
    if start and _may_be_a_row(head[start - 1], head[start:], layout):
        number, line = head[start - 1]
        raise InputError(
            f"{name}:{number} is {line[:60]!r}, with no count; give it one, "
            "or if it is a title, leave a blank line below it"
        )
    for number, line in chain(head[start:], lines):
        entry = layout.entry(line)
        if entry is None:
            raise InputError(f"{name}:{number} is {line[:60]!r}; each row needs words and a count")
        yield entry[0], parse_count(entry[1], f"{name}:{number}")


def _may_be_a_row(above: tuple[int, str], rows: list[tuple[int, str]], layout: Layout) -> bool:
    """Whether the line above a table touches it, is no header, and is as short as its n-grams."""
    number, line = above
    cells = cells_of(line, layout.separator)
    is_header = find_header([line], _is_header, " ") or (len(cells) > 1 and layout.separator != " ")
    if not rows or rows[0][0] > number + 1 or is_header:
        return False
    entries = filter(None, (layout.entry(row) for _, row in rows))
    return any(len(words.split()) >= len(" ".join(cells).split()) for words, _ in entries)


def _google_books_rows(lines: Iterable[tuple[int, str]], name: str) -> Iterator[tuple[str, int]]:
    """Version 3 of Google Books: an n-gram, then "year,count,books" for each year.

    Rows with parts of speech, as in "run_VERB", repeat the counts of the plain rows.
    """
    for number, line in lines:
        if not _YEARS.fullmatch(line):
            raise InputError(f"{name}:{number} is {line[:60]!r}; each row needs words and years")
        words, *years = line.rstrip().split("\t")
        if not _PART_OF_SPEECH.search(words):
            words = words.replace("_START_", "<s>").replace("_END_", "</s>")
            yield words, sum(int(year.split(",")[1]) for year in years)


def find_layout(lines: list[str], name: str) -> tuple[Layout, int]:
    """A table's layout and the index of its first row: as a header says, or else by best fit."""
    header = find_header(lines, _is_header) or find_header(lines, _is_header, " ")
    if not header:
        return _best_fit(lines, name)
    at, separator, names = header
    text, count = (
        names.index(fields_called(names, each)[0]) for each in (_TEXT_NAMES, _COUNT_NAMES)
    )
    if len(names) - names.count("") > 2:
        return Layout(separator, count, text), at + 1
    return Layout(separator, LAST if count > text else FIRST), at + 1


def _is_header(names: list[str]) -> bool:
    """A header names one column of words and a column of counts, and holds no number."""
    texts, counts = fields_called(names, _TEXT_NAMES), fields_called(names, _COUNT_NAMES)
    return len(texts) == 1 and bool(counts) and not fields_called(names, NUMBER)


def _best_fit(lines: list[str], name: str) -> tuple[Layout, int]:
    """The layout that fits the most lines. What stands above its first row is a title."""
    fits = {layout: [bool(layout.entry(line)) for line in lines] for layout in LAYOUTS}
    best = max(LAYOUTS, key=lambda layout: sum(fits[layout]))
    if not any(fits[best][:_MAX_TITLES]):
        raise InputError(f"{name} is not a count table; each row needs words, a tab and a count")
    start = fits[best].index(True)
    if _has_more_numbers([cells_of(line, best.separator) for line in lines[start:]], best):
        raise InputError(
            f"{name} has several columns of numbers; "
            'name the right ones "word" and "count" in a header'
        )
    above = cells_of(lines[start - 1], best.separator) if start and best.separator != " " else []
    is_broken_row = len(above) > 1 and _NO_NUMBER.fullmatch(above[best.number])
    return best, start - 1 if is_broken_row else start


def _has_more_numbers(rows: list[list[str]], layout: Layout) -> bool:
    """Whether each row has a rank, a year or a share besides, which would be read as a word."""
    if layout.separator == " " and (layout.number == FIRST or len(rows) <= 5):
        return False  # n-grams that start with numbers sort together
    beside = 1 if layout.number == FIRST else -2
    return all(len(row) > 2 and (NUMBER.fullmatch(row[beside]) or row[0].isdigit()) for row in rows)


def parse_count(text: str, place: str) -> int:
    whole = _NO_FRACTION.sub("", text).removeprefix("+")
    if whole.isdecimal() or _GROUPED.fullmatch(whole) or _GROUPED.fullmatch(text):
        value = Decimal(re.sub(r"\D", "", whole))
    else:
        value = Decimal(text.replace(",", ".") if _SCIENTIFIC.fullmatch(text) else -1)
    if not 0 <= value <= _MAX_COUNT or value != int(value):
        raise InputError(
            f"{place} has the count {text!r}; write counts as whole numbers from 0 to 10^15, "
            "without separators, and scale relative frequencies up"
        )
    return int(value)


def checked_counts(counts: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """The items of a caller's mapping, if each count is a whole number such as 3 or 3.0."""
    for text, count in counts.items():
        if not (
            isinstance(count, Real | Decimal) and 0 <= float(count) <= _MAX_COUNT and not count % 1
        ):
            raise InputError(
                f"{text!r} has the count {count!r}; counts are whole numbers from 0 to 10^15, "
                "so scale relative frequencies up"
            )
        yield text, int(float(count))
