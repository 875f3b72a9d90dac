"""Jupyter notebooks: each cell is read as Markdown or as code. The rest is skipped."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from predictor.prose.markup import markdown
from predictor.prose.masks import Prose, Span, code, gap, overlaid, silence
from predictor.prose.source import reader as source
from predictor.prose.source.languages import BY_NAME
from predictor.results import ProtectedSpan

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]', re.DOTALL)
_COLON = re.compile(r"\s*:")
_CHARACTERS = re.compile(r"[^\\]+|\\ud[89ab]..\\ud[c-f]..|\\u....|\\.", re.IGNORECASE)
_CELL_DEPTH = 3  # a cell is in a list in the notebook


def read(text: str) -> Prose:
    """The prose of a notebook, in the places where its JSON holds it."""
    try:
        notebook = json.loads(text)
        kinds = [cell["cell_type"] for cell in notebook["cells"]]
        metadata = notebook.get("metadata", {})
        language = metadata.get("language_info", {}).get("name")
        language = (language or metadata.get("kernelspec", {}).get("language", "python")).lower()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        kinds, language = [], ""  # no notebook, so there is nothing that is safe to read
    cells = zip(kinds, _sources(text), strict=False)
    parts = [_cell(text, strings, kind, language) for kind, strings in cells if strings]
    ends = [0, *(start + len(cell.mask) for start, cell in parts)]
    between = list(zip(ends, [*(start for start, _ in parts), len(text)], strict=True))
    return overlaid(Prose(gap(len(text)), skipped=between), parts)


def is_magic_cell(source: str) -> bool:
    """Whether a cell starts with a command such as `%%writefile`, for which the rest is data."""
    return source.lstrip().startswith("%%")


def _sources(text: str) -> Iterator[list[Span]]:
    """For each cell, the spans of the strings that make up its source, without their quotes."""
    keys: list[str] = []  # the last key that was met at each depth
    strings: list[Span] = []
    for found in _TOKEN.finditer(text):
        start, end = found.span()
        if text[start] in "[{":
            keys.append("")
        elif text[start] != '"':
            if len(keys) == _CELL_DEPTH and keys[0] == '"cells"':
                yield strings
                strings = []
            keys.pop()
        elif _COLON.match(text, end):
            keys[-1] = found[0]
        elif keys[:_CELL_DEPTH] == ['"cells"', "", '"source"']:
            strings.append((start + 1, end - 1))


def _cell(text: str, strings: list[Span], kind: str, language: str) -> tuple[int, Prose]:
    """The offset and the prose of one cell."""
    first, last = strings[0][0], strings[-1][1]
    decoded: list[str] = []
    places: list[int] = []  # where each character of the cell is written, counted from `first`
    for start, end in strings:
        for found in _CHARACTERS.finditer(text, start, end):
            decoded.append(json.loads(f'"{found[0]}"') if found[0][0] == "\\" else found[0])
            places += range(found.start() - first, found.start() - first + len(decoded[-1]))
    content = "".join(decoded).replace("\r", " ")
    if kind == "markdown":
        prose = markdown.read(content)
    elif kind == "code" and language in BY_NAME and not is_magic_cell(content):
        prose = source.read(language, content)
    else:
        prose = Prose(gap(len(content)))
    mask = list(silence(last - first))
    for place, char in zip(places, prose.mask, strict=True):
        is_escaped_letter = text[first + place] == "\\" and char.isalpha()  # its word is not read
        mask[place] = code(1) if is_escaped_letter else char
    places.append(last - first)
    rigid = [(at, content.find("\n", at), "a fix could break its quotes") for at in prose.rigid]
    read_only = [
        ProtectedSpan(places[start], places[end], reason)
        for start, end, reason in (*prose.read_only, *rigid)
    ]
    skipped = [(places[start], places[end]) for start, end in prose.skipped]
    return first, Prose("".join(mask), read_only=read_only, skipped=skipped)
