"""A domain's term that was typed as two good words: "air pods" for "airpods".

The ranker has learnt from general text that two accepted words are hardly ever one, so it passes
over these. An adapted model lists its terms, and for them the noisy channel decides alone.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from math import log10
from typing import TYPE_CHECKING

import numpy as np

from predictor.lm.vocabulary import EOS, UNK
from predictor.results import Edit, Reading
from predictor.spelling.lexicon.section_names import TERMS
from predictor.spelling.restyling import NEARBY
from predictor.text.case import styled_like, with_capitals
from predictor.text.characters import sort_key
from predictor.text.token_fields import END, GAP, KIND, ONE_SPACE, START, WORD

if TYPE_CHECKING:
    from predictor.spelling.lexicon.entries import OwnWords
    from predictor.spelling.speller import Speller
    from predictor.text.scanner import Tokens

STRAY_SPACE = log10(0.01)  # P(a space is typed inside it | a term)
MIN_CONFIDENCE = 2 / 3
_COMMON = 2e-4  # uses a sentence


class WordSet:
    """The words whose sorted ids are in a section. It is empty if the model lacks the section."""

    def __init__(self, speller: Speller, section: str) -> None:
        self._words = speller.words
        self._ids: Sequence[int] = ()
        if section in speller.archive:
            self._ids = speller.archive.checked(section, np.uint32).data

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, word: str) -> bool:
        if (index := self._words.get(word)) < 0:
            return False
        at = bisect_left(self._ids, index)
        return at < len(self._ids) and self._ids[at] == index

    def has_prefix(self, prefix: str) -> bool:
        key, key_of = sort_key(prefix), self._words.sort_key
        at = bisect_left(self._ids, key, key=key_of)
        return at < len(self._ids) and key_of(self._ids[at]).startswith(key)


class Terms(WordSet):
    def __init__(self, speller: Speller, own: OwnWords, banned: Container[str]) -> None:
        super().__init__(speller, TERMS)
        self._speller, self._own, self._banned = speller, own, banned

    def with_joins(
        self, edits: list[Edit], text: str, offset: int, tokens: Tokens, threshold: float | None
    ) -> list[Edit]:
        """The edits, and the joins into terms that no sure edit is in the way of.

        The tokens are those of the part of the text that starts at `offset`.
        """
        least = MIN_CONFIDENCE if threshold is None else threshold
        joins = (self._join(text, offset, tokens, at) for at in self._halves(tokens))
        sure = [join for join in joins if join and join.confidence >= least]
        return _apart(sure, edits) + edits

    def _halves(self, tokens: Tokens) -> Iterator[int]:
        """Where two words, neither of them the person's own, spell a term."""
        rows = tokens.rows
        for at, keys in enumerate(pairwise(map(tokens.key, range(tokens.count - 1)))):
            word = keys[0] + keys[1]
            if (
                word in self
                and rows[at, KIND] == rows[at + 1, KIND] == WORD
                and rows[at + 1, GAP] == ONE_SPACE
                and word not in self._banned
                and all(self._own.words.get(key) < 0 for key in keys)
            ):
                yield at

    def _join(self, text: str, offset: int, tokens: Tokens, at: int) -> Edit | None:
        speller, word = self._speller, tokens.key(at) + tokens.key(at + 1)
        term = speller.words.get(word)
        first, second, following = (
            speller.words.get(tokens.key(index) or "</s>", UNK) for index in range(at, at + 3)
        )
        start, end = offset + tokens.rows[at, START], offset + tokens.rows[at + 1, END]
        has_capitals = not text[max(start - NEARBY, 0) : end + NEARBY].islower()
        if (has_capitals or text[-1] in ".!?\n") and _is_everyday_pair(speller, first, second):
            return None
        apart, together = (
            sum(map(speller.scorer.context(tokens, at).push, ids))
            for ids in ((first, second, following), (term, following))
        )
        confidence = 1 / (1 + 10 ** min(apart - together - STRAY_SPACE, 30))
        if speller.casing and has_capitals:
            word = with_capitals(word, speller.casing.usual[term])
        typed = text[start:end]
        word = styled_like(typed, word)
        readings = (
            Reading(typed, 1 - confidence, 0.0, apart),
            Reading(word, confidence, STRAY_SPACE, together),
        )
        return Edit(start, end, typed, word, confidence, "join", (), True, readings)


def _apart(joins: list[Edit], edits: list[Edit]) -> list[Edit]:
    """The joins that overlap no sure edit."""
    sure = [edit for edit in edits if edit.sure]
    starts = [edit.start for edit in sure]
    last = (bisect_left(starts, join.end) for join in joins)
    return [j for j, at in zip(joins, last, strict=True) if not at or sure[at - 1].end <= j.start]


def _is_everyday_pair(speller: Speller, first: int, second: int) -> bool:
    """Whether two words are common ones that go together, as in "one plus one"."""
    is_common = min(speller.frequencies[[first, second]]) > _COMMON * speller.frequencies[EOS]
    return bool(is_common) and speller.scorer.trie.context([first, second]).matched() > 1
