"""Passing finished text and undone corrections to the profile, unless private mode forbids it."""

from __future__ import annotations

from collections.abc import Callable
from io import StringIO
from itertools import accumulate
from typing import TYPE_CHECKING

from predictor import PredictorError

if TYPE_CHECKING:
    from predictor import Edit, Predictor

MAX_LEARNED_LENGTH = 20_000  # characters; more than this at once was not typed
CUE_REACH = 20_000  # characters on each side of a change that are searched for cues
TOO_LONG = (
    f"Not learned: over {MAX_LEARNED_LENGTH:,} characters. `predictor profile import` takes more"
)


class ProfileUpdates:
    """Decides what the profile learns from a draft."""

    def __init__(self, predictor: Predictor, private: bool) -> None:
        self.predictor, self.private = predictor, private
        self.confidential = private  # private mode was on at some time in writing this text
        self.has_begun = False  # stays set if the text is emptied, as undo can bring it back
        self.keeps_history = False  # whether entries go to the profile's history, which is on disk

    def start(self, text: str) -> None:
        self.confidential, self.has_begun = self.private, bool(text)

    def toggle_private(self) -> None:
        self.private = not self.private
        self.confidential = self.private or (self.confidential and self.has_begun)

    def reject(self, edit: Edit) -> None:
        if not self.confidential:
            self.predictor.reject(edit)

    def learn_entry(self, text: str) -> str:
        """Learn an entry, and keep it if asked to. Returns a note if that failed, or else ""."""
        return self._attempt(len(text), lambda: self._learn_entry(text)) if text.strip() else ""

    def learn_changes(self, before: str, after: str) -> str:
        """Learn the lines of `after` that `before` lacks. Returns a note if that failed."""
        if after == before:
            return ""
        known, lines = set(before.split("\n")), after.split("\n")
        starts = accumulate((len(line) + 1 for line in lines), initial=0)
        new = {at: line for at, line in zip(starts, lines, strict=False) if line not in known}
        size = sum(map(len, new.values()))
        return self._attempt(size, lambda: self.predictor.learn(self._without_secrets(after, new)))

    def _attempt(self, characters: int, learn: Callable[[], None]) -> str:
        if self.confidential or not characters:
            return ""
        if characters > MAX_LEARNED_LENGTH:
            return TOO_LONG
        try:
            learn()
        except (PredictorError, OSError) as error:
            return f"Not learned: {error}"
        return ""

    def _learn_entry(self, text: str) -> None:
        self.predictor.learn(text)
        if self.keeps_history:
            self.predictor.profile.add_history(text)

    def _without_secrets(self, text: str, lines: dict[int, str]) -> str:
        """Join some lines of a text, with their secrets blanked out.

        `lines` maps start offsets to lines. The text around them is searched too, since a cue such
        as "password:" may stand on an old line.
        """
        first, last = max(min(lines) - CUE_REACH, 0), max(lines)
        around = StringIO(text[first : last + len(lines[last]) + CUE_REACH])
        for start, end in self.predictor.profile.secrets(around.getvalue()):
            around.seek(start)
            around.write("\n" * (end - start))
        blanked = around.getvalue()
        return "\n".join(blanked[at - first : at - first + len(n)] for at, n in lines.items())
