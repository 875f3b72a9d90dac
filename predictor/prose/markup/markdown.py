"""Markdown, through pulldown-cmark, which is quick and gives the offsets of all that it finds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from pyromark import Options, events_with_range

from predictor.prose.markup import dialects, html
from predictor.prose.markup.front_matter import with_front_matter
from predictor.prose.masks import Prose, as_code, assembled, code, overlaid, silence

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
_MAX_DEPTH = 5  # of directives within directives
_TAG = re.compile(r"<(/?)(\w*)")
# The parser leaves a reference as text unless it has seen the label's definition.
_LABEL = r"(?:[^\[\]\n]|\n(?!\n)){1,300}"
_REFERENCE = re.compile(rf"\[\^{_LABEL}\]|\[({_LABEL})\](\[{_LABEL}\])|\[\[?{_LABEL}\][\[\]]*")
_FORMULA = re.compile(r"\\\([^`\n]{1,300}?\\\)|^\\\[\n(?:[^`~\n][^`\n]*\n){1,50}?\\\]$", re.M)
# The code blocks of Jekyll and of Hugo.
_LISTING = re.compile(r"\{(?:%-?|\{[<%]) *(?:highlight|codeblock)\b")
_LISTING_END = re.compile(r"\{(?:%-? *end|\{[<%] */ *)(?:highlight|codeblock)\b.*")


@with_front_matter
def read(text: str) -> Prose:
    """The prose of a document."""
    return _read(text, 0)


def _read(text: str, depth: int) -> Prose:
    """The prose of a document, or of the body of a directive that is `depth` directives deep."""
    body = dialects.as_commonmark(_FORMULA.sub(as_code, text))
    # The parser counts bytes, so it is given one byte for each character.
    events: Any = events_with_range(body.encode("ascii", "replace").decode(), options=_OPTIONS)
    restarts: list[int] = []
    blocks: list[tuple[int, Prose]] = []
    mask = assembled(len(text), _pieces(body, events, restarts, blocks, depth))
    mask = _REFERENCE.sub(_reference, html.TEMPLATE.sub(as_code, mask))
    return overlaid(Prose(dialects.without_extensions(mask), restarts), blocks)


def _pieces(
    text: str, events: Any, restarts: list[int], blocks: list[tuple[int, Prose]], depth: int
) -> Iterator[tuple[int, str]]:
    """The pieces of the mask. Fills in `restarts`, and the `blocks` that are read on their own."""
    nesting: list[str] = []
    done = 0  # all before this has been painted
    in_sentence = False
    code_tags = 0
    for event, span in events:
        start, end = span["start"], span["end"]
        kind, value = _variant(event)
        if kind == "Start":
            name, details = _variant(value)
            if nesting in ([], ["List"]) and text[start - 1 : start] == "\n" and start >= done:
                restarts.append(start)
            nesting.append(name)
            if name not in _SPANS:
                in_sentence, code_tags = False, 0
                if name == "HtmlBlock" and start >= done:
                    blocks.append((start, html.read(text[start:end])))
                    if element := html.left_open(text[start:end]):  # a blank line ends the block
                        done = _end_of(re.compile(f"</{element}>", re.I), text, end)
                elif name == "CodeBlock" and start >= done and depth < _MAX_DEPTH:
                    body = dialects.directive_body(text[start:end])
                    blocks += [(start, _read(body, depth + 1))] if body else []
                done = max(done, end) if name in _OPAQUE else done
                continue
            if not details or details["link_type"] in ("Inline", "Reference"):
                continue
            piece = code(end - start)  # the text of this link is also its address or its label
        elif kind == "End":
            if nesting.pop() not in _SPANS:
                in_sentence = False
            continue
        elif kind == "Text":
            listing = _LISTING.search(text, start, end + 20)  # a text may end at "<"
            if listing and done <= start <= listing.start() < end:
                yield start, text[start : listing.start()]
                done, in_sentence = _end_of(_LISTING_END, text, listing.end()), False
            piece = code(end - start) if code_tags else text[start:end]
        elif kind in ("SoftBreak", "HardBreak"):
            piece = "\n".rjust(end - start)
            ends_sentence = start >= done and text[start - 1] == "."
            if nesting == ["Paragraph"] and ends_sentence and text[end].isalpha():
                restarts.append(end)
        elif kind == "InlineHtml" and (tag := _TAG.match(text, start)):
            if tag[2].lower() in html.OPAQUE_TAGS:
                code_tags = max(code_tags + (-1 if tag[1] else 1), 0)
            piece = " " * (end - start) if tag[2] == "br" else silence(end - start)
        else:
            piece = code(end - start) if kind in _WORDLIKE else " " * (end - start)
        if start >= done:
            if in_sentence and start > done:
                yield done, silence(start - done)
            yield start, piece
            done, in_sentence = end, True


def _end_of(closing: re.Pattern[str], text: str, start: int) -> int:
    """What is never closed runs to the end, as a fenced block does."""
    found = closing.search(text, start)
    return found.end() if found else len(text)


def _variant(value: Any) -> tuple[str, Any]:
    """A value of a Rust enum arrives as its name, or as {name: contents}."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _reference(found: re.Match[str]) -> str:
    """The paint for a link by reference: its text is prose, and its label is not."""
    if found[0].startswith("[^"):  # a footnote's mark
        return " " * len(found[0])
    return silence(1) + found[1] + silence(1 + len(found[2])) if found[1] else as_code(found)
