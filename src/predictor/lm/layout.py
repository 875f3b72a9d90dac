"""What the writer and the reader of packed n-grams agree on."""

from __future__ import annotations

from typing import NamedTuple

from predictor.lm.archive import Archive

MAX_ORDER = 6
# Unquantised logarithms are 32-bit fixed-point numbers; code 0 stands for the log of zero.
FIXED_STEP, FIXED_LOWEST = 2.0**-24, -192.0


class LevelLayout(NamedTuple):
    """A level's size, its field widths in bits, and where its parts start, in 64-bit words."""

    size: int = 0
    word_bits: int = 0
    logprob_bits: int = 0
    backoff_bits: int = 0
    records: int = 0
    peaks: int = 0  # the highest log probability in each 32 records
    summits: int = 0  # and in each 1,024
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
    layouts = []
    for order, described in enumerate(archive.header[prefix], 1):
        parts = ["records", "peaks", "summits", *(["blocks", "residuals"] if order > 1 else [])]
        places = {part: archive.offset(f"{prefix}.{order}.{part}") // 8 for part in parts}
        layouts.append(LevelLayout(**described, **places))
    return layouts
