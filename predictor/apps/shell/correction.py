"""Correcting the quoted text at the cursor of a command line, and nothing else on it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from predictor import Edit, InputError, Predictor, apply_edits
from predictor.apps.shell.quoting import Part, Word, words
from predictor.prose.masks import code

MAX_LINE_LENGTH = 100_000  # characters
_OPTION = re.compile(r"(?:-[A-Za-z]+|[\w.:-]+=)?")  # what may stand before the quote: -m, --text=


class CorrectedLine(NamedTuple):
    line: str
    cursor: int
    edits: list[Edit]  # with offsets into the quoted text


def quoted_text(line: str, cursor: int, shell: str) -> list[Part]:
    """The parts of the quoted argument that the cursor is in, or has only spaces after it."""
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"a command line may have {MAX_LINE_LENGTH:,} characters; use a file")
    begun = [word for word in words(line, shell) if word.start <= cursor]
    if not begun or line[begun[-1].end : cursor].strip(" "):
        return []
    word = begun[-1]
    parts = _after_option(word)
    if word.is_closed:
        return parts
    # A quote that is still open runs on over whatever follows the cursor, which may be options.
    ends = (at for at, part in enumerate(parts) if part.start >= cursor and part.text == " ")
    return parts[: next(ends, len(parts))]


def _after_option(word: Word) -> list[Part]:
    """The parts of a word from its first quote on, if that looks like the start of a text.

    On a continuation line, bash shows nothing of the lines before. So a quote that follows a
    letter, comes first or has a space after it may be one that ends a text.
    """
    first = next((at for at, part in enumerate(word.parts) if part.quote), None)
    if first is None or (word.parts[first].text or "").isspace():
        return []
    option = "".join(part.text or "?" for part in word.parts[:first])
    is_text = _OPTION.fullmatch(option) and (option.endswith("=") or not word.is_command)
    return word.parts[first:] if is_text else []


def corrected(predictor: Predictor, line: str, cursor: int, parts: list[Part]) -> CorrectedLine:
    """The line with the text of these parts corrected, and the cursor at the same place in it.

    >>> line = "git commit -m 'I dont beleive it' --amend"
    >>> print(corrected(Predictor.load(), line, 20, quoted_text(line, 20, "fish")).line)
    git commit -m 'I don\\'t believe it' --amend
    """
    made = list(_line_edits(predictor, line, parts))
    for _, edit in reversed(made):
        if edit.start < cursor:
            cursor = max(cursor, edit.end) - len(edit.original) + len(edit.replacement or "")
    return CorrectedLine(
        apply_edits(line, (edit for _, edit in made)), cursor, [edit for edit, _ in made]
    )


def _line_edits(predictor: Predictor, line: str, parts: list[Part]) -> Iterator[tuple[Edit, Edit]]:
    """Each edit of the text, with the edit of the line that makes it."""
    # Code reads as an identifier of two characters, which also shields the letters that touch it.
    text = "".join(part.text or code(2) for part in parts)
    sources = [part for part in parts for _ in part.text or code(2)]
    for edit in predictor.correct(text).edits:
        touched = sources[edit.start : edit.end]
        start, end, quote = touched[0].start, touched[-1].end, touched[0].quote
        is_plain = all(part.text and (part.quote or part.text == "'") for part in touched)
        if is_plain and quote and quote == touched[-1].quote and _is_inert(edit.replacement or ""):
            written = (edit.replacement or "").replace("'", quote.apostrophe)
            original = line[start:end]
            yield edit, replace(edit, start=start, end=end, original=original, replacement=written)


def _is_inert(text: str) -> bool:
    """Whether it is made of words alone, so that no model can put code on the line."""
    return all(each in " -'’" or unicodedata.category(each)[0] in "LMN" for each in text)
