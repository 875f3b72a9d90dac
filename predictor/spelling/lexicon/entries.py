"""The kernel's view of what is known about words. builder.py writes it."""

from __future__ import annotations

from collections.abc import Callable
from math import log
from typing import TYPE_CHECKING

import numpy as np

from predictor.lm.trie import Trie
from predictor.lm.wordtable import WordTable
from predictor.spelling.channel.alphabet import OTHER
from predictor.spelling.channel.beam_search import LetterTrie, SortedKeys
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.word_fields import (
    ARTICLE_PREFIX,
    CLASS,
    CONFUSIONS,
    COUNT,
    DICTIONARY_WORD,
    EVIDENCE_COLUMNS,
    FAMILIAR,
    IN_CLASS,
    IN_DOMAIN,
    JARGON_COLUMNS,
    MAX_CONFUSIONS,
    MEND_COLUMNS,
    OWN_WORD,
    USAGE_COLUMNS,
    ZIPF,
)

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.files.archive import Archive


COUNTS_PER_LOG10 = 16 * log(10)


class HashedRows:
    """Rows of bytes, found by 31-bit keys. The last row is for every key that is absent.

    With no archive, there is only that row, and its bytes are all `default`.
    """

    def __init__(self, archive: Archive | None, name: str, columns: int, default: int = 0) -> None:
        keys, rows = np.zeros(0, np.uint32), np.full((1, columns), default, np.uint8)
        if archive:
            keys = archive.checked(f"{name}.keys", np.uint32)
            rows = archive.checked(f"{name}.rows", np.uint8, len(keys) + 1, columns)
        self.keys, self.rows, self.absent = SortedKeys(keys), rows.data, len(keys)


def flags_and_evidence(archive: Archive, words: int) -> tuple[Array, Array]:
    """The two tables that have a row for each entry of a lexicon."""
    entries = words + len(archive.checked(names.FINGERPRINTS, np.uint32)) + 2
    flags = archive.checked(names.FLAGS, np.uint8, entries)
    return flags, archive.checked(names.EVIDENCE, np.uint8, entries, EVIDENCE_COLUMNS)


class Lexicon:
    """An *entry* is a row of evidence: one for each word of the model, one for each word that
    only lists know (found by its fingerprint), one for unknown words, and one for own words.

    `english` is the bundled spelling file, for a lexicon that is the bundled one or grew from it.
    `dictionary` says whether a folded word is right, in a model that was built for a language.
    `unknown_uses` is the count of <unk>, if an unknown word is to be scored as only one of them.
    """

    def __init__(
        self,
        archive: Archive,
        words: WordTable,
        english: Archive | None,
        dictionary: Callable[[str], bool] | None = None,
        unknown_uses: float = 0.0,
    ) -> None:
        size, fingerprints = len(words), archive.checked(names.FINGERPRINTS, np.uint32)
        lookahead = archive.checked(names.LOOKAHEAD, np.uint8)
        links = archive.checked(names.LINKS, np.uint64, 2 * len(lookahead))
        archive.require(len(lookahead) > 1 and is_trie(links.data, size), names.LINKS)
        self.words, self.trie = words, LetterTrie(links, lookahead)
        self.fingerprints = SortedKeys(fingerprints)
        self.misspellings = SortedKeys(archive.checked(names.MISSPELLINGS, np.uint32))
        flags, evidence = flags_and_evidence(archive, size)
        self.domain_size = 0
        if names.TRUSTED in archive:
            flags, trusted = flags.copy(), archive.checked(names.TRUSTED, np.uint32, below=size)
            flags[trusted] |= IN_DOMAIN
            self.domain_size = len(trusted)
        self.flags, self.evidence = flags.data, evidence.data
        self.unknown, self.own = len(flags) - 2, len(flags) - 1
        others = archive.checked(names.CONFUSION_WORDS, np.uint32, below=size)
        starts = archive.starts(names.CONFUSION_STARTS, size + 1, len(others))
        archive.require(np.diff(starts).max() <= MAX_CONFUSIONS, names.CONFUSION_STARTS)
        archive.require(not (np.asarray(self.flags)[size:] & CONFUSIONS).any(), names.FLAGS)
        self.confusion_starts, self.confusion_words = starts.data, others.data
        costs = archive.checked(names.CONFUSION_COSTS, np.uint8, len(others), FAMILIAR + 1)
        self.confusion_costs = costs.data
        self.letter_model = Trie(archive, "letters", OTHER + 1)
        self.has_classes = "grammar" in archive.header
        self.class_model = Trie(archive, "grammar", 256) if self.has_classes else self.letter_model
        if self.has_classes:
            self.class_pairs = archive.checked("grammar.pairs", np.uint8, 256, 256).data
        self.log_tokens, self.log_novelty = archive.header["spelling"]["corpus"]
        self.is_english, self.a, self.an = english is not None, words.get("a"), words.get("an")
        self.jargon = HashedRows(english, names.JARGON, JARGON_COLUMNS)
        self.articles = HashedRows(english, names.ARTICLES, 1, 128)
        self.usage = HashedRows(english, names.USAGE, USAGE_COLUMNS)
        self.mends = HashedRows(english, names.MENDS, MEND_COLUMNS)
        self.log_unit = archive.header["spelling"].get("log_unit", 0.0)
        self.log_unknown_uses = np.log10(max(unknown_uses, 1.0))
        self.has_dictionary = False
        self.dictionary, self.dictionary_word = dictionary, self.entry(DICTIONARY_WORD)
        self.has_dictionary = dictionary is not None
        self.has_compounds = archive.header["spelling"].get("compounds", False)
        # The letters that may follow an elision, with a bit for each letter's code.
        self.vowels = archive.header["spelling"].get("vowels", 0)

    def word_hash(self, word: int) -> int:
        """The hash of one of the model's words."""
        return self.words.hash(
            self.words.text, self.words.starts[word], self.words.starts[word + 1]
        )

    def jargon_row(self, keys: memoryview, start: int, end: int) -> int:
        """The row of `jargon` for the word keys[start:end]."""
        return self.jargon.keys.first(self.words.hash(keys, start, end))

    def takes_an(self, keys: memoryview, start: int, end: int, is_capitals: bool) -> float:
        """ln P("an" before a word) / P("a" before it): by the word, or else by how it starts."""
        stop, row = end, self.articles.absent
        is_whole = True
        while stop > start and row == self.articles.absent:
            key = 4 * self.words.hash(keys, start, stop) + 2 * is_capitals + is_whole
            row = self.articles.keys.first(key & 0x7FFFFFFF)
            stop, is_whole = min(stop - (not is_whole), start + ARTICLE_PREFIX), False
        return (self.articles.rows[row, 0] - 128) / 16.0

    def frequency_logprob(self, word: int) -> float:
        """log10 of a word's share of the corpus."""
        return self.evidence[word, COUNT] / COUNTS_PER_LOG10 - self.log_tokens

    def class_logprob(self, previous: int, word: int) -> float:
        """log10 P(class of word | class of the previous word) P(word | class)."""
        pair = self.class_pairs[self.evidence[previous, CLASS], self.evidence[word, CLASS]]
        return (pair + self.evidence[word, IN_CLASS]) / -16.0

    def listed_entry(self, keys: memoryview, start: int, end: int) -> int:
        """The entry of a word that the model lacks.

        The language's own list comes before its dictionary, and that before other languages' lists.
        """
        at = self.fingerprints.first(self.words.hash(keys, start, end))
        entry = self.words.count + at if at < len(self.fingerprints.keys) else self.unknown
        if self.has_dictionary and not self.evidence[entry, ZIPF]:
            return self.dictionary_word if self.is_in_dictionary(keys, start, end) else entry
        return entry

    def is_compound(self, head: int, tail: int, is_linked: bool) -> bool:
        """Whether the dictionary has two of the model's words as one, perhaps with an "s"."""
        word = self.words.word(head) + ("s" if is_linked else "") + self.words.word(tail)
        return self.dictionary is not None and self.dictionary(word)

    def is_in_dictionary(self, keys: memoryview, start: int, end: int) -> bool:
        word = bytearray(end - start)
        for at in range(start, end):
            word[at - start] = keys[at]
        return self.dictionary is not None and self.dictionary(word.decode("utf-8", "replace"))

    def entry(self, word: str) -> int:
        """The entry of a folded word."""
        key = memoryview(word.encode("utf-8", "surrogatepass"))
        found = self.words.find(key, 0, len(key))
        return found if found >= 0 else self.listed_entry(key, 0, len(key))


class OwnWords:
    """Words from outside the model, which are candidates like any other.

    A person's own word has the strength OWN_WORD, and is never changed. A word that is only vouched
    for has 16 log2(1 + its uses), which the ranker weighs. `entries` are those of the lexicon.
    """

    def __init__(
        self, written: list[str], words: WordTable, trie: LetterTrie, columns: Array
    ) -> None:
        self.written, self.words, self.trie = written, words, trie
        self.model_ids, self.entries = columns[0].data, columns[1].data
        self.strengths = columns[2].data
        self.vouched = np.count_nonzero(columns[2] < OWN_WORD)

    def is_own(self, key: str) -> bool:
        """Whether a folded word is the person's own, and not merely vouched for."""
        found = self.words.get(key)
        return found >= 0 and self.strengths[found] == OWN_WORD

    def strength(self, keys: memoryview, start: int, end: int) -> int:
        """The strength of the word keys[start:end]; 0 if it is not among these."""
        found = self.words.find(keys, start, end) if self.words.count else -1
        return self.strengths[found] if found >= 0 else 0


def misspelling_key(table: WordTable, typed: str, meant: str) -> int:
    """The hash of a typo with its correction, as `Lattice.pair_key` has it."""
    before, after = (sum(map(table.fingerprint, text.split())) for text in (typed, meant))
    return (3 * before + after) & 0x7FFFFFFF


def is_trie(links: memoryview, words: int) -> bool:
    """Whether the children and the word of every node exist, so that a search stays in bounds."""
    nodes = len(links) >> 1
    for node in range(nodes):
        first_child = links[2 * node + 1] >> 32
        if links[2 * node + 1] - (first_child << 32) >= words:
            return False
        if first_child + 64 > nodes and first_child + int(links[2 * node]).bit_count() > nodes:
            return False
    return True
