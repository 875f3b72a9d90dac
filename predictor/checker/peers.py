"""What the comments of this and other checkers ask to leave alone."""

from __future__ import annotations

import re

_IGNORE = re.compile(
    r"(?:predictor: |codespell:|spellchecker: ?|typos: ?)(?:ignore|disable)(-next)?(?:-line)?\b"
)
_NAMED_WORDS = re.compile(r"[ \t]+([\w']+(?:, ?[\w']+)*)")
_SWITCH = re.compile(r"(?:spellchecker|typos): ?(off|on)\b|codespell:ignore-(begin|end)\b")


def exemptions(text: str) -> dict[int, list[str]]:
    """The lines that comments exempt, each with the words that are named; none means all."""
    exempt: dict[int, list[str]] = {}
    is_off = False
    has_any = any(sign in text for sign in ("predictor:", "codespell:", "spellchecker:", "typos:"))
    for number, line in enumerate(text.split("\n") if has_any else ()):
        if found := _IGNORE.search(line):
            named = found[0].startswith("codespell") and _NAMED_WORDS.match(line, found.end())
            words = re.split(", ?", named[1].lower()) if named else []
            exempt[number] = exempt[number + bool(found[1])] = words
        if found := _SWITCH.search(line):
            is_off = (found[1] or found[2]) in ("off", "begin")
        if is_off:
            exempt[number] = []
    return exempt
