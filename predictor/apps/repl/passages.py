"""Pieces of a text that are found, and worked on, in a time that does not grow with the text."""

from __future__ import annotations


def passage(text: str, index: int, size: int) -> tuple[int, int]:
    """The span of the line at `index`, less its line end; of a long line, about `size` of it.

    The cuts depend on the text alone, so the passages of all indices tile it.
    """
    reach = 3 * size
    start = text.rfind("\n", max(index - reach, 0), index) + 1
    end = text.find("\n", index, index + reach)
    end = len(text) if end < 0 else end
    mark = index - index % size
    for cut in (_cut(text, mark + step * size, size) for step in range(-1, 3)):
        if cut is not None and start < cut < end:
            start, end = (cut, end) if cut <= index else (start, cut)
    return start, end


def ends_line(text: str, index: int) -> bool:
    return text[index : index + 1] in ("", "\n")


def _cut(text: str, mark: int, size: int) -> int | None:
    """Where a line that has run for `size` characters at `mark` is cut: between sentences."""
    if not size <= mark < len(text) or text.find("\n", mark - size, mark + size // 2) >= 0:
        return None
    for gap in (". ", " "):
        if (found := text.find(gap, mark, mark + size // 2)) >= 0:
            return found + len(gap)
    return mark
