"""The kernel of the cache model: the words just before the cursor are likely to come again."""

from __future__ import annotations

from predictor.text.scanner import Tokens
from predictor.text.token_fields import ALL_CAPS, CAPITALS, KEY_END, KEY_START, KIND, STOP, WORD

LATELY = 3  # the last tokens are left to the n-gram model, as they are seldom repeated at once
AFTER_SAME_WORD = 0.5  # the weight of words that followed an earlier use of the last token


class RecentWords:
    """The `Component` that predicts the word after the first `count` tokens from those tokens."""

    def __init__(self, tokens: Tokens, count: int) -> None:
        self.tokens, self.last, self.stop = tokens, count - 1, count - LATELY
        self.words = self.followers = 0
        self.prefix: str | None = None
        self.found: dict[str, float] = {}
        for index in range(self.stop):
            if tokens.rows[index, KIND] == WORD:
                self.words += 1
                self.followers += self.follows_same_token(index)

    def follows_same_token(self, index: int) -> bool:
        """Whether the token before `index` is the same word as the one before the cursor."""
        start, end = self.tokens.rows[self.last, KEY_START], self.tokens.rows[self.last, KEY_END]
        if index == 0 or self.tokens.rows[self.last, KIND] != WORD:
            return False
        return self.size(index - 1) == end - start and self.starts_with(
            index - 1, self.tokens.keys, start, end
        )

    def size(self, index: int) -> int:
        return self.tokens.rows[index, KEY_END] - self.tokens.rows[index, KEY_START]

    def starts_with(self, index: int, keys: memoryview, start: int, end: int) -> bool:
        if self.size(index) < end - start:
            return False
        shift = self.tokens.rows[index, KEY_START] - start
        while start < end and self.tokens.keys[shift + start] == keys[start]:
            start += 1
        return start == end

    def matching(self, prefix: str) -> dict[str, float]:
        """The probability of each recent word that starts with a prefix."""
        key = memoryview(prefix.encode("utf-8", "surrogatepass"))
        share = AFTER_SAME_WORD if self.followers else 0.0
        found: dict[str, float] = {}
        for index in range(self.stop):
            if self.tokens.rows[index, KIND] == WORD and self.starts_with(index, key, 0, len(key)):
                word, probability = self.tokens.key(index), (1 - share) / self.words
                if self.follows_same_token(index):
                    probability += share / self.followers
                found[word] = found.get(word, 0.0) + probability
        return found

    def ranked(self, prefix: str, k: int) -> list[tuple[str, float]]:
        if prefix != self.prefix:
            self.prefix, self.found = prefix, self.matching(prefix)
        best = sorted(self.found, key=self.found.__getitem__, reverse=True)[:k]
        return [(word, self.found[word]) for word in best]

    def probability(self, word: str) -> float:
        is_matched = self.prefix is not None and word.startswith(self.prefix)
        return (self.found if is_matched else self.matching(word)).get(word, 0.0)

    def capitals(self, word: str) -> int:
        """The pattern of capitals that a word last had in the text, or -1 if it is not there.

        A use inside a sentence is preferred to one that opens a sentence or is in all capitals.
        """
        key = memoryview(word.encode("utf-8", "surrogatepass"))
        pattern = -1
        for index in range(self.last + 1):
            if self.size(index) == len(key) and self.starts_with(index, key, 0, len(key)):
                opens = index == 0 or self.tokens.rows[index - 1, KIND] == STOP
                if pattern < 0 or not (opens or self.tokens.rows[index, CAPITALS] == ALL_CAPS):
                    pattern = self.tokens.rows[index, CAPITALS]
        return pattern
