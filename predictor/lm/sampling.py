"""Sentences drawn from a model."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import inf, log
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.lm.encoded_texts import history_of
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, EOS, UNK
from predictor.text.case import capitalised, with_capitals
from predictor.text.token_fields import BY_CHARACTER, SPACE_TOKEN

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel
    from predictor.lm.trie import Context

_MIN_TEMPERATURE = 1e-9
_MAX_DRAWS = 30  # for one word, before the whole distribution is computed instead
_MAX_KEPT = 2_000_000  # successors that a sampler keeps, of 12 bytes each
_OVERHEAD = 80  # keeping one more context takes as much memory as so many successors
_CLOSERS, _OPENERS = frozenset(",.;:!?)]}%…-/"), frozenset("([{$£-/")

_samplers: WeakKeyDictionary[LanguageModel, Sampler] = WeakKeyDictionary()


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
    return _place(_running_sums(logprobs, logprobs.max(), temperature).data, rng)


class _Successors(NamedTuple):
    """The words after one context, ready to be drawn in proportion to P ** (1 / temperature)."""

    words: Sequence[int]
    running: Sequence[float]  # running sums of the powers, scaled so that the largest power is 1
    highest: float  # the log10 probability that has that power


class Sampler:
    """Draws words from n-grams exactly as `draw` would, without visiting the whole vocabulary.

    It is rejection sampling. A context is chosen by its back-off weight times the mass of its
    successors, and then one of those. If a longer context has that word too, the draw is repeated.
    The successors are kept, so a common context is summed only once. Threads may share a sampler.
    """

    def __init__(self, model: LanguageModel, temperature: float) -> None:
        self.temperature, self._trie = temperature, model.internals.trie
        self._is_written = np.ones(len(model.vocabulary), bool)
        self._is_written[_unwritten(model)] = False
        self._kept: dict[tuple[int, int], _Successors] = {}
        self._room = _MAX_KEPT

    def word(self, context: Context, may_end: bool, rng: np.random.Generator) -> int | None:
        """A word id, or None if the draws keep being rejected, as they may if few words fit."""
        offers = [
            (weight + found.highest, level, found)
            for level, node, weight in context.levels()
            if weight > -inf and (found := self._successors(level, node))
        ]
        if not offers:
            return None
        best, cold = max(offer[0] for offer in offers), self.temperature < _MIN_TEMPERATURE
        if cold:
            _, level, found = next(offer for offer in offers if offer[0] == best)
            offers, masses = [(best, level, found)], [1.0]
        else:
            power = 1 / self.temperature
            masses = list(
                accumulate(10 ** ((top - best) * power) * f.running[-1] for top, _, f in offers)
            )
        for _ in range(1 if cold else _MAX_DRAWS):
            _, level, found = offers[_place(masses, rng)]
            word = found.words[_place(found.running, rng)]
            if context.takes_from(level, word) and (may_end or word != EOS):
                return word
        return None

    def _successors(self, level: int, node: int) -> _Successors | None:
        found = self._kept.get((level, node))
        if not found:
            words, logprobs = self._trie.successors(max(level, 0), node)
            logprobs = np.where(self._is_written.take(words), logprobs if level >= 0 else 0.0, -inf)
            if (highest := float(logprobs.max(initial=-inf))) == -inf:
                return None
            if self.temperature < _MIN_TEMPERATURE:
                found = _Successors([int(words[logprobs.argmax()])], [1.0], highest)
            else:
                running = _running_sums(logprobs, highest, self.temperature)
                found = _Successors(words.data, running.data, highest)
            self._room -= len(found.words) + _OVERHEAD
            if self._room < 0:
                self._kept, self._room = {}, _MAX_KEPT + len(self._is_written)
            self._kept[level, node] = found
        return found


def _running_sums(logprobs: Array, highest: float, temperature: float) -> Array:
    # In place, as fresh arrays the size of a vocabulary cost more than the arithmetic.
    logprobs -= highest
    logprobs *= log(10) / temperature
    return np.exp(logprobs, out=logprobs).cumsum(out=logprobs)


def _place(running: Sequence[float], rng: np.random.Generator) -> int:
    """An index, drawn in proportion to the values whose running sums are given."""
    return bisect_right(running, rng.random() * running[-1])


def _unwritten(model: LanguageModel) -> list[int]:
    """The placeholders, such as <unk>, which are never drawn."""
    return [UNK, BOS, *map(model.vocabulary.id, (ANY_NUMBER, ANY_CODE))]


def _sampler(model: LanguageModel, temperature: float) -> Sampler | None:
    """The model keeps its latest sampler. A mixture has none, as it is not a back-off model."""
    if model.internals.mixture:
        return None
    sampler = _samplers.get(model)
    if not sampler or sampler.temperature != temperature:
        sampler = _samplers[model] = Sampler(model, temperature)
    return sampler


def _sentence(
    model: LanguageModel, prompt: Array, temperature: float, limit: int, rng: np.random.Generator
) -> list[int]:
    """Draw word ids up to the next </s>. A sentence is never empty."""
    sampler = _sampler(model, temperature)
    context = model.internals.trie.context(prompt[-model.order :].tolist())
    words: list[int] = []
    while len(words) < limit:
        may_end = bool(words) or prompt[-1] != BOS
        word = sampler.word(context, may_end, rng) if sampler else None
        if word is None:
            logprobs = model.internals.logprobs_after(np.append(prompt, np.array(words, np.uint32)))
            logprobs[_unwritten(model) + ([] if may_end else [EOS])] = -inf
            if logprobs.max() == -inf and not words:
                raise InputError(
                    "the model lets no word follow this prompt; change the prompt, "
                    "or train with smoothing"
                )
            word = EOS if logprobs.max() == -inf else draw(logprobs, temperature, rng)
        if word == EOS:
            break
        words.append(word)
        context.push(word)
    return words


def _detokenized(model: LanguageModel, text: str, previous: int, words: list[int]) -> str:
    """The text and the words after it, with their usual capitals and spaces."""
    if model.internals.cut == BY_CHARACTER:
        return text + "".join(model.vocabulary[word] for word in words).replace(SPACE_TOKEN, " ")
    previous, opening, language = int(previous), previous == BOS, model.internals.language
    for word in words:
        token, spaced = model.vocabulary[word], bool(text[-1:].strip())
        if not model.internals.verbatim:
            if model.internals.casing:
                token = with_capitals(
                    token, model.internals.casing.pattern(previous, word), language
                )
            if opening and token[0].isalnum():
                token, opening = capitalised(token, language), False
            in_quotes = text.count('"') % 2 == 1
            closes = _CLOSERS.issuperset(token) or (token == '"' and in_quotes)
            opened = text[-1:] in _OPENERS or (text.endswith('"') and in_quotes)
            is_elided = language.is_elided(model.vocabulary[previous])
            spaced = spaced and not (closes or opened or is_elided)
        text, previous = text + " " * spaced + token, word
    return text
