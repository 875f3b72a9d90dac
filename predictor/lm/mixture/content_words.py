"""Content words: those that tell what a text is about. Topics and triggers use only these."""

from __future__ import annotations

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.vocabulary import BOS, SPECIALS, Vocabulary

FUNCTION_SHARE = 0.5  # the commonest tokens, up to this share of a text, are on every subject


def choose(texts: Texts, vocabulary: Vocabulary, limit: int) -> Array:
    """The sorted ids of up to `limit` content words: common, but not among the very commonest."""
    counts = np.bincount(texts.ids, minlength=len(vocabulary))
    counts[: len(SPECIALS)] = 0
    ranked = np.argsort(-counts, kind="stable")
    commoner = counts[ranked].cumsum() - counts[ranked]
    ranked = ranked[(commoner >= FUNCTION_SHARE * counts.sum()) & (counts[ranked] > 1)]
    words = [word for word in ranked.tolist() if vocabulary[word][0].isalpha()]
    return np.array(sorted(words[:limit]), np.uint32)


def expectancy(texts: Texts, words: Array, vocabulary: Vocabulary) -> Array:
    """P(one of `words` comes next | token), by id: high after "the", and low after a noun.

    A model of content words scales its mass by this, so it wastes little where none of them fits.
    """
    previous, follows = texts.ids[:-1], ranks_among(words, vocabulary)[texts.ids[1:]] >= 0
    hits, uses = (np.bincount(ids, None, len(vocabulary)) for ids in (previous[follows], previous))
    return ((hits + follows.mean()) / (uses + 1)).astype(np.float16)


def expectancy_at(expectancies: Array, ids: Array) -> Array:
    """The expectancy of a content word at each place in `ids`."""
    return expectancies[np.insert(ids, 0, BOS)[:-1]].astype(float)


def expectancy_after(expectancies: Array, history: Array) -> float:
    """The expectancy of a content word at the place after `history`."""
    return float(expectancies[history[-1] if len(history) else BOS])


def ranks_among(words: Array, vocabulary: Vocabulary) -> Array:
    """For each id, its index in `words`, or -1."""
    ranks = np.full(len(vocabulary), -1)
    ranks[words] = np.arange(len(words))
    return ranks


def earlier(texts: Texts, places: Array, gap: int = 0) -> tuple[Array, Array]:
    """For each token, the range of `places` that lie in its text, over `gap` tokens before it."""
    first = np.repeat(places.searchsorted(texts.bounds[:-1]), texts.sizes)
    return first, np.maximum(places.searchsorted(np.arange(len(texts.ids)) - gap), first)
