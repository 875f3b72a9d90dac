"""Unknown words that are more likely a password than something to learn.

A new word is learned from the known words around it. A password comes alone, or in even groups.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from predictor.text.characters import fold
from predictor.text.whitespace_tokens import Span, WhitespaceTokenTable, plain

MAX_SHORT_TEXT = 5  # words; a longer text that is mostly unknown is in another language
MIN_GROUPS = 4  # as in "abcd efgh ijkl mnop"


def gibberish(text: str, is_known: Callable[[str], bool]) -> Iterator[Span]:
    """The spans of a text that are made of unknown words with nothing to vouch for them.

    Args:
        text: A text to learn.
        is_known: Whether a folded word is known.
    """
    table = WhitespaceTokenTable.of(plain(text))
    lengths = table.by_core(lambda core: len(core) * core.isalpha())
    words = np.flatnonzero(lengths)

    def is_strange(word: str) -> bool:
        """Whether a word is unknown, and is not written as a name is."""
        return word.isascii() and not word.istitle() and not is_known(fold(word))

    def are_mostly_strange(first: int, stop: int) -> bool:
        cores = (table.cores[place] for place in table.places[words[first:stop]].tolist())
        return 2 * sum(map(is_strange, cores)) > stop - first

    if len(words) <= MAX_SHORT_TEXT and are_mostly_strange(0, len(words)):
        yield Span(0, len(text))
    bounds = np.flatnonzero(np.diff(lengths[words], prepend=0, append=0))  # of runs of one length
    for run in np.flatnonzero(np.diff(bounds) >= MIN_GROUPS).tolist():
        first, stop = bounds[run : run + 2].tolist()
        if are_mostly_strange(first, stop):
            yield Span(int(table.starts[words[first]]), int(table.ends[words[stop - 1]]))
