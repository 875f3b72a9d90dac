"""The class-based model (Brown and others): n-grams of classes, and words within classes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.array_types import Array
from predictor.lm.encoded_texts import Texts
from predictor.lm.mixture.component import NextWordDistribution, checked_shares
from predictor.lm.scorer import logprobs_after, logprobs_along
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import SPECIALS

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel

INNER = "classes."  # the model of classes is a whole model, stored under this prefix


class Classes:
    """A model's word classes, as `model.classes` gives them.

    P(w | h) = P(class of w | classes of h) P(w | class of w)
    """

    def __init__(self, model: LanguageModel) -> None:
        archive, self._vocabulary = model.internals.archive, model.vocabulary
        self._names: list[str] = archive.header["members.names"]
        words, classes = len(model.vocabulary), len(SPECIALS) + len(self._names)
        self._classes = archive.checked("members.class", np.uint32, words, below=classes)
        self._emissions = checked_shares(archive, "members.share", np.float32, words)
        self._trie = Trie(archive, f"{INNER}ngrams", classes)
        are_names = isinstance(self._names, list) and all(isinstance(n, str) for n in self._names)
        are_all_used = np.bincount(self._classes, minlength=classes).all()
        are_apart = np.array_equal(self._classes[: len(SPECIALS)], range(len(SPECIALS)))
        archive.require(are_names and are_all_used and are_apart, "members.class")

    def __repr__(self) -> str:
        return f"<Classes: {len(self._names):,} classes of {len(self._classes):,} words>"

    def members(self, k: int | None = None) -> dict[str, list[str]]:
        """The words of each class, commonest first, by the name of the class.

        Args:
            k: The most words to list for a class. By default, all are listed.
        """
        ranked = np.lexsort([-self._emissions, self._classes])
        groups = np.split(ranked, np.bincount(self._classes).cumsum()[:-1])[len(SPECIALS) :]
        return {
            name: [self._vocabulary[word] for word in group[:k].tolist()]
            for name, group in zip(self._names, groups, strict=True)
        }

    def predict(self, history: Array) -> NextWordDistribution:
        """For the mixture: the distribution of the word after `history`, an array of ids."""
        classes, emissions = self._classes, self._emissions
        next_class = 10 ** logprobs_after(self._trie, classes[history])
        return NextWordDistribution(
            1.0, lambda low, high: next_class.take(classes[low:high]) * emissions[low:high]
        )

    def score_tokens(self, texts: Texts) -> tuple[Array, Array]:
        """For the mixture: the probability and the mass at each token of the encoded `texts`."""
        of_class = 10 ** logprobs_along(self._trie, self._classes[texts.ids])
        return of_class * self._emissions[texts.ids], np.ones(len(texts.ids))


def class_members(classes: Array, counts: Array) -> dict[str, Array]:
    """The sections that hold each word's class and P(w | class) = c(w) / c(class)."""
    shares = counts / np.bincount(classes, counts)[classes]
    return {"members.class": classes.astype(np.uint32), "members.share": shares.astype(np.float32)}
