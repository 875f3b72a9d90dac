"""Finding the prose in each kind of file.

A *reader* takes a text and returns its `Prose`: the same text with all but the prose painted over.
Read `masks.py` first, for that idea, and then `plain.py`, the simplest reader. `markup/` has the
readers of documents and `source/` the one reader of programming languages and data. `formats.py`
tells which of them a file needs. A reader is imported when its format is first met. `verbatim.py`
then finds what is quoted or signed, which is the same in every format.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from predictor.errors import InputError
from predictor.prose.formats import DOCUMENTS, format_called
from predictor.prose.masks import Prose, finished, gap
from predictor.prose.verbatim import with_verbatim

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def find_prose(text: str, format: str | None) -> Prose:
    """The prose of a text whose lines end in LF. One of no known format has none."""
    if format is None:
        return with_verbatim(text, Prose(gap(len(text))))
    return finished(with_verbatim(text, _reader(format)(text)))


@cache
def _reader(format: str) -> Callable[[str], Prose]:
    """The function that reads a format."""
    name = known_format(format)
    if name in DOCUMENTS:
        return import_module(f"{__name__}.{DOCUMENTS[name].module}").read
    return partial(import_module(f"{__name__}.source.reader").read, name)


def known_format(name: str) -> str:
    """The format that goes by this name. It is an error if none does."""
    if format := format_called(name):
        return format
    raise InputError(
        f"there is no format called {name!r}; use {', '.join(DOCUMENTS)} or a language such as rust"
    )


def with_lf(text: str) -> str:
    """The text with the same lines and columns, and one kind of line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, this does not cut at a form feed."""
    return _LINE.findall(text)
