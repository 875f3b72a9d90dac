"""Corrections that are safe to make unasked, while the rest of the sentence is still unknown.

A word is judged when it ends, and again as each of the next three ends. The fewer the words that
follow it, the stricter is the policy.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import replace
from typing import TYPE_CHECKING

from predictor import Edit
from predictor.apps.repl.suggestions import replacements
from predictor.policy import TYPING, TYPING_GOES_ON, TYPING_SETTLED, Action, Policy, decide

if TYPE_CHECKING:
    from predictor import Predictor

CONTEXT = 300  # characters before the cursor that the corrector reads
WORDS_BACK = 3  # a word with more words after it is left as it is
MAX_LINE_LENGTH = 4000  # characters before a word that are searched for signs of code

# What may stand between a word and the spaces around it. Anything else makes it a URL or a path.
_BEFORE_WORD = re.compile(r"""(?:^|\s)[("'“‘]*(?:[^\W\d_]+-)*\Z""")
_AFTER_WORD = re.compile(r"""(?:-[^\W\d_]+)*[)"'”’.,;:!?…]*(?:\s|\Z)""")
_SENTENCE_END = re.compile(r"""[.!?…][)"'”’]*\Z""")
_CAPITALISED_SENTENCE = re.compile(r"""(?:^|[.!?]\s|\n)\W*[A-Z]""")
_PRONOUN = re.compile(r"""(?:^|(?<=[\s"“‘]))i(?=(?:['’](?:m|ve|d|ll))?,?\Z)""")
_BEFORE_THE_LETTER_I = re.compile(
    r"(?:\b(?:for|the|an|letter|variable|index|int|let|var)|[=+*/<]) \Z", re.IGNORECASE
)
_BEFORE_RIGHT_SPELLING = re.compile(
    r"""(?P<quote>["'”’])(?: \S+){0,2}|(?: (?:to|with|by|into|[-=]{1,2}>|→))?"""
)
_FENCE, _RUN = re.compile("```|~~~"), re.compile(r"\S+")
_CODE_INDENTS = ("    ", "\t")


def corrections(
    predictor: Predictor,
    text: str,
    cursor: int,
    *,
    typed_from: int,
    finished: bool = False,
    seam: tuple[int, int] | None = None,
) -> list[Edit]:
    """The corrections of the last few words before the cursor, the last first.

    Only words from `typed_from` on are changed. `finished` says that no word will follow.
    `seam` is the span where a line has wrapped, which is read as one space.
    """
    if text[cursor : cursor + 1].strip():
        return []
    offset = max(cursor - CONTEXT, 0)
    start, end = seam or (cursor, cursor)
    # The place in the text of each character of the context, and of its end.
    places = [at for at in range(offset, cursor + 1) if not start < at < end]
    context = "".join(" " if at == start else text[at] for at in places[:-1]).rstrip()
    first = max(_start_of_last_words(context, is_cut=offset > 0), bisect_left(places, typed_from))
    found = [
        doubt
        for doubt in _doubts(predictor, context, first)
        if decide(doubt, _policy(context[doubt.end :], finished)) is Action.CHANGE
        and _stands_alone(doubt, context)
        and (finished or not _may_become_an_example(predictor, doubt, context))
        and replacements(doubt)
    ]
    if (pronoun := _pronoun(predictor, context)) and pronoun.start >= first:
        found = [*(edit for edit in found if edit.end <= pronoun.start), pronoun]
    return [
        edit
        for edit in (_placed(each, text, places) for each in reversed(found))
        if not _is_code(text, edit) and not _is_secret(predictor, text, edit)
    ]


def _placed(edit: Edit, text: str, places: list[int]) -> Edit:
    start, end = places[edit.start], places[edit.end]
    return replace(edit, start=start, end=end, original=text[start:end])


def _start_of_last_words(context: str, is_cut: bool) -> int:
    """Where the words start that may still change. The first of a cut context is a mere piece.

    They do not reach back past the end of a block of code, which would seem to open one.
    """
    after_code = max((found.end() for found in _FENCE.finditer(context)), default=0)
    starts = [word.start() for word in _RUN.finditer(context, after_code)][is_cut:]
    return min(starts[-WORDS_BACK - 1 :], default=len(context))


def _policy(following: str, finished: bool) -> Policy:
    """The policy for a word, by the text that follows it."""
    words = len(re.findall(r"\s\S", following))
    if finished or words > 1 or _SENTENCE_END.search(following):
        return TYPING_SETTLED
    return TYPING_GOES_ON if words else TYPING


def _doubts(predictor: Predictor, context: str, first: int) -> list[Edit]:
    """The doubts from `first` on. The slower second look is taken only if one can matter."""
    start = context.rfind("\n", 0, first) + 1
    line = context[start:] + " "
    quick = predictor.check(line, rescore=False) if first < len(context) else []
    if all(start + doubt.end <= first for doubt in quick):
        return []
    return [doubt.moved(start) for doubt in predictor.check(line) if start + doubt.start >= first]


def _stands_alone(edit: Edit, context: str) -> bool:
    return bool(_BEFORE_WORD.search(context[: edit.start]) and _AFTER_WORD.match(context, edit.end))


def _may_become_an_example(predictor: Predictor, edit: Edit, context: str) -> bool:
    """Whether the next words may yet protect a misspelling, as after `rename recieve to`.

    The corrector is asked about the text as it would be with the right spelling next.
    """
    if not (found := _BEFORE_RIGHT_SPELLING.fullmatch(context, edit.end)):
        return False
    line = context[context.rfind("\n", 0, edit.start) + 1 : edit.end]
    whole = f"{line}{found['quote'] or ''} to {edit.replacement}"
    spared = predictor.correct(whole, threshold=TYPING.report, rescore=False).spared
    return any(span.end == len(line) for span in spared)


def _pronoun(predictor: Predictor, context: str) -> Edit | None:
    """The capital of an "i" that ends the context, if the writer starts sentences with capitals."""
    if not (found := _PRONOUN.search(context)) or not _CAPITALISED_SENTENCE.search(context):
        return None
    start = found.start()
    if "i" in (context[start:], context[start:-1]) and _BEFORE_THE_LETTER_I.search(context[:start]):
        return None
    line_start = context.rfind("\n", 0, start) + 1
    for doubt in predictor.check(context[line_start:] + " ", capitals=True):
        if line_start + doubt.start == start and doubt.sure and doubt.kind == "capital":
            return doubt.moved(line_start)
    return None


def _is_code(text: str, edit: Edit) -> bool:
    """Whether the word is on a line that is indented as code, or inside inline code."""
    line = text[max(edit.end - MAX_LINE_LENGTH, 0) : edit.end].rpartition("\n")[2]
    return len(re.findall("`+", line)) % 2 == 1 or line.startswith(_CODE_INDENTS)


def _is_secret(predictor: Predictor, text: str, edit: Edit) -> bool:
    """Whether the word is a secret. It is right as typed, and undoing a fix would record it."""
    before = text[max(edit.end - MAX_LINE_LENGTH, 0) : edit.end]
    return any(end == len(before) for _, end in predictor.profile.secrets(before))
