"""The text of a request, and where each part of it stands in the client's document.

A client may send its document as pieces of text and of markup. Only the text is checked, but
offsets count the markup too, and they count UTF-16 units, as Java and JavaScript do.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from predictor import InputError

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")  # characters that take two units
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # a client that cuts its text may leave one


class Piece(NamedTuple):
    """Text, or markup with the text that it stands for, such as a line break for `<br>`."""

    text: str
    markup: str | None = None


class _Run(NamedTuple):
    """Text with no markup in it: its span in the plain text, and its start in the document."""

    start: int
    end: int
    source: int


class Document:
    """`text` is what to check, and `size` is what the limit on a document's length counts."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        plain: list[str] = []
        original: list[str] = []
        self._runs: list[_Run] = []
        at = source = 0
        run = _Run(0, 0, 0)
        for text, markup in pieces:
            plain.append(text)
            original.append(text if markup is None else markup)
            at, source = at + len(text), source + len(original[-1])
            if markup is None:
                run = run._replace(end=at)
            else:
                self._runs.append(run)
                run = _Run(at, at, source)
        self._runs.append(run)
        self.text, self.size = _HALF_CHARACTER.sub("\ufffd", "".join(plain)), max(at, source)
        self._astral = [found.start() for found in _ASTRAL.finditer("".join(original))]

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """The client's offsets for `text[start:end]`. None if replacing it would touch markup."""
        run = self._runs[bisect_right(self._runs, start, key=lambda run: run.start) - 1]
        if end > run.end:
            return None
        start, end = (run.source + at - run.start for at in (start, end))
        return start + bisect_left(self._astral, start), end + bisect_left(self._astral, end)


def document_in(form: Mapping[str, str]) -> Document:
    """The document that a request gives, either as `text` or as JSON in `data`."""
    if ("text" in form) == ("data" in form):
        raise InputError("give either text or data")
    if "text" in form:
        return Document([Piece(form["text"])])
    try:
        data = json.loads(form["data"])
    except (ValueError, RecursionError):
        raise InputError("data is not valid JSON") from None
    match data:
        case {"text": str(text)} if "annotation" not in data:
            return Document([Piece(text)])
        case {"annotation": list(items)} if "text" not in data:
            return Document(map(_piece, items))
    raise InputError("data needs either text, which is a string, or annotation, which is a list")


def _piece(item: object) -> Piece:
    match item:
        case {"text": str(text), **rest} if rest.get("markup") is None:
            return Piece(text)
        case {"markup": str(markup), **rest} if rest.get("text") is None:
            if isinstance(meaning := rest.get("interpretAs") or "", str):
                return Piece(meaning, markup)
    raise InputError("each annotation needs either text, or markup and perhaps interpretAs")
