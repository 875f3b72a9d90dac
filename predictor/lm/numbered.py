"""Models of text that is held in memory, so that many can be trained over one set of ids."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from predictor.lm.archive import Array
from predictor.lm.columns import spans
from predictor.lm.counting import Counter
from predictor.lm.model import LanguageModel
from predictor.lm.parameters import check_choice
from predictor.lm.training import TOKENIZERS, budget_for, smooth
from predictor.lm.vocabulary import BOS, EOS, SPECIALS


def word_counter(lines: list[str], tokenizer: str) -> LanguageModel:
    """A unigram model of some lines. It gives their words ids."""
    check_choice("tokenizer", tokenizer, TOKENIZERS)
    blocks = ("\n".join(lines[span]) for span in spans(len(lines), 10_000))
    return _trained(blocks, 1, "kneser-ney", tokenizer, None)


def train_on_ids(ids: Array, size: int, order: int, smoothing: str = "kneser-ney") -> LanguageModel:
    """A model of sentences of ids below `size`. Its words are numerals that have those ids."""
    numerals = [f"{word:0{len(str(size))}}" for word in range(len(SPECIALS), size)]
    written = np.array([*SPECIALS, *numerals], "S").astype(f"S{max(len(str(size)), 5) + 1}")
    written[BOS], written[EOS] = b"", b"\n"  # the padding is of NUL, which separates tokens
    sentences = np.append(np.flatnonzero(ids == BOS)[::10_000], len(ids))
    blocks = (written[ids[a:b]].tobytes().rstrip(b"\0").decode() for a, b in pairwise(sentences))
    return _trained(blocks, order, smoothing, "whitespace", numerals)


def _trained(
    blocks: Iterable[str], order: int, smoothing: str, tokenizer: str, words: list[str] | None
) -> LanguageModel:
    budget = budget_for(None)
    counter = Counter(order, tokenizer, budget)
    counter.add_text(blocks)
    tables = smooth(counter.finish(vocabulary=words), smoothing, budget)
    return LanguageModel(tables.pack(budget=budget))
