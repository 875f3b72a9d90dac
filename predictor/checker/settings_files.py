"""Reading settings files, and running the regular expressions in them.

Anyone may have written them. A fault in another program's file never ends a run.
"""

from __future__ import annotations

import json
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from predictor import PredictorError, read_text
from predictor.prose.masks import Span

MIN_SECONDS, SECONDS_PER_CHARACTER = 0.25, 2e-6  # for one search; few need a hundredth of that
_STRING = r'("(?:[^"\\\n]|\\.)*")'
_COMMENT = re.compile(rf"{_STRING}|//.*|/\*[\s\S]*?(?:\*/|\Z)")
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])")


class Expression:
    """A pattern in Python's syntax, with `\\p{Lu}` and `[[:alpha:]]`. A search has a time limit."""

    def __init__(self, pattern: str, flags: str = "", by_line: bool = False) -> None:
        """`flags` are those of `(?ms)`. Raises ValueError if the pattern cannot be read."""
        import regex

        self.pattern, self._by_line = pattern, by_line
        try:
            self._compiled = regex.compile(f"(?{flags}){pattern}" if flags else pattern)
        except (regex.error, RecursionError, OverflowError, KeyError) as error:
            raise ValueError(error) from None

    def spans(self, text: str) -> list[Span]:
        """Where it matches. Raises TimeoutError if that takes too long to find."""
        spans, start = [], 0
        for part in text.split("\n") if self._by_line else [text]:
            seconds = MIN_SECONDS + SECONDS_PER_CHARACTER * len(part)
            matches = self._compiled.finditer(part, concurrent=False, timeout=seconds)
            spans += [(start + each.start(), start + each.end()) for each in matches]
            start += len(part) + 1
        return spans


def not_honoured(file: Path, setting: str, why: str = "is not supported") -> None:
    """Say that a setting has no effect. The command prints each such warning once, as a line."""
    warnings.warn(f"{file}: {setting} {why}, so it is passed over", stacklevel=1)


def text_in(path: Path) -> str:
    """A file's text, or nothing if it cannot be read."""
    with suppress(OSError, ValueError, PredictorError):
        return read_text(path) if path.is_file() else ""
    return ""


def parsed_toml(text: str) -> dict[str, Any]:
    """Raises ValueError if the text is not TOML."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    return tomllib.loads(text)


def parsed_json(text: str) -> Any:
    """JSON that may have comments, and a comma after a last item. Raises ValueError."""
    return json.loads(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)))


def table(document: Any, *keys: str) -> dict[str, Any]:
    """The table at a path of keys, or an empty one."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}


def tables(value: Any) -> list[dict[str, Any]]:
    """The tables in a list."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def strings(value: Any) -> list[str]:
    """The strings in a list, or a lone one as a list."""
    return [each for each in (value if isinstance(value, list) else [value]) if type(each) is str]
