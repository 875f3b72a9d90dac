"""How often each word followed one context. This is a component of the completion mixture."""

from __future__ import annotations

from bisect import bisect_left

from predictor.completion.top_k import Ranked
from predictor.text.characters import sort_key

CACHED_BEST = 24  # for a prefix of more words than this, the best ones are cached


class ContextCounts:
    """P(word) = count / total. The total also covers what is never offered, such as commas."""

    __slots__ = ("_best", "_keys", "_words", "counts", "total")

    def __init__(self, counts: dict[str, float], total: float) -> None:
        self.counts, self.total = counts, total
        # The words in order, and their sort keys. Learning needs neither, so `ranked` makes them.
        self._words: list[str] = []
        self._keys: list[str] = []
        self._best: dict[str, list[str]] = {}

    def probability(self, word: str) -> float:
        return self.counts.get(word, 0) / self.total

    def ranked(self, prefix: str, k: int) -> Ranked:
        counts, total, key = self.counts, self.total, sort_key(prefix)
        if not self._words:
            self._words = sorted(counts, key=sort_key)
            self._keys = [word if word.isascii() else sort_key(word) for word in self._words]
        best = self._best.get(key)
        if best is None or len(best) < k:
            low = bisect_left(self._keys, key)
            best = self._words[low : bisect_left(self._keys, key + "\U0010ffff", low)]
            best.sort(key=counts.__getitem__, reverse=True)
            if len(best) > CACHED_BEST:
                self._best[key] = best[: max(k, CACHED_BEST)]
        return [(word, counts[word] / total) for word in best[:k]]

    def add(self, word: str, amount: float) -> None:
        """Raise a word's count. The caller updates `total`.

        Counts only grow, so this word is the only one that can enter a cached list of best words.
        """
        counts = self.counts
        if not self._words:
            counts[word] = counts.get(word, 0) + amount
            return
        key = sort_key(word)
        if word not in counts:
            place = bisect_left(self._keys, key)
            self._keys.insert(place, key)
            self._words.insert(place, word)
        counts[word] = counts.get(word, 0) + amount
        for length in range(len(key) + 1 if self._best else 0):
            if (best := self._best.get(key[:length])) and counts[word] >= counts[best[-1]]:
                if word not in best:
                    best[-1] = word
                best.sort(key=counts.__getitem__, reverse=True)
