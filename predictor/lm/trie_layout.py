"""The layout of packed n-grams, which arrays/packing.py writes and trie.py reads."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from predictor.files.archive import Archive

MAX_ORDER = 6
# Unquantised logarithms are 32-bit fixed-point numbers; code 0 stands for the log of zero.
FIXED_STEP, FIXED_LOWEST = 2.0**-24, -192.0


class LevelLayout(NamedTuple):
    """A level's size, its field widths in bits, and where its sections start, in 64-bit words."""

    size: int = 0
    word_bits: int = 0
    logprob_bits: int = 0
    backoff_bits: int = 0
    records: int = 0
    peaks: int = 0  # block maxima: the highest log probability in each 32 records
    summits: int = 0  # the highest in each 1,024 records
    blocks: int = 0
    residuals: int = 0


class Fallback(NamedTuple):
    """How a model departs from plain back-off, in log10 values. The defaults are no departure."""

    absent: float = 0.0  # the back-off weight of a context that is not stored
    flat: float | None = None  # what stands in for P(w | shorter h), if that is never consulted
    unseen: float = float("-inf")  # what the corrector takes in place of a probability of zero


def read_fallback(archive: Archive, prefix: str) -> Fallback:
    return Fallback(**archive.header.get(f"{prefix}.fallback", {}))


def read_layouts(archive: Archive, prefix: str) -> list[LevelLayout]:
    """The layout of each level, checked so that the trie cannot read outside its sections."""
    layouts: list[LevelLayout] = []
    archive.require(1 <= len(archive.header[prefix]) <= MAX_ORDER, prefix)
    for order, described in enumerate(archive.header[prefix], 1):
        name, level = f"{prefix}.{order}", LevelLayout(**described)
        size, widths = level.size, level[1:4]
        archive.require(all(type(n) is int for n in level) and size >= 0, name)
        archive.require(0 <= level.word_bits <= 32 and {*widths[1:]} <= {0, 8, 32}, name)
        archive.require(level.logprob_bits or not size, name)
        bits = {
            "records": size * sum(widths),
            "peaks": -(-size // 32) * level.logprob_bits,
            "summits": -(-size // 1024) * level.logprob_bits,
        }
        if layouts:
            blocks = archive.checked(f"{name}.blocks", np.uint64, layouts[-1].size // 64 + 2)
            bits |= {"blocks": 64 * len(blocks), "residuals": 64 * (int(blocks[-1]) & 0x3FFFFFFF)}
            places = (blocks & np.uint64(0x3FFFFFFF)).astype(np.uint32)
            archive.require((places[1:] - places[:-1]).max() <= 32, f"{name}.blocks")
        for part, length in bits.items():
            archive.checked(f"{name}.{part}", np.uint64, -(-length // 64))
        layouts.append(level._replace(**{p: archive.offset(f"{name}.{p}") // 8 for p in bits}))
    last = max(
        archive.offset(name) + archive[name].nbytes
        for name in archive
        if name.startswith(f"{prefix}.")
    )
    archive.require(last + 24 <= archive.size, prefix)  # reads go a word past their field
    return layouts
