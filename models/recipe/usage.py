"""How often each word of some labelled text was right, and how often it was an error."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from models.recipe.labelled import Pair
from models.recipe.marking import errors_of
from models.recipe.wordlists import chat_spellings
from predictor import tokenize
from predictor.training.rankers.samples import Sample

_MIN_RIGHT_USES, _MAX_WRONG_SHARE = 3, 0.2  # for a word to count as one that people mean


class Usage(NamedTuple):
    right: Counter[str]
    wrong: Counter[str]
    mended: Counter[Pair]

    def meant_words(self) -> set[str]:
        """The words that were typed several times, and nearly always on purpose; and the listed
        chat spellings, unless this text shows them to be errors more often than not.
        """
        return {
            word
            for word, uses in self.right.items()
            if uses >= _MIN_RIGHT_USES and self.wrong[word] <= _MAX_WRONG_SHARE * uses
        } | {word for word in chat_spellings() if self.wrong[word] <= self.right[word]}


def usage_of(samples: Sequence[Sample]) -> Usage:
    usage = Usage(Counter(), Counter(), Counter(p for p in errors_of(samples) if p[0] != p[1]))
    for sample in samples:
        for token in tokenize(sample.text):
            if token.kind != "punctuation" and sample.is_labelled(token.start):
                (usage.wrong if token.start in sample.meant else usage.right)[token.key] += 1
    # A stray word of one conversation would tell the rankers of that conversation's other rows.
    rare = {w for w, uses in usage.right.items() if uses < _MIN_RIGHT_USES and w not in usage.wrong}
    return usage._replace(right=Counter({w: n for w, n in usage.right.items() if w not in rare}))
