"""Markdown, through pulldown-cmark, which is quick and gives the offsets of all that it finds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from pyromark import Options, events_with_range

from predictor.apps.prose import html
from predictor.apps.prose.masks import Prose, as_code, as_gap, assembled, code, silence

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
_SPANS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link", "Image"})
_WORDLIKE = frozenset({"Code", "InlineMath", "DisplayMath"})
_OPAQUE = frozenset({"CodeBlock", "HtmlBlock"})
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=[#\[]|[\w-]+ *[:=])(?s:.*?)(?:\n(?:\1|\.\.\.)|\Z)"
)
_TAG = re.compile(r"<(/?)(\w*)")
# The parser leaves a reference as text unless it has seen the label's definition.
_LABEL = r"(?:[^\[\]\n]|\n(?!\n)){1,300}"
_REFERENCE = re.compile(rf"\[\^{_LABEL}\]|\[({_LABEL})\](\[{_LABEL}\])|\[\[?{_LABEL}\][\[\]]*")
_EXTENSION = re.compile(r":(?<!\w:)[a-z][\w+-]*:|\{[#.:][^{}\n]*\}|\{[\w:-]+\}|&#?\w+;")
_DIRECTIVE = re.compile(r"^(?::::|!!! |\?\?\? |import .* from ['\"]|export \w+ .*[=({]).*", re.M)


def read(text: str) -> Prose:
    text = _FRONT_MATTER.sub(as_gap, text)
    # The parser counts bytes, so it is given one byte for each character.
    events: Any = events_with_range(text.encode("ascii", "replace").decode(), options=_OPTIONS)
    restarts: list[int] = []
    mask = assembled(len(text), _pieces(text, events, restarts))
    mask = _REFERENCE.sub(_reference, html.TEMPLATE.sub(as_code, mask))
    return Prose(_DIRECTIVE.sub(as_gap, _EXTENSION.sub(as_code, mask)), restarts)


def _pieces(text: str, events: Any, restarts: list[int]) -> Iterator[tuple[int, str]]:
    nesting: list[str] = []
    done = 0  # all before this has been painted
    in_sentence = False
    code_tags = 0
    for event, span in events:
        start, end = span["start"], span["end"]
        kind, value = _variant(event)
        if kind == "Start":
            name, details = _variant(value)
            if nesting in ([], ["List"]) and text[start - 1 : start] == "\n":
                restarts.append(start)
            nesting.append(name)
            if name not in _SPANS:
                in_sentence, code_tags = False, 0
                if name == "HtmlBlock":
                    yield start, html.read(text[start:end]).mask
                done = end if name in _OPAQUE else done
                continue
            if not details or details["link_type"] in ("Inline", "Reference"):
                continue
            piece = code(end - start)  # the text of this link is also its address or its label
        elif kind == "End":
            if nesting.pop() not in _SPANS:
                in_sentence = False
            continue
        elif kind == "Text":
            piece = code(end - start) if code_tags else text[start:end]
        elif kind in ("SoftBreak", "HardBreak"):
            piece = "\n".rjust(end - start)
            if nesting == ["Paragraph"] and text[start - 1] == "." and text[end].isalpha():
                restarts.append(end)
        elif kind == "InlineHtml" and (tag := _TAG.match(text, start)):
            if tag[2].lower() in html.CODE_TAGS:
                code_tags = max(code_tags + (-1 if tag[1] else 1), 0)
            piece = " " * (end - start) if tag[2] == "br" else silence(end - start)
        else:
            piece = code(end - start) if kind in _WORDLIKE else " " * (end - start)
        if start >= done:
            if in_sentence and start > done:
                yield done, silence(start - done)
            yield start, piece
            done, in_sentence = end, True


def _variant(value: Any) -> tuple[str, Any]:
    """A value of a Rust enum arrives as its name, or as {name: contents}."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _reference(found: re.Match[str]) -> str:
    if found[0].startswith("[^"):  # a footnote's mark
        return " " * len(found[0])
    return silence(1) + found[1] + silence(1 + len(found[2])) if found[1] else as_code(found)
