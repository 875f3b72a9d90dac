"""What is drawn around the text: the menu, the line of hints, and the list of keys."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.formatted_text import StyleAndTextTuples

from predictor.apps.repl.draft import Draft
from predictor.apps.repl.drawing.wrapping import cells, clipped
from predictor.apps.repl.state import Menu
from predictor.apps.repl.suggestions import likely_replacement

Hint = tuple[str, str]  # a key, and what it does
MIN_WORD_WIDTH, MAX_WORD_WIDTH = 8, 30  # cells in the menu
NUMBER_WIDTH, PERCENT_WIDTH = len(" 1 "), len("100%")
FRAME_WIDTH = NUMBER_WIDTH + PERCENT_WIDTH + 2  # the cells of an entry besides its word


def menu_column(menu: Menu, column: int, width: int) -> StyleAndTextTuples:
    """The menu with one entry a row. Its words line up at `column`, under the word being typed."""
    longest = max((cells(choice.text) for choice in menu.choices), default=0)
    longest = _word_width(max(longest, MIN_WORD_WIDTH), width)
    indent = " " * max(min(column - NUMBER_WIDTH, width - longest - FRAME_WIDTH), 0)
    rows: StyleAndTextTuples = []
    for number in range(len(menu.choices)):
        rows += [("", indent), *_entry(menu, number, longest, PERCENT_WIDTH), ("", "\n")]
    return rows[:-1]


def menu_row(menu: Menu, width: int) -> StyleAndTextTuples:
    """The menu on one row: as many entries as fit, always with the selected one."""
    entries = [
        _entry(menu, number, _word_width(cells(choice.text), width), 0)
        for number, choice in enumerate(menu.choices)
    ]
    widths = [_width(entry) for entry in entries]
    first, last = 0, len(entries)
    while sum(widths[first:last]) > width and last - first > 1:
        first, last = (first + 1, last) if last - 1 == menu.selected else (first, last - 1)
    return [fragment for entry in entries[first:last] for fragment in entry]


def hint_line(
    draft: Draft, usual: Sequence[Hint], states: Sequence[str], width: int
) -> StyleAndTextTuples:
    """The bottom line: a note or a doubt, then the keys that apply, and modes on the right.

    What does not fit in `width` is left out.
    """
    subject, hints = _situation(draft, usual)
    line: StyleAndTextTuples = []
    right = "private" if draft.updates.private else ""  # the one state that is never left out
    if subject:
        line.append(("class:subject", clipped(subject, max(width - len(right) - 2, 0)) + "  "))
    keys: list[StyleAndTextTuples] = [
        [("class:key", key), ("class:hint", f" {action}  ")] for key, action in hints
    ]
    needed = _width(line) + sum(map(_width, keys[:2]))
    for state in states:
        if needed + cells(longer := f"{state}  {right}".rstrip()) <= width:
            right = longer
    while keys and _width(line) + sum(map(_width, keys)) + cells(right) > width:
        del keys[-2 if len(keys) > 2 else -1]  # the last hint, F1, lists all the keys
    line += [fragment for hint in keys for fragment in hint]
    return [*line, ("", " " * (width - _width(line) - cells(right))), ("class:state", right)]


def key_list(keys: Sequence[Hint], width: int) -> StyleAndTextTuples:
    """The help panel, in two columns where there is room."""
    key_width = max(len(key) for key, _ in keys) + 2
    action_width = max(len(action) for _, action in keys) + 2
    height = -(-len(keys) // 2) if 2 * (key_width + action_width) <= width + 2 else len(keys)
    rows: StyleAndTextTuples = []
    for first in range(height):
        for key, action in keys[first::height]:
            rows += [("class:key", key.ljust(key_width)), ("", action.ljust(action_width))]
        rows.append(("", "\n"))
    return rows[:-1]


def savings(draft: Draft) -> str:
    """The keys saved so far, and their share of those that the text would have taken."""
    if draft.keys_saved <= 0:
        return ""
    share = draft.keys_saved / (draft.keys_saved + draft.keys_typed)
    return f"saved {draft.keys_saved} key{'s' * (draft.keys_saved > 1)} ({share:.0%})"


def _situation(draft: Draft, usual: Sequence[Hint]) -> tuple[str, Sequence[Hint]]:
    """The subject of the hint line, and the keys that apply to it."""
    if asked := draft.menu.doubt:
        count = len(draft.menu.choices)
        numbers = [(f"1-{count}" if count > 1 else "1", "replace")] if count else []
        return asked.original, [("+", "add word"), *numbers, ("-", "ignore"), ("Esc", "close")]
    if draft.state.note:
        return draft.state.note, [("Backspace", "undo")] if draft.state.corrected else []
    if doubt := draft.nearest_doubt():
        if choice := likely_replacement(doubt):
            return f"{doubt.original} → {choice.text}?", [("^T", "fix"), ("^G", "more"), *usual]
        return f"{doubt.original}?", [("^G", "add or replace"), *usual]
    return "", usual


def _word_width(wanted: int, width: int) -> int:
    return min(wanted, MAX_WORD_WIDTH, max(width - FRAME_WIDTH, 1))


def _entry(menu: Menu, number: int, word_width: int, percent_width: int) -> StyleAndTextTuples:
    choice = menu.choices[number]
    word = clipped(choice.text, word_width)
    style = "class:menu.selected" if number == menu.selected else "class:menu"
    aside = style if number == menu.selected else "class:menu.aside"
    return [
        (aside, f" {number + 1} "),
        (style, word + " " * (word_width - cells(word))),
        (aside, f" {choice.percent:>{percent_width}} "),
    ]


def _width(fragments: StyleAndTextTuples) -> int:
    return sum(cells(fragment[1]) for fragment in fragments)
