"""The values that the correction and the completion of a search query return."""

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
    edits: list[Edit[str]]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class QuerySuggestion:
    """A whole query that someone may be typing.

    Attributes:
        text: The query, in lower case.
        probability: Its share of the log or of the catalogue, or the model's probability.
        source: Where it comes from.
        name: If it is an entry of the catalogue, that entry's name as it was written.
        id: That entry's id, if the catalogue has ids.
    """

    text: str
    probability: float
    source: Literal["log", "catalogue", "model"]
    name: str | None = None
    id: str | None = None
