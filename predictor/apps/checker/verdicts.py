"""Which findings are likely errors, and which are safe to fix with nobody watching.

The corrector sees one paragraph. The rest of the files show which odd words are meant.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from predictor import Edit
from predictor.apps.checker.findings import Finding

HABIT = 3  # different lines on which a word is taken to be the project's own
# The confidence that an unattended fix needs, and that which outweighs any sign of jargon.
# Technical writing uses and joins known words in ways that the model has seldom seen.
_FOR_NON_WORDS, _FOR_OTHERS = (0.85, 0.95), (0.95, 0.995)
_TO_FIX_JARGON = 0.97
_SHORT = 3  # letters; nearly any abbreviation of this length is one slip from a common word
_NAME = re.compile(r"[a-z]{2,}")


class Verdict(IntEnum):
    DOUBT = 0  # unknown, or perhaps wrong: it fails only a strict run
    ERROR = 1
    FIXABLE = 2


class Usage:
    """The lines on which each doubted word stands."""

    def __init__(self) -> None:
        self._lines: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, findings: Sequence[Finding]) -> None:
        for finding in findings:
            self._lines[finding.word][finding.source] += 1

    def remove(self, findings: Sequence[Finding]) -> None:
        for finding in findings:
            lines = self._lines[finding.word]
            lines[finding.source] -= 1
            if not lines[finding.source]:
                del lines[finding.source]

    def verdict(self, finding: Finding, is_named: bool) -> Verdict:
        """`is_named` says whether the code or markup of its file uses the word."""
        edit = finding.edit
        if not is_suspect(edit):
            return Verdict.DOUBT
        to_fix, blatant = _FOR_NON_WORDS if edit.kind == "spelling" else _FOR_OTHERS
        if edit.kind == "dialect":
            blatant = 0.0
        if len(self._lines[finding.word]) >= HABIT or is_named:
            if edit.confidence < blatant:
                return Verdict.DOUBT
            to_fix = max(to_fix, _TO_FIX_JARGON)
        is_sure = edit.sure and (edit.confidence >= to_fix or edit.kind == "dialect")
        return Verdict.FIXABLE if is_sure and _is_safe(finding) else Verdict.ERROR


def _is_safe(finding: Finding) -> bool:
    """Whether nothing about it calls for a person's eye, however sure the corrector is."""
    word, new = finding.edit.original, finding.edit.replacement or ""
    is_real = finding.edit.kind == "real-word"
    return not (
        finding.breaks_markup
        or not word.replace("’", "").isascii()  # a name, another language or another encoding
        or word[1:] != word[1:].lower()  # an acronym or an identifier
        or (len(word) <= _SHORT and _letters(word) != _letters(new))  # "iff", but not "teh"
        or finding.source.startswith("(", finding.end)  # a function or a manual page
        or (is_real and new.replace("’", "'") == f"{word[:-1]}'s")  # as in "the listeners array"
    )


def _letters(word: str) -> list[str]:
    return sorted(filter(str.isalpha, word.lower()))


def is_suspect(edit: Edit) -> bool:
    """Whether, from its paragraph alone, this is more likely wrong than right."""
    return edit.sure or (edit.kind == "spelling" and edit.readings[0].probability < 0.5)


def names_in(text: str, mask: str) -> set[str]:
    """The words of all that the mask paints over."""
    typed, kept = (
        np.frombuffer(each.encode("ascii", "replace"), np.uint8) for each in (text, mask)
    )
    return set(_NAME.findall(np.where(typed == kept, 32, typed).tobytes().decode().lower()))


def message(finding: Finding, verdict: Verdict) -> str:
    edit = finding.edit
    if verdict > Verdict.DOUBT:
        return f'"{edit.original}" should {"" if edit.sure else "perhaps "}be "{edit.replacement}"'
    if edit.kind in ("real-word", "join"):
        return f'"{edit.original}" may stand for "{edit.replacement}"'
    return f'"{edit.original}" is unknown' + (
        f'; perhaps "{edit.replacement}"' if edit.replacement else ""
    )
