"""From the decoder's probabilities to edits of the caller's text."""

from __future__ import annotations

from collections.abc import Container
from math import prod

from predictor.results import Edit, EditKind, Reading, Suggestion, apply_edits, without_overlaps
from predictor.spelling.decoder.lattice_fields import ALONE
from predictor.spelling.decoder.sites import Candidate, Site
from predictor.spelling.domain_terms import Terms
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.restyling import Restyler
from predictor.spelling.speller import Speller
from predictor.text.characters import fold
from predictor.text.chunks import CHUNK, chunks
from predictor.text.scanner import Tokens, scan
from predictor.text.token_fields import END, START
from predictor.threads import in_threads

# Damaging a right word is taken to be half as bad again as missing a wrong one, and a replacement
# that is wrong two times in three would only hide the typo.
CAUTION, MIN_CONFIDENCE = 1.5, 1 / 3
DOUBTFUL = 1 / 3  # `check` reports an accepted word that is this likely to be wrong
PLAUSIBLE = 0.05  # and names a replacement that is this likely
ALTERNATIVES = 5
MAX_LONE_WORD_LENGTH = 1000  # characters, with its hyphens and spaces
_NO_CANDIDATE = Candidate(0.0, 1, [], -1, False, 0.0, 0.0)


class Corrector:
    """A speller together with one person's words. It never changes; threads may share it."""

    def __init__(
        self, speller: Speller, own: OwnWords | None = None, banned: Container[str] = ()
    ) -> None:
        self.speller, self.own = speller, own or speller.no_own_words
        self.terms = Terms(speller, self.own, banned)
        self._restyler = Restyler(speller, self.own, banned)

    def edits(
        self, text: str, threshold: float | None, doubts: bool, dialect_bias: int = 0
    ) -> list[Edit]:
        """The sure edits; with `doubts`, also the words that are doubtful or unknown.

        A `dialect_bias` above or below zero asks for British or American replacements.
        """
        if len(text) <= CHUNK:
            return self._edits(text, 0, text, threshold, doubts, dialect_bias)
        found = in_threads(
            lambda at: self._edits(text, *at, threshold, doubts, dialect_bias), chunks(text)
        )
        return [edit for edits in found for edit in edits]

    def suggest(self, word: str, k: int) -> list[Suggestion]:
        """What a lone word may stand for, itself included if it is accepted."""
        if len(word) > MAX_LONE_WORD_LENGTH:
            return []
        tokens = scan(word)
        span = tokens.count - 1
        sites = self.speller.decoder.decode(tokens, self.own, mode=ALONE, max_candidates=k + 1)
        site = sites[0] if sites else None
        if span != 1 and not (site and site.others and site.others[0].span == span):
            return self._mended_compound(word)[:k]
        start, end = tokens.rows[0, START], tokens.rows[span - 1, END]
        typed = word[start:end]
        is_right = self.accepts(fold(typed))
        if not site:
            return [Suggestion(typed, start, end, 1.0)][:k] if is_right else []
        site = site._replace(has_capitals=True, dialect_bias=0)  # one word shows no style
        found = [
            Suggestion(text, start, end, candidate.probability)
            for text, candidate in self._restyler.of(site, word, start, tokens.rows[0, END])
            if candidate.span == span
        ]
        if is_right or (site.as_typed.is_possessive and self.accepts(fold(typed)[:-2])):
            found.append(Suggestion(typed, start, end, site.as_typed.probability))
            found.sort(key=lambda suggestion: -suggestion.probability)
        return found[:k]

    def accepts(self, key: str) -> bool:
        """Whether a folded word is known to be a word, by the model or by the person."""
        return (
            self.own.words.get(key) >= 0
            or self.speller.accepts(key)
            or self.speller.is_english(key)
        )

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
            return any(edit.kind != "unknown" for edit in self.edits(text, None, True))
        for edit in self.edits(text, None, False):
            ids = map(self.speller.words.get, fold(edit.replacement or "").split())
            if all(id >= 0 and self.speller.frequencies[id] >= min_count for id in ids):
                return True
        return False

    def _mended_compound(self, word: str) -> list[Suggestion]:
        """The correction of a hyphenated word such as "well-knwon", if it has one."""
        edits = self.edits(word, None, False) if len(word.split()) == 1 else []
        confidence = prod(edit.confidence for edit in edits)
        return [Suggestion(apply_edits(word, edits), 0, len(word), confidence)] if edits else []

    def _edits(
        self,
        text: str,
        offset: int,
        chunk: str,
        threshold: float | None,
        doubts: bool,
        dialect_bias: int,
    ) -> list[Edit]:
        """The edits for one chunk of a long text. They follow the style of the whole text."""
        tokens = scan(chunk)
        sites = self.speller.decoder.decode(
            tokens,
            self.own,
            min_doubt=min(MIN_CONFIDENCE if threshold is None else threshold, DOUBTFUL),
            with_unknown=doubts,
            max_candidates=ALTERNATIVES + 1,
        )
        if dialect_bias:
            sites = [site._replace(dialect_bias=dialect_bias) for site in sites]
        found = [self._edit(text, offset, tokens, site, threshold) for site in sites]
        edits = [edit for edit in found if edit and (edit.sure or doubts)]
        if self.terms:
            edits = self.terms.with_joins(edits, text, offset, tokens, threshold)
        return without_overlaps(edits) if len(edits) > 1 else edits

    def _edit(
        self, text: str, offset: int, tokens: Tokens, site: Site, threshold: float | None
    ) -> Edit | None:
        """The edit or the doubt that a site calls for, if it calls for either."""
        start, end = offset + tokens.rows[site.token, START], offset + tokens.rows[site.token, END]
        if self.speller.is_english(tokens.key(site.token)):
            return None
        ranked = self._restyler.of(site, text, start, end)
        replacement, best = ranked[0] if ranked else (None, _NO_CANDIDATE)
        is_term = bool(self.terms and replacement and fold(replacement) in self.terms)
        if is_term and site.is_accepted and best.span > 1:
            return None  # `Terms.with_joins` decides that
        sure = bool(ranked) and best.probability >= _needed(site, threshold, is_term)
        if not sure and site.is_accepted and best.probability < DOUBTFUL:
            return None
        if not sure and best.probability < PLAUSIBLE:
            replacement, best = None, _NO_CANDIDATE
        end = offset + tokens.rows[site.token + best.span - 1, END]
        original = text[start:end]
        rivals = [(new, each) for new, each in ranked if each.span == best.span]
        return Edit(
            start,
            end,
            original,
            replacement,
            best.probability,
            _kind(site, best, sure),
            tuple(new for new, _ in rivals if new != replacement)[:ALTERNATIVES],
            sure,
            tuple(
                Reading(new, each.probability, each.channel, each.language_model)
                for new, each in [(original, site.as_typed), *rivals]
            ),
            site.features,
        )


def _needed(site: Site, threshold: float | None, is_term: bool) -> float:
    """The confidence at which a site's best candidate replaces it."""
    if threshold is not None:
        return threshold
    if is_term and not site.is_accepted:  # so near one of a domain's terms, it is seldom a name
        return MIN_CONFIDENCE
    return max(MIN_CONFIDENCE, CAUTION * site.as_typed.probability)


def _kind(site: Site, best: Candidate, sure: bool) -> EditKind:
    seems_right = not sure and not site.is_accepted and site.as_typed.probability > 1 - DOUBTFUL
    if seems_right or best is _NO_CANDIDATE:
        return "unknown"
    if best.span > 1:
        return "join"
    if len(best.words) > 1:
        return "split"
    return "real-word" if site.is_accepted else "spelling"
