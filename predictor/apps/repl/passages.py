"""Cutting a text into passages, so that the work for one key does not grow with the text."""

from __future__ import annotations


def passage(text: str, index: int, size: int) -> tuple[int, int]:
    """The span of the line at `index`, without its line end.

    A long line is cut into passages of about `size` characters. The cuts depend on the text alone,
    so passages never overlap and leave no gaps.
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
    """Where to cut a long line after `mark`, between sentences if possible, or else None."""
    if not size <= mark < len(text) or text.find("\n", mark - size, mark + size // 2) >= 0:
        return None
    for gap in (". ", " "):
        if (found := text.find(gap, mark, mark + size // 2)) >= 0:
            return found + len(gap)
    return mark
