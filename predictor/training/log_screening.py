"""The privacy screen: it drops the queries of a log that may be personal."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from predictor.errors import InputError
from predictor.queries.index import normalised
from predictor.text.long_numbers import long_numbers

MIN_QUERY_COUNT = 3  # by default; a rarer query may be one person's
MAX_QUERY_LENGTH = 200
MAX_MODEL_DIGITS = 8  # as in "rtx 4070 4080"; a number with more is taken to be someone's

_BINARY = re.compile(r"[\0-\x1f\x7f-\x9f\ufffd]")
_EMAIL = re.compile(r"\S@\S+\.\w")
_ISBN = re.compile(r"97[89](?:[ -]?\d){10}")
_ROUND_SIZES = re.compile(r"\d+0[ -]\d+0")
_LOCAL_PHONE = re.compile(r"\d{3,4}[-.]\d{4}|\d\d(?:[ .-]\d\d){3}")
_BARE_NUMBER = re.compile(r"\W*\d{3,4} ?\d{4}\W*")
_CUE = re.compile(r"\+|\b(?:phone|tel|call|mobile|cell|fax|order|account|invoice|passport|id)\b")


def frequent(entries: Iterable[tuple[str, int]], min_count: int) -> dict[str, int]:
    """The queries that were logged `min_count` times or more and hold nothing personal."""
    if min_count < 1:
        raise InputError(f"the least count of a query must be 1 or more, not {min_count}")
    counts: Counter[str] = Counter()
    for query, count in entries:
        counts[normalised(query)] += int(count)
    kept = (query for query, count in counts.items() if count >= min_count and _is_public(query))
    return {query: counts[query] for query in sorted(kept)}


def _is_public(query: str) -> bool:
    """Whether a query is short plain text, with no e-mail address or personal number."""
    if not 0 < len(query) <= MAX_QUERY_LENGTH or _BINARY.search(query) or _EMAIL.search(query):
        return False
    return not any(_is_personal(number[0], query) for number in long_numbers(query))


def _is_personal(number: str, query: str) -> bool:
    """Whether a long number in a query may be someone's phone, card or account number.

    One of seven or eight digits is taken for a model or a size, unless it is written like a phone
    number or the query has a word such as "call".
    """
    if sum(map(str.isdigit, number)) > MAX_MODEL_DIGITS:
        return not _ISBN.fullmatch(number)
    if _CUE.search(query):
        return True
    is_phone = _LOCAL_PHONE.fullmatch(number) or _BARE_NUMBER.fullmatch(query)
    return bool(is_phone) and not _ROUND_SIZES.fullmatch(number)
