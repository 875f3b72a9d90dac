"""Which findings are likely errors, and which are safe to fix with nobody watching.

The policy FIX weighs the corrector's probabilities. `PROTECTED` has the text that must not change
however wrong it is, even by an unsafe fix. Nor must a read-only file or span, which brings its own
reason. The first reason that holds against a fix is given with the finding.
"""

from __future__ import annotations

from collections.abc import Callable

from predictor import Edit, Finding
from predictor.checker.knowledge import Knowledge
from predictor.checker.links import is_linked
from predictor.checker.placing import PlacedEdit
from predictor.policy import FIX, UNSAFE_FIX, Action, decide

_OF_KNOWN_WORDS = ("real-word", "join", "doubled", "dialect", "capital")

PROTECTED: list[tuple[str, Callable[[PlacedEdit, Knowledge], bool]]] = [
    ("it is in the name of the file", lambda at, _: at.is_in_file_name),
    ("it is a part of an identifier", lambda at, _: at.identifier is not None),
    ("the fix would break a table, an underline or a pair of quotes", lambda at, _: at.breaks_line),
    ("a link points to this heading", lambda at, known: is_linked(at.source, known.targets)),
    (
        "the project's code or data uses this word",
        lambda at, known: at.edit.kind not in _OF_KNOWN_WORDS and at.word in known.uses,
    ),
]


def judged(placed: PlacedEdit, knowledge: Knowledge, threshold: float | None = None) -> Finding:
    """The finding for an edit. A `threshold` takes the place of the policy's `report`."""
    edit = placed.edit
    action = _action(edit, threshold)
    is_wrong = placed.identifier is not None or action > Action.HINT
    reasons = (reason for reason, holds in PROTECTED if holds(placed, knowledge))
    protection = placed.read_only or next(reasons, None)
    reason = (protection or _why_not(edit, action)) if is_wrong else "it may be right as it is"
    is_unsafe = action is Action.REPORT and decide(edit, UNSAFE_FIX) is Action.CHANGE
    return Finding(
        start=placed.start,
        end=placed.end,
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
        unsafely_fixable=is_unsafe and not protection,
        protected=bool(protection),
    )


def _action(edit: Edit, threshold: float | None) -> Action:
    policy = FIX if threshold is None else FIX._replace(report=threshold)
    is_a_guess = not edit.replacement or edit.kind == "unknown"
    return Action.HINT if is_a_guess or edit.wrong < policy.report else decide(edit, policy)


def _why_not(edit: Edit, action: Action) -> str | None:
    if action is Action.CHANGE:
        return None
    if edit.kind not in FIX.kinds:
        return "it is made of real words, so the fix could change the sense"
    if not edit.plain:
        return "it is not a known misspelling, so it may be a term or a name"
    return "the replacement is not certain enough"


def _message(placed: PlacedEdit, is_wrong: bool) -> str:
    edit = placed.edit
    if is_wrong:
        where = f" in {placed.identifier}" if placed.identifier not in (None, edit.original) else ""
        where = " in the file's name" if placed.is_in_file_name else where
        hedge = "" if edit.sure else "perhaps "
        return f'"{edit.original}"{where} should {hedge}be "{edit.replacement}"'
    if edit.kind in _OF_KNOWN_WORDS:
        return f'"{edit.original}" may stand for "{edit.replacement}"'
    return f'"{edit.original}" is unknown' + (
        f'; perhaps "{edit.replacement}"' if edit.replacement else ""
    )
