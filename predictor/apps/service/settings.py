"""The limits and options of `predictor serve`."""

from __future__ import annotations

from dataclasses import dataclass

DEFAULT_K, MAX_K = 5, 100
MAX_INLINE_LENGTH = 100  # characters: the work on more than this goes to a thread


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # an absolute path; None is the bundled model
    shared: bool = False  # whether the workers map the model's file, or each read it
    rescore: bool = True
    profile: str | None = None  # whose words are accepted in documents
    language: str = "en"  # of the model
    max_length: int = 1000  # characters in one text
    max_batch: int = 1000  # texts in one request
    max_body: int = 1 << 20  # bytes
    max_document: int = 200_000  # characters, with their markup
    allow_origin: tuple[str, ...] = ()
    root_path: str = ""
