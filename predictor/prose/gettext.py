"""The catalogues of gettext: the source messages, and the notes that programmers left on them.

All of it is copied from a program, in which it has to be fixed. Translations are not read.
"""

from __future__ import annotations

import re

from predictor.prose.masks import Prose, assembled, silence
from predictor.prose.source.code_in_comments import without_names, without_placeholders
from predictor.results import ProtectedSpan

_ENTRY = re.compile(r'^(?:msgid(?:_plural)? +"(?P<message>.*(?:\n".*)*)|#\. (?P<note>.*))', re.M)
_SEAM = re.compile(r'" *(?:\n"|\Z)')  # between the pieces of a long message, and at its end


def read(text: str) -> Prose:
    """The prose of a .po or .pot file."""
    pieces = []
    for found in _ENTRY.finditer(text):
        part = "message" if found["note"] is None else "note"
        joined = _SEAM.sub(lambda seam: silence(len(seam[0])), found[part])
        pieces.append((found.start(part), without_names(without_placeholders(joined))))
    copied = ProtectedSpan(0, len(text), "it is copied from a program, and must be fixed there")
    return Prose(assembled(len(text), pieces), read_only=[copied], skipped=[(0, len(text))])
