"""Richer models as further sections of a model's file."""

from __future__ import annotations

from predictor.files.archive import Archive
from predictor.files.sizes import parse_size
from predictor.lm.mixture.classes import INNER
from predictor.lm.mixture.component import Stored
from predictor.lm.model import LanguageModel

# The name of each header entry and section of the richer models starts with one of these.
PREFIXES = ("richer", INNER, "members.", "topics.", "triggers.")
_MIN_CLASS_BYTES = 100_000


def replaced(model: LanguageModel, prefixes: tuple[str, ...], new: Stored) -> LanguageModel:
    """A copy of a model with the header entries and sections of `new`.

    Those that it had under any of the `prefixes` are dropped.
    """
    old, (header, sections) = model.internals.archive, new
    kept_header = {name: old.header[name] for name in old.header if not name.startswith(prefixes)}
    kept = {name: old.stream(name) for name in old if not name.startswith(prefixes)}
    return LanguageModel(Archive.build(kept_header | header, kept | sections))


def nested(inner: Archive) -> Stored:
    """The header and sections of a class n-gram model, renamed to go inside a word model's file."""
    header = {INNER + name: value for name, value in inner.header.items()}
    return header, {INNER + name: inner[name] for name in inner}


def with_smaller_classes(
    model: LanguageModel, quantize: bool, max_size: int | str | None
) -> LanguageModel:
    """The model with any class n-grams shrunk, to the share of `max_size` that they have now."""
    outer = model.internals.archive
    if "members.class" not in outer:
        return model
    limit = None if max_size is None else parse_size(max_size)
    inner = Archive.build(
        {name.removeprefix(INNER): v for name, v in outer.header.items() if name.startswith(INNER)},
        {name.removeprefix(INNER): outer[name] for name in outer if name.startswith(INNER)},
    )
    share = limit and max(limit * inner.size // outer.size, _MIN_CLASS_BYTES)
    smaller = LanguageModel(inner).shrink(quantize=quantize, max_size=share)
    return replaced(model, (INNER,), nested(smaller.internals.archive))
