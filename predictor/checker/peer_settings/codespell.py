"""codespell's settings."""

from __future__ import annotations

import re
from fnmatch import translate
from pathlib import Path
from typing import Any

from predictor.checker.peer_settings.rules import FolderSettings, Scope, expressions
from predictor.checker.settings_files import not_honoured, parsed_toml, strings, table
from predictor.prose import with_lf

OWN_FILES = (".codespellrc",)


def read(found: FolderSettings) -> None:
    file = found.folder / "pyproject.toml"
    _add(found, file, table(found.document(file, parsed_toml, "codespell"), "tool", "codespell"))
    for file in (found.folder / name for name in ("setup.cfg", *OWN_FILES)):
        _add(found, file, table(found.document(file, _parsed_ini, "[codespell]"), "codespell"))


def _add(found: FolderSettings, file: Path, section: dict[str, Any]) -> None:
    def items(name: str) -> list[str]:
        listed = re.split("[,\n]", ",".join(strings(section.get(name))))
        return list(filter(None, (item.strip().strip('"') for item in listed)))

    def lines(name: str) -> list[str]:
        return [
            line for each in items(name) if each != "-" for line in found.list_named(file, each)
        ]

    if not section:
        return
    rules = found.add()
    rules.words += items("ignore-words-list")
    rules.words += [line for line in lines("ignore-words") if not line.startswith("#")]
    rules.lines.update(lines("exclude-file"))
    rules.protect += expressions(file, strings(section.get("ignore-regex")), by_line=True)
    rules.protect += expressions(file, strings(section.get("ignore-multiline-regex")), "s")
    for old, _, new in (line.partition("->") for line in lines("dictionary")):
        if "," in new:
            not_honoured(file, "a dictionary's entry with several corrections")
        elif new:
            rules.replacements[old] = new
    if globs := items("skip"):
        found.add(_skipped(found.folder, globs)).excludes = True
    if "regex" in section:
        not_honoured(file, "regex")


def _skipped(folder: Path, globs: list[str]) -> Scope:
    """codespell tries a file, and each folder above it, by its name and by its path."""
    pattern = re.compile("|".join(translate(glob.rstrip("/")) for glob in globs))

    def is_skipped(path: Path) -> bool:
        names = path.parts[len(folder.parts) :]
        paths = ["/".join(names[: at + 1]) for at in range(len(names))]
        return any(map(pattern.match, [*names, *paths, *(f"./{each}" for each in paths)]))

    return is_skipped


def _parsed_ini(text: str) -> dict[str, Any]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(with_lf(text))
    except configparser.Error as error:
        raise ValueError(error) from None
    return {name: dict(section) for name, section in parser.items()}
