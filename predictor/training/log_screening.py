"""The queries of a log that may be personal, and so never reach a model."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from predictor.queries.index import normalised
from predictor.text.long_numbers import long_numbers

MAX_QUERY_LENGTH = 200
MAX_MODEL_DIGITS = 8  # as in "rtx 4070 4080"; a number with more is taken to be someone's

_BINARY = re.compile(r"[\0-\x1f\x7f-\x9f\ufffd]")
_EMAIL = re.compile(r"\S@\S+\.\w")
_ISBN = re.compile(r"97[89](?:[ -]?\d){10}")
_ROUND_SIZES = re.compile(r"\d+0[ -]\d+0")
_LOCAL_PHONE = re.compile(r"\d{3,4}[-.]\d{4}|\d\d(?:[ .-]\d\d){3}")
_BARE_NUMBER = re.compile(r"\W*\d{3,4} ?\d{4}\W*")
_CUE = re.compile(r"\+|\b(?:phone|tel|call|mobile|cell|fax|order|account|invoice|passport|id)\b")


def frequent(entries: Iterable[tuple[str, int]], least: int) -> dict[str, int]:
    """The queries that were logged at least that often. Nothing else of a log goes further."""
    counts: Counter[str] = Counter()
    for query, count in entries:
        counts[normalised(query)] += count
    kept = (query for query, count in counts.items() if count >= least and _is_public(query))
    return {query: counts[query] for query in sorted(kept)}


def _is_public(query: str) -> bool:
    if not 0 < len(query) <= MAX_QUERY_LENGTH or _BINARY.search(query) or _EMAIL.search(query):
        return False
    return not any(_is_personal(number[0], query) for number in long_numbers(query))


def _is_personal(number: str, query: str) -> bool:
    """Seven or eight digits are a model or a size, unless their shape or the query says not."""
    if sum(map(str.isdigit, number)) > MAX_MODEL_DIGITS:
        return not _ISBN.fullmatch(number)
    if _CUE.search(query):
        return True
    is_phone = _LOCAL_PHONE.fullmatch(number) or _BARE_NUMBER.fullmatch(query)
    return bool(is_phone) and not _ROUND_SIZES.fullmatch(number)
