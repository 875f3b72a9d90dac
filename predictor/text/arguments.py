"""Checks the lists of texts that callers give, so that an error says which item is wrong."""

from __future__ import annotations

from collections.abc import Iterable, Iterator


def each_text(texts: Iterable[str], name: str) -> Iterator[str]:
    """The items of the argument called `name`. Each is checked when it is taken."""
    if isinstance(texts, str):
        raise TypeError(f"{name} must be a list of strings, not one string")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"{name}[{index}] must be a str, not {type(text).__name__}")
        yield text
