"""A site's candidates as they would stand in the text: in the writer's case, quotes and dialect."""

from __future__ import annotations

import re
from collections.abc import Container

from predictor.spelling.decoder.lattice_fields import (
    DOUBLED,
    HELD_SHIFT,
    JOIN,
    JOINTS,
    MISSING_SPACE,
)
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.lexicon.word_fields import AMERICAN, BRITISH
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.speller import Speller
from predictor.text.case import styled_like, with_capitals
from predictor.text.characters import fold

_NAME = 0.8 * 255  # a replacement gets capitals that were not typed if it mostly has them
NEARBY = 500  # characters on each side that show the writer's style
_QUOTE = re.compile(r"(?<![\w.,!?])(['‘’])|['’](?!\w)")  # the group holds one that opens


class Restyler:
    """Writes candidates as text. It drops those with a `banned` word."""

    def __init__(self, speller: Speller, own: OwnWords, banned: Container[str]) -> None:
        self.speller, self.own, self.banned = speller, own, banned
        self.language = speller.language

    def of(self, site: Site, text: str, offset: int) -> list[tuple[str, Candidate]]:
        """The replacements for a site, best first. Those that look alike count as one.

        The site's positions are counted from `offset` in the text.
        """
        found: dict[str, Candidate] = {}
        spellings: dict[int, int] = {}
        first_spelling: dict[str, str] = {}  # of those that differ only in optional letters
        start = offset + site.start
        for candidate in site.others:
            end = offset + candidate.end
            typed = text[start:end]
            new = self._written(site, candidate, typed, spellings)
            if new == typed or (self.banned and any(w in self.banned for w in fold(new).split())):
                continue
            if self.speller.kind is ModelKind.LANGUAGE:
                if self._is_no_mend(typed, new) or self._is_offensive(candidate):
                    continue
                new = first_spelling.setdefault(self.language.plain(new), new)
            if "'" in new and "'" not in typed:
                if _has_stray_apostrophe(text, start, end):
                    candidate = candidate._replace(end=candidate.end + 1)
                if text.find("’", max(start - NEARBY, 0), end + NEARBY) >= 0:
                    new = new.replace("'", "’")
            found[new] = _together(found[new], candidate) if new in found else candidate
            if self.language.former and self.language.is_former_spelling(typed, new):
                return [(new, found[new])]  # "daß" is "dass", however much commoner "das" is
        return sorted(found.items(), key=lambda item: -item[1].probability)

    def _is_no_mend(self, typed: str, new: str) -> bool:
        """Whether a replacement ends in an elision, or changes only optional letters."""
        before, after = (self.language.plain(self.language.fold(each)) for each in (typed, new))
        return before == after or new.endswith(("'", "’"))

    def _is_offensive(self, candidate: Candidate) -> bool:
        """Whether a candidate has a taboo word. It keeps its share of the probability, so that
        a mistyped obscenity is not turned into the harmless word that comes next.
        """
        return any(self.speller.is_taboo(self.speller.words.word(w)) for w in candidate.words)

    def _written(
        self, site: Site, candidate: Candidate, typed: str, spellings: dict[int, int]
    ) -> str:
        ids = candidate.words
        if candidate.change == DOUBLED:
            return typed.split()[0]
        if candidate.change == HELD_SHIFT:
            return typed.capitalize()
        if candidate.change == MISSING_SPACE:
            head, mark, tail = typed.partition(self.speller.words.word(ids[1]))
            return f"{self._respelt(head, ids[0])}{mark} {self._respelt(tail, ids[-1])}"
        if candidate.own >= 0:
            new = self.own.written[candidate.own]
        elif candidate.change in JOINTS:
            new = JOINTS[candidate.change].join(map(self.speller.words.word, ids))
        else:
            ids = [self._spelling(ids[0], site.dialect_bias, spellings)] if len(ids) == 1 else ids
            words = [self._cased(word, site.has_capitals) for word in ids]
            new = words[0] if len(words) == 1 else self.language.joined(words)
        new = new + "'s" if candidate.is_possessive else new
        if typed.islower() and typed.isascii():
            return new
        return styled_like(
            typed if candidate.change != JOIN else typed.split()[0], new, self.language
        )

    def _respelt(self, typed: str, word: int) -> str:
        meant = self.speller.words.word(word)
        return typed if fold(typed) == meant else styled_like(typed, meant)

    def _spelling(self, word: int, dialect_bias: int, chosen: dict[int, int]) -> int:
        """The variant that the bias favours; with no bias, the one that was ranked first."""
        if not self.speller.flags[word] & (AMERICAN | BRITISH):
            return word
        american, british = (variants.get(word, word) for variants in self.speller.variants)
        return chosen.setdefault(
            american, british if dialect_bias > 0 else american if dialect_bias else word
        )

    def _cased(self, index: int, has_capitals: bool) -> str:
        """A name has its usual case, unless the writer uses no capitals at all."""
        word = self.speller.standard_spelling(self.speller.words.word(index))
        casing = self.speller.casing
        if has_capitals and casing and casing.capitalised.item(index) > _NAME:
            return with_capitals(word, casing.usual[index], self.language)
        return word if has_capitals else word.lower()


def _has_stray_apostrophe(text: str, start: int, end: int) -> bool:
    """Whether a word is followed by an apostrophe that closes no quotation, as in "didnt'"."""
    is_followed = text[end : end + 1] in ("'", "’")
    quotes = _QUOTE.findall(text, max(start - NEARBY, 0), start) if is_followed else []
    return is_followed and not (quotes and quotes[-1])


def _together(first: Candidate, second: Candidate) -> Candidate:
    return first._replace(probability=min(first.probability + second.probability, 1.0))
