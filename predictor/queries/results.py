"""What a search box is told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from predictor.results import Edit

Verdict = Literal["correct", "replace", "suggest", "unknown"]


@dataclass(frozen=True, slots=True)
class QueryCorrection:
    """The best reading of a query, the edits that lead to it, and what to do with it.

    The verdict is "replace" (search for `text`) or "suggest" (offer it as "did you mean"). With no
    edits it is "correct", or "unknown" if the query has a word that the model does not know.
    """

    text: str
    edits: list[Edit]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class QuerySuggestion:
    """A whole query, with its share of the log, or the model's probability of its last word."""

    text: str
    probability: float
    source: Literal["log", "model"]
