"""A text to learn, as arrays of tokens from which its secrets, errors and code are left out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.vocabulary import ANY_NUMBER
from predictor.lm.wordtable import Interner, WordTable
from predictor.personal.shared_model import SharedModel
from predictor.text.scanner import Tokens
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    END,
    KIND,
    NUMBER,
    PUNCTUATION,
    START,
    STOP,
    TITLE_CASE,
    WORD,
)
from predictor.text.whitespace_tokens import Span

MAX_BATCH = 4_200_000  # characters in one transaction, so that other writers get their turn
SHORT_TEXT = 20_000  # characters
# The mixture weights are tuned on the first tokens of a short text. The end of a longer one is cut
# into several passages of that size for them. Online EM forgets old words, so more would be wasted.
ADAPTING_TOKENS, ADAPTING_PASSAGES = 200, 10
MAX_WORD_LENGTH = 60
OPENING = "<s>"
_FIRST_KEYS = ["", OPENING, ANY_NUMBER]
LEFT_OUT, SENTENCE_START, _NUMBER = range(len(_FIRST_KEYS))


class TokenizedPassage(NamedTuple):
    """Whole sentences, with SENTENCE_START before each and after the last."""

    keys: WordTable
    shared: dict[int, float]  # the shared model's probability of the words that tune the weights
    tokens: Array  # each token's place in `keys`
    is_word: Array
    capitals: Array
    informative: Array  # whether the capitals belong to the word, not to its position
    in_full_name: Array  # whether it is a name beside another, as in "Marek Kowalczyk"

    def between(self, low: int, high: int) -> TokenizedPassage:
        """The sentences from one SENTENCE_START to another."""
        return TokenizedPassage(self.keys, {}, *(each[low : high + 1] for each in self[2:]))


def batches(
    text: str, left_out: Sequence[Span], lexicon: SharedModel
) -> Iterator[list[TokenizedPassage]]:
    """A text's passages, in batches that are each one transaction.

    The spans that are `left_out` are in the order of their starts.
    """
    spans = np.array([(0, 0), *left_out], np.int64)
    spans[:, 1] = np.maximum.accumulate(spans[:, 1])
    start = 0
    while start < len(text):
        end = _batch_end(text, start)
        scanned = lexicon.speller.scan(text[start:end])
        whole = _passage(scanned, spans - start, lexicon)
        if whole.is_word.any():
            is_short = len(text) <= SHORT_TEXT
            tuning = 1 if is_short else ADAPTING_PASSAGES if end == len(text) else 0
            cuts = [0, scanned.count] if is_short else _cuts(whole.tokens, tuning)
            batch = [whole.between(low, high) for low, high in pairwise(cuts)]
            for passage, low in list(zip(batch, cuts, strict=False))[::-1][:tuning]:
                for at in np.flatnonzero(passage.is_word[: ADAPTING_TOKENS + 1]).tolist():
                    passage.shared[at] = lexicon.probability(scanned, low + at - 1)
            yield [passage for passage in batch if passage.is_word.any()]
        start = end


def _passage(scanned: Tokens, left_out: Array, lexicon: SharedModel) -> TokenizedPassage:
    """All of some tokens. Each row of `left_out` has a start, and the furthest end so far."""
    keys = Interner()
    keys.add_words(_FIRST_KEYS)
    tokens = keys.add_tokens(scanned, SENTENCE_START)
    rows = np.asarray(scanned.rows)[: scanned.count]
    first, last, kinds, capitals = (rows[:, at].copy() for at in (START, END, KIND, CAPITALS))
    is_left_out = left_out[left_out[:, 0].searchsorted(last) - 1, 1] > first
    is_usable = ~is_left_out & (last - first <= MAX_WORD_LENGTH)
    is_word = is_usable & (kinds == WORD)
    tokens[~(is_word | (is_usable & (kinds == PUNCTUATION)) | (kinds == STOP))] = LEFT_OUT
    tokens[~is_left_out & (kinds == NUMBER)] = _NUMBER
    informative, is_titled = _informative(kinds, capitals), is_word & (capitals == TITLE_CASE)
    is_name = is_titled & informative
    for at in np.flatnonzero(is_titled[:-1] & is_name[1:] & ~informative[:-1]).tolist():
        is_name[at] = lexicon.may_be_a_name(scanned.key(at))  # it opens a sentence
    in_full_name = is_name & (np.roll(is_name, 1) | np.roll(is_name, -1))
    columns = tokens, is_word, capitals, informative | in_full_name, in_full_name
    # The last token ends a sentence, so a copy of it starts the first.
    return TokenizedPassage(keys, {}, *(np.concatenate([each[-1:], each]) for each in columns))


def _informative(kinds: Array, capitals: Array) -> Array:
    """Whether each token's capitals say something about the word.

    They do not if it opens a sentence, or stands among words in all capitals.
    """
    before = np.concatenate([[STOP, STOP], kinds])
    opens = (before[1:-1] == STOP) | ((before[:-2] == STOP) & (before[1:-1] == PUNCTUATION))
    shouts = np.concatenate([[False], capitals == ALL_CAPS, [False]])
    among_capitals = shouts[1:-1] & (shouts[:-2] | shouts[2:])
    return np.asarray(~((capitals == TITLE_CASE) & opens) & ~among_capitals)


def _cuts(tokens: Array, short_passages: int) -> list[int]:
    """The sentence starts that cut tokens into one long passage and that many short ones."""
    starts = np.flatnonzero(tokens == SENTENCE_START)
    wanted = len(tokens) - 1 - ADAPTING_TOKENS * np.arange(short_passages + 1)
    return sorted({0, *starts[starts.searchsorted(wanted.clip(0), "right") - 1].tolist()})


def _batch_end(text: str, start: int) -> int:
    end = start + MAX_BATCH
    if end >= len(text):
        return len(text)
    return text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
