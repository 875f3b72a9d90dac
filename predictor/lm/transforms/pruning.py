"""Entropy pruning (Stolcke): drop the n-grams that back-off would predict nearly as well."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.archive import Archive
from predictor.files.sizes import parse_size
from predictor.lm.arrays.disk_arrays import Budget, Values
from predictor.lm.arrays.levels import Level, contexts_of, suffix_links
from predictor.lm.arrays.unpacked_model import UnpackedModel, require_plain_back_off
from predictor.lm.transforms.normalising import normalised, successors
from predictor.lm.vocabulary import BOS, EOS

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel


def shrink(model: LanguageModel, quantize: bool, max_size: int | str | None) -> Archive:
    """The file image for `LanguageModel.shrink`. A quantised model stays quantised."""
    limit = None if max_size is None else parse_size(max_size)
    if limit is not None:
        require_plain_back_off(model, "be pruned")
    return fit_size(UnpackedModel.of(model), quantize or model.info()["quantized"], limit)


def fit_size(model: UnpackedModel, quantize: bool, limit: int | None) -> Archive:
    """Pack a model, pruned as little as it takes to fit in `limit` bytes."""
    budget = Budget()
    whole = model.pack(quantize, budget)
    if limit is None or whole.size <= limit:
        return whole
    links = suffix_links(model.levels, budget)
    losses = relative_entropies(model, links)
    ranked = np.sort(np.concatenate([np.zeros(0, np.float32), *losses[1:]]))[::-1]

    def keeping(count: int) -> Archive:
        threshold = ranked[count] if len(ranked) else 0
        kept = [values > threshold for values in losses]
        return prune(model, links, kept).pack(quantize, budget)

    best, low, high, too_large = keeping(0), 0, len(ranked), whole.size
    if best.size > limit:
        raise InputError(
            f"the vocabulary alone takes {best.size:,} bytes; allow more, "
            "or train with a higher minimum count"
        )
    for _ in range(8):  # size is nearly linear in the count, so interpolation closes in fast
        count = low + int((high - low) * (0.999 * limit - best.size) / (too_large - best.size))
        if count <= low or best.size > 0.997 * limit:
            break
        trial = keeping(count)
        if trial.size <= limit:
            best, low = trial, count
        else:
            high, too_large = count, trial.size
    return best


def relative_entropies(model: UnpackedModel, links: Sequence[Values]) -> list[Array]:
    """For each n-gram h w, the relative entropy that the model loses if it is dropped.

    D = P(h) [p log(p / (b' q)) + (1 - sum of p) log(b / b')]

    Here p = P(w | h), q = P(w | shorter h), and b and b' are the back-off weights of h with and
    without the n-gram. P(h) starts from plain word frequencies, as Kneser-Ney's unigrams are not
    those. An n-gram gets at least the value of any longer one that needs it as context or suffix.
    """
    history = model.frequencies / model.frequencies.sum(dtype=np.float64)
    history[BOS] = history[EOS]
    losses = [np.full(len(history), np.inf, np.float32)]
    for order in range(1, len(model.levels)):
        seen, p = successors(model.levels, model.weights, links, order)
        spare, spare_below = (
            np.maximum(1 - seen.per_context(values), 1e-9).take(seen.context)
            for values in (p, seen.lower)
        )
        history = history.take(seen.context)
        with np.errstate(divide="ignore", invalid="ignore"):
            without = np.log((spare + p) / (spare_below + seen.lower))
            loss = p * (np.log(p / seen.lower) - without)
            loss += spare * (np.log(spare / spare_below) - without)
            losses.append(np.nan_to_num(history * loss).astype(np.float32))
        history *= p
    for order in range(len(losses) - 1, 1, -1):
        for needed in (links[order][:], contexts_of(model.levels[order].starts[:])):
            np.maximum.at(losses[order - 1], needed, losses[order])
    return losses


def prune(model: UnpackedModel, links: Sequence[Values], kept: Sequence[Array]) -> UnpackedModel:
    """The model with only the kept n-grams, which include their own contexts and suffixes."""
    levels, kept_links = [model.levels[0]], [links[0]]
    for order in range(1, len(kept)):
        level, keep = model.levels[order], kept[order]
        starts = np.concatenate([[0], keep.cumsum()]).take(level.starts[:])
        levels.append(Level(starts[np.append(kept[order - 1], True)], level.words[:][keep]))
        kept_links.append((kept[order - 1].cumsum() - 1).take(links[order][:][keep]))
    logprobs = [
        weights.logprobs[:][keep] for weights, keep in zip(model.weights, kept, strict=True)
    ]
    return replace(model, levels=levels, weights=normalised(levels, logprobs, kept_links))
