"""From the decoder's probabilities to edits of the caller's text."""

from __future__ import annotations

from collections.abc import Container, Mapping
from math import prod
from typing import NamedTuple

from predictor.policy import CORRECT, Policy
from predictor.results import Edit, EditKind, Reading, Suggestion, apply_edits, without_overlaps
from predictor.spelling.capitals_and_dialect import missing_capitals
from predictor.spelling.decoder.lattice_fields import (
    ALONE,
    BOTH_SWEEPS,
    DIGIT_KEY,
    DOUBLED,
    HELD_SHIFT,
    JOIN,
    KEEP,
    MISSED_SPACE_BAR,
    MISSING_SPACE,
    MOVED_SPACE,
    SECOND_LOOK,
    SPLIT,
)
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.restyling import Restyler
from predictor.spelling.speller import Speller
from predictor.text.characters import fold, sort_key
from predictor.text.chunks import CHUNK, chunks
from predictor.threads import in_threads

PLAUSIBLE = 0.05  # a doubt names a replacement that is this likely
ALTERNATIVES = 5
SOFT_HYPHEN = "\u00ad"
MAX_LONE_WORD_LENGTH = 1000  # characters, with its hyphens and spaces
_NO_CANDIDATE = Candidate(0.0, KEEP, 0, [], -1, False, 0.0, 0.0, None)
_KINDS: dict[int, EditKind] = {
    JOIN: "join",
    SPLIT: "split",
    MISSING_SPACE: "split",
    MISSED_SPACE_BAR: "split",
    MOVED_SPACE: "split",
    DOUBLED: "doubled",
    DIGIT_KEY: "spelling",
    HELD_SHIFT: "capital",
}


class _Request(NamedTuple):
    text: str
    policy: Policy
    doubts: bool
    dialect_bias: int
    mode: int


class Corrector:
    """A speller together with one person's words. It never changes; threads may share it."""

    def __init__(
        self, speller: Speller, own: OwnWords | None = None, banned: Container[str] = ()
    ) -> None:
        self.speller, self.own = speller, own or speller.no_own_words
        self.banned = banned
        self._restyler = Restyler(speller, self.own, banned)

    def with_vouched(self, uses: Mapping[str, int]) -> Corrector:
        """A corrector with the same person's words, that also weighs these as evidence."""
        return Corrector(self.speller, self.speller.own_words(self.own.written, uses), self.banned)

    def edits(
        self,
        text: str,
        policy: Policy = CORRECT,
        *,
        doubts: bool = False,
        dialect_bias: int = 0,
        rescore: bool = False,
    ) -> list[Edit]:
        """The edits that a policy is sure of; with `doubts`, also doubtful and unknown words.

        A `dialect_bias` above or below zero asks for British or American replacements. With
        `rescore`, undecided words get a second look, if the model is one that the rescorer suits.
        """
        mode = SECOND_LOOK if rescore and self.speller.kind is ModelKind.ENGLISH else BOTH_SWEEPS
        policy = policy.without_context() if self.speller.kind is ModelKind.LANGUAGE else policy
        request = _Request(text, policy, doubts, dialect_bias, mode)
        if len(text) <= CHUNK:
            return self._edits(request, 0, text)
        found = in_threads(lambda chunk: self._edits(request, *chunk), chunks(text))
        return [edit for edits in found for edit in edits]

    def suggest(self, word: str, k: int) -> list[Suggestion]:
        """What a lone word may stand for, itself included if it is accepted."""
        if len(word) > MAX_LONE_WORD_LENGTH:
            return []
        start, end = len(word) - len(word.lstrip()), len(word.rstrip())
        typed = word[start:end].replace(SOFT_HYPHEN, "")
        tokens = self.speller.scan(typed)
        sites = self.speller.decoder.decode(tokens, self.own, mode=ALONE, max_candidates=k + 1)
        site = sites[0]._replace(has_capitals=True, dialect_bias=0) if sites else None
        found = [
            Suggestion(text, start, end, candidate.probability)
            for text, candidate in (self._restyler.of(site, typed, 0) if site else [])
            if site and (site.start, candidate.end) == (0, len(typed))
        ]
        if tokens.count != 2:  # one word, and the end of its sentence
            return (found or self._mended_compound(word))[:k]
        key = self.speller.language.fold(typed)
        is_possessive = site and site.as_typed.is_possessive and self.accepts(key[:-2])
        if self.speller.is_right_as_written(typed):
            return [Suggestion(word[start:end], start, end, 1.0)][:k]
        if is_possessive or self.accepts(key):
            found.append(
                Suggestion(word[start:end], start, end, site.as_typed.probability if site else 1.0)
            )
            found.sort(key=lambda suggestion: -suggestion.probability)
        return found[:k]

    def accepts(self, key: str) -> bool:
        """Whether a folded word is known to be a word, by the model or by the person."""
        speller = self.speller
        return self.own.is_own(key) or speller.accepts(key) or speller.lacks_english_word(key)

    def edit_of_word(self, word: str, *, opens_sentence: bool = False) -> Edit | None:
        """The edit or the doubt for a word that comes with no text around it.

        `suggest` takes a word to be misspelt, as people seldom ask about a right one. This judges
        it as a word of running text.

        Args:
            word: The word as it was written, with its capitals.
            opens_sentence: Judge it as a sentence's first, where a capital is no sign of a name.
        """
        before = "" if opens_sentence else f"{self.speller.neutral_word} "
        edits = self.edits(before + word, doubts=True)
        return next((e.moved(-len(before)) for e in edits if e.start >= len(before)), None)

    def is_typo(self, word: str) -> bool:
        """Whether a word would be corrected or doubted. One that is merely unknown is no typo."""
        edit = self.edit_of_word(word)
        return edit is not None and edit.kind not in ("unknown", "capital")

    def _mended_compound(self, word: str) -> list[Suggestion]:
        """The correction of a hyphenated word such as "well-knwon", if it has one."""
        edits = self.edits(word) if len(word.split()) == 1 else []
        confidence = prod(edit.confidence for edit in edits)
        return [Suggestion(apply_edits(word, edits), 0, len(word), confidence)] if edits else []

    def _edits(self, request: _Request, offset: int, chunk: str) -> list[Edit]:
        """The edits for one chunk of a long text. They follow the style of the whole text."""
        tokens, policy = self.speller.scan(chunk), request.policy
        sites = self.speller.decoder.decode(
            tokens,
            self.own,
            mode=request.mode,
            min_doubt=min(policy.change, policy.report),
            with_unknown=request.doubts,
            max_candidates=ALTERNATIVES + 1,
        )
        edits = []
        for site in sites:
            if self.speller.is_right_as_written(chunk[site.start : site.as_typed.end]):
                continue
            if not self.speller.lacks_english_word(tokens.key(site.token)):
                edit = self._edit(request, offset, site)
                if edit and (edit.sure or request.doubts):
                    edits.append(edit)
        if request.doubts and self.speller.kind is ModelKind.LANGUAGE:
            doubted = {edit.start for edit in edits}
            lacking = missing_capitals(self.speller, self.own, chunk, tokens)
            edits += [each.moved(offset) for each in lacking if each.start + offset not in doubted]
        return without_overlaps(edits) if len(edits) > 1 else edits

    def _edit(self, request: _Request, offset: int, site: Site) -> Edit | None:
        """The edit or the doubt that a site calls for, if it calls for either."""
        if request.dialect_bias:
            site = site._replace(dialect_bias=request.dialect_bias)
        ranked = self._restyler.of(site, request.text, offset)
        replacement, best = ranked[0] if ranked else (None, _NO_CANDIDATE)
        policy, as_typed = request.policy, site.as_typed.probability
        typed = request.text[offset + site.start : offset + best.end]
        is_plain = replacement is not None and _is_plain(site, typed, replacement)
        is_slip = is_plain and not site.is_accepted
        sure = bool(ranked) and policy.is_sure(
            best.probability, as_typed, site.other_errors, is_slip
        )
        if not sure and site.is_accepted and best.probability < policy.report:
            return None
        if not sure and best.probability < PLAUSIBLE:
            replacement, best = None, _NO_CANDIDATE
        end = best.end or site.as_typed.end
        original = request.text[offset + site.start : offset + end]
        sure = sure and not self._may_lack_other_accents(original, ranked)
        sure = sure and not self.speller.language.is_former_spelling(original, replacement or "")
        seems_right = not (sure or site.is_accepted) and 1 - as_typed < policy.report
        kind = "unknown" if seems_right or replacement is None else _kind(site, best)
        if kind == "unknown" and self.own.words.get(fold(original).removesuffix("'s")) >= 0:
            return None  # a word that is vouched for is not unknown
        rivals = [(new, each) for new, each in ranked if each.end == end]
        return Edit(
            offset + site.start,
            offset + end,
            original,
            replacement,
            best.probability,
            kind,
            tuple(new for new, _ in rivals if new != replacement)[:ALTERNATIVES],
            sure,
            tuple(
                Reading(new, each.probability, each.channel, each.language_model, each.rescorer)
                for new, each in [(original, site.as_typed), *rivals]
            ),
            site.features,
            1 - as_typed,
            is_plain,
        )

    def _may_lack_other_accents(self, typed: str, ranked: list[tuple[str, Candidate]]) -> bool:
        """Whether other accents would mend a text too, so that only its context could decide.

        "czesc" is "część" or "cześć", and "se rie" is rather "se ríe" than "serie".
        """
        if self.speller.kind is not ModelKind.LANGUAGE:
            return False
        (meant, best), *others = ranked
        if best.change == JOIN:
            return any(
                map(self.speller.listed_correction, self.speller.language.fold(typed).split())
            )
        rivals = (new for new, each in others if each.probability >= PLAUSIBLE)
        return sort_key(meant) in map(sort_key, rivals)


def _is_plain(site: Site, typed: str, meant: str) -> bool:
    """Whether an error is a slip that could hardly be a rare word or a name.

    It is a word typed twice alike, or it lacks an apostrophe, or its letters are out of order, or a
    list of misspellings has it. The ranker is too sure of other words in technical text: one in
    eight of those that it is 95% sure of are right, as "debuggee" is.
    """
    if typed.split() == [meant, meant] or typed == meant.replace("'", "").replace("’", ""):
        return True
    is_slip = typed.islower() and sorted(typed) == sorted(meant)
    is_slip = is_slip or bool(site.features["reading.is_known_misspelling"])
    return is_slip and not site.features["typed.in_dictionaries"]  # as they list "inout"


def _kind(site: Site, best: Candidate) -> EditKind:
    return _KINDS.get(best.change, "real-word" if site.is_accepted else "spelling")
