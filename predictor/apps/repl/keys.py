"""The keys that the prompt and the editor share. The rest are prompt_toolkit's Emacs or Vi keys."""

from __future__ import annotations

from collections.abc import Callable

from prompt_toolkit.application import get_app
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.filters import (
    Condition,
    emacs_mode,
    has_arg,
    has_focus,
    has_selection,
    vi_mode,
    vi_navigation_mode,
    vi_waiting_for_text_object_mode,
)
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.keys import Keys

from predictor.apps.repl.drawing.text_view import TextView
from predictor.apps.repl.pastes import take_burst
from predictor.prose import with_lf

HELP = [
    ("Tab", "take the word"),
    ("Right", "take the whole phrase"),
    ("Shift-Tab", "move through the menu"),
    ("Alt-1..9", "take that entry"),
    ("Ctrl-T", "fix the underlined word"),
    ("Ctrl-G", "alternatives, or add it"),
    ("F7", "fix all that is underlined"),
    ("Backspace, F6", "undo an autocorrection"),
    ("Ctrl-_", "undo"),
    ("F2", "private mode"),
    ("F3", "autocorrection"),
    ("F4", "Emacs or Vi keys"),
]


def typing_keys(view: TextView, enter: Callable[[KeyPressEvent], None]) -> KeyBindings:
    """The shared key bindings.

    `enter` handles an Enter that neither picks from the menu nor is part of a paste.
    """
    keys, draft, inserting = KeyBindings(), view.draft, view.inserting

    def was_paste(event: KeyPressEvent) -> bool:
        if (text := take_burst(event)) is not None:
            draft.paste(text)
        return text is not None

    @keys.add(Keys.Any, filter=inserting & ~has_arg, save_before=_unless_repeated)
    def _character(event: KeyPressEvent) -> None:
        if isinstance(event.key_sequence[0].key, Keys) or was_paste(event):
            return
        doubt, key = draft.state.menu and draft.state.menu.doubt, event.data
        if doubt and key in list("123456789")[: len(draft.menu.choices)]:
            draft.pick(int(key) - 1)
        elif doubt and key in "+-":
            draft.keep(doubt, for_good=key == "+")
        else:
            draft.type(key)

    @keys.add(Keys.BracketedPaste, filter=has_focus(draft.buffer))
    def _paste(event: KeyPressEvent) -> None:
        draft.paste(with_lf(event.data))

    @keys.add("backspace", filter=inserting & ~has_arg, save_before=_unless_repeated)
    def _backspace(_: KeyPressEvent) -> None:
        draft.backspace()

    @keys.add("tab", filter=inserting)
    def _tab(event: KeyPressEvent) -> None:
        if not was_paste(event):
            draft.tab()

    @keys.add("enter", filter=inserting)
    @keys.add("c-j", filter=inserting)
    def _enter(event: KeyPressEvent) -> None:
        if was_paste(event):
            return
        if draft.menu.selected is None:
            enter(event)
        else:
            draft.pick()

    @keys.add("right", filter=inserting)
    @keys.add("c-f", filter=inserting)
    def _right(event: KeyPressEvent) -> None:
        if ghost := draft.ghost(view.room()):
            draft.complete(ghost.choice)
        else:
            draft.buffer.cursor_position += event.arg

    @keys.add("left", filter=inserting)
    @keys.add("c-b", filter=inserting)
    def _left(event: KeyPressEvent) -> None:
        draft.buffer.cursor_position -= event.arg

    keys.add("c-v", filter=inserting)(get_by_name("quoted-insert"))
    _add_menu_keys(keys, view)
    _add_moving_keys(keys, view)
    _add_switches(keys, view)
    return keys


def _add_menu_keys(keys: KeyBindings, view: TextView) -> None:
    draft, inserting = view.draft, view.inserting
    at_rest = inserting | (has_focus(draft.buffer) & vi_navigation_mode)
    has_choices = Condition(lambda: bool(draft.menu.choices))
    asking = Condition(lambda: draft.menu.doubt is not None)

    @keys.add("s-tab", filter=inserting)
    @keys.add("c-n", filter=inserting & vi_mode)
    def _next(_: KeyPressEvent) -> None:
        draft.select(1)

    @keys.add("c-p", filter=inserting & vi_mode)
    def _previous(_: KeyPressEvent) -> None:
        draft.select(-1)

    def _numbered(event: KeyPressEvent) -> None:
        draft.pick(int(event.data) - 1)

    for digit in "123456789":
        keys.add("escape", digit, filter=inserting & emacs_mode & has_choices)(_numbered)
        keys.add(digit, filter=vi_navigation_mode & asking)(_numbered)

    @keys.add("+", filter=vi_navigation_mode & asking)
    @keys.add("-", filter=vi_navigation_mode & asking)
    def _keep(event: KeyPressEvent) -> None:
        if doubt := draft.menu.doubt:
            draft.keep(doubt, for_good=event.data == "+")

    @keys.add("c-t", filter=at_rest)
    def _fix(event: KeyPressEvent) -> None:
        if doubt := draft.menu.doubt or draft.nearest_doubt():
            draft.fix(doubt)
        elif emacs_mode() and not event.is_repeat:  # one fix too many must not swap letters
            get_by_name("transpose-chars").call(event)

    @keys.add("f6", filter=at_rest)
    def _undo_correction(_: KeyPressEvent) -> None:
        draft.undo_correction()

    @keys.add("f7", filter=at_rest)
    def _fix_all(event: KeyPressEvent) -> None:
        if event.app.full_screen:  # in a file, only what the writer can see
            draft.fix_all(view.in_view[0].start, view.in_view[-1].end)
        else:
            draft.fix_all(0, len(draft.text))

    @keys.add("c-g", filter=at_rest)
    def _alternatives(_: KeyPressEvent) -> None:
        draft.show_alternatives()

    @keys.add("escape", filter=at_rest & asking, eager=_is_last_key)
    def _close(_: KeyPressEvent) -> None:
        draft.close_menu()


def _add_moving_keys(keys: KeyBindings, view: TextView) -> None:
    draft = view.draft
    moving = has_focus(draft.buffer) & ~has_selection

    @keys.add("down", filter=moving)
    @keys.add("c-n", filter=moving & emacs_mode)
    def _down(event: KeyPressEvent) -> None:
        if draft.menu.doubt or draft.menu.selected is not None:
            draft.select(1)
        elif view.move(event.arg):
            return
        elif view.inserting() and draft.text and draft.menu.choices:
            draft.select(1)
        else:
            draft.buffer.history_forward()

    @keys.add("up", filter=moving)
    @keys.add("c-p", filter=moving & emacs_mode)
    def _up(event: KeyPressEvent) -> None:
        if draft.menu.doubt or draft.menu.selected is not None:
            draft.select(-1)
        elif not view.move(-event.arg):
            draft.buffer.history_backward()

    for key, vi_key, direction in (("pagedown", "c-f", 1), ("pageup", "c-b", -1)):

        @keys.add(key, filter=moving)
        @keys.add(vi_key, filter=moving & vi_navigation_mode)
        def _page(_: KeyPressEvent, direction: int = direction) -> None:
            view.move(direction * len(view.in_view))

    # prompt_toolkit's H, M and L take the rows in view for the first lines of the text.
    for key, depth in (("H", 0.0), ("M", 0.5), ("L", 1.0)):

        @keys.add(key, filter=moving & vi_navigation_mode)
        def _to_row(_: KeyPressEvent, depth: float = depth) -> None:
            draft.buffer.cursor_position = view.in_view[int(depth * (len(view.in_view) - 1))].start

        @keys.add(key, filter=vi_waiting_for_text_object_mode)
        def _cancel_operator(event: KeyPressEvent) -> None:
            event.app.vi_state.operator_func = None


def _add_switches(keys: KeyBindings, view: TextView) -> None:
    draft = view.draft

    @keys.add("f2")
    def _private(_: KeyPressEvent) -> None:
        draft.updates.toggle_private()

    @keys.add("f3")
    def _autocorrect(_: KeyPressEvent) -> None:
        draft.autocorrect = not draft.autocorrect

    @keys.add("f4")
    def _editing_mode(event: KeyPressEvent) -> None:
        event.app.editing_mode = EditingMode.EMACS if vi_mode() else EditingMode.VI
        event.app.vi_state.input_mode = InputMode.INSERT

    @keys.add("c-z")
    def _suspend(event: KeyPressEvent) -> None:
        event.app.suspend_to_background()


def _unless_repeated(event: KeyPressEvent) -> bool:
    return not event.is_repeat


@Condition
def _is_last_key() -> bool:
    """Whether no key is waiting, so that an Escape is not the first half of an Alt key."""
    return not get_app().key_processor.input_queue
