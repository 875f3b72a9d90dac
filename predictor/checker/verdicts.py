"""Which findings are likely errors, and which are safe to fix with nobody watching.

The corrector has already weighed what the project vouches for. `is_error` decides what is reported.
An error is safe to fix unless one of `VETOES` holds. The first that does is given as the reason.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from predictor import Edit, Finding
from predictor.checker.knowledge import Knowledge
from predictor.checker.links import is_linked
from predictor.checker.placing import PlacedEdit

TO_REPORT, TO_FIX = 0.85, 0.95
# The features of an edit that a verdict looks at.
FEATURES = _KNOWN_MISSPELLING, _JARGON = "reading.is_known_misspelling", "typed.in_dictionaries"
_SHORT = 3  # letters; nearly any abbreviation of this length is one slip from a common word
_NEIGHBOUR = 30  # characters that hold the word on either side
_OF_KNOWN_WORDS = ("real-word", "join", "doubled", "dialect", "capital")
# A letter outside ASCII, or more letters after an apostrophe than an English contraction has.
_FOREIGN = re.compile(r"[^\W\x00-\x7f]|\w['’]\w{3}")

VETOES: list[tuple[str, Callable[[PlacedEdit, Knowledge], bool]]] = [
    # Text that must not change, however wrong it is.
    ("it is a part of an identifier", lambda at, _: at.identifier is not None),
    ("it is in a string, or in other text that a program may read", lambda at, _: at.is_read_only),
    ("the fix would break a table, an underline or a pair of quotes", lambda at, _: at.breaks_line),
    ("a link points to this heading", lambda at, known: is_linked(at.source, known.targets)),
    (
        "the project's code uses this word",
        lambda at, known: at.edit.kind not in _OF_KNOWN_WORDS and at.word in known.uses,
    ),
    # Signs that the fix may be wrong.
    (
        "the replacement is not certain enough",
        lambda at, _: at.edit.confidence < TO_FIX and at.edit.kind != "dialect",
    ),
    (
        "it is made of real words, so the fix could change the sense",
        lambda at, _: at.edit.kind in ("real-word", "join"),
    ),
    (
        "a dictionary of software terms lists it",  # as they do "inout"
        lambda at, _: at.edit.kind not in _OF_KNOWN_WORDS and bool(at.edit.features.get(_JARGON)),
    ),
    (
        "it has letters outside ASCII, so it may be a name or a foreign word",
        lambda at, _: not at.edit.original.replace("’", "").isascii(),
    ),
    (
        "it has capitals inside it, so it may be an acronym or an identifier",
        lambda at, _: at.edit.original[1:] != at.edit.original[1:].lower(),
    ),
    (
        "it is not a known misspelling, so it may be a term or a foreign word",
        lambda at, _: not (_is_beyond_doubt(at.edit) or _has_same_letters(at.edit)),
    ),
    (
        "it starts with a capital, so it may be a name",
        lambda at, _: at.edit.original[0].isupper() and not _is_beyond_doubt(at.edit),
    ),
    (
        "it is so short that it may be an abbreviation",  # "iff", but not "teh"
        lambda at, _: len(at.edit.original) <= _SHORT and not _has_same_letters(at.edit),
    ),
    (
        "a bracket follows it, so it may name a function or a manual page",
        lambda at, _: at.source.startswith("(", at.end_column),
    ),
    (
        "a word that is written three times or more is seldom a slip",
        lambda at, _: at.edit.kind == "doubled" and len(at.edit.original.split()) > 2,
    ),
    (
        "the word beside it looks foreign",  # as in "raison d'être"
        lambda at, _: any(map(_FOREIGN.search, _neighbours(at))),
    ),
]


def judged(placed: PlacedEdit, knowledge: Knowledge, threshold: float | None = None) -> Finding:
    """The finding for an edit. A `threshold` takes the place of TO_REPORT."""
    edit = placed.edit
    is_wrong = placed.identifier is not None or is_error(edit, threshold)
    vetoes = (reason for reason, holds in VETOES if holds(placed, knowledge))
    reason = next(vetoes, None) if is_wrong else "it may be right as it is"
    return Finding(
        start=placed.start,
        end=placed.start + len(edit.original),
        original=edit.original,
        line=placed.line,
        column=placed.column,
        replacement=edit.replacement,
        alternatives=edit.alternatives,
        confidence=edit.confidence,
        kind=edit.kind,
        identifier=placed.identifier,
        level="error" if is_wrong else "doubt",
        message=_message(placed, is_wrong),
        fixable=reason is None,
        reason=reason,
    )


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


def _is_beyond_doubt(edit: Edit) -> bool:
    return is_known_misspelling(edit) or edit.kind in ("doubled", "dialect")


def _has_same_letters(edit: Edit) -> bool:
    """Whether the replacement is one word, with the same letters in any order."""
    new = edit.replacement or ""
    return _letters(edit.original) == _letters(new) and " " not in new


def _neighbours(placed: PlacedEdit) -> list[str]:
    """What stands before and after the word on its line, up to the next space."""
    before = placed.source[max(placed.column - _NEIGHBOUR, 0) : placed.column]
    after = placed.source[placed.end_column : placed.end_column + _NEIGHBOUR]
    return before.split()[-1:] + after.split()[:1]


def _letters(word: str) -> list[str]:
    return sorted(filter(str.isalpha, word.lower()))


def _message(placed: PlacedEdit, is_wrong: bool) -> str:
    edit = placed.edit
    if is_wrong:
        where = f" in {placed.identifier}" if placed.identifier not in (None, edit.original) else ""
        hedge = "" if edit.sure else "perhaps "
        return f'"{edit.original}"{where} should {hedge}be "{edit.replacement}"'
    if edit.kind in _OF_KNOWN_WORDS:
        return f'"{edit.original}" may stand for "{edit.replacement}"'
    return f'"{edit.original}" is unknown' + (
        f'; perhaps "{edit.replacement}"' if edit.replacement else ""
    )
