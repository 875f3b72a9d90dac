"""Hide part of the jargon from a model, so that the rankers meet right words that it lacks.

No list will ever hold all jargon. Most of the fitting text comes from the same sources as
the corpus, so without this nearly every unknown word in it would be a typo.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping

from models.recipe.jargon import Jargon
from models.recipe.wordlists import WordLists
from predictor import LanguageModel
from predictor.files.archive import Archive
from predictor.lm.wordtable import table_of
from predictor.text.characters import sort_key

ESTABLISHED = 25  # uses outside technical text, with which a word is not jargon


def words_to_hide(
    jargon: Jargon,
    lists: WordLists,
    general_counts: Mapping[str, int],
    share: float,
    rng: random.Random,
) -> set[str]:
    """The fewer the projects that have a word, the likelier it is that another sample of projects
    would have lacked it. `share` scales those chances.
    """
    return {
        word
        for word in sorted(jargon.words())
        if not lists.is_listed(word, 60)
        and general_counts.get(word, 0) < ESTABLISHED
        and rng.random() < share * min(0.7, 1.6 / jargon.spread(word))
    }


def without_words(model: LanguageModel, hidden: set[str]) -> LanguageModel:
    """A model that reads the hidden words as unknown. They keep their ids, but a control
    character is added to each, so that no text has them.

    A word that has a twin with accents stays, as the character would upset their order.
    """
    archive, twins = model.internals.archive, Counter(map(sort_key, model.vocabulary))
    hidden = {word for word in hidden if twins[sort_key(word)] == 1}
    table = table_of(f"{word}\x01" if word in hidden else word for word in model.vocabulary)
    sections = {name: archive.stream(name) for name in archive}
    return LanguageModel(Archive.build(archive.header, {**sections, **table.sections("words")}))
