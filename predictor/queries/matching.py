"""Reads a query as a catalogue's names and phrases, by the noisy channel.

The best reading maximises P(meant) P(typed | meant), which query_model.py and candidates.py give.
A query is either the name of one entry, or a path through a lattice of its parts. The corrector's
ranker is not used, as it is fitted to prose, where an unknown word is usually a name. In a search,
an unknown word finds nothing.
"""

from __future__ import annotations

from operator import itemgetter

from predictor.queries.candidates import Candidates, near_terms, with_learned
from predictor.queries.query_model import QueryModel
from predictor.queries.words import (
    WORD,
    Part,
    as_query,
    has_word,
    is_inflection,
    is_model_number,
    key_of,
    other_numbers,
    parts_in,
    parts_of,
    pieces_of,
)
from predictor.results import Edit, EditKind
from predictor.text.case import styled_like
from predictor.text.characters import fold

MIN_WRONG = 0.5  # P(a span is wrong), for it to be edited; above a half, no two edits can overlap
MIN_CLEAR_LENGTH = 6  # one fitting candidate ends the search for a word of this many letters
MIN_CLEAR_NAME = 12  # a name that is spaced alike ends it for a query of this many with a non-word
MAX_UNIT_LENGTH = 3  # a word this short beside a number is a series or a unit: "rtx 4070", "12 oz"
MIN_RUN = 3  # words; with fewer, the others say too little of which one was meant
BEAM, NEGLIGIBLE = 6, 1e-3

Change = tuple[int, int, str]  # a span of the query, and its new text
Path = tuple[float, int, int, tuple[Change, ...]]  # its probability, last term and word, changes
_probability = itemgetter(0)


class Arc:
    """One reading of some parts of a query, up to the part with the index `stop`."""

    def __init__(self, model: QueryModel, stop: int, term: int, text: str, channel: float) -> None:
        self.stop, self.term, self.channel = stop, term, channel
        self.word = model.words.get(text)
        self.alone = model.alone(term, self.word, text)
        self.last_term, self.last_word = term, self.word
        self.changes: tuple[Change, ...] = ()


def matched(lattice: Lattice) -> list[Edit]:
    """The edits that a catalogue has for a query which is not one of its phrases."""
    names = lattice.names(1)
    # Two edits could turn any real words into a name: "hair dryer" into "air fryer".
    is_real = lattice.is_real_phrase()
    is_clear = (
        bool(names) and len(lattice.words) == 1
    )  # one word, one slip from a name, is that name
    names = names if names or is_real else lattice.names(2)
    if not is_real and len(lattice.query) >= MIN_CLEAR_NAME:
        spaces = len(lattice.words) - 1
        is_clear = is_clear or spaces in [path[3][0][2].count(" ") for path in names]
    arcs: list[list[Arc]] = [[] for _ in lattice.parts]
    if not is_clear:
        lattice.add_candidates(arcs)
    return _edits_of(lattice, names + lattice.paths(arcs)) if names or any(arcs) else []


class Lattice:
    """The parts of one query, and their readings."""

    def __init__(self, model: QueryModel, query: str) -> None:
        self.model, self.catalogue, self.query = model, model.catalogue, query
        self.odds = model.odds
        self.parts: list[Part] = parts_of(query)
        self.terms = [self.catalogue.terms.get(part.text) for part in self.parts]
        self.real = [
            self.terms[at] >= 0 or model.is_word(part.text) for at, part in enumerate(self.parts)
        ]
        # links[i] says whether the catalogue has part i just after part i - 1.
        pairs = [
            self.is_pair(self.terms[at - 1], self.terms[at], at) for at in range(1, len(self.parts))
        ]
        self.links = [False, *pairs, False]
        self.words = list(WORD.finditer(query))
        self.fixed = _model_numbers([fold(word[0]) for word in self.words])

    def is_a_phrase(self) -> bool:
        return all(self.links[1 : len(self.parts)]) and -1 not in self.terms

    def suspects(self) -> list[int]:
        """The words that may each be all that keeps the query from being a run of one entry."""
        parts, terms, weak = self.parts, self.terms, self.catalogue.weak_words
        gaps = []
        for at in range(1, len(parts) if len(parts) >= MIN_RUN else 0):
            is_bridge = self.links[at + 1] and parts[at].text in weak  # it pairs with any word
            if not self.links[at]:
                gaps.append({at - 1, at})
            elif is_bridge and not self.catalogue.together(terms[at - 1], terms[at + 1]):
                gaps.append({at - 1, at + 1})
        shared = sorted(set.intersection(*gaps)) if gaps else []
        return [at for at in shared if len(parts[at].text) > MAX_UNIT_LENGTH]

    def is_pair(self, first: int, second: int, at: int) -> bool:
        """Whether the catalogue has two terms in a row, spaced as part `at` is from the last."""
        return self.catalogue.pair_uses(first, second, self.parts[at].joined) > 0

    def fits(self, at: int, term: int) -> bool:
        """Whether a term, in the place of a part, is a name or is in an entry with a neighbour."""
        if len(self.parts) == 1:
            return term >= 0 and self.catalogue.named[term] > 0
        if at > 0 and self.goes_with(self.terms[at - 1], term, at):
            return True
        return at + 1 < len(self.parts) and self.goes_with(term, self.terms[at + 1], at + 1)

    def goes_with(self, first: int, second: int, at: int) -> bool:
        return self.is_pair(first, second, at) or self.catalogue.together(first, second) > 0

    def is_real(self, at: int) -> bool:
        """Whether a part is a word of the catalogue or of the language."""
        return self.real[at]

    def is_own(self, at: int) -> bool:
        """Whether the catalogue has a part, in the singular or the plural."""
        others = other_numbers(self.parts[at].text)
        return self.terms[at] >= 0 or any(each in self.catalogue for each in others)

    def is_real_phrase(self) -> bool:
        return len(self.words) > 1 and all(self.real)

    def names(self, edits: int) -> list[Path]:
        """The readings of the whole query as a name. A lone part's come from its own arcs."""
        if len(self.parts) == 1:
            return []
        start, end = self.words[0].start(), self.words[len(self.words) - 1].end()
        typed = fold(self.query[start:end])
        kept = [word[0] for word, fixed in zip(self.words, self.fixed, strict=True) if fixed]
        paths: list[Path] = []
        for text, (term, channel) in near_terms(self.catalogue, self.odds, typed, edits).items():
            has_key = key_of(text) == key_of(typed)
            keeps_all = has_key or all(has_word(text, each) for each in kept)
            is_other_form = is_inflection(typed, text) and self.is_real_phrase()
            if keeps_all and not is_other_form and (prior := self.model.as_name(term)):
                is_same = has_key and pieces_of(text) == pieces_of(typed)  # marks aside
                paths.append(
                    (prior if is_same else prior * channel, term, -1, ((start, end, text),))
                )
        return paths

    def paths(self, arcs: list[list[Arc]]) -> list[Path]:
        """The likeliest runs of words, by a beam search over the parts as typed and the `arcs`."""
        for at in range(len(arcs)):
            arcs[at].append(Arc(self.model, at + 1, self.terms[at], self.parts[at].text, 1.0))
        ending: list[list[Path]] = [[] for _ in range(len(arcs) + 1)]
        ending[0].append((1 - self.odds.name, -1, -1, ()))
        for at in range(len(arcs)):
            joined, paths = self.parts[at].joined, ending[at]
            paths.sort(key=_probability, reverse=True)
            for so_far, term, word, changes in paths[:BEAM]:
                for arc in arcs[at]:
                    step = self.model.following(term, word, arc.term, arc.word, joined, arc.alone)
                    if len(arcs) == 1 and arc.term >= 0 and arc.last_term == arc.term:
                        step += self.model.as_name(arc.term) / (1 - self.odds.name)
                    probability = so_far * step * arc.channel
                    path = probability, arc.last_term, arc.last_word, changes + arc.changes
                    ending[arc.stop].append(path)
        return ending[len(arcs)]

    def add_candidates(self, arcs: list[list[Arc]]) -> None:
        """Add the other readings of each word, of each part, and of each two parts as one."""
        stop = 0
        for word, is_fixed in zip(self.words, self.fixed, strict=True):
            first, stop = stop, stop + len(parts_in(word[0]))
            if is_fixed or (len(self.words) > 1 and not all(self.links[first + 1 : stop])):
                found = near_terms(self.catalogue, self.odds, fold(word[0]), 0 if is_fixed else 1)
                arcs[first] += self.arcs_of(found, stop, word.start(), word.end())
            for at in range(first, stop):
                part = self.parts[at]
                is_in_phrase = self.links[at] or self.links[at + 1]
                if not (is_fixed or is_in_phrase or is_model_number(part.text)):
                    arcs[at] += self.arcs_of(self.respellings(at), at + 1, part.start, part.end)
                arcs[at] += self.splits(at) if self.terms[at] < 0 else []
                if at and not self.links[at]:
                    arcs[at - 1] += self.joins(at - 1)

    def arcs_of(self, found: Candidates, stop: int, start: int, end: int) -> list[Arc]:
        arcs = []
        for text, (term, channel) in found.items():
            arc = Arc(self.model, stop, term, text, channel)
            arc.changes = ((start, end, text),) if term >= 0 else ()
            arcs.append(arc)
        return arcs

    def respellings(self, at: int) -> Candidates:
        """What a part may stand for, if it is in no phrase of the catalogue as it stands."""
        typed, is_lone, is_real = self.parts[at].text, len(self.parts) == 1, self.is_real(at)
        neighbours = self.terms[max(at - 1, 0) : at] + self.terms[at + 1 : at + 2]
        if is_real and not is_lone and max(neighbours) < 0:
            return {}  # no candidate could make a phrase
        found = near_terms(self.catalogue, self.odds, typed, 1)
        fitting = {text: each for text, each in found.items() if self.fits(at, each[0])}
        if is_real:  # only what fits outweighs a word, but anything fits a word that finds nothing
            if not (fitting or is_lone or self.fits(at, self.terms[at])):
                found = near_terms(self.catalogue, self.odds, typed, 2)
                if [text for text, each in found.items() if self.fits(at, each[0])]:
                    with_learned(found, self.catalogue, self.odds, self.model.speller, typed)
                fitting = {text: each for text, each in found.items() if self.fits(at, each[0])}
            fitting = found if is_lone and self.terms[at] < 0 else fitting
            return {text: each for text, each in fitting.items() if not is_inflection(typed, text)}
        if not fitting:
            found |= near_terms(self.catalogue, self.odds, typed, 2)
        is_clear = len(fitting) == 1 and len(typed) >= MIN_CLEAR_LENGTH
        if found and not is_clear and typed.isalpha():
            with_learned(found, self.catalogue, self.odds, self.model.speller, typed)
        return found

    def joins(self, at: int) -> list[Arc]:
        """The words that a part makes with the next: "air pods", and "wh 1000xm5" with a hyphen."""
        start, end = self.parts[at].start, self.parts[at + 1].end
        found = near_terms(self.catalogue, self.odds, fold(self.query[start:end]), 0)
        words = {
            text: each for text, each in found.items() if text.isalnum() or is_model_number(text)
        }
        return self.arcs_of(words, at + 2, start, end)

    def splits(self, at: int) -> list[Arc]:
        """The phrases of the catalogue that a part is, with their space left out."""
        start, end, typed, _ = self.parts[at]
        arcs = []
        for cut in range(1, len(typed)):
            if (first := self.catalogue.terms.get(typed[:cut])) >= 0:
                last = self.catalogue.terms.get(typed[cut:])
                uses = self.catalogue.pair_uses(first, last, False)
                if uses and not typed[cut - 1 : cut + 1].isdigit():
                    channel = self.odds.respaced * uses / max(self.catalogue.uses[first], uses)
                    arc = Arc(self.model, at + 1, first, typed[:cut], channel)
                    arc.last_term, arc.last_word = last, -1
                    arc.changes = ((start, end, f"{typed[:cut]} {typed[cut:]}"),)
                    arcs.append(arc)
        return arcs


def _model_numbers(words: list[str]) -> list[bool]:
    """For each word, whether it is a model number or a size, or the series or unit beside one."""
    numbers = [False, *map(is_model_number, words), False]
    return [
        numbers[at + 1] or (len(word) <= MAX_UNIT_LENGTH and (numbers[at] or numbers[at + 2]))
        for at, word in enumerate(words)
    ]


def _edits_of(lattice: Lattice, paths: list[Path]) -> list[Edit]:
    """The likeliest change of each span that most of the readings' probability changes."""
    query, total = lattice.query, sum(map(_probability, paths))
    shares: dict[Change, float] = {}
    for probability, _, _, changes in sorted(paths, key=_probability, reverse=True):
        if probability <= NEGLIGIBLE * total:
            break
        for change in changes:
            for each in _by_word(query, change):
                shares[each] = shares.get(each, 0.0) + probability / total
    by_span: dict[tuple[int, int], list[tuple[float, str]]] = {}
    for (start, end, text), share in shares.items():
        by_span.setdefault((start, end), []).append((share, text))
    edits: list[Edit] = []
    for (start, end), rivals in sorted(by_span.items()):
        if sum(map(_probability, rivals)) > MIN_WRONG:
            rivals.sort(key=_probability, reverse=True)
            (share, text), typed = rivals[0], query[start:end]
            others = tuple([styled_like(typed, new) for _, new in rivals[1:]])
            kind = _kind(lattice, start, end, text)
            is_same = pieces_of(fold(typed)) == pieces_of(text)
            if is_same and (len(lattice.parts) > 1 or not lattice.is_own(0)):
                share = 1.0  # "catch 22" and "catch-22" are one search
            new = styled_like(typed, text if query[end : end + 1] == "." else as_query([text]))
            sure = kind != "real-word"  # the person may well want what the catalogue lacks
            edits.append(Edit(start, end, typed, new, min(share, 1.0), kind, others, sure))
    return edits


def _by_word(query: str, change: Change) -> list[Change]:
    """A change of several words, as a change for each word that differs."""
    start, end, text = change
    words = list(WORD.finditer(query, start, end)) if " " in text else []
    if len(words) != len(new := text.split()):
        return [change]
    pairs = zip(words, new, strict=True)
    return [(word.start(), word.end(), each) for word, each in pairs if fold(word[0]) != each]


def _kind(lattice: Lattice, start: int, end: int, meant: str) -> EditKind:
    typed = lattice.query[start:end]
    if spaces := meant.count(" ") + 1 - len(typed.split()):
        return "split" if spaces > 0 else "join"
    parts = [at for at, part in enumerate(lattice.parts) if start <= part.start < end]
    is_real = all(lattice.is_real(at) for at in parts)
    return "real-word" if is_real and key_of(typed) != key_of(meant) else "spelling"
