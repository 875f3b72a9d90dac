"""Corrections that are safe to make while typing, before the following words are known."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from predictor.apps.repl.suggestions import replacements

if TYPE_CHECKING:
    from predictor import Edit, Predictor

CONTEXT = 300  # characters before the word that the corrector reads
MAX_LINE_LENGTH = 4000  # characters before the word that are searched for signs of code
CERTAIN = 0.9

# A word that stands alone between spaces, but for quotes and punctuation, is in no URL or path.
_LAST_WORD = re.compile(r"""(?<!\S)[("'“‘]*([^\W\d_]+(?:['’][^\W\d_]+)?)[)"'”’.,;:!?…]*\Z""")
_PRONOUN = re.compile(r"i(?:['’]?(?:m|ve)|['’](?:d|ll))?,?")
_BEFORE_THE_LETTER_I = re.compile(
    r"(?:\b(?:for|the|an|letter|variable|index|int|let|var)|[=+*/<]) \Z", re.IGNORECASE
)
_CODE_INDENTS = ("    ", "\t")


def correction(predictor: Predictor, text: str, cursor: int) -> Edit | None:
    """The sure correction of the word that a space or a line break at the cursor would end."""
    line = text[max(cursor - MAX_LINE_LENGTH, 0) : cursor].rpartition("\n")[2]
    context = line[-CONTEXT:]
    word = _LAST_WORD.search(context)
    if not word or text[cursor : cursor + 1].strip():
        return None
    is_pronoun = bool(_PRONOUN.fullmatch(word[0].lstrip('"“‘'))) and not (
        word[1] == "i" and _BEFORE_THE_LETTER_I.search(context[: word.start()])
    )
    for edit in predictor.check(context + " ", capitals=is_pronoun):
        if (edit.start, edit.end) == word.span(1) and _is_certain(edit):
            edit = edit.moved(cursor - len(context))
            return None if _is_code(line) or _is_secret(predictor, text, edit) else edit
    return None


def _is_certain(edit: Edit) -> bool:
    """Whether an edit is safe to make unasked.

    A real word is never replaced, as the next word may show that it was right.
    """
    if not edit.sure or not replacements(edit):
        return False
    return edit.kind == "capital" or (
        edit.kind in ("spelling", "split") and edit.confidence >= CERTAIN
    )


def _is_code(line: str) -> bool:
    """Whether a line is indented as code, or ends inside inline code."""
    return len(re.findall("`+", line)) % 2 == 1 or line.startswith(_CODE_INDENTS)


def _is_secret(predictor: Predictor, text: str, edit: Edit) -> bool:
    """Whether the word is a secret. It is right as typed, and undoing a fix would record it."""
    before = text[max(edit.end - MAX_LINE_LENGTH, 0) : edit.end]
    return any(end == len(before) for _, end in predictor.profile.secrets(before))
