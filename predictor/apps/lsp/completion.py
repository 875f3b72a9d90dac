"""Words for the menu, and a phrase to show ahead of the cursor."""

from __future__ import annotations

import re
from typing import Any

from predictor import Suggestion
from predictor.apps.lsp.buffer import Place
from predictor.apps.lsp.session import OpenFile

TEXT = 1  # a kind of completion item
_MIN_PREFIX = 2  # letters that call up a word of the project's list
# A phrase that is shown unasked is this likely, and adds this many characters.
_MIN_PROBABILITY, _MIN_GAIN = 0.1, 2
# To the completer a line break ends the sentence, but in a file most are only wrapping.
_WRAP = re.compile(r"\n(?<=[^\n]\n)(?!\n)")
_TYPED = re.compile(r"[^\W\d_]{1,100}$")
# A word, with any marks that open it. A mark alone, as in "*very much*", closes what came before.
_NEXT_WORD = re.compile(r"""[(\[{<"“‘«`*_$\\@#]{0,8}[^\W_]""")


def menu(file: OpenFile, cursor: Place, k: int) -> list[dict[str, Any]]:
    """Up to k completion items: the model's words, and matches from the project's word list."""
    if not (context := _context(file, cursor)):
        return []
    text, at = context
    words = file.rules.predictor.complete(text, k, cursor=at)
    if (typed := _TYPED.search(text, max(at - 100, 0), at)) and len(typed[0]) >= _MIN_PREFIX:
        end = words[0].end if words else at
        listed = file.rules.project.words.starting(typed[0])[: max(k // 2, 1)]
        own = [Suggestion(word, typed.start(), end, 0.0) for word in listed]
        words = [*words[:1], *own, *words[1:]]
    unique = {word.text: word for word in words}
    items = []
    for rank, word in enumerate(list(unique.values())[:k]):
        new = _set_apart(file, cursor, at, word)
        item = {
            "label": word.text,
            "kind": TEXT,
            "sortText": f"{rank:04}",
            "textEdit": {"range": _range(file, cursor, at, word), "newText": new},
        }
        # Editors sort and hide items by how well they match what was typed, so all match alike.
        # But given this field, Neovim 0.7 starts the word after an apostrophe: "don'don't".
        prefix = text[word.start : at]
        if prefix.isalpha() or not word.text.startswith(prefix):
            item["filterText"] = prefix
        items.append(item)
    return items


def phrase(file: OpenFile, cursor: Place, is_asked_for: bool) -> list[dict[str, Any]]:
    """The inline completion at the cursor, as a list of one item or none.

    Unasked, it shows only if it is useful, and never where Tab is meant to indent the line.
    """
    if not (context := _context(file, cursor)):
        return []
    text, at = context
    found = file.rules.predictor.complete_phrase(text, cursor=at)
    # Text ahead of the cursor can only add to what was typed.
    if not found or found.end > at or not found.text[:-1].startswith(text[found.start : at]):
        return []
    has_begun = any(map(str.isalpha, file.buffer.lines[cursor[0]][: cursor[1]]))
    gain = len(found.text) - (at - found.start)
    is_useful = found.probability >= _MIN_PROBABILITY and gain >= _MIN_GAIN
    if not is_asked_for and not (has_begun and is_useful):
        return []
    new = _set_apart(file, cursor, at, found)
    return [{"insertText": new, "range": _range(file, cursor, at, found)}]


def _context(file: OpenFile, cursor: Place) -> tuple[str, int] | None:
    """The prose around the cursor and the cursor's offset in it, or None outside prose."""
    if file.rules.is_excluded or not (around := file.buffer.prose_around(cursor)):
        return None
    before, after = around
    return _WRAP.sub(" ", before) + after, len(before)


def _set_apart(file: OpenFile, cursor: Place, at: int, suggestion: Suggestion) -> str:
    """A suggestion's text, with a space if it would otherwise run into the word after it."""
    line, column = cursor
    touches = _NEXT_WORD.match(file.buffer.lines[line], column + suggestion.end - at)
    is_elision = suggestion.text.endswith(("'", "’"))  # as in "l'eau"
    return f"{suggestion.text} " if touches and not is_elision else suggestion.text


def _range(file: OpenFile, cursor: Place, at: int, suggestion: Suggestion) -> dict[str, Any]:
    line, column = cursor
    start, end = column + suggestion.start - at, column + suggestion.end - at
    return file.span(line, max(start, 0), end)
