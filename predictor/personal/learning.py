"""From a person's text to the counts in their profile."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from predictor.lm.vocabulary import ANY_NUMBER
from predictor.personal.loaded_profile import NOTHING, LoadedProfile, Ngram
from predictor.personal.shared_model import SharedModel
from predictor.personal.word_record import ADDED, KNOWN, OWN, PENDING, SEVERAL, WordRecord
from predictor.text.case import with_capitals
from predictor.text.scanner import Tokens, scan
from predictor.text.stretches import Span
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    CODE,
    KIND,
    LOWER_CASE,
    NUMBER,
    PUNCTUATION,
    STOP,
    TITLE_CASE,
    WORD,
)

BATCH = 20_000  # characters in one transaction, so that other writers get their turn
# The mixture weights are tuned only on the first tokens of a text's last batches. Online EM
# forgets old words, so more would be wasted work.
ADAPTING_TOKENS, ADAPTING_BATCHES = 200, 20
MAX_WORD_LENGTH = 60
OPENING = "<s>"
_OF_CODE = frozenset("+#=$%@^|~\\")  # "C++" is not the word "C"
_ADDRESS = re.compile(r"\w\w\.[a-z]{2}|\w[!?*_]\w|\w&\w{3}|\w::\w|://")


class Use(NamedTuple):
    """One token of a text to learn. Its `key` is None if it is code or a secret."""

    key: str | None
    is_word: bool = False
    capitals: int = LOWER_CASE
    informative: bool = False  # whether the capitals belong to the word, not to its position
    rarity: float = 0.0
    shared: float | None = None  # the shared model's probability


def batches(text: str, secrets: Sequence[Span], lexicon: SharedModel) -> Iterator[list[Use]]:
    """The tokens of a text, some lines at a time, with OPENING before each sentence."""
    start = passed = 0
    while start < len(text):
        end = _batch_end(text, start)
        tokens, uses = scan(text[start:end]), [Use(OPENING)]
        adapting = ADAPTING_TOKENS if len(text) - start <= ADAPTING_BATCHES * BATCH else 0
        for index in range(tokens.count):
            first, last, kind, _, _ = tokens.row(index)
            while passed < len(secrets) and secrets[passed].end <= start + first:
                passed += 1
            is_secret = passed < len(secrets) and secrets[passed].start < start + last
            if kind == STOP:
                uses.append(Use(OPENING))
            elif kind == NUMBER and not is_secret:
                uses.append(Use(ANY_NUMBER))
            elif is_secret or kind not in (WORD, PUNCTUATION) or last - first > MAX_WORD_LENGTH:
                uses.append(Use(None))
            elif kind == PUNCTUATION:
                uses.append(Use(tokens.key(index)))
            else:
                uses.append(_word_use(tokens, index, lexicon, index < adapting))
        if any(use.is_word for use in uses):
            yield uses
        start = end


def learn(loaded: LoadedProfile, uses: Sequence[Use], lexicon: SharedModel) -> None:
    """Add one batch of tokens to a profile: its words, n-grams, cache and mixture weights."""
    words: dict[str, WordRecord] = {}
    ngrams: Counter[Ngram] = Counter()
    history: list[int] = []
    recent: list[tuple[int, float]] = []
    for key, is_word, capitals, informative, rarity, shared in uses:
        follower = NOTHING
        if key and is_word:
            if shared is not None:
                loaded.weights.adapt(loaded.evidence(history), key, shared)
            word = words[key] = words.get(key) or loaded.word(key)
            loaded.clock += 1
            word.use(loaded.clock, capitals, informative)
            follower = word.id
        if history:
            ngrams[NOTHING, history[-1], follower] += 1
        if len(history) == 2:
            ngrams[history[0], history[1], follower] += 1
        if key is None:
            history = []
        else:
            history = [*(history[-1:] if key != OPENING else ()), follower or loaded.id(key)]
        recent.append((history[-1] if history else NOTHING, rarity))
    for key, word in words.items():
        if word.standing < OWN:
            word.standing = _standing(key, word, loaded, lexicon)
            word.text = key if word.standing > PENDING else None
    loaded.keep(words.values())
    loaded.count(ngrams)
    loaded.extend_cache(recent[1:])  # the text before it ended in OPENING too


def words_to_add(entry: str) -> list[Use]:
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
            words.append(Use(key, True, capitals))
    return words


def add(loaded: LoadedProfile, uses: Sequence[Use]) -> None:
    """Mark words as added by the person, so that they are accepted and offered at once."""
    words = {use.key: (loaded.word(use.key), use.capitals) for use in uses if use.key}
    for key, (word, capitals) in words.items():
        word.text, word.standing, word.capitals = key, ADDED, capitals
    loaded.keep([word for word, _ in words.values()])


def _standing(key: str, word: WordRecord, loaded: LoadedProfile, lexicon: SharedModel) -> int:
    """The standing that a word has earned: KNOWN, OWN or still PENDING."""
    if lexicon.accepts(key):
        return KNOWN
    if word.count >= SEVERAL:
        is_defended = (word.id, word.id, NOTHING) in loaded.rejections
        if is_defended or not lexicon.is_typo(with_capitals(key, word.capitals), word.lead > 0):
            return OWN
    return KNOWN if word.standing == KNOWN or lexicon.offers(key) else PENDING


def _word_use(tokens: Tokens, index: int, lexicon: SharedModel, adapts: bool) -> Use:
    """The `Use` of the word at `index`.

    Its capitals say nothing about the word if it opens a sentence, or stands among words in all
    capitals.
    """
    capitals = tokens.row(index)[CAPITALS]
    informative = True
    if capitals == TITLE_CASE:
        before = [tokens.row(i)[KIND] if i >= 0 else STOP for i in (index - 2, index - 1)]
        informative = before[1] != STOP and before != [STOP, PUNCTUATION]
    elif capitals == ALL_CAPS:
        neighbours = (tokens.row(i)[CAPITALS] for i in (index - 1, index + 1) if i >= 0)
        informative = ALL_CAPS not in neighbours
    shared = lexicon.probability(tokens, index) if adapts else None
    key = tokens.key(index)
    return Use(key, True, capitals, informative, lexicon.rarity(key), shared)


def _batch_end(text: str, start: int) -> int:
    end = start + BATCH
    if end >= len(text):
        return len(text)
    return text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
