"""Regular expressions from settings. Anyone may have written them, so a search has a time limit."""

from __future__ import annotations

from predictor.prose.masks import Span

MIN_SECONDS, SECONDS_PER_CHARACTER = 0.25, 2e-6  # for one search; few need a hundredth of that


class Expression:
    """A pattern in Python's syntax, with `\\p{Lu}` and `[[:alpha:]]`."""

    def __init__(self, pattern: str, flags: str = "", by_line: bool = False) -> None:
        """`flags` are those of `(?ms)`. Raises ValueError if the pattern cannot be read."""
        import regex

        self.pattern, self._by_line = pattern, by_line
        try:
            self._compiled = regex.compile(f"(?{flags}){pattern}" if flags else pattern)
        except (regex.error, RecursionError, OverflowError, KeyError) as error:
            raise ValueError(error) from None

    def spans(self, text: str) -> list[Span]:
        """Where it matches. Raises TimeoutError if that takes too long to find."""
        spans, start = [], 0
        for part in text.split("\n") if self._by_line else [text]:
            seconds = MIN_SECONDS + SECONDS_PER_CHARACTER * len(part)
            matches = self._compiled.finditer(part, concurrent=False, timeout=seconds)
            spans += [(start + each.start(), start + each.end()) for each in matches]
            start += len(part) + 1
        return spans
