"""How often each word was used in one context, as a part of the mixture."""

from __future__ import annotations

from bisect import bisect_left

from predictor.completion.top_k import Ranked
from predictor.text.characters import sort_key

LEADERS = 24  # a prefix with more words than this remembers its best ones


class Counts:
    """P(word) = count / total. The total also covers what is never offered, such as commas."""

    __slots__ = ("_keys", "_leaders", "_words", "counts", "total")

    def __init__(self, counts: dict[str, float], total: float) -> None:
        self.counts, self.total = counts, total
        self._words = sorted(counts, key=sort_key)
        self._keys = [word if word.isascii() else sort_key(word) for word in self._words]
        self._leaders: dict[str, list[str]] = {}

    def probability(self, word: str) -> float:
        return self.counts.get(word, 0) / self.total

    def ranked(self, prefix: str, k: int) -> Ranked:
        counts, total, key = self.counts, self.total, sort_key(prefix)
        best = self._leaders.get(key)
        if best is None or len(best) < k:
            low = bisect_left(self._keys, key)
            best = self._words[low : bisect_left(self._keys, key + "\U0010ffff", low)]
            best.sort(key=counts.__getitem__, reverse=True)
            if len(best) > LEADERS:
                self._leaders[key] = best[: max(k, LEADERS)]
        return [(word, counts[word] / total) for word in best[:k]]

    def add(self, word: str, amount: float) -> None:
        """Counts only grow, so no other word can join the leaders. The caller keeps the total."""
        counts, key = self.counts, sort_key(word)
        if word not in counts:
            place = bisect_left(self._keys, key)
            self._keys.insert(place, key)
            self._words.insert(place, word)
        counts[word] = counts.get(word, 0) + amount
        for length in range(len(key) + 1 if self._leaders else 0):
            if (best := self._leaders.get(key[:length])) and counts[word] >= counts[best[-1]]:
                if word not in best:
                    best[-1] = word
                best.sort(key=counts.__getitem__, reverse=True)
