"""From a model's words to the sections that entries.py reads."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Stream
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.packing import pack_levels
from predictor.lm.estimation.pipeline import train_on_ids
from predictor.lm.vocabulary import BOS, EOS, SPECIALS, UNK
from predictor.lm.wordtable import WordTable
from predictor.spelling.channel.alphabet import FIRST_LETTER, MAX_WORD_LENGTH, OTHER, Alphabet
from predictor.spelling.channel.beam_search import LetterTrie, Search
from predictor.spelling.channel.letter_trie import build_letter_trie
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.entries import misspelling_key
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    AMERICAN,
    BRITISH,
    CAPITALISED,
    CONFUSIONS,
    COUNT,
    EVIDENCE_COLUMNS,
    FAMILIAR,
    MAX_CONFUSIONS,
    OFFERED,
)
from predictor.spelling.model_kind import ModelKind
from predictor.text.characters import DIGIT, fold, role

MAX_CANDIDATES = 500_000  # only this many of the commonest words are proposed as corrections
_CONFUSION_WIDTH, _CONFUSION_LIMIT = 136, 104
# The most that a familiar confusion costs, however little its edits explain it: "of" for "have".
_FAR_CONFUSION = 44


@dataclass
class WordFacts:
    """What `build_spelling` is told about words.

    `flags` and `evidence` have a row for each of the model's words, and then each `listed` one.
    """

    flags: Array
    evidence: Array
    candidates: Array  # the ids of the words that may be proposed
    listed: Sequence[str] = ()
    variants: Sequence[tuple[int, int]] = ()  # American, British
    familiar: Mapping[int, Mapping[int, int]] = field(default_factory=dict)  # typed, meant
    misspellings: Iterable[tuple[str, str]] = ()  # typed, meant
    kind: ModelKind = ModelKind.CORPUS
    confusable: int = 5_000  # how many of the commonest words have their confusions stored
    unit: float = 1.0  # the count that stands for one use


def plain_facts(
    words: Sequence[str], frequencies: Array, capitalised: Array | None, unit: float = 1.0
) -> WordFacts:
    """The facts for a model that has only its corpus to go by, whose words are taken as right.

    A count of `unit` is taken as one use, so that the scale of a count table makes no difference.
    """
    letters = "".join(c for c in set("".join(words)) if role(c) < DIGIT)
    run = f"[{re.escape(letters)}a]+"
    is_word = re.compile(f"{run}(?:'{run})*").fullmatch
    is_offered = re.compile(f"{run}[\\w'{re.escape(letters)}-]*").fullmatch
    flags = np.array([ACCEPTED | OFFERED * bool(is_offered(word)) for word in words], np.uint8)
    evidence = np.zeros((len(words), EVIDENCE_COLUMNS), np.uint8)
    evidence[:, COUNT] = np.minimum(16 * np.log1p(_in_uses(frequencies, unit)), 255)
    evidence[: len(SPECIALS)] = 0
    if capitalised is not None:
        evidence[:, CAPITALISED] = capitalised
    spelt = [len(word) <= MAX_WORD_LENGTH and bool(is_word(word)) for word in words]
    return WordFacts(flags, evidence, np.flatnonzero(spelt), unit=unit)


def _in_uses(frequencies: Array, unit: float) -> Array:
    """Counts as numbers of uses. A word of a text that was counted beside a table keeps one."""
    return np.maximum(frequencies / unit, np.minimum(frequencies, 1))


def build_spelling(
    table: WordTable, frequencies: Array, facts: WordFacts, channel: Channel
) -> tuple[dict[str, Any], dict[str, Array | Stream]]:
    """The header entries and the sections of a lexicon."""
    frequencies = _in_uses(frequencies, facts.unit)
    ids = facts.candidates[np.argsort(-frequencies[facts.candidates], kind="stable")][
        :MAX_CANDIDATES
    ]
    words = [fold(table.word(index)) for index in ids.tolist()]
    tokens = float(frequencies[len(SPECIALS) :].sum(dtype=np.float64)) + 1
    alphabet = Alphabet.of(words)
    links, lookahead = build_letter_trie(words, ids, (frequencies[ids] + 0.5) / tokens, alphabet)
    flags = facts.flags.copy()
    for variants, dialect in zip(
        zip(*facts.variants, strict=True), (AMERICAN, BRITISH), strict=False
    ):
        flags[list(variants)] |= dialect
    search = Search(channel.rules_for(alphabet), alphabet.codes)
    common = dict(zip(ids[: facts.confusable].tolist(), words, strict=False))
    confusions = _confusions(search, LetterTrie(links, lookahead), common, facts, len(table))
    flags[list(common)] |= CONFUSIONS
    hashes = np.array([table.fingerprint(word) for word in facts.listed], np.uint32)
    order = np.r_[: len(table), len(table) + hashes.argsort(kind="stable")]
    # A person's own word is described as the typical word in the middle of the common ones.
    typical = (
        np.median(facts.evidence[ids[: max(len(ids) // 5, 1)]], axis=0)
        if len(ids)
        else facts.evidence[UNK]
    )
    letter_header, letter_sections = _letter_model(words, alphabet)
    novelty = (
        np.count_nonzero((frequencies > 0) & (frequencies < 1.5)) + frequencies[UNK] + 1
    ) / tokens
    header = {
        "letters": letter_header,
        "spelling": {
            "alphabet": alphabet.letters,
            "ranker": facts.kind.value,
            **({"log_unit": float(np.log10(facts.unit))} if facts.unit != 1 else {}),
            "corpus": [float(np.log10(tokens)), float(np.log10(min(novelty, 1)))],
        },
    }
    sections = {
        names.LINKS: links,
        names.LOOKAHEAD: lookahead,
        names.FLAGS: np.append(flags[order], np.array([0, ACCEPTED | OFFERED], np.uint8)),
        names.EVIDENCE: np.vstack([facts.evidence[order], 0 * typical, typical]).astype(np.uint8),
        names.FINGERPRINTS: np.sort(hashes),
        names.VARIANTS: np.array(facts.variants, np.uint32).reshape(-1, 2),
        names.MISSPELLINGS: np.unique(
            np.array([misspelling_key(table, *p) for p in facts.misspellings], np.uint32)
        ),
        **confusions,
    }
    return header, {**sections, **letter_sections}


def _confusions(
    search: Search, trie: LetterTrie, words: Mapping[int, str], facts: WordFacts, size: int
) -> dict[str, Array]:
    """For each word, the words that are likeliest to have been meant in its place."""
    variant = {
        **dict(facts.variants),
        **{british: american for american, british in facts.variants},
    }
    counts = np.zeros(size + 1, np.uint32)
    rows = []
    for index, word in sorted(words.items()):
        familiar = facts.familiar.get(index, {})
        wide = 2 if familiar else 1
        found = [
            (
                other,
                min(cost, _FAR_CONFUSION) if other in familiar else cost,
                *costs,
                edits,
                familiar.get(other, 0),
            )
            for other, cost, *costs, edits, _ in search.results(
                trie,
                word,
                20 * wide**3,
                _CONFUSION_WIDTH * wide,
                _CONFUSION_LIMIT * wide,
                64 * wide**2,
                True,
            )
            if edits
            and other != variant.get(index)
            and (cost < _CONFUSION_LIMIT or other in familiar)
        ]
        reached = {index, variant.get(index), *(row[0] for row in found)}
        far = _FAR_CONFUSION, _FAR_CONFUSION, _FAR_CONFUSION, 2
        found += [
            (o, *far, level) for o, level in familiar.items() if level > 1 and o not in reached
        ]
        found = sorted(found, key=lambda row: -row[-1])[:MAX_CONFUSIONS]
        counts[index + 1] = len(found)
        rows += found
    table = np.array(rows, np.uint32).reshape(-1, FAMILIAR + 2)
    return {
        names.CONFUSION_STARTS: counts.cumsum(dtype=np.uint32),
        names.CONFUSION_WORDS: table[:, 0].copy(),
        names.CONFUSION_COSTS: np.minimum(table[:, 1:], 255).astype(np.uint8),
    }


def _letter_model(
    words: Sequence[str], alphabet: Alphabet
) -> tuple[list[dict[str, Any]], dict[str, Array | Stream]]:
    """A Kneser-Ney model of the spelling of words, in which a letter's id is its code."""
    codes = dict.fromkeys(map(ord, set("".join(words))), OTHER)
    codes |= {ord(letter): code for code, letter in enumerate(alphabet.letters, FIRST_LETTER)}
    spelt = [*(word.translate(codes) for word in words or [""]), chr(OTHER)]
    ids = np.frombuffer("".join(f"{BOS:c}{word}{EOS:c}" for word in spelt).encode(), np.uint8)
    model = train_on_ids(ids, OTHER + 1, 5 if len(words) > 50_000 else 4)
    return pack_levels("letters", model.levels, model.weights, True, Budget())
