"""Pastes: those that the terminal marks, and bursts that arrive faster than anyone types."""

from __future__ import annotations

import time

from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from predictor.prose import with_lf

LONG_BURST = 200  # keys; a paste as long as this may come in several pieces
PIECE_GAP = 0.03  # seconds between them
_WHITE_KEYS = (Keys.Tab, Keys.Enter, Keys.ControlJ)
_END_MARK = "\x1b[201~"


class PasteParser(Vt100Parser):
    """A key parser that collects a whole bracketed paste before parsing it.

    prompt_toolkit's own searches the entire paste again each time a piece arrives.
    """

    def reset(self, request: bool = False) -> None:
        super().reset(request)
        self._held: list[str] = []
        self._latest = ""

    def feed(self, data: str) -> None:
        if self._in_bracketed_paste:
            self._held.append(data)
            self._latest = self._latest[-len(_END_MARK) :] + data
            if _END_MARK not in self._latest:
                return
            data, self._held, self._latest = "".join(self._held), [], ""
        super().feed(data)


def take_burst(event: KeyPressEvent) -> str | None:
    """The text that arrived together with this key, taken off the queue; None if it was typed.

    A final line break stays in the queue as Enter, which adds nothing else to the text.
    """
    queue = event.key_processor.input_queue
    keys = [event.key_sequence[-1]]
    while (queue or (len(keys) >= LONG_BURST and _more_arrives(event))) and _is_text(queue[0]):
        keys.append(queue.popleft())
    text = with_lf("".join(key.data for key in keys))
    if not _is_paste(text):
        queue.extendleft(reversed(keys[1:]))
        return None
    if text.endswith("\n"):
        queue.appendleft(KeyPress(Keys.Enter, "\r"))
    return text.removesuffix("\n")


def _is_paste(text: str) -> bool:
    """Whether keys that arrived together were pasted.

    Two keys can come together from a quick typist, and many from a Tab or Enter held down.
    """
    return bool(text.strip("\t\n")) and (len(text) > 2 or text == "i ")


def _is_text(key: KeyPress) -> bool:
    return key.key in _WHITE_KEYS or not isinstance(key.key, Keys)


def _more_arrives(event: KeyPressEvent) -> bool:
    if not (keys := event.app.input.read_keys()):
        time.sleep(PIECE_GAP)
        keys = event.app.input.read_keys()
    event.key_processor.feed_multiple(keys)
    return bool(keys)
