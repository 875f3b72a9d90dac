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
    """Each "line", each "paragraph" between blank lines, or each "file". None is blank."""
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
    """Items to train on, and a share `test` of them, drawn at random, to test on.

    Both keep their order and have at least one item. A seed gives the same split everywhere.
    """
    if isinstance(items, str):
        raise TypeError("give a list of lines, not one string")
    if not 0 < test < 1:
        raise InputError(f"the share to test on must lie between 0 and 1, not {test}")
    listed = list(items)
    if len(listed) < 2:
        raise InputError("there is too little text to split; give at least two lines or documents")
    # Only `random()` is promised to give the same numbers in every release of Python.
    chance = random.Random(seed)
    lots = [chance.random() for _ in listed]
    limit = sorted(lots)[min(max(round(test * len(listed)), 1), len(listed) - 1)]
    return (
        [item for item, lot in zip(listed, lots, strict=True) if lot >= limit],
        [item for item, lot in zip(listed, lots, strict=True) if lot < limit],
    )
