"""Writing a replacement that a person chose so that the string or comment around it stays whole."""

from __future__ import annotations

import re

from predictor import Finding
from predictor.prose import find_prose, with_lf

# How each format writes an apostrophe between 'single quotes'.
_APOSTROPHES = {
    **dict.fromkeys(["python", "javascript", "typescript", "ruby", "php", "perl", "lua"], r"\'"),
    **dict.fromkeys(["sql", "yaml", "powershell"], "''"),
}
_ONLY_WORDS = re.compile(r"[\w'’ -]+")  # anything else may be an escape, a placeholder or a quote
_MARK = re.compile(r"[^\w’ -]")
_OPEN_QUOTE = re.compile(r"(?<!\w)'[^']*\Z")
_RAW_STRING = re.compile(r"(?i)\br[bf]?'\Z|\b[bf]r'\Z")


def written(new: str, finding: Finding, text: str, format: str | None) -> str | None:
    """A replacement as it must be written in a finding's place. None if it could break the file.

    A mark is put in only if the file is then read just as it would be with letters in its place.
    """
    if finding.protected and not _ONLY_WORDS.fullmatch(new):
        return None
    before, after = with_lf(text[: finding.start]), with_lf(text[finding.end :])
    ways = [new]
    if finding.protected and "'" in new:
        spans = find_prose(with_lf(text), format).read_only
        start = next((start for start, end, _ in spans if start <= len(before) < end), len(before))
        if _OPEN_QUOTE.search(before[start:]):  # a string within the string: "echo 'it is so'"
            return None
        if format in _APOSTROPHES and not _RAW_STRING.search(before, max(start - 3, 0), start):
            ways.append(new.replace("'", _APOSTROPHES[format]))
    for way in ways:
        plain = _MARK.sub("x", way)
        if way == plain or (
            _outline(before + way + after, format) == _outline(before + plain + after, format)
        ):
            return way
    return None


def _outline(text: str, format: str | None) -> object:
    """Where a text's strings lie, and the gaps between its pieces of prose."""
    prose = find_prose(text, format)
    return list(prose.read_only), [gap.span() for gap in re.finditer("\n+", prose.mask)]
