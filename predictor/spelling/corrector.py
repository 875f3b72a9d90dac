"""From the decoder's probabilities to edits of the caller's text."""

from __future__ import annotations

from collections.abc import Container, Mapping
from math import log, prod
from typing import NamedTuple

from predictor.results import Edit, EditKind, Reading, Suggestion, apply_edits, without_overlaps
from predictor.spelling.capitals_and_dialect import missing_capitals
from predictor.spelling.decoder.lattice_fields import (
    ALONE,
    BOTH_SWEEPS,
    DIGIT_KEY,
    DOUBLED,
    JOIN,
    KEEP,
    MISSED_SPACE_BAR,
    MISSING_SPACE,
    SECOND_LOOK,
    SPLIT,
)
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.personal_names import is_personal_name
from predictor.spelling.restyling import Restyler
from predictor.spelling.speller import Speller
from predictor.text.characters import fold
from predictor.text.chunks import CHUNK, chunks
from predictor.threads import in_threads

# Damaging a right word is taken to be half as bad again as missing a wrong one, and a replacement
# that is wrong two times in three would only hide the typo.
CAUTION, MIN_CONFIDENCE = 1.5, 1 / 3
DOUBTFUL = 1 / 3  # `check` reports an accepted word that is this likely to be wrong
PLAUSIBLE = 0.05  # and names a replacement that is this likely
ALTERNATIVES = 5
# A plain misspelling has this many letters and this confidence, and few projects have it in a name.
MIN_PLAIN_LENGTH, PLAIN_CONFIDENCE, MAX_PLAIN_IN_NAMES = 5, 0.5, log(1 + 2.5)
SOFT_HYPHEN = "\u00ad"
MAX_LONE_WORD_LENGTH = 1000  # characters, with its hyphens and spaces
_NO_CANDIDATE = Candidate(0.0, KEEP, 0, [], -1, False, 0.0, 0.0, None)
_KINDS: dict[int, EditKind] = {
    JOIN: "join",
    SPLIT: "split",
    MISSING_SPACE: "split",
    MISSED_SPACE_BAR: "split",
    DOUBLED: "doubled",
    DIGIT_KEY: "spelling",
}


class _Request(NamedTuple):
    text: str
    threshold: float | None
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
        threshold: float | None,
        doubts: bool,
        dialect_bias: int = 0,
        rescore: bool = False,
    ) -> list[Edit]:
        """The sure edits; with `doubts`, also the words that are doubtful or unknown.

        A `dialect_bias` above or below zero asks for British or American replacements. With
        `rescore`, undecided words get a second look, if the model is one that the rescorer suits.
        """
        mode = SECOND_LOOK if rescore and self.speller.can_rescore else BOTH_SWEEPS
        request = _Request(text, threshold, doubts, dialect_bias, mode)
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
        if is_possessive or self.accepts(key):
            found.append(
                Suggestion(word[start:end], start, end, site.as_typed.probability if site else 1.0)
            )
            found.sort(key=lambda suggestion: -suggestion.probability)
        return found[:k]

    def accepts(self, key: str) -> bool:
        """Whether a folded word is known to be a word, by the model or by the person."""
        return self.own.is_own(key) or self.speller.accepts(key) or self.speller.is_english(key)

    def is_typo(self, word: str, *, min_count: float = 0, opens_sentence: bool = False) -> bool:
        """Whether a word, with no context to go by, would be corrected or doubted.

        A word that is merely unknown, as a name is, is not a typo.

        Args:
            word: The word as it was written, with its capitals.
            min_count: Above zero, only a sure correction counts, and only if the model's corpus
                has each word of the replacement this many times.
            opens_sentence: Judge the word as the first of a sentence, where a capital is no sign
                of a name. Otherwise it stands after "and", which any kind of word may follow.
        """
        text = word if opens_sentence else f"and {word}"
        if not min_count:
            doubts = self.edits(text, None, True)
            return any(edit.kind not in ("unknown", "capital") for edit in doubts)
        for edit in self.edits(text, None, False):
            ids = map(self.speller.words.get, fold(edit.replacement or "").split())
            if all(id >= 0 and self.speller.frequencies[id] >= min_count for id in ids):
                return True
        return False

    def plain_correction(self, word: str) -> Edit | None:
        """The edit for a word that is plainly misspelt, wherever it stands; otherwise None.

        A model with a dictionary knows of none: names in code drop their accents on purpose.
        """
        key = fold(word)
        if self.speller.dictionary or len(key) < MIN_PLAIN_LENGTH or self.accepts(key):
            return None
        meant = self.speller.listed_correction(key)
        if not meant or _is_clipped_or_prefixed(key, meant):
            return None
        for edit in self.edits(f"and {key}", PLAIN_CONFIDENCE, False):
            is_jargon = edit.features.get("typed.in_names", 0) > MAX_PLAIN_IN_NAMES
            if edit.original == key and (edit.replacement or "").isalpha() and not is_jargon:
                return edit.moved(-len("and "))
        return None

    def _mended_compound(self, word: str) -> list[Suggestion]:
        """The correction of a hyphenated word such as "well-knwon", if it has one."""
        edits = self.edits(word, None, False) if len(word.split()) == 1 else []
        confidence = prod(edit.confidence for edit in edits)
        return [Suggestion(apply_edits(word, edits), 0, len(word), confidence)] if edits else []

    def _edits(self, request: _Request, offset: int, chunk: str) -> list[Edit]:
        """The edits for one chunk of a long text. They follow the style of the whole text."""
        tokens, threshold = self.speller.scan(chunk), request.threshold
        sites = self.speller.decoder.decode(
            tokens,
            self.own,
            mode=request.mode,
            min_doubt=min(MIN_CONFIDENCE if threshold is None else threshold, DOUBTFUL),
            with_unknown=request.doubts,
            max_candidates=ALTERNATIVES + 1,
        )
        edits = []
        for site in sites:
            if not self.speller.is_english(tokens.key(site.token)):
                edit = self._edit(request, offset, site)
                if edit and (edit.sure or request.doubts):
                    edits.append(edit)
        if request.doubts and self.speller.dictionary:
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
        needed = request.threshold
        if needed is None:
            needed = max(MIN_CONFIDENCE, CAUTION * site.as_typed.probability)
        sure = bool(ranked) and best.probability >= needed
        if not sure and site.is_accepted and best.probability < DOUBTFUL:
            return None
        if not sure and best.probability < PLAUSIBLE:
            replacement, best = None, _NO_CANDIDATE
        end = best.end or site.as_typed.end
        original = request.text[offset + site.start : offset + end]
        if best.change == JOIN and self._has_word_without_accents(original):
            sure = False  # "se rie" is rather "se ríe" than "serie"
        span, is_of_a_language = (offset + site.start, offset + end), self.speller.dictionary
        if is_of_a_language and is_personal_name(
            self.speller, request.text, *span, replacement or ""
        ):
            return None
        kind = _kind(site, best, sure)
        if kind == "unknown" and self.own.words.get(fold(original).removesuffix("'s")) >= 0:
            return None  # it is vouched for, and it seems right
        if kind == "real-word" and _is_beside(
            replacement, request.text, offset + site.start, offset + end
        ):
            return None  # "an a error" is not mended by "an an error"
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
        )

    def _has_word_without_accents(self, text: str) -> bool:
        """Whether a text has a word that lacks only its accents.

        Those are the misspellings that a model with a dictionary lists.
        """
        keys = self.speller.language.fold(text).split()
        return bool(self.speller.dictionary) and any(map(self.speller.listed_correction, keys))


def _is_beside(word: str | None, text: str, start: int, end: int) -> bool:
    """Whether a word stands just before or just after text[start:end]."""
    before, after = text[max(start - 50, 0) : start].split(" "), text[end : end + 50].split(" ")
    return fold(word or "") in map(fold, [*before[-2:-1], *after[1:2]])


def _is_clipped_or_prefixed(typed: str, meant: str) -> bool:
    """Whether a word differs from another as names do on purpose: "conver", "ttest", "ilter"."""
    is_clipped = meant.startswith(typed) and meant != typed + typed[-1]
    return is_clipped or meant.endswith(typed) or typed[1:] == meant


def _kind(site: Site, best: Candidate, sure: bool) -> EditKind:
    seems_right = not sure and not site.is_accepted and site.as_typed.probability > 1 - DOUBTFUL
    if seems_right or best is _NO_CANDIDATE:
        return "unknown"
    return _KINDS.get(best.change, "real-word" if site.is_accepted else "spelling")
