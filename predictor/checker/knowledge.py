"""What a project's files show when they are taken together: which odd words are meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from predictor.checker.first_pass import Code

# A term is a word so long and so well used that a word one slip away is probably a typo of it.
MIN_TERM_LENGTH, MIN_TERM_USES = 6, 4
_WORD = re.compile(r"[a-z]{3,}")


class Knowledge:
    """The words that a project's code uses, and the headings that its links point to."""

    def __init__(self, codes: Iterable[Code], own_words: Iterable[str] = ()) -> None:
        self.uses: Counter[str] = Counter()
        self.targets: set[str] = set()
        self._own_words = {word.lower() for word in own_words}
        for code in codes:
            self.uses.update(code.words.split())
            self.targets.update(code.targets)

    def vouched(self, passage: str, doubted: Iterable[str]) -> dict[str, int]:
        """The words that bear on a passage, with their uses: its own, and terms near its doubts.

        The uses are rounded to a power of two, so that few edits to the project change the result.
        """
        words = {*_WORD.findall(passage.lower()), *self.terms_near(doubted)}
        return {w: 1 << self.uses[w].bit_length() - 1 for w in sorted(words) if w in self.uses}

    def terms_near(self, doubted: Iterable[str]) -> list[str]:
        """The terms that are one slip away from any of these words that the code does not use."""
        strangers = [word for word in map(str.lower, doubted) if word not in self.uses]
        forms = (form for w in strangers if len(w) >= MIN_TERM_LENGTH for form in _shortened(w))
        return [self._terms[form] for form in forms if form in self._terms]

    @cached_property
    def _terms(self) -> dict[str, str]:
        """Each term under its shortened forms. Two words one slip apart have a form in common."""
        common = [word for word, uses in self.uses.items() if uses >= MIN_TERM_USES]
        terms = sorted(word for word in (*common, *self._own_words) if len(word) >= MIN_TERM_LENGTH)
        return {form: term for term in terms for form in _shortened(term)}


def _shortened(word: str) -> list[str]:
    """A word with each letter left out in turn, and with none."""
    return [word[:at] + word[at + 1 :] for at in range(len(word) + 1)]
