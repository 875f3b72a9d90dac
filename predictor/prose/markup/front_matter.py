"""The YAML, TOML or JSON with which a page starts, for the program that builds a site."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import wraps

from predictor.prose.masks import Prose, gap, overlaid
from predictor.prose.source import reader as source
from predictor.results import ProtectedSpan

_KEY = r"""\s*(?=[#\[{]|[\w.'"-]+ *[:=])"""
_FORMS = [
    ("yaml", re.compile(rf"---[a-z]* *\n{_KEY}(?s:.*?)(?:\n---|\n\.\.\.|\Z)")),
    ("toml", re.compile(rf"\+\+\+ *\n{_KEY}(?s:.*?)(?:\n\+\+\+|\Z)")),
    ("json", re.compile(r"(?:;;;\n|\{)\s*\"[^\"\n]*\" *:(?:.*\}$|(?s:.*?)(?:^\}|;;;|\Z))", re.M)),
]

Reader = Callable[[str], Prose]


def with_front_matter(read_body: Reader) -> Reader:
    """Let a reader's pages have front matter. Its titles and descriptions are read-only."""

    @wraps(read_body)
    def read(text: str) -> Prose:
        for language, form in _FORMS:
            if front := form.match(text):
                whole = ProtectedSpan(*front.span(), "it is in front matter, which a program reads")
                data = source.read(language, front[0])._replace(read_only=[whole])
                return overlaid(read_body(gap(front.end()) + text[front.end() :]), [(0, data)])
        return read_body(text)

    return read
