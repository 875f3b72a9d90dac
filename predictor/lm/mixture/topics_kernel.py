"""The kernel of the topic model. `emissions[w, t]` is P(word w | topic t)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

PRIOR_WORDS = 3.0  # what is believed before a text starts weighs as much as this many words
MEMORY = 100.0  # a new word weighs at least one in this many, so older words fade
RELAPSE = 0.01  # a topic that is out of favour can still come back


def expected_counts(
    words: memoryview, documents: memoryview, emissions: FloatView, mixtures: FloatView
) -> tuple[Array, Array]:
    """The E step: sums of P(t | w, d) = P(w | t) P(t | d) / P(w | d), by word and by document."""
    by_word: FloatView = np.zeros_like(emissions).data
    by_document: FloatView = np.zeros_like(mixtures).data
    with cython.nogil:
        for at in range(len(words)):
            word, document, total = words[at], documents[at], 0.0
            for topic in range(emissions.shape[1]):
                total += emissions[word, topic] * mixtures[document, topic]
            scale = 1 / total
            for topic in range(emissions.shape[1]):
                share = emissions[word, topic] * mixtures[document, topic] * scale
                by_word[word, topic] += share
                by_document[document, topic] += share
    return np.asarray(by_word), np.asarray(by_document)


def follow_topics(
    words: memoryview, earlier: memoryview, emissions: FloatView, prior: FloatView
) -> tuple[Array, Array]:
    """Online EM (Gildea and Hofmann): P(w | h) of each word, and P(t | h) after the last.

    P(t | h w) = P(t | h) + (P(t | w, h) - P(t | h)) / min(n + PRIOR_WORDS, MEMORY)

    for the nth word of a text. `earlier` is n - 1, so a text starts where it is 0. The
    posterior P(t | w, h) is moved towards the prior by RELAPSE.
    """
    probabilities: FloatView = np.empty(len(words)).data
    mixture: FloatView = np.array(prior, float).data
    with cython.nogil:
        for at in range(len(words)):
            total, step = 0.0, 1 / min(earlier[at] + 1 + PRIOR_WORDS, MEMORY)
            for topic in range(len(prior)):
                if not earlier[at]:
                    mixture[topic] = prior[topic]
                total += emissions[words[at], topic] * mixture[topic]
            for topic in range(len(prior)):
                posterior = emissions[words[at], topic] * mixture[topic] / total
                posterior += RELAPSE * (prior[topic] - posterior)
                mixture[topic] += step * (posterior - mixture[topic])
            probabilities[at] = total
    return np.asarray(probabilities), np.asarray(mixture)
