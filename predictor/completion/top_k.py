"""The likeliest words under a weighted sum of models."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Protocol

Ranked = list[tuple[str, float]]


class Component(Protocol):
    """One model's distribution of the next word, after one context. Words are folded tokens."""

    def probability(self, word: str) -> float:
        """P(word | context). It is zero, not P(<unk>), for a word that this component lacks."""

    def ranked(self, prefix: str, k: int) -> Ranked:
        """The k likeliest words with a prefix, best first."""


Weighted = list[tuple[float, Component]]


def best_words(components: Weighted, prefix: str, k: int, allowed: Callable[[str], bool]) -> Ranked:
    """The exact top k allowed words with a prefix, by Fagin's threshold algorithm.

    A word that no component has listed yet scores at most the weighted sum of each list's last
    probability. Once k words beat that, the search is over.
    """
    scores: dict[str, float] = {}
    depth = k if len(components) == 1 else k + 2
    while True:
        lists = [(weight, each, dict(each.ranked(prefix, depth))) for weight, each in components]
        threshold = 0.0
        for weight, _, listed in lists:
            if len(listed) == depth:
                threshold += weight * next(reversed(listed.values()))
            for word in listed:
                if word not in scores:
                    score = 0.0
                    for share, component, known in lists:
                        score += share * (known.get(word) or component.probability(word))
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
