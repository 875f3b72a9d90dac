"""The three kinds of model, which differ in what they know of words and in their rankers."""

from __future__ import annotations

from enum import Enum


class ModelKind(Enum):
    """Each value is the name that a lexicon's header has under "ranker"."""

    ENGLISH = "english"  # the bundled model, or one adapted from it; only these suit the rescorer
    CORPUS = "general"  # trained on a user's text, whose words are all that it knows
    LANGUAGE = "own"  # built from a language's dictionary, with rankers of its own
