"""The code that a shell's start-up file runs to bind the key."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from importlib.resources import files


def binding(shell: str, command: Sequence[str]) -> str:
    """The code for one shell. The key will run `command`, with the line on its standard input."""
    quote = _fish_quote if shell == "fish" else shlex.quote
    code = (files(__package__) / f"key.{shell}").read_text("utf-8")
    return code.replace("@COMMAND@", " ".join(map(quote, command)))


def _fish_quote(word: str) -> str:
    return "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'"
