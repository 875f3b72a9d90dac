"""From a person's text to the counts in their profile."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.personal.forgetting import worth_storing
from predictor.personal.loaded_profile import NOTHING, LoadedProfile
from predictor.personal.passages import LEFT_OUT, MAX_WORD_LENGTH, SENTENCE_START, TokenizedPassage
from predictor.personal.recency import CACHE_LENGTH
from predictor.personal.shared_model import SharedModel
from predictor.personal.word_record import ADDED, KNOWN, OWN, PENDING, SEVERAL, WordRecord
from predictor.text.case import with_capitals
from predictor.text.scanner import scan
from predictor.text.token_fields import CODE, NUMBER, PUNCTUATION, WORD

_OF_CODE = frozenset("+#=$%@^|~\\")  # "C++" is not the word "C"
_ADDRESS = re.compile(r"\w\w\.[a-z]{2}|\w[!?*_]\w|\w&\w{3}|\w::\w|://")


class Written(NamedTuple):
    """A folded word, and its capitals."""

    key: str
    capitals: int


def learn(loaded: LoadedProfile, passage: TokenizedPassage, lexicon: SharedModel) -> None:
    """Add a passage to a profile: its words, n-grams, cache and mixture weights."""
    tokens, is_word = passage.tokens, passage.is_word
    distinct = np.flatnonzero(np.bincount(tokens))
    keys = {token: passage.keys.word(token) for token in distinct.tolist()}
    ids = np.zeros(len(passage.keys), np.int64)
    ids[distinct] = [
        NOTHING if token == LEFT_OUT else loaded.id(key) for token, key in keys.items()
    ]
    for at, shared in passage.shared.items():
        history = ids[_history(tokens[max(at - 2, 0) : at].tolist())].tolist()
        loaded.weights.adapt(loaded.evidence(history), keys[tokens[at]], shared)

    clocks = loaded.clock + is_word.cumsum()
    loaded.clock = int(clocks[-1])
    used = np.flatnonzero(np.bincount(tokens[is_word]))
    words = dict(zip(used.tolist(), loaded.records(ids[used].tolist()), strict=True))
    for token, clock, capitals, informative, times in _runs_of_uses(passage, clocks):
        words[token].use(clock, capitals, bool(informative), times)
    names = set(tokens[passage.in_full_name].tolist())
    for token, word in words.items():
        if token in names:
            word.standing = max(word.standing, KNOWN)
        if word.standing < OWN:
            word.standing = _standing(keys[token], word, loaded, lexicon)
            word.text = keys[token] if word.standing > PENDING else None
    loaded.keep(words.values())
    loaded.count(worth_storing(_ngrams(passage, ids, clocks)))

    recent = slice(max(len(tokens) - CACHE_LENGTH, 1), None)  # the text before ended in a start too
    latest = zip(tokens[recent].tolist(), is_word[recent].tolist(), strict=True)
    rarities = [lexicon.rarity(keys[token]) if counts else 0.0 for token, counts in latest]
    loaded.extend_cache(list(zip(ids[tokens[recent]].tolist(), rarities, strict=True)))


def _history(before: list[int]) -> list[int]:
    """Those of the two tokens before a word that are its context."""
    if before[-1] == LEFT_OUT:
        return []
    return before[-1:] if before[-1] == SENTENCE_START or before[0] == LEFT_OUT else before


def _runs_of_uses(passage: TokenizedPassage, clocks: Array) -> list[list[int]]:
    """Each word's uses in order, with those that are written alike one after another as one row.

    A row has the token, the time of the last use, the capitals, whether those are informative,
    and the number of uses.
    """
    places = np.flatnonzero(passage.is_word)
    places = np.sort(passage.tokens[places].astype(np.int64) << 32 | places) & 0xFFFFFFFF
    uses = [each[places] for each in (passage.tokens, passage.capitals, passage.informative)]
    is_last = np.append(np.any([each[1:] != each[:-1] for each in uses], axis=0), True)
    lasts = np.flatnonzero(is_last)
    tokens, capitals, informative = (each[lasts] for each in uses)
    rows = [tokens, clocks[places[lasts]], capitals, informative, np.diff(lasts, prepend=-1)]
    return np.column_stack(rows).tolist()


def _ngrams(passage: TokenizedPassage, ids: Array, clocks: Array) -> Array:
    """The passage's pairs and triples as sorted rows of the table `ngrams`."""
    present = np.unique(ids)
    size, nothing = len(present), present.searchsorted(NOTHING)
    # An id's rank takes at most 21 bits, so three fit in a number, which sorts as they do.
    ranks = present.searchsorted(ids)[passage.tokens]
    followers, is_context = np.where(passage.is_word, ranks, nothing), passage.tokens != LEFT_OUT
    pairs = np.flatnonzero(is_context[:-1]) + 1
    has_two = is_context[:-2] & is_context[1:-1] & (passage.tokens[1:-1] != SENTENCE_START)
    triples = np.flatnonzero(has_two) + 2
    places = np.concatenate([pairs, triples])
    firsts = np.concatenate([np.full(len(pairs), nothing), ranks[triples - 2]])
    codes = (firsts * size + ranks[places - 1]) * size + followers[places]
    order = codes.argsort()
    codes = codes[order]
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    columns = [present[each] for each in np.unravel_index(codes[starts], (size,) * 3)]
    latest = np.maximum.reduceat(clocks[places[order]], starts)
    return np.column_stack([*columns, np.diff(starts, append=len(codes)), latest])


def words_to_add(entry: str) -> list[Written]:
    """The words of an entry for the person's list: two for "Jean-Luc", none for "bob@x.org"."""
    if _ADDRESS.search(entry):
        return []
    tokens, words = scan(entry), []
    for index in range(tokens.count):
        key, (_, _, kind, capitals, _) = tokens.key(index), tokens.row(index)
        is_code = kind in (NUMBER, CODE) or (kind == PUNCTUATION and key in _OF_CODE)
        if is_code or len(key) > MAX_WORD_LENGTH:
            return []
        if kind == WORD:
            words.append(Written(key, capitals))
    return words


def add(loaded: LoadedProfile, written: Sequence[Written]) -> None:
    """Mark words as added by the person, so that they are accepted and offered at once."""
    latest = dict(written)
    words = loaded.records(list(map(loaded.id, latest)))
    for word, (key, capitals) in zip(words, latest.items(), strict=True):
        word.text, word.standing, word.capitals = key, ADDED, capitals
    loaded.keep(words)


def _standing(key: str, word: WordRecord, loaded: LoadedProfile, lexicon: SharedModel) -> int:
    """The standing that a word has earned: KNOWN, OWN or still PENDING."""
    if lexicon.accepts(key):
        return KNOWN
    if word.count >= SEVERAL:
        is_defended = (word.id, word.id, NOTHING) in loaded.rejections
        written = with_capitals(key, word.capitals, lexicon.speller.language)
        if is_defended or not lexicon.is_typo(written, word.lead > 0):
            return OWN
    return KNOWN if word.standing == KNOWN or lexicon.offers(key) else PENDING
