"""Making text safe to print. A terminal would obey the control characters in it."""

import io
import os
import re
import sys
from typing import TextIO

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f](?<!\r(?=\n))")  # one set is quick to find


def printable(text: str) -> str:
    """The text with its control characters spelt out, except tabs and line ends."""
    return _CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


class _Results(io.TextIOWrapper):
    """A stream that spells out control characters."""

    def write(self, text: str) -> int:
        super().write(printable(text))
        return len(text)


class _Messages(_Results):
    def write(self, text: str) -> int:
        """Let a leading carriage return through: progress bars need it, and no message has one."""
        start = int(text.startswith("\r"))
        return io.TextIOWrapper.write(self, text[:start]) + super().write(text[start:])


def guard_streams() -> None:
    """Make all output UTF-8, and spell out control characters in it.

    Results that go to a file or a pipe keep their control characters. Code that means to command
    the terminal, as prompt_toolkit does, writes bytes to the stream's `buffer`.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    sys.stderr = _guarded(sys.stderr, _Messages)
    if sys.stdout.isatty():
        sys.stdout = _guarded(sys.stdout, _Results)
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")


def _guarded(stream: TextIO, kind: type[_Results]) -> TextIO:
    """Reopen a stream as `kind`. Bytes that are not UTF-8 are spelt out, as some are controls."""
    buffer = open(stream.fileno(), "wb", closefd=False)  # noqa: SIM115
    return kind(buffer, "utf-8", "backslashreplace", newline="", line_buffering=True)
