"""cspell's settings, in JSON or TOML."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from predictor.checker.paths import absolute
from predictor.checker.peer_settings.rules import FolderSettings, Rules, expressions
from predictor.checker.settings_files import (
    not_honoured,
    parsed_json,
    parsed_toml,
    strings,
    table,
    tables,
)

OWN_FILES = tuple(
    f"{dot}{name}.{ending}"
    for dot in ("", ".")
    for name in ("cspell", "cSpell", "cspell.config")
    for ending in ("json", "jsonc", "toml", "yaml", "yml", "js", "cjs", "mjs")
)
_PARSERS = {".json": parsed_json, ".jsonc": parsed_json, ".toml": parsed_toml}
_UNSUPPORTED = ("includeRegExpList", "languageSettings")


def read(found: FolderSettings) -> None:
    file = found.folder / "package.json"
    _add(found, file, table(found.document(file, parsed_json, '"cspell"'), "cspell"))
    for folder in (found.folder, found.folder / ".vscode", found.folder / ".config"):
        for file in sorted(folder.glob("*c[sS]pell.*")):
            if file.name in OWN_FILES:
                _read_file(found, file)


def _read_file(found: FolderSettings, file: Path) -> None:
    if file.suffix not in _PARSERS:
        not_honoured(file, "the file", "is neither JSON nor TOML")
    elif file not in found.opened:
        found.opened.add(file)
        _add(found, file, found.document(file, _PARSERS[file.suffix]))


def _add(found: FolderSettings, file: Path, section: dict[str, Any]) -> None:
    if not section:
        return
    for name in strings(section.get("import")):
        if (other := absolute(file.parent / name)).is_file():
            _read_file(found, other)
        else:
            not_honoured(file, f"the import {name!r}", "is not a file")
    if globs := strings(section.get("ignorePaths")):
        found.add(found.matching(file, globs)).excludes = True
    named = {str(each.get("name")): each.get("pattern") for each in tables(section.get("patterns"))}
    _fill(found, found.add(), file, section, named)
    for part in tables(section.get("overrides")):
        rules = found.add(found.matching(file, strings(part.get("filename"))))
        rules.excludes = part.get("enabled") is False
        _fill(found, rules, file, part, named)


def _fill(
    found: FolderSettings, rules: Rules, file: Path, part: dict[str, Any], named: dict[str, Any]
) -> None:
    entries = [
        each for key in ("words", "ignoreWords", "userWords") for each in strings(part.get(key))
    ]
    for dictionary in tables(part.get("dictionaryDefinitions")):
        entries += strings(dictionary.get("words"))
        for name in strings(dictionary.get("path")):
            entries += found.list_named(file, name, file.parent)
    # "!" forbids a word, and the other marks say how it may be joined to others.
    words = (entry.partition("#")[0].strip(" *+~") for entry in entries if entry[:1] != "!")
    rules.words += filter(None, words)
    for entry in strings(part.get("flagWords")):
        if change := re.fullmatch(r"(.+?) *(?:->|:) *([^,]+).*", entry):
            rules.replacements[change[1]] = change[2]
        else:
            not_honoured(file, "an entry of flagWords", "has no replacement")
    for entry in strings(part.get("ignoreRegExpList")):
        for pattern in strings(named.get(entry, entry)):
            literal = re.fullmatch(r"(?s)/(.*)/([a-z]*)", pattern)  # as JavaScript writes one
            body, flags = literal.groups() if literal else (pattern, "im")
            body = body.replace("[^]", r"[\s\S]")
            rules.protect += expressions(file, [body], re.sub("[^imsx]", "", flags))
    for key in _UNSUPPORTED:
        if part.get(key):
            not_honoured(file, key)
