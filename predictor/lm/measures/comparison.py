"""Compares smoothers and orders on one corpus, and finds the corpus that a text is closest to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, product

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.documents import read_documents, split
from predictor.files.text_io import Paths
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.encoded_texts import Texts
from predictor.lm.estimation.parameters import check_choice
from predictor.lm.estimation.pipeline import check_order, train_on_ids, word_counter
from predictor.lm.estimation.smoothing import SMOOTHERS
from predictor.lm.model import LanguageModel
from predictor.lm.perplexity import Fit, fit_of
from predictor.lm.scorer import logprobs_along

NORMALISED = tuple(name for name in SMOOTHERS if name != "stupid")


@dataclass(frozen=True)
class Trial:
    """One row of `compare`.

    Attributes:
        smoothing: The smoother's name.
        order: The model's order.
        ngrams: How many n-grams the model stores.
        fit: How well it predicts the test text.
    """

    smoothing: str
    order: int
    ngrams: int
    fit: Fit


@dataclass(frozen=True)
class Match:
    """One row of `closest`.

    Attributes:
        name: The corpus's name.
        cross_entropy: The text's bits per token under a model of the corpus.
        perplexity: 2 ** cross_entropy.
        probability: P(corpus | text), if the text is from one of the corpora.
    """

    name: str
    cross_entropy: float
    perplexity: float
    probability: float


def compare(
    paths: Paths,
    *,
    smoothers: Iterable[str] | None = None,
    orders: Iterable[int] = (1, 2, 3, 4),
    held_out: Paths | None = None,
    test: float = 0.1,
    seed: int = 0,
    tokenizer: str = "default",
    encoding: str | None = None,
) -> list[Trial]:
    """Train a model with each smoother at each order, and measure it on unseen text.

    Args:
        paths: The text files or folders to train on.
        smoothers: The smoothers' names. By default, all but "stupid", which has no perplexity.
        orders: The orders to try.
        held_out: Files to test on. By default, some of the lines are split off.
        test: The share of the lines to split off.
        seed: Decides which lines are split off.
        tokenizer: "default", "whitespace" for lines of ready tokens, or "characters".
        encoding: The files' encoding. By default it is detected.

    >>> from pathlib import Path
    >>> _ = Path("tea.txt").write_text("I like green tea. We like green tea. I like cake.")
    >>> [each.order for each in compare("tea.txt", smoothers=["katz"], held_out="tea.txt")]
    [1, 2, 3, 4]
    """
    names = [smoothers] if isinstance(smoothers, str) else smoothers or NORMALISED
    plan = list(dict.fromkeys(product(names, orders)))
    for name, order in plan:
        if name == "stupid":
            raise InputError(
                "stupid back-off is not normalised and has no perplexity; leave it out"
            )
        check_choice("smoothing", name, NORMALISED)
        check_order(order)
    lines = list(read_documents(paths, "line", encoding))
    if held_out is None:
        lines, unseen = split(lines, test, seed)
    else:
        unseen = list(read_documents(held_out, "line", encoding))
    words = word_counter(lines, tokenizer)
    training = Texts.encode(words.internals.scorer, lines)
    testing = Texts.with_shares(words.internals.scorer, unseen)
    trials = []
    for name, order in plan:
        model = train_on_ids(training.ids, len(words.vocabulary), order, name)
        trials.append(Trial(name, order, sum(map(len, model.levels)), _fit(model, *testing)))
    return trials


def closest(
    text: str,
    corpora: Mapping[str, Paths],
    *,
    order: int = 2,
    tokenizer: str = "default",
    encoding: str | None = None,
) -> list[Match]:
    """Rank corpora by how well a model of each predicts a text. The closest comes first.

    The models share one vocabulary. Otherwise, the one with the fewest words would be favoured.

    Args:
        text: The text to place.
        corpora: Two or more names, each with its files or folders.
        order: The order of the models.
        tokenizer: "default", "whitespace" for lines of ready tokens, or "characters".
        encoding: The files' encoding. By default it is detected.

    >>> from pathlib import Path
    >>> _ = Path("tea.txt").write_text("I like green tea. We like green tea. I like cake.")
    >>> _ = Path("cars.txt").write_text("He drives a fast car. She drives a red car.")
    >>> closest("We like cake.", {"cars": "cars.txt", "tea": "tea.txt"})[0].name
    'tea'
    """
    check_order(order)
    if len(corpora) < 2:
        raise InputError("there is nothing to choose between; give at least two corpora")
    if not text.strip():
        raise InputError("the text is empty; give at least one word")
    lines = {name: list(read_documents(paths, "line", encoding)) for name, paths in corpora.items()}
    words = word_counter([text, *chain(*lines.values())], tokenizer)
    asked, fits = Texts.with_shares(words.internals.scorer, [text]), {}
    for name, own in lines.items():
        if not own:
            raise InputError(f"the corpus {name} has no words; give files with text in them")
        ids = Texts.encode(words.internals.scorer, own).ids
        fits[name] = _fit(train_on_ids(ids, len(words.vocabulary), order), *asked)
    bits = np.array([fit.tokens * fit.cross_entropy for fit in fits.values()])
    odds = np.exp2(bits.min() - bits)
    matches = (
        Match(name, fit.cross_entropy, fit.perplexity, share)
        for (name, fit), share in zip(fits.items(), (odds / odds.sum()).tolist(), strict=True)
    )
    return sorted(matches, key=lambda match: match.cross_entropy)


def _fit(model: UnpackedModel, texts: Texts, shares: Array) -> Fit:
    trie = LanguageModel(model.pack()).internals.trie
    return fit_of([(texts.ids, logprobs_along(trie, texts.ids), shares)])
