"""Misspellings that are there on purpose: marked [sic], or quoted as an example."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from predictor.results import Edit, ProtectedSpan

REACH = 200  # characters on each side of a word that may show it to be an example
_OPENERS, _CLOSERS = "\"'“‘`«", "\"'”’`»"
_SIC = re.compile(r"(?i)[^\w\n]{0,4}(?:[\w']{1,30}[^\w\n]{1,4})?[\[(]sic[!.]?[\])]")
_ARROW = re.compile(r"[\"'”’`]{0,2} ?(?:[-=]{1,2}>|→) ?")
_LINK = re.compile(r"[\"'”’`]{0,2} (?:to|with|by|for|into|instead of|should be) ")
_RENAMING = re.compile(r"(?i)\b(?:renam|replac|chang|correct|fix|typo|spel)")
_NAMED = re.compile(r"(?i)\b(?:(?:mis)?spelling of|typo:?) \Z")
_ABOUT_SPELLING = re.compile(r"(?i)\b(?:mis-?spel|spel(?:t|led|ling)|typos?\b|mistyp)")


def quoted_misspellings(edits: Iterable[Edit], text: str) -> Iterator[ProtectedSpan]:
    """The words among the edits that the writer has misspelt on purpose."""
    for edit in edits:
        if _SIC.match(text, edit.end):
            yield ProtectedSpan(edit.start, edit.end, "it is marked [sic]")
        elif _is_an_example(edit, text):
            yield ProtectedSpan(edit.start, edit.end, "it is quoted as an example")


def _is_an_example(edit: Edit, text: str) -> bool:
    """Whether a word is set off as an example.

    An example stands alone in quotes or before an arrow, and its paragraph either has the right
    spelling too or speaks of spelling. A word is also one if the words beside it say so.
    """
    start, end = edit.start, edit.end
    following = text[end : end + REACH]
    if (link := _LINK.match(following)) and edit.replacement:
        is_renamed = _RENAMING.search(text, max(start - 30, 0), start)
        named = following[link.end() :].lstrip(_OPENERS)
        if re.match(rf"(?i){re.escape(edit.replacement)}\b", named) and is_renamed:
            return True  # "rename recieve to receive"
    if _NAMED.search(text, max(start - 20, 0), start):
        return True  # "the spelling of recieve"
    after = following[:2].lstrip(".,")[:1]
    is_quoted = bool(start and after) and text[start - 1] in _OPENERS and after in _CLOSERS
    if not is_quoted and not _ARROW.match(text, end):
        return False
    before = text[max(start - REACH, 0) : start].rpartition("\n\n")[2]
    around = before + " " + following.partition("\n\n")[0]
    has_right_word = edit.replacement and re.search(
        rf"(?i)\b{re.escape(edit.replacement)}\b", around
    )
    return bool(has_right_word or _ABOUT_SPELLING.search(around))
