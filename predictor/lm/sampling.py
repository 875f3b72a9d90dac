"""Sentences drawn from a model."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.lm.encoded_texts import history_of
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, EOS, UNK
from predictor.text.case import capitalised, with_capitals

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel

_MIN_TEMPERATURE = 1e-9
_CLOSERS, _OPENERS = frozenset(",.;:!?)]}%…-/"), frozenset("([{$£-/")


def generate(
    model: LanguageModel, prompt: str, count: int, seed: int | None, temperature: float, limit: int
) -> list[str]:
    """`LanguageModel.generate`, with `limit` as the most tokens to add."""
    if not 0 <= temperature < np.inf:
        raise InputError(f"the temperature is a number from 0 up, not {temperature}")
    if min(count, limit, seed or 0) < 0:
        raise InputError("the count, the seed and the number of tokens cannot be negative")
    rng, history = np.random.default_rng(seed), history_of(model.internals.scorer, prompt)
    return [
        _detokenized(model, prompt, history[-1], _sentence(model, history, temperature, limit, rng))
        for _ in range(count)
    ]


def draw(logprobs: Array, temperature: float, rng: np.random.Generator) -> int:
    """Draw a word id in proportion to P(w) ** (1 / temperature), or the likeliest at 0.

    `logprobs` is overwritten.
    """
    if temperature < _MIN_TEMPERATURE:
        return int(logprobs.argmax())
    # In place, as fresh arrays the size of a vocabulary cost more than the arithmetic.
    logprobs -= logprobs.max()
    logprobs *= np.log(10) / temperature
    running = np.cumsum(np.exp(logprobs, out=logprobs), out=logprobs)
    return int(running.searchsorted(rng.random() * running[-1], "right"))


def _sentence(
    model: LanguageModel, history: Array, temperature: float, limit: int, rng: np.random.Generator
) -> list[int]:
    """Draw word ids up to the next </s>. Placeholders such as <unk> are never drawn."""
    unwritten = [UNK, BOS, *map(model.vocabulary.id, (ANY_NUMBER, ANY_CODE))]
    words: list[int] = []
    while len(words) < limit:
        logprobs = model.internals.logprobs_after(history)
        logprobs[[*unwritten, EOS] if history[-1] == BOS else unwritten] = -np.inf
        if logprobs.max() == -np.inf and not words:
            raise InputError(
                "the model lets no word follow this prompt; change the prompt, "
                "or train with smoothing"
            )
        word = EOS if logprobs.max() == -np.inf else draw(logprobs, temperature, rng)
        if word == EOS:
            break
        words.append(word)
        history = np.append(history, np.uint32(word))
    return words


def _detokenized(model: LanguageModel, text: str, previous: int, words: list[int]) -> str:
    """The text and the words after it, with their usual capitals and spaces."""
    previous, opening = int(previous), previous == BOS
    for word in words:
        token, spaced = model.vocabulary[word], bool(text[-1:].strip())
        if not model.internals.verbatim:
            if model.internals.casing:
                token = with_capitals(token, model.internals.casing.pattern(previous, word))
            if opening and token[0].isalnum():
                token, opening = capitalised(token), False
            in_quotes = text.count('"') % 2 == 1
            closes = _CLOSERS.issuperset(token) or (token == '"' and in_quotes)
            opened = text[-1:] in _OPENERS or (text.endswith('"') and in_quotes)
            spaced = spaced and not closes and not opened
        text, previous = text + " " * spaced + token, word
    return text
