"""How large a corpus is, and how sparse."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from predictor.files.text_io import Paths
from predictor.lm.arrays.disk_arrays import Values
from predictor.lm.estimation.counting import split_orders
from predictor.lm.estimation.discounts import CountsOfCounts
from predictor.lm.estimation.pipeline import Trainer, budget_for
from predictor.lm.measures.information import entropy
from predictor.lm.vocabulary import BOS, EOS

MAX_COUNT = 10


@dataclass(frozen=True)
class OrderStatistics:
    """The n-grams of one order in a corpus. Above unigrams they may hold <s> and </s>.

    Attributes:
        order: Their length.
        tokens: How many there are.
        types: How many different ones there are.
        counts_of_counts: N1 to N10: how many types occur once, twice and so on.
        coverage: The share of all possible n-grams that occur.
        unseen: N1 / N, Good-Turing's probability that the next n-gram is a new one.
    """

    order: int
    tokens: int
    types: int
    counts_of_counts: list[int]
    coverage: float
    unseen: float


@dataclass(frozen=True)
class CorpusStatistics:
    """The size of a corpus, as `corpus_statistics` gives it.

    Attributes:
        sentences: The number of sentences.
        tokens: The number of tokens, without the marks for the ends of sentences.
        types: The number of different tokens.
        entropy: The entropy of one token on its own, in bits.
        orders: The statistics of each order, from unigrams up.
    """

    sentences: int
    tokens: int
    types: int
    entropy: float
    orders: list[OrderStatistics]


def corpus_statistics(
    paths: Paths,
    *,
    order: int = 3,
    tokenizer: str = "default",
    memory: int | str | None = None,
    encoding: str | None = None,
) -> CorpusStatistics:
    """Count a corpus as training would, and say how large and how sparse it is.

    Args:
        paths: Text files, folders or saved counts.
        order: The longest n-gram to count.
        tokenizer: "default", "whitespace" for lines of ready tokens, or "characters".
        memory: The bound on memory, in bytes or as in "1GB". By default it is a quarter of the
            machine's, and at most 4 GB.
        encoding: The files' encoding. By default it is detected.

    >>> from pathlib import Path
    >>> _ = Path("tea.txt").write_text("I like green tea. We like green tea. I like cake.")
    >>> corpus_statistics("tea.txt").sentences
    3
    """
    budget = budget_for(memory)
    with Trainer(order, tokenizer, budget, encoding).counted(paths) as counts:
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
    found, types = CountsOfCounts.of(counts), len(counts)
    tokens, n = int(found.r @ found.n), found.up_to(MAX_COUNT)[1:].astype(int).tolist()
    unseen = n[0] / tokens if tokens else 1.0
    return OrderStatistics(order, tokens, types, n, types / possible, unseen)
