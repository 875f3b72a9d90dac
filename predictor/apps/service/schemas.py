"""The bodies of the service's replies. Their types are also its OpenAPI schemas."""

from math import isfinite
from typing import Literal

from starlette.exceptions import HTTPException
from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

from predictor import Predictor
from predictor.apps.service.settings import MAX_K


class Edit(TypedDict):
    """`start` and `end` count code points. JavaScript's strings need the UTF-16 pair."""

    start: int
    end: int
    start_utf16: int
    end_utf16: int
    original: str
    replacement: str
    confidence: float
    kind: str
    alternatives: tuple[str, ...]


class Correction(TypedDict):
    """`text` is the best reading. Search for it on "replace", and offer it on "suggest"."""

    text: str
    edits: list[Edit]
    verdict: Literal["correct", "replace", "suggest", "unknown"]


class Corrections(TypedDict):
    results: list[Correction]


class Suggestion(TypedDict):
    """A whole query, with its share of the log or the catalogue, or the model's probability.

    One that is an entry has that entry's `name` as it was written, and its `id` if it has one.
    """

    text: str
    probability: float
    source: Literal["log", "catalogue", "model"]
    name: str | None
    id: str | None


class Completion(TypedDict):
    suggestions: list[Suggestion]


class Score(TypedDict):
    """The log10 probability of the text and its end, or null where the probability is zero."""

    logprob: float | None
    tokens: int
    unknown: list[str]


class Health(TypedDict):
    """`loads` counts the models that this worker has taken up, so it rises at each reload."""

    status: Literal["ok"]
    loads: int


class Refusal(TypedDict):
    error: str


def correction(predictor: Predictor, query: str) -> Correction:
    found = predictor.correct_query(query)
    edits: list[Edit] = [
        {
            "start": edit.start,
            "end": edit.end,
            "start_utf16": utf16_length(query[: edit.start]),
            "end_utf16": utf16_length(query[: edit.end]),
            "original": edit.original,
            "replacement": edit.replacement,
            "confidence": edit.confidence,
            "kind": edit.kind,
            "alternatives": edit.alternatives,
        }
        for edit in found.edits
    ]
    return {"text": found.text, "edits": edits, "verdict": found.verdict}


def completion(predictor: Predictor, typed: str, k: int) -> Completion:
    return {
        "suggestions": [
            Suggestion(
                text=s.text, probability=s.probability, source=s.source, name=s.name, id=s.id
            )
            for s in predictor.complete_query(typed, k)
        ]
    }


def opensearch(predictor: Predictor, typed: str, k: int) -> tuple[str, list[str]]:
    """Different texts. Where entries share one, later suggestions fill their places."""
    texts = [each.text for each in predictor.complete_query(typed, k)]
    if len(set(texts)) < len(texts):
        texts += (each.text for each in predictor.complete_query(typed, MAX_K))
    return typed, list(dict.fromkeys(texts))[:k]


def score(predictor: Predictor, text: str) -> Score:
    if len(predictor.models) > 1:
        raise HTTPException(400, "a score comes from one model, and this service has several")
    terms = predictor.model.token_scores(text)
    logprob = sum(term.logprob for term in terms)
    return {
        "logprob": logprob if isfinite(logprob) else None,
        "tokens": len(terms),
        "unknown": [term.token for term in terms if not term.known],
    }


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2
