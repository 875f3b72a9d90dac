"""Unknown words that are more likely a password than something to learn.

A new word is learned from the known words around it. A password comes alone, or in even groups.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby

from predictor.text.characters import fold
from predictor.text.stretches import Span, plain, stretches

MAX_SHORT_TEXT = 5  # words; a longer text that is mostly unknown is in another language
MIN_GROUPS = 4  # as in "abcd efgh ijkl mnop"


def gibberish(text: str, is_known: Callable[[str], bool]) -> Iterator[Span]:
    """The spans of a text that are made of unknown words with nothing to vouch for them.

    Args:
        text: A text to learn.
        is_known: Whether a folded word is known.
    """
    words = [each for each in stretches(plain(text)) if each.core.isalpha()]

    def is_strange(word: str) -> bool:
        """Whether a word is unknown, and is not written as a name is."""
        return word.isascii() and not word.istitle() and not is_known(fold(word))

    if len(words) <= MAX_SHORT_TEXT and 2 * sum(is_strange(w.core) for w in words) > len(words):
        yield Span(0, len(text))
    for _, alike in groupby(words, lambda word: len(word.core)):
        run = list(alike)
        if len(run) >= MIN_GROUPS and 2 * sum(is_strange(word.core) for word in run) > len(run):
            yield Span(run[0].start, run[-1].end)
