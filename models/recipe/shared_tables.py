"""The tables that every English model shares: jargon, usage, and which words take "an"."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from models.recipe.corpus import Source
from models.recipe.jargon import Jargon
from models.recipe.labelled import Pair
from models.recipe.respelling import Sounds
from models.recipe.usage import Usage
from models.recipe.wordlists import WORD, chat_spellings
from predictor.array_types import Array
from predictor.lm.wordtable import table_of
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.entries import misspelling_key
from predictor.spelling.lexicon.word_fields import (
    ARTICLE_PREFIX,
    MEND_COLUMNS,
    PER_LOG_USE,
    USAGE_COLUMNS,
)

_WORDS = table_of([])
_hash = _WORDS.fingerprint
_AFTER_ARTICLE = re.compile(r" (an?) [\"`(]*([A-Za-z0-9_][\w']*)")
_NOT_AFTER_ARTICLE = {"and", "or", "is", "in", "of", "if", "as", "at", "are", "on", "into"}


def jargon_sections(
    jargon: Jargon, technical: Mapping[str, int], general: Mapping[str, int]
) -> dict[str, Array]:
    """`technical` and `general` count words in those two kinds of text."""
    scale = sum(general.values()) / sum(technical.values())
    common = {word for word, count in general.items() if count >= 300 and WORD.fullmatch(word)}
    rows = {}
    for word in sorted(jargon.words() | common):
        tables = jargon.in_prose, jargon.in_names, jargon.in_dictionaries
        ratio = (scale * technical.get(word, 0) + 30) / (general.get(word, 0) + 30)
        level = 128 + 32 * math.log10(ratio)
        rows[_hash(word)] = [*(32 * math.log1p(table[word]) for table in tables), level]
    return _sections(names.JARGON, rows, [0, 0, 0, 0])


def usage_sections(chat: Usage, code: Usage, general: Mapping[str, int]) -> dict[str, Array]:
    """How each word is used in the labelled text, and what each error there was mended into."""
    spellings = chat_spellings()
    uses = chat.right + chat.wrong
    scale = uses.total() / sum(general.values())
    counters = chat.right, chat.wrong, code.right, code.wrong
    by_word = {}
    for word in sorted(spellings.union(*counters)):
        chattiness = math.log10((uses[word] + 1) / (scale * general.get(word, 0) + 1))
        levels = [_level(counter[word]) for counter in counters]
        by_word[_hash(word)] = [*levels, max(128 + 32 * chattiness, 1), word in spellings]
    pairs: list[Pair] = sorted({*chat.mended, *code.mended})
    by_pair = {
        misspelling_key(_WORDS, *pair): [_level(chat.mended[pair]), _level(code.mended[pair])]
        for pair in pairs
    }
    return {
        **_sections(names.USAGE, by_word, [0] * USAGE_COLUMNS),
        **_sections(names.MENDS, by_pair, [0] * MEND_COLUMNS),
    }


def _level(uses: int) -> float:
    return PER_LOG_USE * math.log1p(uses)


def article_sections(sources: Sequence[Source], sounds: Mapping[str, Sounds]) -> dict[str, Array]:
    """The log odds of "an" against "a" before each start of a word, and before whole words.

    Each word has one vote, by its uses after the two articles and by its pronunciation. A longer
    start or a whole word is listed only where it departs from the shorter start.
    """
    uses: defaultdict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for source in sources:
        for article, word in _AFTER_ARTICLE.findall(source.text):
            if word not in _NOT_AFTER_ARTICLE:
                is_capitals = len(word) > 1 and word[:2].isalpha() and word[:2].isupper()
                uses[word.lower(), is_capitals][article] += 1
    for word, spoken in sounds.items():
        if len(word) > 3:
            uses[word, False]["an" if spoken[0][0] in "AEIOU" else "a"] += 3
    votes: defaultdict[tuple[str, bool], Array] = defaultdict(lambda: np.zeros(2))
    for (word, is_capitals), counts in uses.items():
        for size in range(1, min(len(word), ARTICLE_PREFIX) + 1):
            votes[word[:size], is_capitals] += (
                np.array([counts["an"], counts["a"]]) / counts.total()
            )
    shares: dict[tuple[str, bool], float] = {}  # P(an), by the start that decides
    rows: dict[int, list[float]] = {}

    def weigh(word: str, is_capitals: bool, is_whole: bool, an: float, a: float) -> float:
        shorter = word[:ARTICLE_PREFIX] if is_whole else word[:-1]
        prior = shares.get((shorter, is_capitals), 0.5)
        share = min(max((an + 1.5 * prior) / (an + a + 1.5), 0.002), 0.998)
        if abs(_log_odds(share) - _log_odds(prior)) < 1.5:
            return prior
        key = (4 * _hash(word) + 2 * is_capitals + is_whole) & 0x7FFFFFFF
        rows[key] = [128 + 16 * _log_odds(share)]
        return share

    for start in sorted(votes, key=lambda start: (len(start[0]), start)):
        shares[start] = weigh(*start, False, *votes[start])
    for (word, is_capitals), counts in sorted(uses.items()):
        if counts.total() >= 3:
            weigh(word, is_capitals, True, counts["an"], counts["a"])
    return _sections(names.ARTICLES, rows, [128])


def _log_odds(share: float) -> float:
    return math.log(share / (1 - share))


def _sections(name: str, rows: Mapping[int, list[float]], default: list[float]) -> dict[str, Array]:
    keys = sorted(rows)
    table = np.array([*(rows[key] for key in keys), default]).round().clip(0, 255)
    return {f"{name}.keys": np.array(keys, np.uint32), f"{name}.rows": table.astype(np.uint8)}
