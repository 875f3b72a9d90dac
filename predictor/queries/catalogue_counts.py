"""Counts a catalogue's entries, words and phrases, and stores them for catalogue.py to read."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping
from itertools import pairwise
from math import log2, sqrt
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.model import LanguageModel
from predictor.lm.wordtable import table_of
from predictor.queries.answering import answered
from predictor.queries.catalogue import PHRASES, Catalogue
from predictor.queries.index import LOG, QueryIndex, index_sections
from predictor.queries.near_keys import filed
from predictor.queries.phrases import function_words, phrases_of, without_padding
from predictor.queries.rewrites import Rewrites
from predictor.queries.words import WORD, key_of, normalised, parts_in
from predictor.spelling.lexicon.section_names import TRUSTED
from predictor.text.characters import fold

ENTRIES = "catalogue.entries"  # their text, one a line; only training reads it
MAX_NAME_LENGTH = 100  # characters; a longer line is prose, and only its words and phrases count
# Beside the weight of an entry's whole name, these are the weights of its other texts.
FIRST_WORD, IN_NAME, IN_DESCRIPTION = 0.25, 0.25, 0.05
_CELL_END = re.compile(r"\t|: | [-–—|] ")
_ROUNDING = 1e-3  # what may be left of a weight of 32 bits when its parts are taken away
_MAX_USES = 2**32 - 1


class CatalogueCounts:
    """The counts of a site's entries. `stored` adds those of its log and its rules.

    Args:
        weak_words: Words that no phrase starts or ends with.
        typos: Words that the entries have by mistake. They are not learned.
    """

    def __init__(self, weak_words: Collection[str], typos: Container[str] = ()) -> None:
        self.weak_words, self.typos = weak_words, typos
        self.uses: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str, bool]] = Counter()
        self.named: Counter[str] = Counter()  # of weights, which Counter adds as it does counts
        self.phrases: defaultdict[str, float] = defaultdict(float)
        self.rewrites: dict[str, str] = {}
        self.synonyms: list[list[str]] = []
        self.entries: set[str] = set()

    def add_entry(self, texts: Iterable[str], popularity: float = 1) -> None:
        """Count one entry. Its first text is its name, up to any tab, colon or dash."""
        cells = [cell for text in texts for cell in _CELL_END.split(fold(text))]
        if text := normalised(" ".join(cells)):
            self.entries.add(text)
        weights: dict[str, float] = {}
        for at, cell in reversed(list(enumerate(cells))):
            words = WORD.findall(cell)
            self._add_words(words)
            phrases = phrases_of(cell, self.weak_words, self.typos)
            weights |= dict.fromkeys(phrases, IN_DESCRIPTION if at else IN_NAME)
            if at == 0 and words and self._add_name(words, popularity):
                weights[" ".join(words)] = 1
        for phrase, weight in weights.items():
            self.phrases[phrase] += weight * popularity

    def add_terms(self, uses: Mapping[str, int]) -> None:
        """Make a term of each word that is not one already, and offer it as a completion."""
        for word, times in uses.items():
            if WORD.fullmatch(word) and word not in self.uses:
                self._add_words([word])
                self.uses[word] = times
                if word not in self.weak_words and len(word) > 1:
                    self.phrases[word] += IN_NAME * times

    def add_catalogue(self, old: Catalogue, archive: Archive) -> None:
        """Add an earlier model's entries and rules. What its log and rules added is left out."""
        terms = old.terms.words()
        self.uses.update(dict(zip(terms, old.uses, strict=True)))
        self.named.update(dict(zip(terms, old.named, strict=True)))
        self.pairs.update({(terms[a], terms[b], joined): n for a, b, joined, n in old.pairs()})
        for phrase, share in old.phrases.items():
            self.phrases[phrase] += share * old.phrase_weight
        self.rewrites = dict(old.rewrites.rules)
        if ENTRIES in archive:
            text = archive.checked(ENTRIES, np.uint8).tobytes().decode("utf-8", "replace")
            self.entries.update(text.splitlines())
            with archive.reading():
                self.synonyms = [list(group) for group in archive.header["catalogue"]["synonyms"]]
        elif "catalogue" in archive.header:  # an older file has only names and phrases of them
            self.entries.update(phrase for phrase, _ in old.phrases.items())
        searched = self._searched(dict(QueryIndex(archive).items()))
        self.uses -= searched.uses
        self.pairs -= searched.pairs
        self.named.subtract(searched.named)
        self.named = Counter({term: n for term, n in self.named.items() if n > _ROUNDING})

    def answered(self, queries: Collection[str]) -> set[str]:
        """The queries that an entry answers, once rewritten; or all, if there are no entries."""
        if not self.entries:
            return set(queries)
        rewrites, synonyms = Rewrites(self.rewrites), [*self.synonyms, *self.rewrites.items()]
        searched = {query: rewrites.applied(query) for query in queries}
        found = answered(searched.values(), self.entries, synonyms, self.weak_words)
        return {query for query in queries if searched[query] in found}

    def has_phrase(self, phrase: str) -> bool:
        """Whether the catalogue has some words in a row."""
        words = phrase.split(" ")
        pairs = ((parts_in(a)[-1], parts_in(b)[0], False) for a, b in pairwise(words))
        return all(word in self.uses for word in words) and all(p in self.pairs for p in pairs)

    def stored(self, log: Mapping[str, float]) -> tuple[dict[str, Any], dict[str, Array]]:
        """The header entry and the sections of a Catalogue, given each logged query's count."""
        searched, rewrites = self._searched(log), Rewrites(self.rewrites)
        uses, named, pairs = searched.uses, searched.named, searched.pairs
        uses.update(self.uses)
        named.update(self.named)
        pairs.update(self.pairs)
        terms = sorted({*uses, *named})
        ids = {term: at for at, term in enumerate(terms)}
        keys = np.fromiter((ids[a] << 32 | 2 * ids[b] + joined for a, b, joined in pairs), np.int64)
        order = keys.argsort()
        buckets, postings = filed([key_of(term) for term in terms])
        offered = without_padding(rewrites.of_all(self.phrases.items()))
        entries = "\n".join(sorted(self.entries)).encode("utf-8", "replace")
        sections = {
            ENTRIES: np.frombuffer(entries, np.uint8),
            **table_of(terms).sections("catalogue.terms"),
            "catalogue.uses": _counts(uses[term] for term in terms),
            "catalogue.named": np.array([named[term] for term in terms], np.float32),
            "catalogue.pair_starts": _counts((keys[order] >> 32).searchsorted(range(len(ids) + 1))),
            "catalogue.followers": keys[order].astype(np.uint32),
            "catalogue.pair_uses": _counts(pairs.values())[order],
            "catalogue.buckets": buckets,
            "catalogue.postings": postings,
            **index_sections(offered, PHRASES),
        }
        header = {
            "weak_words": sorted(self.weak_words),
            "rewrites": self.rewrites,
            "synonyms": self.synonyms,
            "phrase_weight": sum(offered.values()),
        }
        return {"catalogue": header}, sections

    def _searched(self, log: Mapping[str, float]) -> CatalogueCounts:
        """The counts of the log and of the rules' phrases, so that typos lead to those too."""
        counts, rarest = CatalogueCounts(self.weak_words), min(log.values(), default=1)
        popularity = dict.fromkeys([*self.rewrites, *self.rewrites.values()], 1.0)
        popularity |= {query: 2 + log2(times / rarest) for query, times in log.items()}
        for query, each in popularity.items():
            if words := WORD.findall(query):
                counts._add_words(words)
                counts._add_name(words, each)
        return counts

    def _add_words(self, words: list[str]) -> None:
        previous = None
        for word in words:
            parts, joined = parts_in(word), False
            if parts != [word]:
                self.uses[word] += 1
            for part in parts:
                if part in self.typos and len(parts) == 1:
                    previous = None
                    continue
                for form in {part, part.removesuffix("'s")}:
                    self.uses[form] += 1
                    if previous:
                        self.pairs[previous, form, joined] += 1
                previous, joined = part, True

    def _add_name(self, words: list[str], popularity: float) -> bool:
        """Count an entry's name, if it is one. A name of one word is never taken for a typo."""
        name, weight = " ".join(words), sqrt(popularity)  # rare entries are looked up too
        if words[0] not in self.typos and words[0] not in self.weak_words and len(words) > 1:
            self.named[words[0]] += FIRST_WORD * weight  # type: ignore[assignment]
        has_typo = len(words) > 1 and any(word in self.typos for word in words)
        if has_typo or len(name) > MAX_NAME_LENGTH:
            return False
        self.named[name] += weight  # type: ignore[assignment]
        return True


def is_for_search(model: LanguageModel) -> bool:
    """Whether a model was given a catalogue or a log. If not, its words are never listed."""
    archive = model.internals.archive
    return "catalogue" in archive.header or f"{LOG}.ranks" in archive


def catalogue_of(model: LanguageModel) -> Catalogue | None:
    """A model's catalogue. An adapted model that stores none gets one of its words and queries."""
    archive = model.internals.archive
    if "catalogue" in archive.header:
        return Catalogue(archive)
    if TRUSTED not in archive:
        return None
    counts = CatalogueCounts(function_words(model))
    words = archive.checked(TRUSTED, np.uint32, below=len(model.vocabulary))
    # These words owe most of their frequency to the domain, so that gives back their uses in it.
    facts, frequencies = model.internals.provenance, model.frequencies
    scale = facts.get("domain_tokens", 0) / facts.get("domain_weight", 1) / float(frequencies.sum())
    uses = np.maximum(np.rint(frequencies[words] * scale), 1).astype(int).tolist()
    counts.add_terms({model.vocabulary[w]: n for w, n in zip(words.tolist(), uses, strict=True)})
    return Catalogue(Archive.build(*counts.stored(dict(QueryIndex(archive).items()))))


def _counts(values: Iterable[int]) -> Array:
    return np.fromiter(values, np.int64).clip(max=_MAX_USES).astype(np.uint32)
