"""The bundled lexicon, and for each fold of the real text a lexicon that has never seen it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from models.recipe.hiding import without_words, words_to_hide
from models.recipe.jargon import Jargon
from models.recipe.known_misspellings import KnownMisspellings
from models.recipe.marking import word_errors_of
from models.recipe.processes import in_processes
from models.recipe.real_text import JARGON_FOLDS, PLAIN_FOLDS, RealText
from models.recipe.spelling_file import Ingredients
from predictor import LanguageModel
from predictor.files.archive import Archive

# A fold's lexicon keeps this share of the listed misspellings, and those that its writers made. The
# typist draws on the lists, so it would otherwise make far more listed errors than people do.
LISTED_SHARE = 2 / 3
HIDDEN_IN_PLAIN_FOLDS = 0.5  # as a share of the jargon that the other folds hide


class Fold(NamedTuple):
    model: LanguageModel
    spelling: Archive


class Lexicons(NamedTuple):
    bundled: Archive
    folds: list[Fold]


def build_lexicons(
    model: LanguageModel,
    ingredients: Ingredients,
    jargon: Jargon,
    real: Sequence[RealText],
    misspellings: KnownMisspellings,
) -> Lexicons:
    def whole() -> Fold:
        return Fold(model, ingredients.unfitted_file(model, jargon, real, misspellings.pairs))

    def without(fold: int) -> Fold:
        rng = random.Random(fold)
        made = set(word_errors_of(each.typed for each in real if each.fold == fold))
        listed = [p for p in misspellings.pairs if p in made or rng.random() < LISTED_SHARE]
        share = 1.0 if fold in JARGON_FOLDS else HIDDEN_IN_PLAIN_FOLDS
        hidden = words_to_hide(jargon, ingredients.lists, ingredients.counts.general, share, rng)
        ngrams = without_words(model, hidden)
        others = [each for each in real if each.fold != fold]
        return Fold(
            ngrams, ingredients.unfitted_file(ngrams, jargon.without(hidden), others, listed)
        )

    jobs = [partial(whole), *(partial(without, fold) for fold in (*PLAIN_FOLDS, *JARGON_FOLDS))]
    bundled, *folds = in_processes(jobs)
    return Lexicons(bundled.spelling, folds)
