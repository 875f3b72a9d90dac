"""One press of the key: the fields that the shell sends, and those that it gets back."""

from __future__ import annotations

from collections.abc import Sequence

from predictor import Edit, LanguageModel, Predictor, PredictorError, default_profile_path
from predictor.apps.exit_status import describe
from predictor.apps.shell.correction import corrected, quoted_text
from predictor.apps.terminal import printable

MAX_LISTED = 8  # corrections in the note


def reply(sent: str, shell: str, model: str | None, *, uses_profile: bool) -> str:
    """The corrected text before the cursor, that after it, and a note. Each ends with NUL.

    `sent` has the first two in the same form. zsh adds the lines of the command that have been
    entered already, which can be read but not changed.
    """
    before, after, entered = f"{sent}\0\0".split("\0")[:3]
    line, cursor, note = entered + before + after, len(entered + before), "no quoted text here"
    if parts := [part for part in quoted_text(line, cursor, shell) if part.start >= len(entered)]:
        predictor, remark = _opened(Predictor.load(model).models, uses_profile)
        with predictor:
            line, cursor, edits = corrected(predictor, line, cursor, parts)
        note = _listed(edits) + remark
    return f"{line[len(entered) : cursor]}\0{line[cursor:]}\0{printable(note)}\0"


def _opened(models: Sequence[LanguageModel], uses_profile: bool) -> tuple[Predictor, str]:
    """A predictor, and what to add to the note if it has to do without the profile."""
    try:
        return Predictor(models, default_profile_path() if uses_profile else None), ""
    except (PredictorError, OSError) as error:
        return Predictor(models), f" (without your own words: {describe(error)})"


def _listed(edits: list[Edit]) -> str:
    shown = [f"{edit.original} -> {edit.replacement}" for edit in edits[:MAX_LISTED]]
    if len(edits) > MAX_LISTED:
        shown.append(f"and {len(edits) - MAX_LISTED} more")
    return ", ".join(shown) or "nothing to correct"
