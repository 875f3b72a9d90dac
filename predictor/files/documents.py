"""Documents from files, and their division into text to train on and text to test on."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from predictor.errors import InputError
from predictor.files.text_io import Paths, list_files, read_lines

T = TypeVar("T")
UNITS = ("line", "paragraph", "file")


def read_documents(paths: Paths, unit: str = "line", encoding: str | None = None) -> Iterator[str]:
    """The documents in some files. Blank ones are left out.

    Args:
        paths: Files or folders of text.
        unit: What one document is: a "line", a "paragraph" between blank lines, or a "file".
        encoding: Needed only if the files are not in UTF-8, UTF-16 or Windows-1252.
    """
    if unit not in UNITS:
        raise InputError(f"a document cannot be a {unit!r}; choose from {', '.join(UNITS)}")
    for path in list_files(paths):
        lines = read_lines(path, encoding)
        if unit == "line":
            yield from filter(str.strip, lines)
        elif unit == "paragraph":
            runs = groupby(lines, lambda line: bool(line.strip()))
            yield from ("\n".join(run) for has_text, run in runs if has_text)
        elif text := "\n".join(filter(str.strip, lines)):
            yield text


def split(items: Iterable[T], test: float = 0.1, seed: int = 0) -> tuple[list[T], list[T]]:
    """Divide items at random into some to train on and some to test on.

    Both lists keep their order and have at least one item.

    Args:
        items: Lines, documents or anything else.
        test: The share to test on.
        seed: The same seed gives the same split on every machine.

    >>> split(["one", "two", "three", "four"], test=0.25)
    (['one', 'two', 'three'], ['four'])
    """
    if isinstance(items, str):
        raise TypeError("give a list of lines, not one string")
    if not 0 < test < 1:
        raise InputError(f"the share to test on must lie between 0 and 1, not {test}")
    listed = list(items)
    if len(listed) < 2:
        raise InputError("there is too little text to split; give at least two lines or documents")
    # Only `random()` is promised to give the same numbers in every release of Python.
    rng = random.Random(seed)
    lots = [rng.random() for _ in listed]
    limit = sorted(lots)[min(max(round(test * len(listed)), 1), len(listed) - 1)]
    return (
        [item for item, lot in zip(listed, lots, strict=True) if lot >= limit],
        [item for item, lot in zip(listed, lots, strict=True) if lot < limit],
    )
