"""The limits and options of `predictor serve`."""

from __future__ import annotations

from dataclasses import dataclass

DEFAULT_K, MAX_K = 5, 100
MAX_INLINE_LENGTH = 100  # characters: the work on more than this goes to a thread


@dataclass(frozen=True)
class Settings:
    max_length: int = 1000  # characters in one text
    max_batch: int = 1000  # texts in one request
    max_body: int = 1 << 20  # bytes
    allow_origin: tuple[str, ...] = ()
    root_path: str = ""
