"""Reads a query as a catalogue's names and phrases, by the noisy channel.

The best reading maximises P(meant) P(typed | meant). A query is either the name of one entry, or a
run of words, and then P(meant) is a bigram model of the catalogue that backs off to general text.
The corrector's ranker is not used, as it is fitted to prose, where an unknown word is usually a
name. In a search, an unknown word finds nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import exp
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from predictor.queries.catalogue import Catalogue
from predictor.queries.words import (
    WORD,
    Part,
    is_model_number,
    keeps_numbers,
    key_of,
    parts_in,
    parts_of,
)
from predictor.results import Edit, EditKind
from predictor.spelling.speller import Speller
from predictor.text.case import styled_like
from predictor.text.characters import fold

NAME = 0.5  # P(the query is the name of an entry)
TYPO, SECOND_TYPO = 0.1, 0.3  # P(a word has a typo), and P(it then has another)
STRAY = 1 / 25  # P(a certain letter | a wrong one is typed)
RESPACED = 0.02  # P(the spaces, hyphens or accents of a term are typed differently)
NEW_WORD, LETTER = 0.1, 0.04  # P(a word that the catalogue lacks is in no lexicon), P(each letter)
FOLLOWS = 0.5  # P(a word is one that follows the last in the catalogue), at most
OFF_PHRASE = 0.1  # how much less likely than in prose a word is, if it breaks a phrase
MIN_CONFIDENCE, SURE = 0.5, 0.9
MIN_KEY_LENGTH = (1, 3, 5)  # for no edit, for one and for two
MAX_UNIT_LENGTH = 3  # a word this short beside a number is a series or a unit: "rtx 4070", "12 oz"
BEAM, NEGLIGIBLE = 6, 1e-3


class Arc(NamedTuple):
    """One reading of some parts of a query, as terms of the catalogue or as they were typed."""

    stop: int  # the index of the part after them
    start: int  # their span in the query
    end: int
    text: str  # what they become; empty if they stay
    first: int  # the first and the last term, or -1
    last: int
    alone: float  # P(the first term), with no context
    rest: float  # P(the other terms | the first) P(typed | the terms)


Path = tuple[float, int, tuple[Arc, ...]]  # its probability, its last term, and its changes


class Matcher:
    """Finds the edits that turn a query into the likeliest reading that a catalogue gives it."""

    def __init__(self, catalogue: Catalogue, speller: Speller) -> None:
        self.catalogue, self.speller = catalogue, speller
        self._per_use = (1 - catalogue.novelty) / catalogue.total_uses
        self._frequencies = speller.frequencies.data
        self._per_general_use = catalogue.novelty / float(speller.frequencies.sum(dtype=float))

    def edits(self, query: str) -> list[Edit] | None:
        """The edits for a query. None if the catalogue has all of it as it stands."""
        parts, catalogue = parts_of(query), self.catalogue
        terms = [catalogue.terms.get(part.text) for part in parts]
        links = [
            catalogue.pair_uses(terms[at - 1], terms[at], parts[at].joined) > 0
            for at in range(1, len(parts))
        ]
        if all(links) and -1 not in terms:
            return None
        return _edits_of(query, self._readings(query, parts, terms, [False, *links, False]))

    def _readings(
        self, query: str, parts: list[Part], terms: list[int], links: list[bool]
    ) -> list[Path]:
        """The likeliest readings, best first. links[i] says if part i is known after part i - 1."""
        words = list(WORD.finditer(query))
        fixed = _model_numbers([fold(word[0]) for word in words])
        start, end = words[0].start(), words[-1].end()
        lattice: list[list[Arc]] = [[] for _ in parts]
        names: list[Path] = []
        if len(parts) > 1:
            typed = fold(query[start:end])
            kept = [fold(word[0]) for word, is_fixed in zip(words, fixed, strict=True) if is_fixed]
            for term, text, channel in self._near(typed, 0 if all(fixed) else 2):
                if all(key_of(word) in key_of(text) for word in kept):
                    arc = Arc(len(parts), start, end, text, term, term, 0, 0)
                    names.append((self._as_name(term) * channel, term, (arc,)))
        at = 0
        for word, is_fixed in zip(words, fixed, strict=True):
            stop = at + len(parts_in(word[0]))
            if len(words) > 1 and stop > at + 1 and not all(links[at + 1 : stop]):
                near = self._near(fold(word[0]), 0 if is_fixed else 2)
                lattice[at] += [self._arc(stop, *word.span(), *each) for each in near]
            for index in range(at, stop):
                is_open = not (is_fixed or links[index] or links[index + 1])
                lattice[index] += self._arcs(parts, terms, index, is_open)
                if index + 1 < len(parts) and not links[index + 1]:
                    span = parts[index].start, parts[index + 1].end
                    near = self._near(fold(query[span[0] : span[1]]), 0)
                    lattice[index] += [self._arc(index + 2, *span, *each) for each in near]
            at = stop
        if len(parts) == 1:
            names = [
                (self._as_name(arc.first) * arc.rest, arc.first, (arc,) if arc.text else ())
                for arc in lattice[0]
                if arc.first >= 0 and arc.first == arc.last
            ]
        return sorted([*self._best_paths(parts, lattice), *names], reverse=True)

    def _best_paths(self, parts: list[Part], lattice: list[list[Arc]]) -> list[Path]:
        """A beam search through the lattice, under the bigram model."""
        catalogue = self.catalogue
        ending: list[list[Path]] = [[(1 - NAME, -1, ())], *([] for _ in parts)]
        for at, arcs in enumerate(lattice):
            paths = sorted(ending[at], reverse=True)[:BEAM]
            for probability, last, changes in paths:
                if probability < NEGLIGIBLE**2 * paths[0][0]:
                    break
                uses = catalogue.uses[last] + catalogue.follower_count(last) if last >= 0 else 0
                backoff = OFF_PHRASE if uses else 1
                for arc in arcs:
                    following = backoff * arc.alone
                    if uses:
                        following += catalogue.pair_uses(last, arc.first, parts[at].joined) / uses
                    longer = (*changes, arc) if arc.text else changes
                    ending[arc.stop].append((probability * following * arc.rest, arc.last, longer))
        return ending[-1]

    def _arcs(self, parts: list[Part], terms: list[int], at: int, is_open: bool) -> Iterator[Arc]:
        """The readings of one part. Unless it `is_open` to doubt, there is one: as typed."""
        (start, end, typed, joined), term = parts[at], terms[at]
        yield Arc(at + 1, start, end, "", term, term, self._alone(term, typed), 1.0)
        if not is_open:
            return
        pair_uses, is_word = self.catalogue.pair_uses, self.speller.is_well_known(typed)
        is_real = is_word or term >= 0
        before = terms[at - 1] if at else -1
        after, is_tied = (
            (terms[at + 1], parts[at + 1].joined) if at + 1 < len(parts) else (-1, False)
        )
        found = {text: (each, p) for each, text, p in self._near(typed, 1 if is_real else 2)}
        if not is_real and typed.isalpha():
            for text, logprob in self.speller.meant_words(typed):
                each, plain = found.get(text) or (self.catalogue.terms.get(text), 0.0)
                found[text] = each, max(plain, TYPO * exp(logprob))
            yield from self._splits(at, parts[at])
        for text, (each, channel) in found.items():
            if is_real or len(typed) <= MAX_UNIT_LENGTH:
                # Only a phrase or a name outweighs a word, and never one of its own other forms.
                fits = pair_uses(before, each, joined) or pair_uses(each, after, is_tied)
                fits = fits or (len(parts) == 1 and each >= 0 and self.catalogue.named[each])
                is_inflection = text.startswith(typed) or typed.startswith(text)
                if not fits or (is_inflection and is_word and self.speller.is_well_known(text)):
                    continue
            yield self._arc(at + 1, start, end, each, text, channel)

    def _splits(self, at: int, part: Part) -> Iterator[Arc]:
        """The phrases of the catalogue that a part is, with their space left out."""
        catalogue, typed = self.catalogue, part.text
        for cut in range(1, len(typed)):
            if (first := catalogue.terms.get(typed[:cut])) >= 0:
                last = catalogue.terms.get(typed[cut:])
                if uses := catalogue.pair_uses(first, last, False):
                    text, alone = f"{typed[:cut]} {typed[cut:]}", self._alone(first, typed[:cut])
                    rest = RESPACED * uses / catalogue.uses[first]
                    yield Arc(at + 1, part.start, part.end, text, first, last, alone, rest)

    def _near(self, typed: str, max_edits: int) -> list[tuple[int, str, float]]:
        """The id and text of the nearest other terms, each with P(typed | term)."""
        key, found = key_of(typed), []
        has_number = not key.isalpha()
        for edits in range(min(max_edits, 1), max_edits + 1):
            edits -= len(key) < MIN_KEY_LENGTH[edits]
            for term, text, other, distance in self.catalogue.near(key, edits):
                if text != typed and (not has_number or keeps_numbers(typed, text)):
                    is_respaced = not distance or len(typed) - len(key) != len(text) - len(other)
                    channel = _slips(key, other, distance) * (RESPACED if is_respaced else 1)
                    found.append((term, text, channel))
            if found:
                break
        return found

    def _arc(self, stop: int, start: int, end: int, term: int, text: str, channel: float) -> Arc:
        return Arc(stop, start, end, text, term, term, self._alone(term, text), channel)

    def _alone(self, term: int, text: str) -> float:
        """P(word), from the catalogue, from general text, and as a new word."""
        word = self.speller.words.get(text)
        own = self._per_use * self.catalogue.uses[term] if term >= 0 else 0
        general = self._per_general_use * self._frequencies[word] if word >= 0 else 0
        return own + general + self.catalogue.novelty * NEW_WORD * LETTER ** min(len(text) + 1, 20)

    def _as_name(self, term: int) -> float:
        return NAME * self.catalogue.named[term] / self.catalogue.total_named


def _slips(typed: str, meant: str, edits: int) -> float:
    """P(typed | meant), if each of the four kinds of edit is as likely at any letter."""
    if not edits:
        return 1.0
    strays = len(typed) - LCSseq.similarity(sorted(typed), sorted(meant))
    return TYPO * SECOND_TYPO ** (edits - 1) / (4 * len(meant)) ** edits * STRAY**strays


def _model_numbers(words: list[str]) -> list[bool]:
    """For each word, whether it is a model number or a size, or the series or unit beside one."""
    numbers = [False, *(not word.isalpha() and is_model_number(word) for word in words), False]
    return [
        numbers[at + 1] or (len(word) <= MAX_UNIT_LENGTH and (numbers[at] or numbers[at + 2]))
        for at, word in enumerate(words)
    ]


def _edits_of(query: str, paths: list[Path]) -> list[Edit]:
    """The changes that most of the readings' probability agrees on."""
    total = sum(path[0] for path in paths)
    shares: defaultdict[tuple[int, int, str], float] = defaultdict(float)
    for probability, _, arcs in paths:
        if probability <= NEGLIGIBLE * total:
            break
        for arc in arcs:
            for change in _changes(query, arc):
                shares[change] += probability / total
    edits: list[Edit] = []
    for start, end, text in sorted(shares):
        if (confidence := min(shares[start, end, text], 1.0)) > MIN_CONFIDENCE:
            typed = query[start:end]
            rivals = [new for *span, new in shares if span == [start, end] and new != text]
            texts = [styled_like(typed, new) for new in (text, *rivals)]
            kind = _kind(typed, text)
            edits.append(Edit(start, end, typed, texts[0], confidence, kind, tuple(texts[1:])))
    return edits


def _changes(query: str, arc: Arc) -> Iterator[tuple[int, int, str]]:
    """The span and the new text of each word that an arc changes."""
    words = list(WORD.finditer(query, arc.start, arc.end))
    if len(words) != len(new := arc.text.split()):
        yield arc.start, arc.end, arc.text
        return
    for word, text in zip(words, new, strict=True):
        if fold(word[0]) != text:
            yield *word.span(), text


def _kind(typed: str, meant: str) -> EditKind:
    spaces = len(meant.split()) - len(typed.split())
    return "split" if spaces > 0 else "join" if spaces < 0 else "spelling"
