"""What the spelling file needs to know of the corpus, so that later stages need not read it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from models.recipe.corpus import Source, count_sources
from models.recipe.wordlists import WORD, WordLists
from predictor import LanguageModel


class WordCounts(NamedTuple):
    dictionary_words: dict[str, int]  # the uses of the words that errors are simulated in
    technical: dict[str, int]  # the uses of each token in technical text
    general: dict[str, int]  # and in all other text


def count_words(model: LanguageModel, sources: Sequence[Source], lists: WordLists) -> WordCounts:
    dictionary_words = {
        word: count
        for word, count in zip(model.vocabulary, model.frequencies.tolist(), strict=True)
        if count >= 3 and WORD.fullmatch(word) and word.isascii() and lists.is_listed(word, 60)
    }
    technical, general = (
        count_sources([s for s in sources if (s.genre == "technical") == side], 1).frequencies()
        for side in (True, False)
    )
    return WordCounts(dictionary_words, technical, general)
