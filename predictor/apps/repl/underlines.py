"""The words to underline."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from predictor.apps.repl.code_blocks import CodeBlocks
from predictor.apps.repl.passages import ends_line, passage
from predictor.apps.repl.suggestions import remainder

if TYPE_CHECKING:
    from predictor import Edit, Predictor

CHECKED_AT_ONCE = 500  # characters


class Underlines:
    """Finds the doubts in the passages on the screen. Results are cached by passage."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor
        self.ignored: set[str] = set()
        self.code = CodeBlocks()
        self._checked = lru_cache(512)(lambda text, _version: predictor.check(text))

    @property
    def version(self) -> Hashable:
        """A value that changes when the same text may have other doubts."""
        return self.predictor.profile.version, len(self.ignored)

    def between(self, text: str, start: int, end: int, cursor: int | None) -> Iterator[Edit]:
        """The doubts of the passages that touch a span. `cursor` is where a word is being typed."""
        version = self.version
        blocks = self.code.between(text, start, passage(text, end, CHECKED_AT_ONCE)[1])
        while start <= end:
            first, last = passage(text, start, CHECKED_AT_ONCE)
            start = last + ends_line(text, last)
            if any(opening <= first < closing for opening, closing in blocks):
                continue
            piece = text[first:last]
            if cursor is not None and first <= cursor <= last:
                piece = self._without_unfinished(piece, cursor - first)
            for edit in self._checked(piece.rstrip(), version):
                if edit.original not in self.ignored:
                    yield edit.moved(first)

    def _without_unfinished(self, text: str, cursor: int) -> str:
        """Blank out open inline code, or the start of a word: it is too soon to judge them."""
        start = cursor
        if text.count("`") % 2 and text.count("`", 0, cursor) % 2:
            start = text.rindex("`", 0, cursor)
        elif not text[cursor : cursor + 1].isalpha():
            for word in self.predictor.complete(text, cursor=cursor):
                if remainder(word.text, text[word.start : cursor]) is not None:
                    start = word.start
        return text[:start].ljust(cursor) + text[cursor:]


def style_of(doubt: Edit) -> str:
    """A word that is merely unknown, as names are, is marked more quietly than a likely typo."""
    return "class:unknown-word" if doubt.kind == "unknown" else "class:doubtful-word"
