"""Breaking the long lines of a commit message's body, as they are typed."""

from __future__ import annotations

import re
from typing import NamedTuple

from predictor.apps.repl.commit_message import BODY_LIMIT, is_written_by_git, line_at
from predictor.prose import find_prose

_LOOK_AHEAD = 10_000  # characters; enough for git's notes, which show its comment mark
_BULLET = r"(?:[-*+]|\d{1,2}[.)]) "
_ITEM = re.compile(rf"^ *{_BULLET}", re.MULTILINE)
_MARGIN = re.compile(rf"(?P<quotes>(?:> ?)*) *(?:{_BULLET})?")
_CONTINUATION = re.compile(r"(?:> ?)* *")
_LABELLED_URL = re.compile(r"\S+[:\]] +\S+://\S*\s*")  # "[1] https://…" or "Bug: https://…"
# A new line must not start like a list's item, nor with a mark that git may take for a comment's.
_GAP = re.compile(rf"(?<=\S) +(?![ #;@!$%^&|:>]|[-*+](?!\S)|{_BULLET})(?=\S)")


class LineBreak(NamedTuple):
    """The spaces from `start` to `end` give way to `text`: a line end, and the line's margin."""

    start: int
    end: int
    text: str


def line_break(text: str, cursor: int) -> LineBreak | None:
    """Where to break the line that was just typed in, if it passes the limit before the cursor.

    The break is the last that fits. A word that is too long, such as a URL, gets a line of its own.
    """
    first, last = line_at(text, max(cursor - 1, 0))
    line = text[first:cursor].rstrip()
    if len(line) <= BODY_LIMIT or not _is_running_text(text, first, last):
        return None
    margin = _MARGIN.match(line)
    assert margin  # all its parts are optional
    gaps = list(_GAP.finditer(line, margin.end()))
    if not gaps:
        return None
    gap = next((each for each in reversed(gaps) if each.start() <= BODY_LIMIT), gaps[0])
    new_margin = margin["quotes"].ljust(margin.end())
    return LineBreak(first + gap.start(), first + gap.end(), f"\n{new_margin}")


def soft_break(text: str, cursor: int) -> tuple[int, int] | None:
    """The line end before the cursor with the margin after it, if it is there for lack of room."""
    first, _ = line_at(text, cursor)
    margin = _CONTINUATION.match(text, first, cursor)
    if not (first and margin and (words := text[margin.end() : cursor].split())):
        return None
    was_full = first - line_at(text, first - 1)[0] + len(words[0]) > BODY_LIMIT
    return (first - 1, margin.end()) if was_full else None


def unwrapped(text: str, cursor: int) -> str:
    """The text with spaces for its `soft_break`. To the completer, a line end starts a sentence."""
    start, end = soft_break(text, cursor) or (0, 0)
    return text[:start] + " " * (end - start) + text[end:]


def _is_running_text(text: str, first: int, last: int) -> bool:
    """Whether a line is prose of the body, and not the subject, code, a trailer or git's own."""
    above, line = text[:first], text[first:last]
    has_subject = any(each.strip() and each[0] != "#" for each in above.split("\n"))
    if not has_subject or is_written_by_git(text, first) or _LABELLED_URL.fullmatch(line):
        return False
    items = _ITEM.findall(above.rpartition("\n\n")[2])
    if items and (_ITEM.match(line) or len(line) - len(line.lstrip(" ")) == len(items[-1])):
        return True  # a list may be indented as deeply as code is
    return bool(find_prose(text[: last + _LOOK_AHEAD], "commit").mask[first:last].strip())
