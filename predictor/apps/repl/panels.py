"""What is drawn around the text: the menu, the line of hints, and the list of keys."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.formatted_text import StyleAndTextTuples

from predictor.apps.repl.draft import Draft
from predictor.apps.repl.state import Menu
from predictor.apps.repl.suggestions import likely_replacement
from predictor.apps.repl.wrapping import cells, clipped

Hint = tuple[str, str]  # a key, and what it does
NARROWEST_WORD, WIDEST_WORD = 8, 30  # cells in the menu
NUMBER_WIDTH, PERCENT_WIDTH = len(" 1 "), len("100%")
FRAME_WIDTH = NUMBER_WIDTH + PERCENT_WIDTH + 2  # of an entry, less its word


def menu_column(menu: Menu, column: int, width: int) -> StyleAndTextTuples:
    """One entry a row, with the words at `column`, under the one that they would replace."""
    longest = max((cells(choice.text) for choice in menu.choices), default=0)
    longest = _word_width(max(longest, NARROWEST_WORD), width)
    indent = " " * max(min(column - NUMBER_WIDTH, width - longest - FRAME_WIDTH), 0)
    rows: StyleAndTextTuples = []
    for number in range(len(menu.choices)):
        rows += [("", indent), *_entry(menu, number, longest, PERCENT_WIDTH), ("", "\n")]
    return rows[:-1]


def menu_row(menu: Menu, width: int) -> StyleAndTextTuples:
    """As many entries as fit on one row, the selected one among them."""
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
    """What matters now, then the keys for it, as far as they fit; the states are on the right."""
    subject, hints = _situation(draft, usual)
    line: StyleAndTextTuples = []
    right = "private" if draft.lessons.private else ""  # the one state that is never left out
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
        del keys[-2 if len(keys) > 2 else -1]  # the last one leads to all the others
    line += [fragment for hint in keys for fragment in hint]
    return [*line, ("", " " * (width - _width(line) - cells(right))), ("class:state", right)]


def key_list(keys: Sequence[Hint], width: int) -> StyleAndTextTuples:
    """The keys, in two columns where there is room."""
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
    if asked := draft.menu.doubt:
        count = len(draft.menu.choices)
        numbers = [(f"1-{count}" if count > 1 else "1", "replace")] if count else []
        return asked.original, [("+", "add word"), *numbers, ("-", "ignore"), ("Esc", "close")]
    if draft.now.note:
        return draft.now.note, [("Backspace", "undo")] if draft.now.corrected else []
    if doubt := draft.nearest_doubt():
        if choice := likely_replacement(doubt):
            return f"{doubt.original} → {choice.text}?", [("^T", "fix"), ("^G", "more"), *usual]
        return f"{doubt.original}?", [("^G", "add or replace"), *usual]
    return "", usual


def _word_width(wanted: int, width: int) -> int:
    return min(wanted, WIDEST_WORD, max(width - FRAME_WIDTH, 1))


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
