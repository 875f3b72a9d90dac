"""Corrections that are safe to make unasked, while the rest of the sentence is still unknown.

Each word is judged twice: when it ends, and again when the next word ends. The first time takes
more confidence, since it costs little to wait for the second.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from predictor import Edit
from predictor.apps.repl.suggestions import replacements

if TYPE_CHECKING:
    from predictor import Predictor

CONTEXT = 300  # characters before the cursor that the corrector reads
MAX_LINE_LENGTH = 4000  # characters before a word that are searched for signs of code
MIN_CONFIDENCE_AT_ONCE = 0.95
MIN_CONFIDENCE_SETTLED = 0.7  # once the next word is known, or the entry ends
MIN_COMMON_PROBABILITY = 1e-6  # of a word that a slip of the Shift key is taken for

_OPENERS, _CLOSERS = "(\"'“‘", ")\"'”’.,;:!?…"
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_PRONOUN = re.compile(r"i(?:['’]?(?:m|ve)|['’](?:d|ll))?,?")
_BEFORE_THE_LETTER_I = re.compile(
    r"(?:\b(?:for|the|an|letter|variable|index|int|let|var)|[=+*/<]) \Z", re.IGNORECASE
)
# The place of the apostrophe in English contractions, but for those that spell an everyday word
# without it, as "its" and "were" do.
_CONTRACTION = re.compile(
    r"""(?:ca|wo|do|does|did|is|are|was|were|has|have|had|could|should|would|must|need)n(?=t\Z)
      | (?:that|what|t?here|where|who|s?he)(?=s\Z)
      | (?:you|they)(?=(?:re|ve|ll|d)\Z)
      | (?:we|could|should|would)(?=ve\Z)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CODE_INDENTS = ("    ", "\t")


class _Word(NamedTuple):
    start: int
    end: int
    text: str


def corrections(
    predictor: Predictor, text: str, cursor: int, *, typed_from: int, finished: bool = False
) -> list[Edit]:
    """The corrections of the word that ends at the cursor and of the one before, in that order.

    Only words from `typed_from` on are changed. `finished` says that no word will follow.
    """
    if text[cursor : cursor + 1].strip():
        return []
    offset = max(cursor - CONTEXT, 0)
    found = _corrections_in(predictor, text[offset:cursor], typed_from - offset, finished)
    return [
        edit
        for edit in (each.moved(offset) for each in found)
        if not _is_code(text, edit) and not _is_secret(predictor, text, edit)
    ]


def _corrections_in(
    predictor: Predictor, context: str, typed_from: int, finished: bool
) -> Iterator[Edit]:
    words = [word for word in _last_words(context) if word.start >= typed_from]
    if not words:
        return
    line_start = context.rfind("\n", 0, words[-1].start) + 1
    doubts = _doubts(predictor, context, line_start, words[-1].start)
    for word in words:
        is_last = not context[word.end :].strip(_CLOSERS)
        needed = MIN_CONFIDENCE_AT_ONCE if is_last and not finished else MIN_CONFIDENCE_SETTLED
        if is_last and (slip := _pronoun(predictor, context, word) or _held_shift(predictor, word)):
            yield slip
            continue
        for doubt in reversed(doubts):
            if word.start <= doubt.start and doubt.end <= word.end:
                edit = _with_apostrophe(doubt, needed) or _misspelling(doubt, needed)
                yield from [edit] if edit else []


def _last_words(context: str) -> Iterator[_Word]:
    """The words among the last two runs of characters between spaces, the last first.

    A word that stands alone, but for quotes and punctuation, is in no URL or path.
    """
    end = len(context)
    for run in reversed(context.rsplit(maxsplit=2)[-2:]):
        end = context.rindex(run, 0, end)
        word = run.lstrip(_OPENERS).rstrip(_CLOSERS)
        if _WORD.fullmatch(word) and (end or len(context) < CONTEXT):  # or else it is cut off
            start = end + run.index(word)
            yield _Word(start, start + len(word), word)


def _doubts(predictor: Predictor, context: str, start: int, first_word: int) -> list[Edit]:
    """The doubts in `context[start:]`. The slower second pass runs only if one can matter."""
    line = context[start:] + " "
    if all(start + doubt.end <= first_word for doubt in predictor.check(line, rescore=False)):
        return []
    return [doubt.moved(start) for doubt in predictor.check(line)]


def _misspelling(doubt: Edit, needed: float) -> Edit | None:
    """The correction of a non-word. A real word stays, as later words may show that it is right."""
    is_sure = doubt.sure and doubt.confidence >= needed
    return (
        doubt if is_sure and doubt.kind in ("spelling", "split") and replacements(doubt) else None
    )


def _with_apostrophe(doubt: Edit, needed: float) -> Edit | None:
    """The contraction that a doubtful word spells: "that's" for "thats".

    A rare real word such as "cant" is changed only when the corrector, too, is sure of it.
    """
    if not (stem := _CONTRACTION.match(doubt.original)) or doubt.original.isupper():
        return None
    meant = f"{stem[0]}'{doubt.original[stem.end() :]}"
    is_agreed = doubt.replacement == meant and doubt.sure
    if doubt.kind == "unknown" or (is_agreed and doubt.kind == "spelling"):
        return replace(doubt, replacement=meant, kind="spelling")
    return doubt if is_agreed and doubt.confidence >= needed else None


def _pronoun(predictor: Predictor, context: str, word: _Word) -> Edit | None:
    """The capital of a lone "i", or of its contractions."""
    before = context[: word.start].rstrip('"“‘')
    if not _PRONOUN.fullmatch(context, word.start) or before[-1:].strip():
        return None
    if word.text == "i" and _BEFORE_THE_LETTER_I.search(before):
        return None
    line_start = before.rfind("\n") + 1
    for doubt in predictor.check(context[line_start:] + " ", capitals=True):
        if line_start + doubt.start == word.start and doubt.sure and doubt.kind != "real-word":
            return doubt.moved(line_start) if line_start + doubt.end == word.end else None
    return None


def _held_shift(predictor: Predictor, word: _Word) -> Edit | None:
    """The correction of "THe": a common word, with Shift held for one letter too many.

    "IDs" is a plural, and "GHz" is no common word in small letters. "DType" is a letter and a word,
    since "type" is likelier than "dtype".
    """
    capitals, rest = word.text[:2], word.text[2:]
    if not (capitals.isupper() and word.text.isalpha() and rest.islower()) or rest == "s":
        return None
    needed = max(MIN_COMMON_PROBABILITY, _commonness(predictor, word.text[1:]))
    if _commonness(predictor, word.text) < needed:
        return None
    return Edit(word.start, word.end, word.text, word.text.capitalize(), 1.0, "capital")


def _commonness(predictor: Predictor, word: str) -> float:
    """The probability of a word after "and", if it is written with no capital but the first."""
    forms = (word.lower(), word.capitalize())
    found = predictor.complete(f"and {forms[0]}", rescore=False)
    return sum(known.probability for known in found if known.text in forms)


def _is_code(text: str, edit: Edit) -> bool:
    """Whether the word is on a line that is indented as code, or inside inline code."""
    line = text[max(edit.end - MAX_LINE_LENGTH, 0) : edit.end].rpartition("\n")[2]
    return len(re.findall("`+", line)) % 2 == 1 or line.startswith(_CODE_INDENTS)


def _is_secret(predictor: Predictor, text: str, edit: Edit) -> bool:
    """Whether the word is a secret. It is right as typed, and undoing a fix would record it."""
    before = text[max(edit.end - MAX_LINE_LENGTH, 0) : edit.end]
    return any(end == len(before) for _, end in predictor.profile.secrets(before))
