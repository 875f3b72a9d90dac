"""Reading the settings files of other programs. A fault in one never ends a run."""

from __future__ import annotations

import json
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from predictor import PredictorError, read_text

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_COMMENT = re.compile(rf"{_STRING}|//.*|/\*[\s\S]*?(?:\*/|\Z)")
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])")


def not_honoured(file: Path, setting: str, why: str = "is not supported") -> None:
    """Say that a setting has no effect. The command prints each such warning once, as a line."""
    warnings.warn(f"{file}: {setting} {why}, so it is passed over", stacklevel=1)


def text_in(path: Path) -> str:
    """A file's text, or nothing if it cannot be read."""
    with suppress(OSError, ValueError, PredictorError):
        return read_text(path) if path.is_file() else ""
    return ""


def toml_in(path: Path) -> dict[str, Any]:
    """A TOML file's content, or nothing if it is missing or damaged."""
    with suppress(ValueError):
        return parsed_toml(text) if (text := text_in(path)) else {}
    return {}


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
