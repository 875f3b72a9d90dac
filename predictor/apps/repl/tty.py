"""Opening the terminal, even if standard output and standard error are redirected."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from predictor import InputError
from predictor.apps.repl.pastes import PasteParser

NO_TERMINAL = "typing needs a terminal; for text from a pipe or a file, use `predictor correct`"


@contextmanager
def terminal(*, borrow: bool = False) -> Iterator[None]:
    """Make the terminal prompt_toolkit's input and output.

    With `borrow`, keys come from the terminal even if standard input does not, as under xargs.
    """
    with ExitStack() as stack:
        keyboard = sys.stdin
        screen = next((each for each in (sys.stdout, sys.stderr) if each and each.isatty()), None)
        try:
            if not (keyboard and keyboard.isatty()):
                if not borrow:
                    raise InputError(NO_TERMINAL)
                keyboard = stack.enter_context(open(_keyboard_device(screen), encoding="utf-8"))
            screen = screen or stack.enter_context(open("/dev/tty", "w", encoding="utf-8"))
        except OSError:
            raise InputError(NO_TERMINAL) from None
        if os.environ.get("TERM") in ("dumb", "unknown"):
            raise InputError("this terminal cannot move its cursor; set TERM, as in TERM=xterm")
        keys, output = create_input(keyboard), create_output(screen)
        if sys.platform != "win32":
            from prompt_toolkit.input.vt100 import Vt100Input

            if isinstance(keys, Vt100Input):
                keys.vt100_parser = PasteParser(keys.vt100_parser.feed_key_callback)
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # the layout has no use for the reply, which can be slow
        # Raw mode lasts between entries too, or keys typed just then would be echoed and edited.
        with create_app_session(keys, output), keys.raw_mode():
            yield


def _keyboard_device(screen: TextIO | None) -> str:
    """The file to read keys from. macOS cannot poll /dev/tty, so it needs the terminal's name."""
    if sys.platform != "darwin":
        return "/dev/tty"  # unlike the terminal's own name, this still opens after `su`
    if not screen:
        raise InputError(NO_TERMINAL)
    return os.ttyname(screen.fileno())
