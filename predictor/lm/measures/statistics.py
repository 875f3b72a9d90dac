"""How large a corpus is, and how sparse."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from predictor.files.text_io import Paths
from predictor.lm.arrays.disk_arrays import Values, spans
from predictor.lm.estimation.counting import split_orders
from predictor.lm.estimation.pipeline import budget_for, counted
from predictor.lm.measures.information import entropy
from predictor.lm.vocabulary import BOS, EOS

LARGEST_COUNT = 10
_AT_ONCE = 1 << 20  # counts


@dataclass(frozen=True)
class OrderStatistics:
    """The n-grams of one order. Above unigrams they may hold <s> and </s>."""

    order: int
    tokens: int
    types: int
    counts_of_counts: list[int]  # N1 to N10: how many types occur once, twice and so on
    coverage: float  # the share of all possible n-grams that occur
    unseen: float  # N1 / N, Good-Turing's chance that the next n-gram is a new one


@dataclass(frozen=True)
class CorpusStatistics:
    sentences: int
    tokens: int
    types: int
    entropy: float  # of one token on its own, in bits
    orders: list[OrderStatistics]


def corpus_statistics(
    paths: Paths,
    *,
    order: int = 3,
    tokenizer: str = "default",
    memory: int | str | None = None,
    encoding: str | None = None,
) -> CorpusStatistics:
    """Count text files or saved counts, as training would."""
    budget = budget_for(memory)
    with counted(paths, order, tokenizer, budget, encoding=encoding) as counts:
        _, (_, *longer) = split_orders(counts, budget)
    words = np.delete(counts.frequencies, [BOS, EOS])
    words = words[words > 0]
    size = len(words)
    orders = [_of_order(1, words, size)]
    for length, ngrams in enumerate(longer, 2):
        # An n-gram may start with <s> and end with </s>.
        orders.append(_of_order(length, ngrams, (size + 1) ** 2 * size ** (length - 2)))
    sentences = int(counts.frequencies[BOS])
    return CorpusStatistics(sentences, orders[0].tokens, size, entropy(words), orders)


def _of_order(order: int, counts: Values, possible: int) -> OrderStatistics:
    tokens, n = 0, np.zeros(LARGEST_COUNT + 2, np.int64)
    for span in spans(len(counts), _AT_ONCE):
        some = counts[span]
        tokens += int(some.sum())
        n += np.bincount(np.minimum(some, len(n) - 1), minlength=len(n))
    unseen = int(n[1]) / tokens if tokens else 1.0
    return OrderStatistics(
        order, tokens, len(counts), n[1:-1].tolist(), len(counts) / possible, unseen
    )
