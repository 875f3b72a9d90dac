"""The topic mixture: each topic is a distribution over words, and a text is a blend of topics."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.mixture.component import Forecast, checked_shares
from predictor.lm.mixture.content_words import (
    content_words,
    earlier,
    expectancy,
    expected_along,
    ranks_among,
)
from predictor.lm.mixture.topics_kernel import expected_counts, follow_topics
from predictor.lm.vocabulary import Vocabulary

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel

DOUBT = 3.0  # after this many content words, the mass is a half
MAX_WORDS, MAX_TOKENS, ROUNDS = 20_000, 8_000_000, 50
WORD_PRIOR, TOPIC_PRIOR = 0.01, 0.05  # added to expected counts, so that nothing is ruled out
_LEAST = 1e-15  # so no probability is as low as this


class Topics:
    """P(w | h) = expectancy * n / (n + DOUBT) * sum of P(w | t) P(t | h), after n words."""

    def __init__(self, model: LanguageModel) -> None:
        self._scorer, self._vocabulary = model.internals.scorer, model.vocabulary
        archive, size = model.internals.archive, len(model.vocabulary)
        self._words = archive.checked("topics.words", np.uint32, below=size)
        self._prior = checked_shares(archive, "topics.prior", np.float64)
        shape = len(self._words), len(self._prior)
        self._emissions = checked_shares(archive, "topics.emissions", np.float32, *shape)
        self._expectancy = checked_shares(archive, "topics.expectancy", np.float16, size)
        archive.require((self._words[1:] > self._words[:-1]).all(), "topics.words")
        # The kernel divides by sums of their products.
        archive.require(len(self._prior) and self._prior.min() > _LEAST, "topics.prior")
        archive.require(self._emissions.min(initial=1) > _LEAST, "topics.emissions")
        self._ranks = ranks_among(self._words, model.vocabulary)

    def words(self, k: int = 10) -> list[list[str]]:
        """Each topic's k most telling words, by P(w | t) log (P(w | t) / P(w)). Largest first."""
        overall = self._emissions @ self._prior
        telling = self._emissions.T * np.log(self._emissions.T / overall)
        best = self._words[np.argsort(-telling, kind="stable")[:, :k]]
        return [[self._vocabulary[word] for word in topic] for topic in best.tolist()]

    def mixture(self, document: str) -> Array:
        """P(topic | document): the blend under which the whole document is likeliest."""
        ranks, counts = np.unique(self._read(document), return_counts=True)
        emissions, mixture = self._emissions[ranks], np.array(self._prior)
        for _ in range(ROUNDS if len(ranks) else 0):
            mixture = _shares(mixture * (counts / (emissions @ mixture) @ emissions), TOPIC_PRIOR)
        return mixture

    def current(self, history: str) -> Array:
        """P(topic | history), as prediction has it at the end of a text."""
        return self._follow(self._read(history))

    def after(self, history: Array) -> Forecast:
        ranks = self._content(history)
        mass = (
            expected_along(self._expectancy, history[-1:])[-1] * len(ranks) / (len(ranks) + DOUBT)
        )
        mixture = (mass * self._follow(ranks)).astype(np.float32)

        def between(low: int, high: int) -> Array:
            rows = slice(*self._words.searchsorted(np.array([low, high], np.uint32)))
            probabilities = np.zeros(high - low)
            # `@` would wake the BLAS threads, which costs more than this product does.
            blended = np.einsum("wt,t->w", self._emissions[rows], mixture)
            probabilities[self._words[rows] - low] = blended
            return probabilities

        return Forecast(mass, between)

    def along(self, texts: Texts) -> tuple[Array, Array]:
        ranks = self._ranks[texts.ids]
        places = np.flatnonzero(ranks >= 0)
        first, stop = earlier(texts, places)
        read, probabilities = stop - first, np.zeros(len(ranks))
        probabilities[places], _ = follow_topics(
            ranks[places].data, read[places].data, self._emissions, self._prior
        )
        mass = expected_along(self._expectancy, texts.ids)[:-1] * read / (read + DOUBT)
        return mass * probabilities, mass

    def _read(self, text: str) -> Array:
        return self._content(Texts.encode(self._scorer, [text]).ids)

    def _content(self, ids: Array) -> Array:
        ranks = self._ranks[ids]
        return ranks[ranks >= 0]

    def _follow(self, ranks: Array) -> Array:
        read = np.arange(len(ranks))
        return follow_topics(ranks.data, read.data, self._emissions, self._prior)[1]


def learn_topics(texts: Texts, vocabulary: Vocabulary, count: int, seed: int) -> dict[str, Array]:
    """The sections of `count` topics, by probabilistic latent semantic analysis (Hofmann).

    EM raises the likelihood of P(w | d) = sum of P(w | t) P(t | d) from a random start.
    """
    texts = texts.sample(MAX_TOKENS)
    words = content_words(texts, vocabulary, MAX_WORDS)
    ranks = ranks_among(words, vocabulary)[texts.ids]
    documents = np.repeat(np.arange(len(texts.sizes)), texts.sizes)[ranks >= 0]
    ranks = ranks[ranks >= 0]
    by_word = np.random.default_rng(seed).random((len(words), count), np.float32)
    by_document = np.ones((len(texts.sizes), count), np.float32)
    for _ in range(ROUNDS):
        emissions, mixtures = _shares(by_word, WORD_PRIOR, 0), _shares(by_document, TOPIC_PRIOR)
        by_word, by_document = expected_counts(ranks.data, documents.data, emissions, mixtures)
    prior = _shares(by_word.sum(axis=0, dtype=float), TOPIC_PRIOR)
    order = np.argsort(-prior, kind="stable")
    emissions = _shares(by_word[:, order].astype(float), WORD_PRIOR, 0).astype(np.float32)
    return {
        "topics.words": words,
        "topics.emissions": emissions,
        "topics.prior": prior[order],
        "topics.expectancy": expectancy(texts, words, vocabulary),
    }


def _shares(counts: Array, prior: float, axis: int = -1) -> Array:
    counts = counts + prior
    return counts / counts.sum(axis, keepdims=True)
