"""The topic mixture: each topic is a distribution over words, and a text is a blend of topics."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.mixture import content_words
from predictor.lm.mixture.component import NextWordDistribution, checked_shares
from predictor.lm.mixture.topics_kernel import expected_counts, follow_topics
from predictor.lm.vocabulary import Vocabulary

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel

PRIOR_COUNT = 3.0  # after this many content words, the mass is a half
MAX_WORDS, MAX_TOKENS, ROUNDS = 20_000, 8_000_000, 50
WORD_PRIOR, TOPIC_PRIOR = 0.01, 0.05  # added to expected counts, so that nothing is ruled out
_MIN_PROBABILITY = 1e-15  # with those priors, only a damaged file has a lower one


class Topics:
    """A model's topics, as `model.topics` gives them.

    After n content words, P(w | h) = e n / (n + PRIOR_COUNT) * sum of P(w | t) P(t | h), where e is
    the probability that a content word comes next.
    """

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
        archive.require(len(self._prior) and self._prior.min() > _MIN_PROBABILITY, "topics.prior")
        archive.require(self._emissions.min(initial=1) > _MIN_PROBABILITY, "topics.emissions")
        self._ranks = content_words.ranks_among(self._words, model.vocabulary)

    def __repr__(self) -> str:
        return f"<Topics: {len(self._prior):,} topics over {len(self._words):,} words>"

    def words(self, k: int = 10) -> list[list[str]]:
        """The most telling words of each topic, by P(w | t) log (P(w | t) / P(w)).

        The largest topic comes first.

        Args:
            k: How many words to list for a topic.
        """
        overall = self._emissions @ self._prior
        telling = self._emissions.T * np.log(self._emissions.T / overall)
        best = self._words[np.argsort(-telling, kind="stable")[:, :k]]
        return [[self._vocabulary[word] for word in topic] for topic in best.tolist()]

    def mixture(self, document: str) -> Array:
        """P(topic | document) for each topic: the blend that makes the document likeliest.

        Args:
            document: Plain text.
        """
        ranks, counts = np.unique(self._read(document), return_counts=True)
        emissions, mixture = self._emissions[ranks], np.array(self._prior)
        for _ in range(ROUNDS if len(ranks) else 0):
            mixture = _shares(mixture * (counts / (emissions @ mixture) @ emissions), TOPIC_PRIOR)
        return mixture

    def current(self, history: str) -> Array:
        """P(topic | history) for each topic, as used to predict the next word.

        Args:
            history: Plain text. Its last words count most.
        """
        return self._follow(self._read(history))

    def predict(self, history: Array) -> NextWordDistribution:
        """For the mixture: the distribution of the word after `history`, an array of ids."""
        ranks = self._content(history)
        expected = content_words.expectancy_after(self._expectancy, history)
        mass = expected * len(ranks) / (len(ranks) + PRIOR_COUNT)
        mixture = (mass * self._follow(ranks)).astype(np.float32)

        def between(low: int, high: int) -> Array:
            rows = slice(*self._words.searchsorted(np.array([low, high], np.uint32)))
            probabilities = np.zeros(high - low)
            # `@` would wake the BLAS threads, which costs more than this product does.
            blended = np.einsum("wt,t->w", self._emissions[rows], mixture)
            probabilities[self._words[rows] - low] = blended
            return probabilities

        return NextWordDistribution(mass, between)

    def score_tokens(self, texts: Texts) -> tuple[Array, Array]:
        """For the mixture: the probability and the mass at each token of the encoded `texts`."""
        ranks = self._ranks[texts.ids]
        places = np.flatnonzero(ranks >= 0)
        first, stop = content_words.earlier(texts, places)
        read, probabilities = stop - first, np.zeros(len(ranks))
        probabilities[places], _ = follow_topics(
            ranks[places].data, read[places].data, self._emissions, self._prior
        )
        expected = content_words.expectancy_at(self._expectancy, texts.ids)
        mass = expected * read / (read + PRIOR_COUNT)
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
    words = content_words.choose(texts, vocabulary, MAX_WORDS)
    ranks = content_words.ranks_among(words, vocabulary)[texts.ids]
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
        "topics.expectancy": content_words.expectancy(texts, words, vocabulary),
    }


def _shares(counts: Array, prior: float, axis: int = -1) -> Array:
    counts = counts + prior
    return counts / counts.sum(axis, keepdims=True)
