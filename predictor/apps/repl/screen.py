"""The prompt_toolkit application: the text, a menu and a line of hints, laid out on a terminal."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.filters import Condition, vi_mode
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.layout import (
    AnyContainer,
    ConditionalContainer,
    Dimension,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import SearchToolbar

from predictor.apps.repl.commit_message import gauge
from predictor.apps.repl.draft import Draft
from predictor.apps.repl.drawing.panels import (
    Hint,
    hint_line,
    key_list,
    menu_column,
    menu_row,
    savings,
)
from predictor.apps.repl.drawing.text_view import TextView
from predictor.apps.repl.keys import HELP, typing_keys
from predictor.apps.repl.state import Menu

PROMPT = "> "
ESCAPE_WAIT = 0.05  # seconds before Escape is taken to be a key of its own
ROWS_FOR_A_COLUMN = 12  # on a shorter screen, the menu takes one row

COLOURS = {
    "prompt": "ansicyan bold",
    "ghost": "#808080",
    "doubtful-word": "ansired underline",
    "unknown-word": "underline",
    "corrected": "ansigreen",
    "overflow": "ansiyellow reverse",
    "selected": "reverse",
    "menu": "bg:#303030 #e4e4e4",
    "menu.aside": "#9e9e9e",
    "menu.selected": "bg:#005f87 #ffffff bold",
    "subject": "bold",
    "key": "ansicyan",
    "hint": "#808080",
    "state": "#808080",
}
WITHOUT_COLOUR = {
    "ghost": "dim italic",
    "corrected": "bold",
    "menu.selected": "reverse",
    "key": "bold",
}


class Screen:
    """A prompt at the cursor or, with `full`, an editor that fills the terminal."""

    def __init__(
        self,
        draft: Draft,
        *,
        enter: Callable[[KeyPressEvent], None],
        add_keys: Callable[[KeyBindings, TextView], None],
        hints: Sequence[Hint],
        more_help: Sequence[Hint],
        title: Callable[[], str] = str,
        bars: Sequence[AnyContainer] = (),
        full: bool = False,
        vi: bool = False,
    ) -> None:
        self.draft, self._title, self._full = draft, title, full
        self._hints = [*hints, ("F1", "help")]
        self._helping = False
        search = SearchToolbar(vi_mode=vi, ignore_case=True)
        self.view = TextView(draft, "" if full else PROMPT, search.control)
        text = Window(self.view, dont_extend_height=not full)
        help_list = FormattedTextControl(lambda: key_list([*more_help, *HELP], _columns()))
        panes = [
            text,
            Window(FormattedTextControl(self._menu), height=self._menu_height),
            ConditionalContainer(
                Window(help_list, height=Dimension(weight=10), dont_extend_height=True),
                Condition(lambda: self._helping),
            ),
            search,
            *bars,
            Window(FormattedTextControl(self._hint_line), height=1),
        ]
        bindings = typing_keys(self.view, enter)
        bindings.add("f1")(self._toggle_help)
        add_keys(bindings, self.view)
        self.app: Application[Any] = Application(
            Layout(HSplit(panes), text),
            Style.from_dict(COLOURS | (WITHOUT_COLOUR if os.environ.get("NO_COLOR") else {})),
            include_default_pygments_style=False,
            key_bindings=bindings,
            editing_mode=EditingMode.VI if vi else EditingMode.EMACS,
            enable_page_navigation_bindings=False,
            full_screen=full,
            erase_when_done=True,
        )
        self.app.ttimeoutlen = ESCAPE_WAIT

    def run(self, *, inserting: bool = True) -> Any:
        """Run until a key handler exits, and return that handler's result.

        `inserting` says whether Vi starts in insert mode. Raises EOFError if the terminal is gone,
        or the process is told to end.
        """

        def start() -> None:
            if not inserting:
                self.app.vi_state.input_mode = InputMode.NAVIGATION
            if sys.platform != "win32":
                for ending in (signal.SIGHUP, signal.SIGTERM):
                    asyncio.get_running_loop().add_signal_handler(ending, self._end)

        return self.app.run(pre_run=start)

    def _end(self) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit(exception=EOFError)

    def _toggle_help(self, _: KeyPressEvent) -> None:
        self._helping = not self._helping

    def _has_column(self) -> bool:
        rows = self.app.output.get_size().rows
        return not self._full and rows >= ROWS_FOR_A_COLUMN and not self._helping

    def _menu_height(self) -> Dimension:
        """The menu's height. It does not shrink with few entries, so the hints stay in place."""
        if not self._has_column():
            return Dimension.exact(1)
        return Dimension.exact(max(self.draft.k, len(self.draft.menu.choices)))

    def _menu(self) -> StyleAndTextTuples:
        menu = self.draft.menu
        menu = menu if menu.doubt or self.view.inserting() else Menu([])
        if menu.choices and self._has_column():
            return menu_column(menu, self.view.column(menu.choices[0].start), _columns())
        return menu_row(menu, _columns())

    def _hint_line(self) -> StyleAndTextTuples:
        states = [
            "" if self.draft.autocorrect else "no autocorrect",
            gauge(self.draft.text, self.draft.cursor) if self.draft.is_commit_message else "",
            _vi_state(),
            self._title(),
            savings(self.draft),
        ]
        return hint_line(self.draft, self._hints, list(filter(None, states)), _columns() - 1)


def _vi_state() -> str:
    if not vi_mode():
        return ""
    if get_app().current_buffer.selection_state:
        return "VISUAL"
    names = {InputMode.NAVIGATION: "NORMAL", InputMode.REPLACE: "REPLACE"}
    return names.get(get_app().vi_state.input_mode, "INSERT")


def _columns() -> int:
    return get_app().output.get_size().columns
