"""From a person's text to the counts in their profile."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from predictor.lm.vocabulary import ANY_NUMBER
from predictor.personal.loaded_profile import NOTHING, Memory, Ngram
from predictor.personal.privacy import Span, looks_secret
from predictor.personal.shared_model import SharedLexicon
from predictor.personal.word_record import ADDED, KNOWN, OWN, PENDING, SEVERAL, Word
from predictor.text.case import with_capitals
from predictor.text.scanner import Tokens, scan
from predictor.text.token_fields import (
    ALL_CAPS,
    CODE,
    LOWER_CASE,
    NUMBER,
    PUNCTUATION,
    STOP,
    TITLE_CASE,
    WORD,
)

BATCH = 20_000  # characters in one transaction, so that other writers get their turn
# The weights are tuned on the first tokens of a text's last batches. They would forget any more.
ADAPTING_TOKENS, ADAPTING_BATCHES = 200, 20
MAX_WORD_LENGTH = 60
OPENING = "<s>"
_OF_CODE = frozenset("+#=$%@^|~\\")  # "C++" is not the word "C"


class Use(NamedTuple):
    """A token that may be stored. Its `key` is None if it is code or a secret."""

    key: str | None
    is_word: bool = False
    capitals: int = LOWER_CASE
    telling: bool = False  # whether the capitals are the word's own
    rarity: float = 0.0
    shared: float | None = None  # the shared model's probability


def batches(text: str, secrets: Sequence[Span], lexicon: SharedLexicon) -> Iterator[list[Use]]:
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


def learn(memory: Memory, uses: Sequence[Use], lexicon: SharedLexicon) -> None:
    words: dict[str, Word] = {}
    ngrams: Counter[Ngram] = Counter()
    history: list[int] = []
    tail: list[tuple[int, float]] = []
    for key, is_word, capitals, telling, rarity, shared in uses:
        follower = NOTHING
        if key and is_word:
            if shared is not None:
                memory.weights.adapt(memory.evidence(history), key, shared)
            word = words[key] = words.get(key) or memory.word(key)
            memory.clock += 1
            word.use(memory.clock, capitals, telling)
            follower = word.id
        if history:
            ngrams[NOTHING, history[-1], follower] += 1
        if len(history) == 2:
            ngrams[history[0], history[1], follower] += 1
        if key is None:
            history = []
        else:
            history = [*(history[-1:] if key != OPENING else ()), follower or memory.id(key)]
        tail.append((history[-1] if history else NOTHING, rarity))
    for key, word in words.items():
        if word.standing < OWN:
            word.standing = _standing(key, word, memory, lexicon)
            word.text = key if word.standing > PENDING else None
    memory.keep(words.values())
    memory.count(ngrams)
    memory.extend_tail(tail[1:])  # the text before it ended in OPENING too


def words_to_add(entry: str) -> list[Use]:
    """The words of an entry for the person's list: two for "Jean-Luc", none for "bob@x.org"."""
    if any(map(looks_secret, entry.split())):
        return []
    tokens, words = scan(entry), []
    for index in range(tokens.count):
        key, (_, _, kind, capitals, _) = tokens.key(index), tokens.row(index)
        if kind in (NUMBER, CODE) or len(key) > MAX_WORD_LENGTH:
            return []
        if kind == PUNCTUATION and key in _OF_CODE:
            return []
        if kind == WORD:
            words.append(Use(key, True, capitals))
    return words


def add(memory: Memory, uses: Sequence[Use]) -> None:
    words = {use.key: (memory.word(use.key), use.capitals) for use in uses if use.key}
    for key, (word, capitals) in words.items():
        word.text, word.standing, word.capitals = key, ADDED, capitals
    memory.keep([word for word, _ in words.values()])


def _standing(key: str, word: Word, memory: Memory, lexicon: SharedLexicon) -> int:
    if lexicon.accepts(key):
        return KNOWN
    if word.count >= SEVERAL:
        is_defended = (word.id, word.id, NOTHING) in memory.rejections
        if is_defended or not lexicon.is_typo(with_capitals(key, word.capitals), word.lead > 0):
            return OWN
    return KNOWN if word.standing == KNOWN or lexicon.offers(key) else PENDING


def _word_use(tokens: Tokens, index: int, lexicon: SharedLexicon, adapts: bool) -> Use:
    """The start of a sentence explains one capital, and shouting explains them all."""
    capitals = _capitals(tokens, index)
    telling = True
    if capitals == TITLE_CASE:
        before = [_kind(tokens, i) if i >= 0 else STOP for i in (index - 2, index - 1)]
        telling = before[1] != STOP and before != [STOP, PUNCTUATION]
    elif capitals == ALL_CAPS:
        telling = ALL_CAPS not in (_capitals(tokens, i) for i in (index - 1, index + 1) if i >= 0)
    shared = lexicon.probability(tokens, index) if adapts else None
    key = tokens.key(index)
    return Use(key, True, capitals, telling, lexicon.rarity(key), shared)


def _kind(tokens: Tokens, index: int) -> int:
    _, _, kind, _, _ = tokens.row(index)
    return kind


def _capitals(tokens: Tokens, index: int) -> int:
    _, _, _, capitals, _ = tokens.row(index)
    return capitals


def _batch_end(text: str, start: int) -> int:
    end = start + BATCH
    if end >= len(text):
        return len(text)
    return text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
