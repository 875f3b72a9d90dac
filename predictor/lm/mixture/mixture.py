"""The n-grams and the richer models of one file, as one distribution."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.mixture.cache import Cache
from predictor.lm.mixture.classes import Classes
from predictor.lm.mixture.component import Component, NextWordDistribution
from predictor.lm.mixture.topics import Topics
from predictor.lm.mixture.triggers import Triggers
from predictor.lm.scorer import logprobs_after, logprobs_along
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import BOS

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel


class Mixture:
    """P(w | h) = sum of weight(i) P_i(w | h) + (1 - sum of weight(i) mass_i(h)) P_ngram(w | h)."""

    def __init__(self, model: LanguageModel) -> None:
        archive, self._scorer = model.internals.archive, model.internals.scorer
        self._trie = model.internals.trie
        described = archive.header["richer"]
        self.components: dict[str, Component] = {}
        if "members.class" in archive:
            self.components["classes"] = Classes(model)
        if "topics.words" in archive:
            self.components["topics"] = Topics(model)
        if "triggers.keys" in archive:
            self.components["triggers"] = Triggers(model)
        if size := described["cache"]:
            self.components |= {"cache": Cache(size, 1), "bigram-cache": Cache(size, 2)}
        self.weights: dict[str, float] = described["weights"]
        weights = [self.weights[name] for name in ("ngrams", *self.components)]
        is_size = isinstance(size, int) and 0 <= size < 2**31
        are_shares = len(weights) == len(self.weights) and min(weights) >= 0
        if not (is_size and are_shares and abs(sum(weights) - 1) < 1e-6):
            raise archive.damaged("its header does not describe its richer models")

    def predict(self, history: Array) -> NextWordDistribution:
        """The weighted sum of the components' next-word distributions, without the n-grams."""
        weighted = [(self.weights[name], c.predict(history)) for name, c in self.components.items()]

        def between(low: int, high: int) -> Array:
            total = np.zeros(high - low)
            for weight, each in weighted:
                if each.mass:
                    total += weight * each.between(low, high)
            return total

        return NextWordDistribution(sum(weight * each.mass for weight, each in weighted), between)

    def logprobs_after(self, history: Array) -> Array:
        ngrams, (mass, between) = 10 ** logprobs_after(self._trie, history), self.predict(history)
        return _log10((1 - mass) * ngrams + between(0, len(ngrams)))

    def logprob(self, history: Array, word: int, of_ngrams: float) -> float:
        mass, between = self.predict(history)
        return float(_log10((1 - mass) * 10**of_ngrams + between(word, word + 1))[0])

    def logprobs_along(self, texts: Texts) -> Array:
        weights = np.array([self.weights[name] for name in ("ngrams", *self.components)])
        mixed = (self.columns(texts, self._trie) * weights).sum(axis=1)
        return np.where(texts.ids == BOS, 0.0, _log10(mixed))

    def score_lines(self, lines: list[str], bos: bool, eos: bool) -> tuple[Array, int]:
        """The log10 probability of each line, and the number of tokens, sentence ends too."""
        if not bos:
            terms = [self.token_logprobs(line, bos)[: None if eos else -1] for line in lines]
            return np.array(list(map(sum, terms)), float), sum(map(len, terms))
        texts, shares = Texts.with_shares(self._scorer, lines)
        logprobs = self.logprobs_along(texts) + shares
        count = int(np.count_nonzero(texts.ids != BOS))
        if not eos:
            logprobs[texts.bounds[1:] - 1], count = 0, count - len(lines)
        return np.add.reduceat(logprobs, texts.bounds[:-1]), count

    def token_logprobs(self, text: str, bos: bool) -> list[float]:
        """The log10 probability of each token of a text, sentence ends too.

        The components score whole texts only from <s>, so a fragment is scored word by word.
        """
        texts, logprobs = Texts.with_shares(self._scorer, [text])
        if bos:
            logprobs += self.logprobs_along(texts)
        else:
            ids, context = texts.ids[1:], self._trie.context([])
            for at, word in enumerate(ids.tolist()):
                logprobs[at + 1] += self.logprob(ids[:at], word, context.push(word))
        return list(map(float, logprobs[texts.ids != BOS]))

    def columns(self, texts: Texts, trie: Trie) -> Array:
        """Each token's probability (a row) under the n-grams of `trie` and under each component.

        A component's missing mass is filled by the n-grams, so each column is a whole distribution.
        """
        ngrams = 10 ** logprobs_along(trie, texts.ids)
        scored = (component.score_tokens(texts) for component in self.components.values())
        return np.column_stack([ngrams, *(own + (1 - mass) * ngrams for own, mass in scored)])


def _log10(probabilities: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log10(probabilities)
