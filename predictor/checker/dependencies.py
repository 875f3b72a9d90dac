"""The names of the packages that a project needs, from the manifests in its top folder."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from predictor.checker.settings_files import text_in, toml_in

_LISTS_PACKAGES = re.compile(r"dependenc|^requires?(-dev)?$", re.IGNORECASE)
_REQUIREMENT = re.compile(r"[\w@][\w./-]*")


def dependencies_in(root: Path) -> set[str]:
    """The words of the packages' names, in small letters. The project's own name is among them."""
    names = [name for file, read in MANIFESTS.items() for name in read(root / file)]
    return set(re.findall("[a-z]+", " ".join(names).lower()))


def _in_toml(path: Path) -> Iterator[str]:
    return _in_table(toml_in(path))


def _in_json(path: Path) -> Iterator[str]:
    try:
        return _in_table(json.loads(text_in(path)))
    except (ValueError, RecursionError):
        return iter(())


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


def _matching(pattern: str) -> Callable[[Path], Iterator[str]]:
    return lambda path: iter(re.findall(pattern, text_in(path), re.MULTILINE))


MANIFESTS: dict[str, Callable[[Path], Iterator[str]]] = {
    "pyproject.toml": _in_toml,
    "Cargo.toml": _in_toml,
    "package.json": _in_json,
    "composer.json": _in_json,
    "requirements.txt": _matching(r"^[\w.-]+"),
    "requirements-dev.txt": _matching(r"^[\w.-]+"),
    "go.mod": _matching(r"^(?:module |require |\t)(\S+)"),
    "Gemfile": _matching(r"""^[ \t]*gem ['"]([\w.-]+)"""),
}
