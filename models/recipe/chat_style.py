"""Spelling that people choose when they chat: "pls", "goin", "sooo". It counts as right."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Mapping

from rapidfuzz import fuzz, process

from models.recipe.wordlists import chat_spellings

COMMON = 3000  # uses in the corpus, of a word that a chat spelling may be taken for
RESPELT, WITHOUT_G, DRAWN_OUT = 0.3, 0.15, 0.03  # the shares of the words that can be
_WORD = re.compile(r"\b[a-z]{2,}\b(?!['’])")


class ChatStyle:
    """Each chat spelling takes the place of the common words that look most like it. Those are not
    always what it stands for, but they are what the corrector is tempted to change it into.
    """

    def __init__(self, uses: Mapping[str, float]) -> None:
        common = sorted((word for word in uses if uses[word] > COMMON), key=lambda w: -uses[w])
        self.spellings: defaultdict[str, list[str]] = defaultdict(list)
        for spelling in sorted(chat_spellings().difference(common)):
            for word, *_ in process.extract(spelling, common, scorer=fuzz.ratio, limit=3):
                self.spellings[word].append(spelling)

    def applied(self, text: str, rng: random.Random) -> str:
        def restyled(match: re.Match[str]) -> str:
            word, luck = match[0], rng.random()
            if luck < DRAWN_OUT:
                return word + word[-1] * rng.randint(1 if word[-1] in "aouy" else 2, 5)
            if luck < WITHOUT_G and word.endswith("ing") and len(word) > 5:
                return word[:-1]
            is_respelt = luck < RESPELT and word in self.spellings
            return rng.choice(self.spellings[word]) if is_respelt else word

        return _WORD.sub(restyled, text.lower() if rng.random() < 0.6 else text)
