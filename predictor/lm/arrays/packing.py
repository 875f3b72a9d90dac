"""From plain levels to the bit-packed sections that lm/trie.py reads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.files.archive import Stream
from predictor.lm.arrays.disk_arrays import Budget, Values, spans
from predictor.lm.arrays.kernels import deposit
from predictor.lm.arrays.levels import Level, Weights
from predictor.lm.trie_layout import FIXED_LOWEST, FIXED_STEP

_SAMPLE = 1 << 20


class Code:
    """Turns logarithms into integers of the same order: 32-bit fixed point, or 8-bit codes."""

    def __init__(self, values: Values, quantize: bool) -> None:
        self.bits = 0 if not len(values) else 8 if quantize else 32
        self.book = codebook(values) if self.bits == 8 else np.zeros(256, np.float32)

    def __call__(self, values: Array) -> Array:
        if self.bits == 8:
            book = np.maximum(self.book, FIXED_LOWEST)
            return ((book[1:] + book[:-1]) / 2).searchsorted(values).astype(np.uint32)
        codes = values.astype(np.float64) / FIXED_STEP + (0.5 - FIXED_LOWEST / FIXED_STEP)
        return codes.clip(0, 2**32 - 1).astype(np.uint32)


def codebook(values: Values) -> Array:
    """256 values to round to, by Lloyd's algorithm. The logs of zero and of one stay exact.

    The few n-grams with high probabilities are the ones that are used most, so the centres start
    partly at quantiles and partly on a scale that is finest near zero.
    """
    step = max(len(values) // _SAMPLE, 1)
    samples, extremes = [], []
    for span in spans(len(values), _SAMPLE):
        batch = values[span]
        batch = batch[batch > FIXED_LOWEST]
        samples.append(batch[::step].copy())
        extremes += [batch.min(), batch.max()] if len(batch) else []
    sample = np.sort(np.concatenate([*samples, np.array(extremes)]).astype(np.float64))
    centres = np.unique(sample)
    if len(centres) > 254:
        usual = sample[sample > -30] if sample[-1] > -30 else sample  # ARPA files hold -99
        low, high = (np.sign(end) * abs(end) ** 0.5 for end in usual[[0, -1]])
        roots = np.linspace(low, high, 160)
        even = roots * abs(roots)
        centres = np.unique([sample[0], *even, *np.quantile(usual, np.linspace(0, 1, 93))])
        running = np.concatenate([[0], sample.cumsum()])
        for _ in range(8):
            edges = np.r_[0, sample.searchsorted((centres[1:] + centres[:-1]) / 2), len(sample)]
            sizes = np.diff(edges)
            centres = np.where(sizes, np.diff(running[edges]) / np.maximum(sizes, 1), centres)
    book = np.unique([-np.inf, 0, *centres])
    return np.pad(book, (0, 256 - len(book)), "edge").astype(np.float32)


def pack_levels(
    prefix: str, levels: Sequence[Level], weights: Sequence[Weights], quantize: bool, budget: Budget
) -> tuple[list[dict[str, Any]], dict[str, Array | Stream]]:
    """Pack levels into sections named after `prefix`, and describe each level for the header."""
    described, books = [], []
    sections: dict[str, Array | Stream] = {}
    for order, (level, (logprobs, backoffs)) in enumerate(zip(levels, weights, strict=True), 1):
        logprob_code = Code(logprobs, quantize)
        backoff_code = Code(backoffs if order < len(levels) else backoffs[:0], quantize)
        books += [logprob_code.book, backoff_code.book]
        word_bits = (len(levels[0]) - 1).bit_length() if order > 1 else 0
        bits = {"logprob_bits": logprob_code.bits, "backoff_bits": backoff_code.bits}
        described.append({"size": len(level), "word_bits": word_bits, **bits})
        fields = [(level.words, np.asarray, word_bits), (logprobs, logprob_code, logprob_code.bits)]
        own = {"records": _records([*fields, (backoffs, backoff_code, backoff_code.bits)], budget)}
        # The file calls the maxima of each 32 records "peaks", and those of each 1,024 "summits".
        batches = (_maxima(logprobs[span]) for span in spans(len(level), 1 << 18))
        block_maxima = np.concatenate([logprobs[:0], *batches])
        for name, values in (("peaks", block_maxima), ("summits", _maxima(block_maxima))):
            own[name] = _records([(values, logprob_code, logprob_code.bits)], budget)
        if order > 1:
            own["blocks"], own["residuals"] = _offsets(level.starts, budget)
        sections.update({f"{prefix}.{order}.{name}": each for name, each in own.items()})
    sections[f"{prefix}.codebooks"] = np.concatenate(books)
    return described, sections


def _maxima(values: Array) -> Array:
    return np.maximum.reduceat(values, np.arange(0, len(values), 32))


def _batches(length: int, budget: Budget) -> Iterator[slice]:
    return spans(length, max(budget.batch // 64, 1) * 64)  # 64 records end on a word boundary


def _records(fields: Sequence[tuple[Values, Any, int]], budget: Budget) -> Stream:
    """Pack fields of (values, encoder, width in bits) side by side, in fixed-width records."""
    length, stride = len(fields[0][0]), sum(width for _, _, width in fields)

    def pack(span: slice) -> Array:
        count = span.stop - span.start
        words = np.zeros(-(-count * stride // 64) + 1, np.uint64)
        positions = np.arange(count, dtype=np.int64) * stride
        for values, encode, width in fields:
            if width:
                deposit(words.data, positions.data, encode(values[span]).data)
                positions += width
        return words[:-1]

    shape = (-(-length * stride // 64),)
    return Stream(np.uint64, shape, budget.map(pack, _batches(length, budget)))


def _offsets(starts: Values, budget: Budget) -> tuple[Stream, Stream]:
    """Compress a level's `starts` into the two arrays that `Trie.first_child` reads.

    Each block of 64 offsets is stored as its first value, and the residuals from a straight line to
    the next block's. Residuals of w bits take w words.
    """

    def pack(span: slice) -> tuple[Array, Array, Array]:
        blocks = -(-(span.stop - span.start) // 64)
        values = starts[span.start : span.stop + 1]
        values = np.pad(values, (0, 64 * blocks + 1 - len(values)), "edge")
        bases = values[::64]
        residuals = values[:-1].reshape(-1, 64) - bases[:-1, None]
        residuals -= np.diff(bases)[:, None] * np.arange(64) >> 6
        low, high = residuals.min(axis=1), residuals.max(axis=1)
        widths = np.where(low | high, np.frexp(np.maximum(high, ~low))[1] + 1, 0).astype(np.int64)
        residuals += (1 << widths >> 1)[:, None]
        positions = 64 * (widths.cumsum() - widths)[:, None] + widths[:, None] * np.arange(64)
        words = np.zeros(widths.sum() + 2, np.uint64)
        deposit(words.data, positions.ravel().data, residuals.astype(np.uint32).ravel().data)
        return bases[:-1].copy(), widths, words[:-2]

    bases, widths, words = zip(*budget.map(pack, _batches(len(starts), budget)), strict=True)
    places = np.concatenate([[0], *widths]).cumsum()
    blocks = np.concatenate([*bases, starts[len(starts) - 1 :]]) << 30 | places
    return Stream(np.uint64, blocks.shape, [blocks]), Stream(np.uint64, (int(places[-1]),), words)
