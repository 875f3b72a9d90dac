"""All that the corrector needs for one model, shared by every person and thread that uses it."""

from __future__ import annotations

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import exp, log2, log10
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.model import LanguageModel, bundled_file
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import BOS, EOS, UNK
from predictor.lm.wordtable import table_of
from predictor.rescoring.rescorer import bundled_rescorer
from predictor.spelling.channel.alphabet import FIRST_LETTER, MAX_WORD_LENGTH, OTHER, Alphabet
from predictor.spelling.channel.beam_search import LetterTrie, Search
from predictor.spelling.channel.letter_trie import build_letter_trie
from predictor.spelling.channel.rules import COST_UNIT, Channel, Rules
from predictor.spelling.decoder.near_words import NearWords
from predictor.spelling.decoder.ranker import layer_shapes
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.spelling.lexicon.entries import (
    Lexicon,
    OwnWords,
    flags_and_evidence,
    misspelling_key,
)
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    CONFUSIONS,
    COUNT,
    FOREIGN,
    LISTED,
    OFFERED,
    OWN_WORD,
)
from predictor.spelling.model_kind import ModelKind
from predictor.text.characters import fold
from predictor.text.languages import ENGLISH, LANGUAGES
from predictor.text.scanner import Tokens, rules_of, scan
from predictor.text.taboo import is_taboo
from predictor.text.token_fields import PROSE

if TYPE_CHECKING:
    from predictor.spelling.decoder.sweeps import Decoder

RANKERS = ("lone", "first", "second", "rescoring")  # for each of the decoder's modes
_MIN_VOUCHED_CANDIDATE = 4  # letters
_OWN_WORD_PROBABILITY = 1e-5
_MIN_TYPO_PREFIX, _TYPO_PREFIXES = 3, 4  # letters; and how many starts are tried for them
_PREFIX_SEARCH = 8, 112, 128  # beam, width and limit; wider finds no more of the fitting typos
_WORD_SEARCH, _TYPO_WORDS = (4, 96, 112), 3  # beam, width and limit; and how many are kept
_QUICK_SEARCH = 2, 64, 72  # beam, width and limit
# The shares of a text's words that are typos, and that are right but new to the model.
_TYPOS, _NEW_WORDS = 0.02, 0.02
FOREIGN_LEAD = 10  # a word that is so many times as common in another language belongs to that
_EVERYDAY = 25 * 5  # FOREIGN is 25 times the Zipf value, and 5 is one use in 10,000 words
_BASIC = 100 - 35  # LISTED is 100 less the size of the smallest SCOWL list with the word
_ORDINARY, _IN_USE = 100 - 60, 5e-7  # the size of Hunspell's English list; and a frequency

_spellers: WeakKeyDictionary[LanguageModel, Speller] = WeakKeyDictionary()
_lock = threading.RLock()


class Fitted(NamedTuple):
    """A ranker as it is stored: its weights, and the names of the features that they take."""

    weights: Array
    features: Sequence[str]


class Speller:
    """A model with its lexicon, channel and rankers.

    `archive` holds the model's lexicon, and `fitted` the rankers and the default channel. A
    model that was built for a language brings its own rankers, and has a `dictionary`.
    """

    def __init__(self, model: LanguageModel, archive: Archive, fitted: Archive) -> None:
        self.vocabulary, self.words = model.vocabulary, model.vocabulary.table
        self.casing, self.scorer = model.internals.casing, model.internals.scorer
        self.archive, self.fitted, self.frequencies = archive, fitted, model.frequencies
        with archive.reading():
            self.alphabet = Alphabet(archive.header["spelling"]["alphabet"])
            self.kind = ModelKind(archive.header["spelling"]["ranker"])
            self.language = LANGUAGES[archive.header["spelling"].get("language", ENGLISH.code)]
            self.token_rules = rules_of(self.language)
            self.dictionary = Dictionary.stored_in(archive, self.language)
            self.rankers = [self._stored_ranker(name) for name in RANKERS]
        flags, evidence = flags_and_evidence(archive, len(self.words))
        self.flags, self._evidence = flags.data, evidence.data
        self._local = threading.local()
        self.knows_of_english = self.kind is ModelKind.LANGUAGE and self.language is not ENGLISH
        self.word_logprob = lru_cache(1 << 16)(self._word_logprob)

    @cached_property
    def lexicon(self) -> Lexicon:
        """It is checked and built on first use, as completion seldom needs more than `flags`."""
        english = self.fitted if self.kind is ModelKind.ENGLISH else None
        knows = self.dictionary.knows if self.dictionary else None
        with self.archive.reading():
            # The general rankers were fitted on models that kept every word, and so lack <unk>.
            unknown_uses = self.frequencies[UNK] if self.kind is ModelKind.CORPUS else 0
            return Lexicon(self.archive, self.words, english, knows, float(unknown_uses))

    def _stored_ranker(self, name: str) -> Fitted:
        """One of the RANKERS. Only English has a second look."""
        if self.kind is ModelKind.LANGUAGE:
            name = "lone" if name == "lone" else "text"
            features = self.archive.header["spelling"]["features"]
            weights = self.archive.checked(f"{names.RANKERS}.{name}", np.float32)
            size = sum(rows * units for rows, units in layer_shapes(len(features)))
            self.archive.require(len(weights) and not len(weights) % size, names.RANKERS)
            return Fitted(weights, features)
        name = "second" if name == "rescoring" and self.kind is ModelKind.CORPUS else name
        name = f"{self.kind.value}.{name}"
        weights = self.fitted[f"rankers.{name}"].astype(np.float32)
        return Fitted(weights, self.fitted.header["features"][name])

    @staticmethod
    def of(model: LanguageModel) -> Speller:
        """The model's speller. One that was not stored with the model is built now."""
        with _lock:
            if model not in _spellers:
                _spellers[model] = Speller(model, _lexicon_archive(model), bundled_spelling())
            return _spellers[model]

    def scan(self, text: str) -> Tokens:
        """The tokens of a text, by the rules of the model's language."""
        return scan(text, PROSE, self.token_rules)

    @property
    def decoder(self) -> Decoder:
        """The calling thread's decoder."""
        if not hasattr(self._local, "decoder"):
            self._local.decoder = self.new_decoder(self.rankers)
        return self._local.decoder

    def new_decoder(self, rankers: Sequence[Fitted]) -> Decoder:
        """The decoder's kernels are imported only now, as completion seldom needs them."""
        from predictor.spelling.decoder.lattice import Lattice
        from predictor.spelling.decoder.sweeps import Decoder

        search = Search(self._rules, self.alphabet.codes)
        lattice = Lattice(self.scorer, self.lexicon, search, self.no_own_words)
        return Decoder(lattice, rankers, self._near_words, bundled_rescorer)

    @cached_property
    def _near_words(self) -> NearWords:
        return NearWords(self.vocabulary, self.frequencies, np.asarray(self.flags))

    @cached_property
    def no_own_words(self) -> OwnWords:
        return self.own_words([])

    @cached_property
    def variants(self) -> tuple[dict[int, int], dict[int, int]]:
        """The ids of American spellings by British ones, and the other way round."""
        variants = self.archive.checked(names.VARIANTS, np.uint32, None, 2, below=len(self.words))
        american, british = variants.T.tolist()
        return dict(zip(british, american, strict=True)), dict(zip(american, british, strict=True))

    def own_words(self, words: Iterable[str], vouched: Mapping[str, int] = {}) -> OwnWords:
        """A person's words, and those that are vouched for with their uses, as they are written."""
        given = [(word, min(16 * log2(1 + n), OWN_WORD - 1)) for word, n in vouched.items()]
        given += [(self.language.without_elision(word), OWN_WORD) for word in words]
        # A profile serves every language, so it cannot tell a Turkish "I" from an "İ".
        folds = (fold, self.language.fold) if self.language.has_dotless_i else (fold,)
        listed = {each(word): (word, strength) for word, strength in given for each in folds}
        keys, table = list(listed), table_of(listed)
        strengths = np.array([strength for _, strength in listed.values()], np.uint32)
        entries = np.fromiter(map(self.lexicon.entry, keys), np.uint32, len(keys))
        # The lexicon proposes its own common words, and a short identifier is near everything.
        flags = np.asarray(self.flags)[entries]
        is_withheld = (flags & (ACCEPTED | OFFERED) == ACCEPTED) & (entries < len(self.words))
        is_new = (flags & CONFUSIONS == 0) & ~is_withheld
        is_long = np.fromiter(map(len, keys), int, len(keys)) >= _MIN_VOUCHED_CANDIDATE
        proposed = np.flatnonzero((strengths == OWN_WORD) | is_new & is_long)
        probabilities = np.full(len(proposed), _OWN_WORD_PROBABILITY)
        trie = build_letter_trie(
            [keys[at] for at in proposed], proposed, probabilities, self.alphabet
        )
        entries[strengths == OWN_WORD] = self.lexicon.own
        columns = np.array([self.words.ids_of(table, UNK), entries, strengths])
        return OwnWords([word for word, _ in listed.values()], table, LetterTrie(*trie), columns)

    def accepts(self, key: str) -> bool:
        """Whether the lexicon takes a folded word to be a word."""
        return bool(self.flags[self.lexicon.entry(key)] & ACCEPTED) or self.is_taboo(key)

    def offers(self, key: str) -> bool:
        """Whether a folded word is one of the model's, and may be offered unasked."""
        index = self.words.get(key)
        return index >= 0 and bool(self.flags[index] & OFFERED) and not self.is_taboo(key)

    def is_taboo(self, key: str) -> bool:
        """Whether a folded word is on the language's list of obscenities and slurs."""
        return is_taboo(key, self.language.code)

    def is_right_as_written(self, written: str) -> bool:
        """Whether a word is right for a reason that the decoder's lexicon does not show."""
        if not self.dictionary:
            return False
        key = self.language.fold(written)
        is_known = self.flags[self.lexicon.entry(key)] & ACCEPTED
        return self.is_taboo(key) or (not is_known and self.dictionary.has_in_capitals(written))

    def is_well_known(self, key: str) -> bool:
        """Whether a folded word is a dictionary's or a common one, and not merely seen: "asdf"."""
        entry, evidence = self.lexicon.entry(key), self._evidence
        is_sure = self.flags[entry] & ACCEPTED and (
            evidence[entry, LISTED] > 0
            or evidence[entry, COUNT] >= evidence[len(evidence) - 1, COUNT]
            or self.kind is not ModelKind.ENGLISH
        )
        return bool(is_sure) or self.lacks_english_word(key)

    def is_ordinary(self, key: str) -> bool:
        """Whether a folded word is accepted, and is not one for crosswords only, such as "dree"."""
        is_listed = self._evidence[self.lexicon.entry(key), LISTED] >= _ORDINARY
        is_usual = self.kind is not ModelKind.ENGLISH or is_listed or self.frequency(key) >= _IN_USE
        return is_usual and self.accepts(key)

    def lacks_english_word(self, key: str) -> bool:
        """Whether a word is good English that a model of someone's English text happens to lack."""
        if self.kind is not ModelKind.CORPUS or self.words.get(key) >= 0:
            return False
        return self._is_english_corpus and bundled_speller().accepts(key.removesuffix("'s"))

    @cached_property
    def neutral_word(self) -> str:
        """A word that any kind of word may follow, and so a context that says nothing."""
        if self.words.get("and") >= 0 and self.language is ENGLISH:
            return "and"
        is_offered = np.asarray(self.flags)[: len(self.words)] & OFFERED != 0
        return self.words.word(int(np.argmax(self.frequencies * is_offered)))

    def standard_spelling(self, word: str) -> str:
        """A folded word with the optional letters that the dictionary insists on, as in "sœur"."""
        ornate = self.language.ornate(word) if self.language.optional else word
        if ornate == word or not self.dictionary or self.dictionary.spells(word):
            return word
        return ornate if self.dictionary.spells(ornate) else word

    def listed_correction(self, key: str) -> str | None:
        """The near word for which a list of misspellings has this folded word, if there is one."""
        search, listed = self.decoder.lattice.search, self.archive[names.MISSPELLINGS].data
        for word, *_ in search.results(self.lexicon.trie, key, *_QUICK_SEARCH, 3, whole=True):
            pair = misspelling_key(self.words, key, meant := self.words.word(word))
            if bisect_left(listed, pair) < bisect_right(listed, pair):
                return meant
        return None

    def spelling_logprob(self, key: str) -> float:
        """log10 P(the letters of a folded word | it is a word that the model has never seen)."""
        push, codes = self._letter_model.context([BOS]).push, self._letter_codes
        return sum([push(codes.get(letter, OTHER)) for letter in key]) + push(EOS)

    def frequency(self, key: str) -> float:
        """A folded word's share of the model's corpus."""
        index = self.words.get(key)
        return float(self.frequencies[index]) / self._corpus_size if index >= 0 else 0.0

    def english_frequency(self, key: str) -> float:
        """A folded word's frequency in English, if the model is of another language; else 0."""
        if not self.knows_of_english:
            return 0.0
        return 10.0 ** (self._evidence[self.lexicon.entry(key), FOREIGN] / 25 - 9)

    def everyday_english(self) -> list[int]:
        """The ids of words such as "the", which a language's list has from English quotations."""
        if not self.knows_of_english:
            return []
        evidence = np.asarray(self._evidence)[: len(self.words)]
        found = np.flatnonzero((evidence[:, FOREIGN] >= _EVERYDAY) & (evidence[:, LISTED] == 0))
        keys = {index: self.words.word(index) for index in found.tolist()}
        return [
            at
            for at, key in keys.items()
            if self.english_frequency(key) >= FOREIGN_LEAD * self.frequency(key)
        ]

    def _word_logprob(self, word: str) -> float:
        """log10 P(a word as written), with no context: as the model's, a new word or a typo."""
        key = self.language.fold(self.language.without_elision(word))[:MAX_WORD_LENGTH]
        if known := self.frequency(key):
            return log10(known)
        as_typo = sum(exp(cost) * self.frequency(meant) for meant, cost in self.meant_words(key))
        as_new = log10(_NEW_WORDS) + self.spelling_logprob(key)
        return max(as_new, log10(_TYPOS * as_typo)) if as_typo else as_new

    def meant_words(self, key: str) -> list[tuple[str, float]]:
        """The few words that a folded word is likeliest a typo of, with ln P(typed | meant)."""
        search = self.decoder.lattice.search
        found = search.results(self.lexicon.trie, key, *_WORD_SEARCH, _TYPO_WORDS, whole=True)
        return [
            (fold(self.words.word(word)), -cost * COST_UNIT)
            for word, cost, _, _, edits, _ in found
            if edits
        ]

    def meant_prefixes(self, key: str) -> Sequence[tuple[str, float]]:
        """The starts of words that a typed start may be a typo of, with ln P(typed | meant).

        "4070", "12oz" and "ps5" are no typos, but a digit inside a word may be a slip: "airp0d".
        """
        if len(key) < _MIN_TYPO_PREFIX or key[0].isdigit() or key[-1].isdigit():
            return []
        search = self.decoder.lattice.search
        found = search.results(
            self.lexicon.trie, key, *_PREFIX_SEARCH, _TYPO_PREFIXES + 1, whole=False
        )
        return [
            (fold(self.words.word(word))[: letters - 1], -cost * COST_UNIT)
            for word, cost, _, _, edits, letters in found
            if edits and letters > 1
        ]

    @cached_property
    def _corpus_size(self) -> float:
        return float(self.frequencies.sum())

    @cached_property
    def _is_english_corpus(self) -> bool:
        """Whether basic English words make up half of the uses of the commonest words."""
        english = bundled_speller()
        listed = english.archive[names.EVIDENCE][:, LISTED]
        uses = self.frequencies * (np.asarray(self.flags)[: len(self.words)] & OFFERED)
        common = np.argsort(-uses, kind="stable")[:200]
        entries = [english.lexicon.entry(fold(self.words.word(word))) for word in common.tolist()]
        return bool(2 * uses[common] @ (listed[entries] >= _BASIC) >= uses[common].sum())

    @cached_property
    def _letter_model(self) -> Trie:
        return Trie(self.archive, "letters", OTHER + 1)

    @cached_property
    def _letter_codes(self) -> dict[str, int]:
        return {letter: code for code, letter in enumerate(self.alphabet.letters, FIRST_LETTER)}

    @cached_property
    def _rules(self) -> Rules:
        source = self.archive if "channel" in self.archive.header else self.fitted
        return Channel.read(source).rules_for(self.alphabet)


@cache
def bundled_spelling() -> Archive:
    return Archive.open(bundled_file("english.spelling"))


@cache
def bundled_speller() -> Speller:
    return Speller.of(LanguageModel.load())


def words_checksum(model: LanguageModel) -> str:
    """The checksum that ties a lexicon in a file of its own to a model's vocabulary."""
    import xxhash

    return xxhash.xxh3_64_hexdigest(model.internals.archive["words.text"].data)


def _lexicon_archive(model: LanguageModel) -> Archive:
    if "spelling" in model.internals.archive.header:
        return model.internals.archive
    if bundled_spelling().header["words"] == words_checksum(model):
        return bundled_spelling()
    from predictor.spelling.lexicon.builder import build_spelling, plain_facts

    table = model.vocabulary.table
    facts = plain_facts(
        table.words(),
        model.frequencies,
        model.internals.casing.capitalised if model.internals.casing else None,
    )
    channel = Channel.read(bundled_spelling())
    return Archive.build(*build_spelling(table, model.frequencies, facts, channel))
