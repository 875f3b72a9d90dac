"""Users' text on its way to a terminal, where control characters would act as commands."""

import io
import os
import re
import sys
from typing import TextIO

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def printable(text: str) -> str:
    """The text with its control characters spelt out, except tabs and line ends."""
    return _CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


class _Results(io.TextIOWrapper):
    def write(self, text: str) -> int:
        super().write(printable(text))
        return len(text)


class _Messages(_Results):
    def write(self, text: str) -> int:
        """A progress bar starts with a carriage return, which no message does."""
        start = int(text.startswith("\r"))
        return io.TextIOWrapper.write(self, text[:start]) + super().write(text[start:])


def guard_streams() -> None:
    """Make all output UTF-8, and all of it printable but the results that go to a file or a pipe.

    What means to command the terminal, as prompt_toolkit does, writes bytes to `buffer`.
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
    """Bytes that were not UTF-8, as in a file's name, are spelt out too: some are controls."""
    buffer = open(stream.fileno(), "wb", closefd=False)  # noqa: SIM115
    return kind(buffer, "utf-8", "backslashreplace", newline="", line_buffering=True)
