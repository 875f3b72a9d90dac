"""What a project has told codespell and typos to leave alone, in settings and in comments.

These files belong to other programs, so what cannot be understood in them is passed over.
"""

from __future__ import annotations

import re
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import translate
from pathlib import Path
from typing import Any

from predictor import PredictorError, read_text
from predictor.checker.gitignore import is_pattern

_OF_TYPOS = ("typos.toml", "_typos.toml", ".typos.toml")
OWN_FILES = (".codespellrc", *_OF_TYPOS)
FILES = (*OWN_FILES, "setup.cfg", "pyproject.toml", "Cargo.toml")
_CSPELL = r"\b(?i:cspell|spell-?checker)::? ?"  # typos knows one of these names too
_IGNORE = re.compile(
    rf"(?:predictor: |codespell:|typos: ?|{_CSPELL})(?:ignore|disable)(-next)?(?:-line)?\b"
)
_WORDS = re.compile(rf"{_CSPELL}(?i:ignore(?:-?words?)?|words?)[: \t](.*)")
_NAMED_WORDS = re.compile(r"[ \t]+([\w']+(?:, ?[\w']+)*)")
_SWITCH = re.compile(
    rf"(?:{_CSPELL}|typos: ?)(off|on|disable|enable)(?![\w-])|codespell:ignore-(begin|end)\b"
)


@dataclass
class PeerSettings:
    """The exemptions of both programs, in this one's terms."""

    words: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)  # patterns as in .gitignore
    skip: list[re.Pattern[str]] = field(default_factory=list)  # for a path, or any folder of it
    protect: list[re.Pattern[str]] = field(default_factory=list)  # for text
    names: list[re.Pattern[str]] = field(default_factory=list)  # for a word or an identifier
    lines: set[str] = field(default_factory=set)  # whole lines, stripped
    files: list[Path] = field(default_factory=list)  # the lists that the settings name

    def skips(self, relative: Path) -> bool:
        """Whether codespell would skip a path, which it tries by name and as a whole."""
        paths = [each.as_posix() for each in (relative, *relative.parents[:-1])]
        forms = [*relative.parts, *paths, *(f"./{path}" for path in paths)]
        return any(pattern.match(form) for pattern in self.skip for form in forms)


def peer_settings(root: Path) -> PeerSettings:
    """The settings for codespell and typos in a project's top folder."""
    found = PeerSettings()
    tools, cargo = table(toml_in(root / "pyproject.toml"), "tool"), toml_in(root / "Cargo.toml")
    sections = (_codespell_section(root / name) for name in ("setup.cfg", ".codespellrc"))
    for section in (table(tools, "codespell"), *sections):
        _add_codespell(found, section, root)
    in_cargo = (table(cargo, top, "metadata", "typos") for top in ("workspace", "package"))
    for section in (table(tools, "typos"), *in_cargo, *(toml_in(root / n) for n in _OF_TYPOS)):
        _add_typos(found, section)
    return found


def exemptions(text: str) -> dict[int, list[str]]:
    """The lines that comments exempt, each with the words that are named; none means all."""
    exempt: dict[int, list[str]] = {}
    is_off = False
    for number, line in enumerate(text.split("\n") if _has_comments(text) else ()):
        if found := _IGNORE.search(line):
            named = found[0].startswith("codespell") and _NAMED_WORDS.match(line, found.end())
            words = re.split(", ?", named[1].lower()) if named else []
            exempt[number] = exempt[number + bool(found[1])] = words
        if found := _SWITCH.search(line):
            is_off = (found[1] or found[2]) in ("off", "disable", "begin")
        if is_off:
            exempt[number] = []
    return exempt


def words_in_comments(text: str) -> set[str]:
    """The words that `cspell:ignore` and `cspell:words` accept in their file, in small letters."""
    lists = _WORDS.findall(text) if _has_comments(text) else []
    return set(re.findall(r"\w+(?:'\w+)*", " ".join(lists).lower()))


def _has_comments(text: str) -> bool:
    """A quick test of whether a text may have comments for a checker."""
    small = text.lower()
    return any(sign in small for sign in ("predictor:", "spell:", "checker:", "typos:"))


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


def text_in(path: Path) -> str:
    """A file's text, or nothing if it cannot be read."""
    with suppress(OSError, PredictorError):
        return read_text(path) if path.is_file() else ""
    return ""


def table(document: Any, *keys: str) -> dict[str, Any]:
    """The table at a path of keys, or an empty one."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}


def _codespell_section(path: Path) -> dict[str, Any]:
    if "[codespell]" in (text := text_in(path)):
        import configparser

        parser = configparser.ConfigParser(interpolation=None, strict=False)
        with suppress(configparser.Error, KeyError):
            parser.read_string(text)
            return dict(parser["codespell"])
    return {}


def _add_codespell(found: PeerSettings, section: dict[str, Any], root: Path) -> None:
    def items(name: str) -> list[str]:
        listed = re.split("[,\n]", ",".join(_strings(section.get(name))))
        return [item.strip() for item in listed if item.strip()]

    def lines(name: str) -> list[str]:
        paths = [root / each for each in items(name)]
        found.files += paths
        return [line.strip() for path in paths for line in text_in(path).splitlines()]

    found.words += items("ignore-words-list")
    found.words += [line for line in lines("ignore-words") if not line.startswith("#")]
    found.lines.update(lines("exclude-file"))
    found.skip += [re.compile(translate(glob.rstrip("/"))) for glob in items("skip")]
    found.protect += _compiled(section.get("ignore-regex"), re.MULTILINE)
    found.protect += _compiled(section.get("ignore-multiline-regex"), re.DOTALL)


def _add_typos(found: PeerSettings, section: dict[str, Any]) -> None:
    """The settings for one type of file are taken to hold for all."""
    found.exclude += filter(is_pattern, _strings(table(section, "files").get("extend-exclude")))
    types = [table(section, "type", name) for name in table(section, "type")]
    for part in (table(section, "default"), *types):
        found.words += [old for old, new in table(part, "extend-words").items() if old == new]
        kept = [old for old, new in table(part, "extend-identifiers").items() if old == new]
        found.names += _compiled([f"^{re.escape(name)}$" for name in kept])
        found.names += _compiled(part.get("extend-ignore-identifiers-re"))
        found.names += _compiled(part.get("extend-ignore-words-re"))
        found.protect += _compiled(part.get("extend-ignore-re"))
        if part.get("check-file") is False:
            found.exclude += filter(is_pattern, _strings(part.get("extend-glob")))


def _strings(value: Any) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if type(each) is str]


def _compiled(value: Any, flags: int = 0) -> list[re.Pattern[str]]:
    """The patterns that Python can read. Rust's flag R, for CRLF, is not needed here."""
    patterns = []
    for pattern in _strings(value):
        with suppress(re.error, Warning), warnings.catch_warnings():
            warnings.simplefilter("error")
            plain = re.sub(r"^\(\?([a-z]*)R([a-z]*)\)", r"(?\1\2u)", pattern)
            patterns.append(re.compile(plain, flags))
    return patterns
