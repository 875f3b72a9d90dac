"""From the decoder's probabilities to edits of the caller's text."""

from __future__ import annotations

from collections.abc import Container
from math import log, prod
from typing import Any

from predictor.results import Edit, EditKind, Reading, Suggestion, apply_edits
from predictor.spelling.channel import COST_UNIT
from predictor.spelling.columns import AMERICAN, BRITISH
from predictor.spelling.lexicon import OwnWords
from predictor.spelling.speller import Speller
from predictor.spelling.terms import TERMS, WordSet, with_joined_terms
from predictor.text.case import styled_like, with_capitals
from predictor.text.characters import fold
from predictor.text.fields import END, START
from predictor.text.scanner import Tokens, scan

# Damaging a right word is taken to be half as bad again as missing a wrong one, and a replacement
# that is wrong two times in three would only hide the typo.
CAUTION, LEAST_CONFIDENCE = 1.5, 1 / 3
DOUBTFUL = 1 / 3  # `check` reports an accepted word that is this likely to be wrong
PLAUSIBLE = 0.05  # and names a replacement that is this likely
ALTERNATIVES = 5
_NAME = 0.8 * 255  # a replacement gets capitals that were not typed if it mostly has them
_LOG10_PER_COST = -COST_UNIT / log(10)


class Corrector:
    """A speller together with one person's words. It never changes; threads may share it."""

    def __init__(
        self, speller: Speller, own: OwnWords | None = None, banned: Container[str] = ()
    ) -> None:
        self.speller, self.own, self.banned = speller, own or speller.no_own_words, banned
        self.terms = WordSet(speller, TERMS)

    def edits(self, text: str, threshold: float | None, doubts: bool, lean: int = 0) -> list[Edit]:
        """The sure edits; with `doubts`, also the words that are doubtful or unknown.

        A `lean` above or below zero asks for British or American replacements.
        """
        tokens = scan(text)
        least = LEAST_CONFIDENCE if threshold is None else threshold
        edits: list[Edit] = []
        for site in self.speller.decoder.decode(
            tokens, self.own, min(least, DOUBTFUL), doubts, ALTERNATIVES + 1
        ):
            edit = self._edit(text, tokens, site, threshold, lean)
            if edit and (edit.sure or doubts) and not (edits and edit.start < edits[-1].end):
                edits.append(edit)
        return with_joined_terms(self, text, tokens, threshold, edits)

    def suggest(self, word: str, k: int) -> list[Suggestion]:
        """What a lone word may stand for, itself included if it is accepted."""
        tokens = scan(word)
        sites = self.speller.decoder.decode(tokens, self.own, 0.0, True, k + 1, 0)
        if tokens.count != 2 and not (
            sites and sites[0][-1][1:] and sites[0][-1][1][1] == tokens.count - 1
        ):
            edits = self.edits(word, None, False) if len(word.split()) == 1 else []
            if not (edits and k):
                return []
            confidence = prod(edit.confidence for edit in edits)  # for "well-knwon" and the like
            return [Suggestion(apply_edits(word, edits), 0, len(word), confidence)]
        start, end = tokens.rows[0, START], tokens.rows[tokens.count - 2, END]
        typed = word[start:end]
        is_right = self.accepts(fold(typed))
        if not sites:
            return [Suggestion(typed, start, end, 1.0)] if is_right else []
        _, _, _, _, (as_typed, *others) = sites[0]
        found = [
            Suggestion(text, start, end, reading[0])
            for text, reading in self._written(word, tokens, 0, others, True, 0)
            if reading[1] == tokens.count - 1
        ]
        if is_right or (as_typed[4] and self.accepts(fold(typed)[:-2])):
            found.append(Suggestion(typed, start, end, as_typed[0]))
            found.sort(key=lambda suggestion: -suggestion.probability)
        return found[:k]

    def accepts(self, key: str) -> bool:
        return (
            self.own.words.get(key) >= 0
            or self.speller.accepts(key)
            or self.speller.is_english(key)
        )

    def is_typo(self, word: str) -> bool:
        """Whether a word on its own, in running text, would be corrected or doubted."""
        return any(edit.kind != "unknown" for edit in self.edits(word, None, True))

    def _edit(
        self, text: str, tokens: Tokens, site: Any, threshold: float | None, lean: int
    ) -> Edit | None:
        token, accepted, has_capitals, usual_lean, (as_typed, *others) = site
        if self.speller.is_english(tokens.key(token)):
            return None
        ranked = self._written(text, tokens, token, others, has_capitals, lean or usual_lean)
        replacement, (confidence, span, parts, *_) = ranked[0] if ranked else (None, (0.0, 1, ()))
        is_term = bool(self.terms and replacement and fold(replacement) in self.terms)
        if is_term and accepted and span > 1:
            return None  # `with_joined_terms` decides that
        if threshold is None:
            # An unknown word that is near one of a domain's own terms is seldom another name.
            caution = 0 if is_term and not accepted else CAUTION
            sure = confidence >= max(LEAST_CONFIDENCE, caution * as_typed[0])
        else:
            sure = bool(ranked) and confidence >= threshold
        if not sure and accepted and confidence < DOUBTFUL:
            return None
        kind: EditKind = "real-word" if accepted else "spelling"
        if not sure and not accepted and as_typed[0] > 1 - DOUBTFUL:
            kind = "unknown"
        elif span > 1 or len(parts) > 1:
            kind = "join" if span > 1 else "split"
        if not sure and confidence < PLAUSIBLE:
            replacement, span, kind = None, 1, "unknown"
        start, end = tokens.rows[token, START], tokens.rows[token + span - 1, END]
        original = text[start:end]
        rivals = [(new, reading) for new, reading in ranked if reading[1] == span]
        rivals = rivals[: ALTERNATIVES + 1]
        return Edit(
            start,
            end,
            original,
            replacement,
            confidence if replacement else 0.0,
            kind,
            tuple(new for new, _ in rivals if new != replacement)[:ALTERNATIVES],
            sure,
            tuple(
                Reading(new, reading[0], reading[5] * _LOG10_PER_COST + 0.0, reading[6])
                for new, reading in [(original, as_typed), *rivals]
            ),
        )

    def _written(
        self, text: str, tokens: Tokens, token: int, readings: list[Any], capitals: bool, lean: int
    ) -> list[tuple[str, Any]]:
        """The readings as they would stand in the text, best first.

        The two spellings of one word count as one reading, in the spelling that `lean` favours.
        """
        start, end, *_ = tokens.row(token)
        typed, flags = text[start:end], self.speller.flags
        is_plain = typed.islower() and typed.isascii()
        found: dict[str, Any] = {}
        spelt: dict[int, list[int]] = {}  # the spelling that stands for each pair of twins
        for reading in readings:
            probability, _, parts, own, possessive, _, _ = reading
            if flags[parts[0]] & (AMERICAN | BRITISH) and len(parts) == 1:
                american, british = (twins.get(parts[0], parts[0]) for twins in self.speller.twins)
                favoured = [british if lean > 0 else american] if lean else parts
                parts = spelt.setdefault(american, favoured)
            word = self.own.written[own] if own >= 0 else self._phrase(parts, capitals)
            if self.banned and any(part in self.banned for part in fold(word).split()):
                continue
            word = word + "'s" if possessive else word
            word = word if is_plain else styled_like(typed, word)
            if "'" in word and "'" not in typed and "’" in text[max(start - 500, 0) : end + 500]:
                word = word.replace("'", "’")
            first = found.get(word)
            found[word] = (min(first[0] + probability, 1.0), *first[1:]) if first else reading
        found.pop(typed, None)
        return sorted(found.items(), key=lambda item: -item[1][0])

    def _phrase(self, ids: list[int], capitals: bool) -> str:
        """Words, with names in their usual case unless the writer uses no capitals at all."""
        if len(ids) > 1:
            return " ".join(self._phrase([each], capitals) for each in ids)
        word, casing = self.speller.words.word(ids[0]), self.speller.casing
        if capitals and casing and casing.capitalised.item(ids[0]) > _NAME:
            return with_capitals(word, casing.usual[ids[0]])
        return word if capitals else word.lower()
