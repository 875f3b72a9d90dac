"""Finding the prose in each kind of file. A reader is imported when its format is first met."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from predictor import InputError
from predictor.apps.prose.masks import Prose, dried

# The module of this package that reads each format. Any other format is a lexer of Pygments.
READERS = {
    "text": "plain",
    "markdown": "markdown",
    "rst": "rst",
    "latex": "latex",
    "html": "html",
    "commit": "commit",
    "python": "python",
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def find_prose(text: str, format: str) -> Prose:
    """The prose of a text whose lines end in LF."""
    prose = reader(format)(text)
    return prose._replace(mask=dried(prose.mask))


@cache
def reader(format: str) -> Callable[[str], Prose]:
    if format in READERS:
        return import_module(f"{__name__}.{READERS[format]}").read
    from predictor.apps.prose import source

    if lexer := source.lexer_named(format):
        return partial(source.read, lexer)
    raise InputError(
        f"there is no format called {format!r}; use {', '.join(READERS)} or a language such as rust"
    )


def with_lf(text: str) -> str:
    """The text with the same lines and columns, and one kind of line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, this does not cut at a form feed."""
    return _LINE.findall(text)
