"""The headings that links point to. A link and its heading have the same letters."""

from __future__ import annotations

import re
from collections.abc import Container

MAX_TITLE_LENGTH = 200
# Each pattern starts with a literal, which makes the search for it quick.
_LINKS = [
    re.compile(r"#([\w%-]{3,200})"),  # an anchor in an address
    re.compile(r"`(?:[^`<>]{0,200}<)?([^`<>]{1,200})>?`_"),  # reStructuredText
    re.compile(r":(?:term|ref):`(?:[^`<>]{0,200}<)?(?:[\w/.-]{1,100}:)?([^`<>]{1,200})>?`"),
    re.compile(r"\{(?:term|ref)\}`(?:[^`<>]{0,200}<)?([^`<>]{1,200})>?`"),  # MyST
    re.compile(r"<<([^<>,\n]{1,200})(?:,|>>)"),  # AsciiDoc
    re.compile(r"xref:([\w-]{1,200})\["),
    re.compile(r"\[\[(?:[^\[\]\n]{0,200}(?:#|::))?([^\[\]|\n]{1,200})[\]|]"),  # a wiki's, or Org's
    re.compile(r"\[\[([^\[\]]{1,200})\]"),  # a headline of Org, which may hold "#" or "|"
    re.compile(r"\]\[([^\[\]\n]{1,200})\]"),  # a heading as a label in Markdown
]
_MARKUP = re.compile(r"<[^<>]*>|\]\([^()]*\)")  # tags, and the address of a link


def targets_in(text: str) -> set[str]:
    """The letters of all that the links of a text point to."""
    found = {target for pattern in _LINKS for target in pattern.findall(text)}
    return {_letters(target.replace("%20", "")) for target in found} - {""}


def is_linked(line: str, targets: Container[str]) -> bool:
    """Whether a line is a heading or a term that is among the targets of links."""
    if len(line) > MAX_TITLE_LENGTH:
        return False
    return _letters(line) in targets or _letters(_MARKUP.sub("", line)) in targets


def _letters(title: str) -> str:
    """Digits are left out too: "usage-1" is the anchor of a second heading called "Usage"."""
    return "".join(filter(str.isalpha, title)).lower()
