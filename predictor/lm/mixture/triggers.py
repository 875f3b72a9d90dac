"""The trigger model (Rosenfeld): a word makes certain others likelier for a while."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.measures.information import event_information
from predictor.lm.mixture import content_words
from predictor.lm.mixture.component import NextWordDistribution, checked_shares, summed_shares
from predictor.lm.vocabulary import Vocabulary

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel

WINDOW = 30  # triggers that are remembered
GAP = 2  # the last tokens are left to the n-grams
PRIOR_COUNT = 5.0  # with this many triggers in the window, the mass is a half
MAX_WORDS, MAX_TOKENS, MIN_COUNT = 6000, 20_000_000, 3


class Trigger(NamedTuple):
    """A pair of words, of which the first makes the second likelier for a while.

    Attributes:
        trigger: The earlier word.
        word: The word that it makes likelier.
        information: The mutual information of `trigger` being near and `word` being next, in bits.
    """

    trigger: str
    word: str
    information: float


class Triggers:
    """A model's trigger pairs, as `model.triggers` gives them.

    P(w | h) = e (sum of P(w | v) over the last n triggers v) / (n + PRIOR_COUNT), where e is the
    probability that a content word comes next.
    """

    def __init__(self, model: LanguageModel) -> None:
        self._vocabulary = model.vocabulary
        archive, size = model.internals.archive, len(model.vocabulary)
        # A key is trigger << 32 | word, and the keys are sorted.
        self._keys = keys = archive.checked("triggers.keys", np.int64, below=size << 32)
        are_words = keys.min(initial=0) >= 0 and (keys & 0xFFFFFFFF).max(initial=0) < size
        archive.require(are_words and (keys[1:] > keys[:-1]).all(), "triggers.keys")
        self._shares = checked_shares(archive, "triggers.shares", np.float32, len(keys))
        self._information = archive.checked("triggers.information", np.float32, len(keys))
        self._expectancy = checked_shares(archive, "triggers.expectancy", np.float16, size)
        self._starts = keys.searchsorted(np.arange(size + 1) << 32)
        self._is_trigger = np.diff(self._starts) > 0

    def __repr__(self) -> str:
        return f"<Triggers: {len(self._keys):,} pairs>"

    def pairs(self, k: int | None = None) -> list[Trigger]:
        """The trigger pairs, from the most mutual information to the least.

        Args:
            k: The most pairs to return. By default, all are returned.
        """
        best, words = np.argsort(-self._information, kind="stable")[:k], self._vocabulary
        rows = zip(self._keys[best].tolist(), self._information[best].tolist(), strict=True)
        return [Trigger(words[key >> 32], words[key & 0xFFFFFFFF], bits) for key, bits in rows]

    def predict(self, history: Array) -> NextWordDistribution:
        """For the mixture: the distribution of the word after `history`, an array of ids."""
        expected = content_words.expectancy_after(self._expectancy, history)
        distant = history[:-GAP]
        triggers = distant[self._is_trigger[distant]][-WINDOW:]
        first, sizes = self._starts[triggers], self._starts[triggers + 1] - self._starts[triggers]
        rows = np.repeat(first + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        shares = self._shares[rows].astype(float) * expected / (len(triggers) + PRIOR_COUNT)
        return summed_shares(self._keys[rows] & 0xFFFFFFFF, shares)

    def score_tokens(self, texts: Texts) -> tuple[Array, Array]:
        """For the mixture: the probability and the mass at each token of the encoded `texts`."""
        places = np.flatnonzero(self._is_trigger[texts.ids])
        first, stop = content_words.earlier(texts, places, GAP)
        triggers, sums = texts.ids[places].astype(np.int64), np.zeros(len(texts.ids))
        for tokens, sources in _in_window(first, stop):
            keys = triggers[sources] << 32 | texts.ids[tokens]
            rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
            sums[tokens] += self._shares[rows] * (self._keys[rows] == keys)
        count = np.minimum(stop - first, WINDOW)
        scale = content_words.expectancy_at(self._expectancy, texts.ids) / (count + PRIOR_COUNT)
        return scale * sums, scale * count


def learn_triggers(texts: Texts, vocabulary: Vocabulary, count: int) -> dict[str, Array]:
    """The sections of the `count` pairs of content words with the most mutual information.

    P(w | v) is in proportion to how much more often than by chance w comes after v.
    """
    texts = texts.sample(MAX_TOKENS)
    words = content_words.choose(texts, vocabulary, MAX_WORDS)
    ranks = content_words.ranks_among(words, vocabulary)
    together, uses = _count_together(texts, ranks, len(words))
    word, trigger = np.nonzero(together >= MIN_COUNT)
    both, total = together[word, trigger].astype(float), max(float(uses.sum()), 1)
    near, used = together.sum(axis=0, dtype=float)[trigger], uses[word].astype(float)
    excess, information = both - near * used / total, event_information(both, near, used, total)
    best = np.argsort(-information, kind="stable")
    best = best[excess[best] > 0][:count]
    best = best[np.lexsort([word[best], trigger[best]])]
    word, trigger, excess = word[best], trigger[best], excess[best]
    return {
        "triggers.keys": words[trigger].astype(np.int64) << 32 | words[word],
        "triggers.shares": (excess / np.bincount(trigger, excess)[trigger]).astype(np.float32),
        "triggers.expectancy": content_words.expectancy(texts, words, vocabulary),
        "triggers.information": information[best].astype(np.float32),
    }


def _count_together(texts: Texts, ranks: Array, size: int) -> tuple[Array, Array]:
    """How often each word (a row) has each other in its window, and how often each is used."""
    places = np.flatnonzero(ranks[texts.ids] >= 0)
    words = ranks[texts.ids[places]]
    first, stop = (edges[places] for edges in content_words.earlier(texts, places, GAP))
    order, next_use = np.argsort(words, kind="stable"), np.full(len(words), len(words))
    again = np.diff(words[order]) == 0
    next_use[order[:-1][again]] = order[1:][again]
    together = np.zeros(size * size, np.uint32)
    for tokens, sources in _in_window(first, stop):
        is_last = next_use[sources] >= stop[tokens]  # a word is in a window once or not at all
        np.add.at(together, (words[tokens] * size + words[sources])[is_last], np.uint32(1))
    return together.reshape(size, size), np.bincount(words, minlength=size)


def _in_window(first: Array, stop: Array) -> Iterator[tuple[Array, Array]]:
    """For each distance back, the tokens whose span reaches that far, and the place reached."""
    for back in range(1, WINDOW + 1):
        tokens = np.flatnonzero(stop - back >= first)
        if not len(tokens):
            return
        yield tokens, stop[tokens] - back
