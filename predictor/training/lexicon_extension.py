"""Carry a lexicon over to a larger vocabulary, and add a domain's trusted words to it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.lm.vocabulary import SPECIALS
from predictor.lm.wordtable import WordTable
from predictor.spelling.channel.alphabet import FIRST_LETTER, OTHER, Alphabet
from predictor.spelling.channel.letter_trie import build_letter_trie
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.builder import plain_facts
from predictor.spelling.lexicon.word_fields import COUNT
from predictor.spelling.speller import Speller
from predictor.text.characters import fold

_GROUPS = ("spelling", "letters", "grammar", "channel")
# A large text has nearly every word, so having one says nothing. The text vouches for a word if
# adapting makes the word this many times as common.
_MIN_RISE = 2.0


def extend_lexicon(
    base: Speller, words: WordTable, frequencies: Array, trusted: Iterable[str]
) -> tuple[dict[str, Any], dict[str, Array]]:
    """The header entries and sections of the base's lexicon, over `words`, which hold its own.

    Trusted words become accepted, offered and proposed. The ranker is told which of them the
    domain vouches for.
    """
    source, size = base.archive, len(base.words)
    parts = _GROUPS[:-1] if source is base.fitted else _GROUPS  # the default channel stays shared
    header = {part: source.header[part] for part in parts if part in source.header}
    sections = {name: source[name] for name in source if name.partition(".")[0] in parts}
    entries = np.fromiter(map(base.lexicon.entry, words.words()), np.int64, len(words))
    ids = np.flatnonzero(entries < size).astype(np.uint32)  # both vocabularies are sorted alike
    rows = np.append(entries, np.arange(size, len(base.flags)))
    sections |= {name: ids.take(sections[name]) for name in names.OF_WORD_IDS if name in sections}
    sections |= {name: sections[name].take(rows, axis=0) for name in names.BY_ENTRY}

    own = np.unique(np.fromiter(map(words.get, trusted), np.int64))
    own = own[own >= len(SPECIALS)]
    spelt = [words.word(index) for index in own.tolist()]
    facts = plain_facts([*SPECIALS, *spelt], frequencies[np.r_[: len(SPECIALS), own]], None)
    proposed = own[facts.candidates - len(SPECIALS)]
    flags, evidence = sections[names.FLAGS], sections[names.EVIDENCE]
    flags[own] |= facts.flags[len(SPECIALS) :]
    uses = facts.evidence[len(SPECIALS) :, COUNT]
    evidence[own, COUNT] = np.maximum(evidence[own, COUNT], uses)
    before = np.zeros(len(words))
    before[ids] = base.frequencies / base.frequencies.sum(dtype=np.float64)
    shares = frequencies[own] / frequencies.sum(dtype=np.float64)
    vouched = own[shares >= _MIN_RISE * before[own]]
    sections[names.TRUSTED] = np.union1d(sections.get(names.TRUSTED, []), vouched).astype(np.uint32)
    lengths = np.zeros(len(words) + 1, np.uint32)
    lengths[ids + 1] = np.diff(sections[names.CONFUSION_STARTS])
    sections[names.CONFUSION_STARTS] = lengths.cumsum(dtype=np.uint32)

    alphabet = _wider(base.alphabet, (fold(words.word(index)) for index in proposed.tolist()))
    header["spelling"] = {**header["spelling"], "alphabet": alphabet.letters}
    known = np.unique(source[names.LINKS][1::2] & 0xFFFFFFFF).astype(np.int64)
    candidates = np.union1d(ids[known[known >= len(SPECIALS)]], proposed)
    sections[names.LINKS], sections[names.LOOKAHEAD] = build_letter_trie(
        [fold(words.word(index)) for index in candidates.tolist()],
        candidates,
        (frequencies[candidates] + 0.5) / (frequencies[len(SPECIALS) :].sum() + 1),
        alphabet,
    )
    return header, sections


def _wider(alphabet: Alphabet, words: Iterable[str]) -> Alphabet:
    """The alphabet with as many of the words' letters as fit. Its own keep their codes."""
    added = [each for each in Alphabet.of(list(words)).letters if each not in alphabet.letters]
    return Alphabet((alphabet.letters + "".join(added))[: OTHER - FIRST_LETTER])
