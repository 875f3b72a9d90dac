"""The UI state that lasts only until the text changes or the cursor moves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from predictor.apps.repl.suggestions import Choice

if TYPE_CHECKING:
    from predictor import Edit


@dataclass
class Menu:
    choices: list[Choice]
    doubt: Edit | None = None  # the word that the choices replace; None for completions
    selected: int | None = None

    def move(self, step: int) -> None:
        """Move the selection. It wraps around, through a position where nothing is selected."""
        places = [None, *range(len(self.choices))]
        self.selected = places[(places.index(self.selected) + step) % len(places)]


@dataclass
class UIState:
    edited_at: int | None = None  # the cursor, if an edit and not a movement put it there
    typed_from: int | None = None  # from here to the cursor, the text was typed key by key
    spare_space: bool = False  # the space before the cursor came with a completion
    corrected: tuple[Edit, ...] = ()  # Backspace takes these back; the last in the text is first
    wants_menu: bool = False  # it was asked for, so it shows even unlikely words
    menu: Menu | None = None
    column: int | None = None  # the column that Up and Down aim for
    note: str = ""
