"""An open document, kept as blocks that are read and checked on their own.

A block starts where its format's reader can start afresh. After an edit, the text is read from
the block before it until the reader arrives at an old block's start in a fresh state. From there
on nothing has changed, so the cost of an edit does not grow with the document.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from predictor import Finding
from predictor.prose import find_prose, lines_of, with_lf
from predictor.prose.masks import Prose

# A block ends at the first blank line after SHORT characters, or wherever it can after LONG.
SHORT, LONG = 300, 4000
CONTEXT = 2000  # characters of prose before the cursor that completion is given

Place = tuple[int, int]  # a line and a column, in characters
Check = Callable[[str, Prose], list[Finding]]


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    prose: Prose
    findings: list[Finding]  # their lines and offsets are counted from the block's start


class Buffer:
    def __init__(self, text: str, format: str, check: Check) -> None:
        self.format, self._check = format, check
        self.lines: list[str] = []  # with their ends; the last has none, and may be empty
        self.blocks = [Block("", Prose(""), [])]
        self.starts = [0, 0]  # the first line of each block, and then the number of lines
        self.edited_line = 0
        self.replace_all(text)

    @property
    def text(self) -> str:
        return "".join(self.lines)

    def replace_all(self, text: str) -> None:
        old, self.lines = self.lines, _lines(text)
        changed = (n for n, line in enumerate(self.lines) if old[n : n + 1] != [line])
        self.edited_line = next(changed, self.edited_line)
        self.read_again()

    def read_again(self) -> None:
        """Find the prose in the whole text again. Only blocks that changed are checked again."""
        self.starts[-1] = len(self.lines)
        self._read(0, len(self.blocks))

    def replace(self, start: Place, end: Place, text: str) -> None:
        (first, column), (last, end_column) = start, end
        joined = self.lines[first][:column] + text + self.lines[last][end_column:]
        if first and self.lines[first - 1].endswith("\r"):  # it may now pair with an LF
            first -= 1
            joined = self.lines[first] + joined
        new = _lines(joined) if last == len(self.lines) - 1 else lines_of(joined)
        self.lines[first : last + 1] = new
        # The block before is read too: an edit may take away the blank line that ended it.
        low, high = max(self.block_at(first) - 1, 0), self.block_at(last) + 1
        if growth := len(new) - (last + 1 - first):
            self.starts[high:] = [line + growth for line in self.starts[high:]]
        self.edited_line = first
        self._read(low, high)

    def check_again(self, check: Check, where: Callable[[Block], bool] = lambda _: True) -> None:
        """Check in a new way from now on, and at once the blocks that it may bear on."""
        self._check = check
        self.blocks = [self._checked(b.text, b.prose) if where(b) else b for b in self.blocks]

    def block_at(self, line: int) -> int:
        return min(bisect_right(self.starts, line), len(self.blocks)) - 1

    def findings(self, first: int, last: int) -> Iterator[tuple[int, Finding]]:
        """The findings from one line to another, both included, each with its line."""
        for index in range(self.block_at(first), self.block_at(last) + 1):
            for finding in self.blocks[index].findings:
                if first <= (line := self.starts[index] + finding.line) <= last:
                    yield line, finding

    def prose_around(self, cursor: Place) -> tuple[str, str] | None:
        """The prose before the cursor and the rest of its line, if a word typed here is prose."""
        line, column = cursor
        index = self.block_at(line)
        text = self.blocks[index].text
        at = len(self._text(self.starts[index], line)) + column
        mask = find_prose(f"{text[:at]}q{text[at:]}", self.format).mask
        if mask[at] != "q":
            return None
        before = mask[max(at - CONTEXT, 0) : at]
        while len(before) < CONTEXT and index:
            index -= 1
            before = self.blocks[index].prose.mask[-CONTEXT:] + before
        return before, mask[at + 1 : at + 101].partition("\n")[0]

    def _read(self, low: int, high: int) -> None:
        """Rebuild the blocks from `low` up to `high`, and any later ones that the edit affects."""
        first, step = self.starts[low], 1
        while True:
            ahead = min(high + 1, len(self.blocks))
            text = self._text(first, self.starts[ahead])
            prose = find_prose(text, self.format)
            end = len(self._text(first, self.starts[high]))
            if high == len(self.blocks) or end in prose.restarts:
                break
            high, step = min(high + step, len(self.blocks)), 2 * step
        known = {(old.text, *old.prose): old for old in self.blocks[low:high]}
        blocks = [
            known.get((piece, *part)) or self._checked(piece, part)
            for piece, part in _cut(text, prose, end)
        ]
        self.blocks[low:high] = blocks
        sizes = (block.text.count("\n") for block in blocks[:-1])
        self.starts[low:high] = accumulate(sizes, initial=first)

    def _checked(self, text: str, prose: Prose) -> Block:
        return Block(text, prose, self._check(text, prose))

    def _text(self, first: int, stop: int) -> str:
        text = with_lf("".join(self.lines[first:stop]))
        return " " + text[1:] if not first and text.startswith("\ufeff") else text


def _lines(text: str) -> list[str]:
    lines = lines_of(text)
    return lines if lines and lines[-1][-1] not in "\r\n" else [*lines, ""]


def _cut(text: str, prose: Prose, end: int) -> Iterator[tuple[str, Prose]]:
    """The blocks of text[:end]."""
    cuts = [0]
    for restart in prose.restarts[: bisect_left(prose.restarts, end)]:
        min_length = SHORT if text.endswith("\n\n", 0, restart) else LONG
        if restart - cuts[-1] >= min_length:
            cuts.append(restart)
    for start, stop in pairwise([*cuts, end]):
        yield text[start:stop], prose.between(start, stop)
