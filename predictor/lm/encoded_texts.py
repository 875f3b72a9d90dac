"""Texts as one array of word ids, for the models that look further back than an n-gram does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.lm.scorer import Scorer
from predictor.lm.vocabulary import BOS, EOS
from predictor.text.characters import compose
from predictor.text.scanner import Tokens, scan
from predictor.text.token_fields import BY_CHARACTER


class Texts(NamedTuple):
    """Text i is ids[bounds[i]:bounds[i + 1]]. Each sentence runs from <s> to </s>."""

    ids: Array
    bounds: Array

    @classmethod
    def encode(cls, scorer: Scorer, texts: Iterable[str]) -> Texts:
        return cls.join([_ids(scorer, _scanned(scorer, text)) for text in texts])

    @classmethod
    def with_shares(cls, scorer: Scorer, texts: Iterable[str]) -> tuple[Texts, Array]:
        """The encoded texts, and for each id the log10 of its token's share of it.

        That is 0, except for an unknown word in a class such as <unk>.
        """
        encoded, found = [], []
        for text in texts:
            tokens = _scanned(scorer, text)
            encoded.append(_ids(scorer, tokens))
            found.append(scorer.shares(tokens))
        joined = cls.join(encoded)
        shares = np.zeros(len(joined.ids))
        for start, own in zip(joined.bounds.tolist(), found, strict=False):
            for place, share in own.items():
                shares[start + place] = share
        return joined, shares

    @classmethod
    def join(cls, texts: list[Array]) -> Texts:
        ids = np.concatenate([np.zeros(0, np.uint32), *texts])
        return cls(ids, np.cumsum([0, *map(len, texts)]))

    @property
    def sizes(self) -> Array:
        return np.diff(self.bounds)

    @property
    def openings(self) -> Array:
        """For each token, the index at which its text starts."""
        return np.repeat(self.bounds[:-1], self.sizes)

    def only(self, chosen: Array) -> Texts:
        """The texts for which `chosen` is true."""
        return Texts(self.ids[np.repeat(chosen, self.sizes)], np.r_[0, self.sizes[chosen].cumsum()])

    def cut(self, length: int) -> Texts:
        """Cut each long text at the first sentence start after every `length` tokens."""
        starts = np.flatnonzero(self.ids == BOS)
        text = self.bounds.searchsorted(starts, "right") - 1
        piece = (starts - self.bounds[text]) // length
        opens = (np.diff(text, prepend=-1) != 0) | (np.diff(piece, prepend=0) != 0)
        return Texts(self.ids, np.append(starts[opens], len(self.ids)))

    def sample(self, tokens: int) -> Texts:
        """An evenly spaced choice of the texts, with at most about `tokens` tokens in all."""
        return self.only(np.arange(len(self.sizes)) % (len(self.ids) // tokens + 1) == 0)


def history_of(scorer: Scorer, text: str) -> Array:
    """The ids from which the word after a text is predicted."""
    # One more word shows whether the text has ended its sentence.
    tokens = scan(text + ("X" if scorer.cut == BY_CHARACTER else " X"), scorer.cut, scorer.rules)
    return scorer.history(tokens, tokens.count - 2)


def _scanned(scorer: Scorer, text: str) -> Tokens:
    return scan(text if scorer.verbatim else compose(text), scorer.cut, scorer.rules)


def _ids(scorer: Scorer, tokens: Tokens) -> Array:
    if not tokens.count:
        return np.array([BOS, EOS], np.uint32)
    return scorer.history(tokens, tokens.count)[:-1]
