"""What the comments of this and other checkers ask to leave alone."""

from __future__ import annotations

import re

_CSPELL = r"\b(?i:cspell|spell-?checker)::? ?"  # typos knows one of these names too
_IGNORE = re.compile(
    rf"(?:predictor: |codespell:|typos: ?|{_CSPELL})(?:ignore|disable)(-next)?(?:-line)?\b"
)
_WORDS = re.compile(rf"{_CSPELL}(?i:ignore(?:-?words?)?|words?)[: \t](.*)")
_NAMED_WORDS = re.compile(r"[ \t]+([\w']+(?:, ?[\w']+)*)")
_SWITCH = re.compile(
    rf"(?:{_CSPELL}|typos: ?)(off|on|disable|enable)(?![\w-])|codespell:ignore-(begin|end)\b"
)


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
