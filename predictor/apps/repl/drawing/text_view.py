"""The draft on the screen.

prompt_toolkit's own control splits the whole text into lines at every key, and wraps in the middle
of words. This one reads only the rows in view.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_focus, has_selection, vi_insert_multiple_mode
from prompt_toolkit.filters.app import emacs_insert_mode, vi_insert_mode
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, SearchBufferControl, UIContent
from prompt_toolkit.layout.controls import GetLinePrefixCallable
from prompt_toolkit.search import SearchState

from predictor.apps.repl.commit_message import overflows
from predictor.apps.repl.draft import Draft
from predictor.apps.repl.drawing.wrapping import Row, Rows, clipped, shown
from predictor.apps.repl.underlines import style_of


class Mark(NamedTuple):
    start: int
    end: int
    style: str


class TextView(BufferControl):
    """The control that draws the draft, with its underlines, selection and ghost text."""

    def __init__(self, draft: Draft, prompt: str, search: SearchBufferControl) -> None:
        super().__init__(draft.buffer, search_buffer_control=search)
        self.draft, self.prompt = draft, prompt
        self.inserting = (
            has_focus(draft.buffer) & (emacs_insert_mode | vi_insert_mode) & ~has_selection
        )
        self.in_view = [Row(0, 0, True)]
        self._width = 80

    def column(self, index: int) -> int:
        """Where on the screen a place in the text is."""
        return len(self.prompt) + self._rows(self.draft.text).column(index)

    def room(self) -> int:
        """The cells from the cursor to the edge of the screen."""
        return self._width - self.column(self.draft.cursor)

    def move(self, count: int) -> bool:
        """Move the cursor down by rows of the screen, or up. False if there is no row there."""
        draft, rows = self.draft, self._rows(self.draft.text)
        column = rows.column(draft.cursor) if draft.state.column is None else draft.state.column
        onward = rows.below if count > 0 else rows.above
        passed = list(islice(onward(rows.at(draft.cursor)), abs(count)))
        if passed:
            self.buffer.cursor_position = rows.index(passed[-1], column)
            draft.state.column = column
        return bool(passed)

    def preferred_height(
        self,
        width: int,
        max_available_height: int,
        wrap_lines: bool,
        get_line_prefix: GetLinePrefixCallable | None,
    ) -> int:
        self._width = width
        return len(self._scrolled(self._document(), max_available_height))

    def create_content(self, width: int, height: int, preview_search: bool = False) -> UIContent:
        self.buffer.load_history_if_not_yet_loaded()
        self._width = width
        document = self._document()
        text, cursor = document.text, document.cursor_position
        self.in_view = rows = self._scrolled(document, height)
        marks = list(self._marks(document, rows[0].start, rows[-1].end))
        lines = [self._fragments(text, row, marks) for row in rows]
        y = rows.index(self._rows(text).at(cursor))
        if self.inserting() and (ghost := self.draft.ghost(room := self.room())):
            lines[y].append(("class:ghost", clipped(ghost.drawn, room)))
        x = len(self.prompt + shown(text[rows[y].start : cursor]))
        return UIContent(lambda number: [*lines[number], ("", " ")], len(lines), Point(x, y))

    def _rows(self, text: str) -> Rows:
        return Rows(text, self._width - len(self.prompt) - 1)

    def _sought(self) -> str:
        search = self.search_buffer
        return search.text if search and get_app().layout.is_searching else ""

    def _document(self) -> Document:
        """The draft or, during a search, the text and the place that it would lead to."""
        if sought := self._sought():
            state = self.search_state
            return self.buffer.document_for_search(
                SearchState(sought, state.direction, state.ignore_case)
            )
        return self.buffer.document

    def _scrolled(self, document: Document, height: int) -> list[Row]:
        """The rows around the cursor, scrolled as little as can be."""
        rows, others = self._rows(document.text), max(height - 1, 0)
        row = rows.at(document.cursor_position)
        above = list(islice(rows.above(row), others))
        kept = sum(each.end + each.last > self.in_view[0].start for each in above)
        below = list(islice(rows.below(row), others - kept))
        return [*reversed(above[: others - len(below)]), row, *below]

    def _marks(self, document: Document, start: int, end: int) -> Iterator[Mark]:
        draft, cursor = self.draft, document.cursor_position
        if sought := self._sought():
            yield Mark(cursor, cursor + len(sought), "class:selected")
            return
        for doubt in draft.doubts_between(start, end):
            yield Mark(doubt.start, doubt.end, style_of(doubt))
        if asked := draft.menu.doubt:
            yield Mark(asked.start, asked.end, "class:selected")
        for first, last in draft.corrected_words.between(draft.text, start, end):
            yield Mark(first, last, "class:corrected")
        for first, last in overflows(draft.text, start, end) if draft.is_commit_message else ():
            yield Mark(first, last, "class:overflow")
        for first, last in document.selection_ranges():
            yield Mark(first, last, "class:selected")
        for place in self.buffer.multiple_cursor_positions if vi_insert_multiple_mode() else ():
            yield Mark(place, place + 1, "class:selected")

    def _fragments(self, text: str, row: Row, marks: list[Mark]) -> StyleAndTextTuples:
        styles = [""] * (row.end - row.start)
        for start, end, style in marks:
            for index in range(max(start, row.start), min(end, row.end)):
                styles[index - row.start] += f" {style}"
        runs = groupby(zip(styles, text[row.start : row.end], strict=True), itemgetter(0))
        return [
            ("class:prompt", " " * len(self.prompt) if row.start else self.prompt),
            *((style, shown("".join(map(itemgetter(1), run)))) for style, run in runs),
        ]
