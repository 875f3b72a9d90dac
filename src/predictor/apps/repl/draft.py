"""The text being written, and what each kind of key does to it. Nothing here draws."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from predictor import PredictorError
from predictor.apps.repl.autocorrect import correction
from predictor.apps.repl.choices import (
    Choice,
    completions,
    likely_replacement,
    phrase,
    remainder,
    replacements,
)
from predictor.apps.repl.doubts import Doubts
from predictor.apps.repl.passages import ends_line
from predictor.apps.repl.wrapping import cells

if TYPE_CHECKING:
    from predictor import Edit, Predictor

UNDO_CHARACTERS = 50_000_000
LONGEST_LESSON = 20_000  # characters; more than this at once was not typed
_CLOSERS = frozenset(",.;:!?)]}”’…")


class _Buffer(Buffer):
    def save_to_undo_stack(self, clear_redo_stack: bool = True) -> None:
        """Each step holds a copy of the whole text, so a large text keeps fewer."""
        super().save_to_undo_stack(clear_redo_stack)
        del self._undo_stack[: -max(UNDO_CHARACTERS // (len(self.text) + 1), 10)]


@dataclass
class Menu:
    choices: list[Choice]
    doubt: Edit | None = None  # the word that the choices replace; None for completions
    selected: int | None = None


@dataclass
class Moment:
    """What holds only until the text changes or the cursor moves."""

    edited_at: int | None = None  # the cursor, if an edit and not a movement put it there
    typed_from: int | None = None  # from here to the cursor, the text was typed key by key
    spare_space: bool = False  # the space before the cursor came with a completion
    corrected: Edit | None = None  # Backspace takes this back
    menu: Menu | None = None
    column: int | None = None  # that Up and Down aim for
    note: str = ""


class Draft:
    def __init__(
        self, predictor: Predictor, *, k: int = 5, autocorrect: bool = True, private: bool = False
    ) -> None:
        self.predictor, self.k, self.autocorrect = predictor, k, autocorrect
        self.private = self.confidential = private  # now; at any time in writing this text
        self.doubts = Doubts(predictor)
        self.keys_typed = self.keys_saved = 0
        self.now = Moment(edited_at=0)
        self.buffer = _Buffer(
            history=InMemoryHistory(),
            on_text_changed=self._text_changed,
            on_cursor_position_changed=self._cursor_moved,
        )
        self.room: Callable[[], int] = lambda: 80  # cells after the cursor, for ghost text

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def cursor(self) -> int:
        return self.buffer.cursor_position

    def start(self, text: str = "") -> None:
        self.buffer.reset(Document(text, 0))
        self.now, self.confidential = Moment(edited_at=None if text else 0), self.private

    # What is on offer

    @property
    def menu(self) -> Menu:
        """Words are offered after an edit only, so that moving about never inserts one."""
        if self.now.menu is None:
            self.now.menu = Menu([])
            if self.now.edited_at is not None and not self.is_indenting():
                with self._reporting():
                    self.now.menu = Menu(
                        completions(self.predictor, self.text, self.cursor, self.k)
                    )
        return self.now.menu

    def is_indenting(self) -> bool:
        line = self.text[max(self.cursor - 200, 0) : self.cursor].rpartition("\n")[2]
        return bool(self.text) and not line.strip()

    def ghost(self) -> tuple[Choice, str] | None:
        """The phrase at the end of the line, as far as there is room, and how it is drawn."""
        menu = self.menu
        if not menu.choices or menu.doubt or not ends_line(self.text, self.cursor):
            return None
        offer = menu.choices[menu.selected or 0]
        if menu.selected is None:
            with self._reporting():
                offer = phrase(self.predictor, self.text, self.cursor) or offer
        typed, room = self.text[offer.start : self.cursor], self.room()
        while True:
            rest = remainder(offer.text, typed)
            drawn = f" → {offer.text}" if rest is None else rest
            if cells(drawn) <= room or " " not in offer.text:
                return (offer, drawn) if drawn else None
            offer = offer._replace(text=offer.text.rpartition(" ")[0])

    def doubts_between(self, start: int, end: int) -> list[Edit]:
        with self._reporting():
            return list(self.doubts.between(self.text, start, end, self.now.edited_at))
        return []

    def nearest_doubt(self) -> Edit | None:
        """On the cursor's line: the last that starts before the cursor, or else the first."""
        doubts = self.doubts_between(self.cursor, self.cursor)
        passed = [doubt for doubt in doubts if doubt.start <= self.cursor]
        return passed[-1] if passed else next(iter(doubts), None)

    # Typing

    def type(self, key: str) -> None:
        """Insert a character. A space or a line break first corrects the word that it ends."""
        self.keys_typed += 1
        if key in _CLOSERS or key.isspace():
            self.drop_spare_space()
        typed_from = self.cursor if self.now.typed_from is None else self.now.typed_from
        edit = None
        if key.isspace():
            self.buffer.save_to_undo_stack()
            edit = self._sure_correction(typed_from)
        self.buffer.insert_text(key)
        if edit:
            self._correct(edit, replacements(edit)[0])
            self.now.corrected = edit
        else:
            self.now.typed_from = typed_from

    def paste(self, text: str) -> None:
        self.buffer.save_to_undo_stack()
        self.buffer.insert_text(text)

    def backspace(self) -> None:
        if self.now.corrected:
            self._take_back(self.now.corrected)
            return
        typed_from = self.now.typed_from
        self.buffer.delete_before_cursor(min(self.cursor, 1))
        if typed_from is not None:
            self.now.typed_from = min(typed_from, self.cursor)

    def drop_spare_space(self) -> None:
        if self.now.spare_space:
            self.keys_saved -= 1
            self.buffer.delete_before_cursor()

    # Choosing

    def select(self, step: int) -> None:
        """Move through the menu. Between its last entry and its first, nothing is selected."""
        menu = self.menu
        places = [None, *range(len(menu.choices))]
        menu.selected = places[(places.index(menu.selected) + step) % len(places)]
        self.keys_saved -= not menu.doubt
        self.keys_typed += not menu.doubt

    def pick(self, number: int | None = None) -> None:
        """Take an entry of the menu: by default the selected one, or else the first."""
        menu = self.menu
        number = (menu.selected or 0) if number is None else number
        if number >= len(menu.choices):
            return
        if menu.doubt:
            self._correct(menu.doubt, menu.choices[number])
        else:
            self.complete(menu.choices[number])

    def complete(self, choice: Choice) -> None:
        following = self.text[choice.end : choice.end + 1]
        space = " " if ends_line(self.text, choice.end) or following.isalnum() else ""
        self.keys_typed += 1
        self.keys_saved += len(choice.text + space) - (choice.end - choice.start) - 1
        self._replace(choice.start, choice.end, choice.text + space, choice.end)
        self.now.spare_space = bool(space)

    # Correcting

    def fix(self, doubt: Edit) -> None:
        """Take the likeliest replacement or, if none is likely, show what there is."""
        if choice := likely_replacement(doubt):
            self._correct(doubt, choice)
        else:
            self.now.menu = Menu(replacements(doubt), doubt)

    def show_alternatives(self) -> None:
        """For the nearest doubt; if its menu is open already, for the one before it."""
        doubt = self.nearest_doubt()
        if (shown := self.menu.doubt) in (doubts := self.doubts_between(self.cursor, self.cursor)):
            doubt = doubts[doubts.index(shown) - 1]
        if doubt:
            self.now.menu = Menu(replacements(doubt), doubt)
        else:
            self.now.note = "No doubtful word on this line"

    def close_menu(self) -> None:
        self.now.menu = None

    def add_word(self, doubt: Edit) -> None:
        self.ignore(doubt)
        with self._reporting():
            for word in doubt.original.split():
                self.predictor.add_word(word)
            self.now.note = f"Added {doubt.original}"

    def ignore(self, doubt: Edit) -> None:
        self.doubts.ignored.add(doubt.original)
        self.close_menu()

    # Learning

    def toggle_private(self) -> None:
        self.private = not self.private
        self.confidential = self.private or (self.confidential and bool(self.text))

    def learn(self, text: str, *, history: bool = False) -> None:
        if self.confidential or not text.strip() or len(text) > LONGEST_LESSON:
            return
        with self._reporting():
            self.predictor.learn(text)
            if history:
                self.predictor.profile.add_history(text)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """A profile that cannot be read or written must not cost the text in hand."""
        try:
            yield
        except (PredictorError, OSError) as error:
            self.now.note = self.now.note or str(error)

    def _sure_correction(self, typed_from: int) -> Edit | None:
        if not self.autocorrect or typed_from == self.cursor:
            return None
        if self.doubts.code.between(self.text, self.cursor, self.cursor):
            return None
        with self._reporting():
            edit = correction(self.predictor, self.text, self.cursor)
            if edit and edit.start >= typed_from and edit.original not in self.doubts.ignored:
                return edit
        return None

    def _correct(self, edit: Edit, choice: Choice) -> None:
        spare_space = self.now.spare_space
        self._replace(edit.start, edit.end, choice.text, self.cursor)
        self.now.spare_space = spare_space
        self.now.note = f"{edit.original} → {choice.text}"

    def _take_back(self, edit: Edit) -> None:
        end = edit.start + len(edit.replacement or "")
        self._replace(edit.start, end, edit.original, self.cursor)
        self.doubts.ignored.add(edit.original)
        self.now.note = f"Kept {edit.original}"
        if not self.confidential:
            with self._reporting():
                self.predictor.reject(edit)

    def _replace(self, start: int, end: int, new: str, cursor: int) -> None:
        """Change a span as one step of undo. The cursor keeps its place among the other words."""
        self.buffer.save_to_undo_stack()
        if cursor > start or cursor == end:
            cursor = max(cursor, end) + len(new) - (end - start)
        self.buffer.document = Document(self.text[:start] + new + self.text[end:], cursor)
        self.now = Moment(edited_at=cursor)

    def _text_changed(self, _: Buffer) -> None:
        self.now = Moment(edited_at=self.cursor)

    def _cursor_moved(self, _: Buffer) -> None:
        if self.cursor != self.now.edited_at:
            self.now = Moment()
