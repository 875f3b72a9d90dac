"""The likeliest words under a weighted sum of models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Protocol

Ranked = list[tuple[str, float]]


class Part(Protocol):
    """The distribution of the next word after one context. Words are a model's tokens."""

    def probability(self, word: str) -> float:
        """P(word | context); zero, not P(<unk>), for a word that this part lacks."""

    def ranked(self, prefix: str, k: int) -> Ranked:
        """The k likeliest words with a prefix, best first."""


def best_words(
    parts: Sequence[tuple[float, Part]], prefix: str, k: int, allowed: Callable[[str], bool]
) -> Ranked:
    """The exact top k of the mixture, by Fagin's threshold algorithm.

    A word that no part has listed yet scores at most the weighted sum of each list's last
    probability. Once k words beat that, the search is over.
    """
    scores: dict[str, float] = {}
    depth = k if len(parts) == 1 else k + 2
    while True:
        lists = [dict(part.ranked(prefix, depth)) for _, part in parts]
        threshold = 0.0
        for (weight, _), listed in zip(parts, lists, strict=True):
            if len(listed) == depth:
                threshold += weight * next(reversed(listed.values()))
            for word in listed:
                if word not in scores:
                    score = 0.0
                    for (share, part), known in zip(parts, lists, strict=True):
                        score += share * (known.get(word) or part.probability(word))
                    scores[word] = score
        best: Ranked = []
        for word, score in sorted(scores.items(), key=itemgetter(1), reverse=True):
            if score < threshold:
                break
            if allowed(word):
                best.append((word, score))
                if len(best) == k:
                    return best
        if not threshold:
            return best
        depth *= 3
