"""Which findings are likely errors, and which are safe to fix with nobody watching.

There is one confidence to report and one to fix. The corrector has already weighed what the project
vouches for. Whatever its confidence, a fix is made only in running prose.
"""

from __future__ import annotations

import re
from collections.abc import Container
from enum import IntEnum

from predictor import Edit
from predictor.checker.findings import Finding
from predictor.checker.links import is_linked

TO_REPORT, TO_FIX = 0.85, 0.95
# The features of an edit that a verdict looks at.
FEATURES = _KNOWN_MISSPELLING, _JARGON = "reading.is_known_misspelling", "typed.in_dictionaries"
_SHORT = 3  # letters; nearly any abbreviation of this length is one slip from a common word
_NEIGHBOUR = 30  # characters that hold the word on either side
_OF_KNOWN_WORDS = ("real-word", "join", "doubled", "dialect", "capital")
# A letter outside ASCII, or more letters after an apostrophe than an English contraction has.
_FOREIGN = re.compile(r"[^\W\x00-\x7f]|\w['’]\w{3}")


class Verdict(IntEnum):
    """What to do about a finding."""

    DOUBT = 0  # unknown, or perhaps wrong: it fails only a strict run
    ERROR = 1
    FIXABLE = 2


def verdict(
    finding: Finding,
    code_words: Container[str],
    targets: Container[str],
    threshold: float | None = None,
) -> Verdict:
    """The verdict on a finding.

    Args:
        finding: What was found.
        code_words: The words that the project's code uses, in small letters.
        targets: What the project's links point to, as `links.targets_in` gives it.
        threshold: The confidence that an error needs, in place of TO_REPORT.
    """
    edit = finding.edit
    if finding.name:
        return Verdict.ERROR
    if not is_error(edit, threshold):
        return Verdict.DOUBT
    is_used_by_code = edit.kind not in _OF_KNOWN_WORDS and finding.word in code_words
    is_sure = edit.confidence >= TO_FIX or edit.kind == "dialect"
    is_free = not (finding.is_fixed_text or is_used_by_code or is_linked(finding.source, targets))
    return Verdict.FIXABLE if is_sure and is_free and _is_safe(finding) else Verdict.ERROR


def is_error(edit: Edit, threshold: float | None = None) -> bool:
    """Whether the word is likely to be wrong, even if it is not clear what was meant.

    A known misspelling only has to be likelier wrong than right, unless a threshold is set.
    """
    if not edit.replacement or edit.kind == "unknown":
        return False
    if threshold is None:
        threshold = 0.5 if is_known_misspelling(edit) else TO_REPORT
    wrong = 1 - edit.readings[0].probability if edit.readings else edit.confidence
    return edit.kind == "dialect" or wrong >= threshold


def is_known_misspelling(edit: Edit) -> bool:
    """Whether the word is no word, and a list of misspellings has it for this replacement."""
    return edit.kind in ("spelling", "split") and bool(edit.features.get(_KNOWN_MISSPELLING))


def _is_safe(finding: Finding) -> bool:
    """Whether nothing about it calls for a person's eye, however sure the corrector is."""
    edit = finding.edit
    word, new = edit.original, edit.replacement or ""
    has_same_letters = _letters(word) == _letters(new) and " " not in new
    is_beyond_doubt = is_known_misspelling(edit) or edit.kind in ("doubled", "dialect")
    return not (
        edit.kind in ("real-word", "join")  # it could change the sense, and nobody would notice
        or (edit.kind not in _OF_KNOWN_WORDS and edit.features.get(_JARGON))  # as "inout" is
        or not word.replace("’", "").isascii()  # a name, another language or another encoding
        or word[1:] != word[1:].lower()  # an acronym or an identifier
        or not (is_beyond_doubt or has_same_letters)  # it may be a term, or foreign
        or (word[0].isupper() and not is_beyond_doubt)  # a name
        or (len(word) <= _SHORT and not has_same_letters)  # "iff", but not "teh"
        or finding.source.startswith("(", finding.end)  # a function or a manual page
        or (edit.kind == "doubled" and len(word.split()) > 2)  # thrice is seldom a slip
        or any(map(_FOREIGN.search, _neighbours(finding)))  # a part of "raison d'être"
    )


def _neighbours(finding: Finding) -> list[str]:
    """What stands before and after the word on its line, up to the next space."""
    before = finding.source[max(finding.column - _NEIGHBOUR, 0) : finding.column]
    after = finding.source[finding.end : finding.end + _NEIGHBOUR]
    return before.split()[-1:] + after.split()[:1]


def _letters(word: str) -> list[str]:
    return sorted(filter(str.isalpha, word.lower()))


def message(finding: Finding, verdict: Verdict) -> str:
    """A finding as one sentence."""
    edit = finding.edit
    if verdict > Verdict.DOUBT:
        where = f" in {finding.name}" if finding.name not in (None, edit.original) else ""
        hedge = "" if edit.sure else "perhaps "
        return f'"{edit.original}"{where} should {hedge}be "{edit.replacement}"'
    if edit.kind in _OF_KNOWN_WORDS:
        return f'"{edit.original}" may stand for "{edit.replacement}"'
    return f'"{edit.original}" is unknown' + (
        f'; perhaps "{edit.replacement}"' if edit.replacement else ""
    )
