"""A long text as chunks that can be read apart, which bounds memory and gives each core work."""

from __future__ import annotations

import re
from collections.abc import Iterator

CHUNK = 50_000  # characters

_NO_HYPHEN, _LINE_END = r"[^-‐‑\u00ad\s]", r"[ \t\r]*\n"
# The last blank line; or the last line that ends a sentence; or one that ends with a whole word.
_LAST_CUTS = [re.compile(f"(?s).*{end}{_LINE_END}") for end in ("\n", "[.!?]", _NO_HYPHEN)]
_NEXT_CUT = re.compile(_NO_HYPHEN + _LINE_END)


def chunks(text: str, size: int = CHUNK) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with its offset. Only a paragraph longer than `size` is cut, at
    places that do not depend on the text before it.
    """
    start = 0
    while len(text) - start > size:
        cuts = (pattern.match(text, start, start + size) for pattern in _LAST_CUTS)
        cut = next(filter(None, cuts), None)
        if not cut and (line_end := text.find("\n", start + size)) > 0:
            cut = _NEXT_CUT.search(text, max(line_end - 2, start))
        if not cut:
            break
        yield start, text[start : cut.end()]
        start = cut.end()
    yield start, text[start:]
