"""The names of the packages that a project needs, from the manifests in its top folder."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from predictor.checker.settings_files import parsed_toml, text_in

_LISTS_PACKAGES = re.compile(r"dependenc|^requires?(-dev)?$", re.IGNORECASE)
_REQUIREMENT = re.compile(r"[\w@][\w./-]*")


def dependencies_in(root: Path) -> set[str]:
    """The words of the packages' names, in small letters. The project's own name is among them."""
    names: list[str] = []
    for file, names_in in MANIFESTS.items():
        with suppress(ValueError, RecursionError):  # a damaged manifest names nothing
            names += names_in(text) if (text := text_in(root / file)) else ()
    return set(re.findall("[a-z]+", " ".join(names).lower()))


def _in_table(table: Any) -> Iterator[str]:
    """The names under every key such as "dependencies", however deep."""
    for key, value in table.items() if isinstance(table, dict) else ():
        if key == "name" and isinstance(value, str):
            yield value
        yield from _listed(value) if _LISTS_PACKAGES.search(key) else _in_table(value)


def _listed(value: Any) -> Iterator[str]:
    """The names in a list of requirements, a table of versions, or a table of such lists."""
    if isinstance(value, list):
        yield from (found[0] for each in value if (found := _REQUIREMENT.match(str(each))))
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _listed(inner) if isinstance(inner, list) else [name]


MANIFESTS: dict[str, Callable[[str], Iterable[str]]] = {
    "pyproject.toml": lambda text: _in_table(parsed_toml(text)),
    "Cargo.toml": lambda text: _in_table(parsed_toml(text)),
    "package.json": lambda text: _in_table(json.loads(text)),
    "composer.json": lambda text: _in_table(json.loads(text)),
    "requirements.txt": lambda text: re.findall(r"(?m)^[\w.-]+", text),
    "requirements-dev.txt": lambda text: re.findall(r"(?m)^[\w.-]+", text),
    "go.mod": lambda text: re.findall(r"(?m)^(?:module |require |\t)(\S+)", text),
    "Gemfile": lambda text: re.findall(r"""(?m)^[ \t]*gem ['"]([\w.-]+)""", text),
}
