"""The prompt, which reads one entry after another and writes each out when it is finished."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit import print_formatted_text
from prompt_toolkit.filters import Condition, emacs_mode, has_focus, vi_navigation_mode
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from predictor.apps.repl.draft import Draft
from predictor.apps.repl.drawing.text_view import TextView
from predictor.apps.repl.drawing.wrapping import Rows, shown
from predictor.apps.repl.screen import PROMPT, Screen
from predictor.apps.terminal import printable

CUT_SHORT = 1  # the exit status if the last entry was not finished


class Prompt:
    def __init__(
        self, draft: Draft, *, once: bool = False, multiline: bool = False, vi: bool = False
    ) -> None:
        self.draft, self._multiline, self._once = draft, multiline, once
        self._is_last = once
        self._last_corrections = ""  # a note of those that finishing the entry made
        for entry in reversed(draft.predictor.profile.history()):
            draft.buffer.history.append_string(entry)
        finish, new_line = ("Alt-Enter", "Enter") if multiline else ("Enter", "Alt-Enter")
        self.screen = Screen(
            draft,
            enter=self._new_line if multiline else self._finish,
            add_keys=self._add_keys,
            hints=[("Tab", "word"), ("→", "phrase"), ("^D", "done")],
            more_help=[
                (finish, "finish the entry"),
                (new_line, "new line"),
                ("Up, Ctrl-R", "history, and search it"),
                ("Ctrl-C", "drop the entry"),
                ("Ctrl-D", "finish and leave"),
            ],
            vi=vi,
        )

    def run(self, write: Callable[[str], None]) -> None:
        """Read entries until the person leaves. Each goes to `write` before it is learned."""
        draft, output = self.draft, self.screen.app.output
        output.write_raw("\r")  # keys typed during start-up were echoed, and are drawn again
        output.erase_down()
        while True:
            try:
                text = self.screen.run()
            except EOFError:
                if draft.text:
                    self._hand_over(draft.text, write)
                sys.exit(CUT_SHORT)
            if text or not self._is_last:
                self._hand_over(text, write)
            if text.strip() and not draft.updates.confidential:
                draft.buffer.append_to_history()
            trouble = draft.updates.learn_entry(text)
            if self._is_last:
                break
            draft.start(note=trouble)
        if trouble:
            warnings.warn(trouble, stacklevel=1)

    def _hand_over(self, text: str, write: Callable[[str], None]) -> None:
        """Write an entry out, and print it too, so that it can be copied if `write` fails."""
        line = self._as_shown(text)
        try:
            write(text)
        finally:
            with suppress(OSError):  # the terminal may be gone
                print_formatted_text(
                    line, style=self.screen.app.style, include_default_pygments_style=False
                )

    def _as_shown(self, text: str) -> FormattedText:
        """A finished entry with its corrected words marked, and under it any that were not seen."""
        line = FormattedText([("class:prompt", PROMPT)])
        rows = Rows(text, self.screen.app.output.get_size().columns - len(PROMPT) - 1)
        for row in (top := rows.at(0), *rows.below(top)):
            # The terminal breaks a word that is wider than itself, so a URL can be copied whole.
            if row.start and text[row.start - 1] in " \n":
                line.append(("", "\n" + " " * len(PROMPT)))
            done = row.start
            for start, end in self.draft.corrected_words.between(text, row.start, row.end):
                start, end = max(start, row.start), min(end, row.end)
                line += [("", shown(text[done:start])), ("class:corrected", text[start:end])]
                done = end
            line.append(("", shown(text[done : row.end])))
        if note := self._last_corrections:
            line.append(("class:hint", f"\n  {printable(note)}"))
        self._last_corrections = ""
        return line

    def _finish(self, event: KeyPressEvent) -> None:
        self._last_corrections = self.draft.finish()
        event.app.exit(result=self.draft.text)

    def _new_line(self, _: KeyPressEvent) -> None:
        self.draft.type("\n")

    def _add_keys(self, keys: KeyBindings, view: TextView) -> None:
        draft = self.draft
        focused = has_focus(draft.buffer)
        keys.add("enter", filter=focused & vi_navigation_mode)(self._finish)
        keys.add("escape", "enter", filter=view.inserting & emacs_mode)(
            self._finish if self._multiline else self._new_line
        )
        at_end = Condition(lambda: draft.cursor == len(draft.text))

        @keys.add("c-d", filter=focused & (at_end | vi_navigation_mode))
        def _leave(event: KeyPressEvent) -> None:
            self._is_last = True
            draft.buffer.text = draft.text.removesuffix("\n")  # `write` adds the line end
            self._finish(event)

        @keys.add("c-c", filter=focused)
        @keys.add("<sigint>")
        def _drop(event: KeyPressEvent) -> None:
            if self._once or not draft.text:
                event.app.exit(exception=KeyboardInterrupt)
            else:
                draft.buffer.text = ""
                draft.state.note = "Dropped; Ctrl-_ brings it back, Ctrl-C leaves"
