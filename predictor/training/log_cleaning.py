"""Takes the typos out of a search log, so that a model does not learn them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import OSA

from predictor.queries.catalogue import Catalogue
from predictor.queries.index import QueryIndex
from predictor.queries.query_corrector import QueryCorrector
from predictor.queries.words import normalised
from predictor.results import Edit, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.lexicon.word_fields import ACCEPTED, OFFERED
from predictor.spelling.speller import Speller
from predictor.text.neighbours import Neighbours
from predictor.text.tokens import Token, tokenize

COMMONER = 5  # a spelling is a typo of one that is logged this many times as often
POPULAR = 20  # a word that is logged this often outweighs the corrector's doubts
MIN_TYPO_LENGTH = 4
EVERYDAY = 1e-6  # of general text; a rarer word of the catalogue is a term of its own
LONG_WORD, MAX_EDITS = 8, 2  # only a word of this many letters may be two edits from what was meant


class CleanLog(NamedTuple):
    """A log without typos, and the words in it that the speller does not know."""

    counts: Counter[str]  # each typo's count has gone to the query that was meant
    new_words: set[str]


def cleaned(log: Mapping[str, int], speller: Speller, catalogue: Catalogue | None) -> CleanLog:
    """Correct a log's typos, as judged by its own counts, the catalogue and a general speller."""
    judge = _Judge(log, speller, catalogue)
    counts: Counter[str] = Counter()
    for query, count in log.items():
        if (meant := judge.meant(query)) and judge.may_offer(meant):
            counts[meant] += count
    words = {token.key for query in counts for token in _words(query)}
    return CleanLog(counts, {word for word in words if not judge.accepts(word)})


class _Judge:
    """Decides what each query of a log was meant to be."""

    def __init__(
        self, log: Mapping[str, int], speller: Speller, catalogue: Catalogue | None
    ) -> None:
        self.log, self.speller = log, speller
        self.corrector = QueryCorrector(Corrector(speller), QueryIndex(), catalogue)
        self.own = catalogue or ()
        self.least_everyday_uses = EVERYDAY * float(speller.frequencies.sum(dtype=float))
        self.uses: Counter[str] = Counter()
        self.commonest_query: dict[str, str] = {}
        for query, count in Counter(log).most_common():
            for token in _words(query):
                self.uses[token.key] += count
                self.commonest_query.setdefault(token.key, query)
        self.respellings = self._respellings()

    def accepts(self, word: str) -> bool:
        return word in self.own or self.corrector.corrector.accepts(word)

    def meant(self, query: str) -> str | None:
        """The query without typos, or None if it seems to have one that cannot be confirmed."""
        query = _respelt(query, self.respellings)
        edits = []
        for edit in self.corrector.correct(query).edits:
            typed, meant = edit.original, normalised(edit.replacement or "")
            if edit.kind == "rewrite" or self._is_borne_out(query, edit, meant):
                edits.append(replace(edit, replacement=meant))
            elif " " not in typed and not self.accepts(typed) and self.uses[typed] < POPULAR:
                return None
        return apply_edits(query, edits)

    def may_offer(self, query: str) -> bool:
        """Whether a query is free of the words that a model never offers, bar the catalogue's."""
        keys = [token.key for token in _words(query) if token.key not in self.own]
        if any(map(self.speller.is_taboo, keys)):
            return False
        ids, both = map(self.speller.words.get, keys), ACCEPTED | OFFERED
        return all(each < 0 or self.speller.flags[each] & both != ACCEPTED for each in ids)

    def _is_borne_out(self, query: str, edit: Edit, meant: str) -> bool:
        """Whether the catalogue or the log agrees with the corrector."""
        typed, words = edit.original, meant.split()
        in_catalogue = all(word in self.own for word in words)
        is_near = OSA.distance(typed, meant) <= _max_edits(typed)
        is_term = meant in self.own and not self._is_everyday(meant)
        if is_near and in_catalogue and (is_term or edit.kind == "join"):
            return True
        if " " in typed or self.accepts(typed):
            return self.log.get(apply_edits(query, [edit]), 0) > self.log.get(query, 0)
        is_commoner = min(self.uses[word] for word in words) > self.uses[typed]
        is_likely = is_commoner or (edit.sure and in_catalogue)
        return is_likely and not self._stands_alone(typed, meant)

    def _is_everyday(self, word: str) -> bool:
        at = self.speller.words.get(word)
        return at >= 0 and self.speller.frequencies[at] >= self.least_everyday_uses

    def _stands_alone(self, word: str, rival: str) -> bool:
        """Whether a popular word is used where its rival is not: "ugreen charger" is no typo."""
        if self.uses[word] < POPULAR:
            return False
        query = self.commonest_query[word]
        return self.log.get(_respelt(query, {word: rival}), 0) <= self.log[query]

    def _respellings(self) -> dict[str, str]:
        """For each unknown word, a far commoner spelling in the log that is close to it."""
        ranked = sorted(self.uses, key=lambda word: (-self.uses[word], word))
        common = Neighbours(max_edits=MAX_EDITS)
        found: dict[str, str] = {}
        for word in ranked:
            while self.uses[ranked[len(common)]] >= COMMONER * self.uses[word]:
                common.add(ranked[len(common)])
            if len(word) >= MIN_TYPO_LENGTH and not self.accepts(word):
                near = common.near(word, _max_edits(word))
                if near and not self._stands_alone(word, near[0]):
                    found[word] = found.get(near[0], near[0])
        return found


def _max_edits(word: str) -> int:
    return 1 if len(word) < LONG_WORD else MAX_EDITS


def _respelt(query: str, spellings: Mapping[str, str]) -> str:
    """The query, with each word that is a key of `spellings` replaced by its value."""
    edits = (
        Edit(token.start, token.end, token.text, spellings.get(token.key), 1.0, "spelling")
        for token in _words(query)
    )
    return apply_edits(query, edits)


def _words(query: str) -> list[Token]:
    return [token for token in tokenize(query) if token.kind == "word"]
