"""A site's candidates as they would stand in the text: in the writer's case, quotes and dialect."""

from __future__ import annotations

from collections.abc import Container

from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.lexicon.word_fields import AMERICAN, BRITISH
from predictor.spelling.speller import Speller
from predictor.text.case import styled_like, with_capitals
from predictor.text.characters import fold

_NAME = 0.8 * 255  # a replacement gets capitals that were not typed if it mostly has them
NEARBY = 500  # characters on each side that show the writer's style


class Restyler:
    """Writes candidates as text. It drops those with a `banned` word."""

    def __init__(self, speller: Speller, own: OwnWords, banned: Container[str]) -> None:
        self.speller, self.own, self.banned = speller, own, banned

    def of(self, site: Site, text: str, start: int, end: int) -> list[tuple[str, Candidate]]:
        """The replacements for text[start:end], best first. Those that look alike count as one."""
        typed = text[start:end]
        is_plain = typed.islower() and typed.isascii()
        found: dict[str, Candidate] = {}
        spellings: dict[int, int] = {}
        for candidate in site.others:
            if candidate.own >= 0:
                new = self.own.written[candidate.own]
            elif len(ids := candidate.words) == 1:
                new = self._cased(
                    self._spelling(ids[0], site.dialect_bias, spellings), site.has_capitals
                )
            else:
                new = " ".join(self._cased(word, site.has_capitals) for word in ids)
            if self.banned and any(word in self.banned for word in fold(new).split()):
                continue
            new = new + "'s" if candidate.is_possessive else new
            new = new if is_plain else styled_like(typed, new)
            if "'" in new and "'" not in typed and _is_curly(text, start, end):
                new = new.replace("'", "’")
            found[new] = _together(found[new], candidate) if new in found else candidate
        found.pop(typed, None)
        return sorted(found.items(), key=lambda item: -item[1].probability)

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
        word, casing = self.speller.words.word(index), self.speller.casing
        if has_capitals and casing and casing.capitalised.item(index) > _NAME:
            return with_capitals(word, casing.usual[index])
        return word if has_capitals else word.lower()


def _is_curly(text: str, start: int, end: int) -> bool:
    return text.find("’", max(start - NEARBY, 0), end + NEARBY) >= 0


def _together(first: Candidate, second: Candidate) -> Candidate:
    return first._replace(probability=min(first.probability + second.probability, 1.0))
