"""Commit messages: the subject and the body, without what git and other tools read or write."""

from __future__ import annotations

import re

from predictor.prose.masks import Prose, without_spans
from predictor.prose.plain import without_pasted_code

_MARK = r"[^\w\s]{1,4}"
SCISSORS = re.compile(rf"^(?:({_MARK}) -+ >8 -+|diff --git )(?s:.*)", re.MULTILINE)
# Git's notes end the message. In any language, they have a line with nothing but their mark.
_NOTES = re.compile(rf"^(?![-*+>])({_MARK})[ \t].*\n\1$", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"""^(?:[ ]{4}|\t).*                                # quoted output
      | ^(?:\w+(?:-\w+)+|Cc|Fixes|Closes|Refs|Link):[ ].*   # trailers
      | \A(?:Merge|Revert|fixup!|squash!|amend!)[ ].*   # subjects that git writes
      | \A[\w/.-]+(?:\([^)\n]*\))?!?:(?=[ ])            # the "fix(parser):" of a subject
    """,
    re.MULTILINE | re.VERBOSE,
)


def read(text: str) -> Prose:
    """The prose of a message. A line such as "#123 Mend it" is prose: `commit -m` keeps it."""
    comments = re.compile(rf"^{re.escape(_comment_mark(text))}(?!\d).*", re.MULTILINE)
    patterns = (SCISSORS, comments, _NOT_PROSE)
    skipped = [found.span() for pattern in patterns for found in pattern.finditer(text)]
    return Prose(without_pasted_code(without_spans(text, skipped)), skipped=skipped)


def _comment_mark(text: str) -> str:
    """Git's `core.commentChar`, as the notes that git put in the message show it."""
    patch = SCISSORS.search(text)
    if patch and patch[1]:
        return patch[1]
    return ["#", *_NOTES.findall(text, 0, patch.start() if patch else len(text))][-1]
