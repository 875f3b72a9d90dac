"""What a model may learn from a search log: queries that are common, and known to be harmless."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from predictor.errors import InputError
from predictor.queries.catalogue import Catalogue
from predictor.queries.words import MAX_QUERY_LENGTH, normalised
from predictor.spelling.speller import Speller, bundled_speller
from predictor.text.privacy import is_harmless, phrases
from predictor.training.log_cleaning import POPULAR, CleanLog, cleaned, keys_of

MIN_QUERY_COUNT = 3  # by default; a rarer query may be one person's
MAX_NEW_WORDS = 2  # in one query: enough for a brand and its product, but not for a key in groups


def frequent(entries: Iterable[tuple[str, int]], min_count: int) -> dict[str, int]:
    """The queries that are short enough to offer and were logged often enough, in order.

    Args:
        entries: Queries and their counts. Forms that differ in case or spacing count together.
        min_count: The least count to keep.
    """
    if min_count < 1:
        raise InputError(f"the least count of a query must be 1 or more, not {min_count}")
    counts: Counter[str] = Counter()
    for query, count in entries:
        counts[normalised(query)] += int(count)
    kept = (
        q for q, count in counts.items() if count >= min_count and 0 < len(q) <= MAX_QUERY_LENGTH
    )
    return {query: counts[query] for query in sorted(kept)}


def harmless_queries(
    log: Mapping[str, int], lines: Iterable[str], speller: Speller, catalogue: Catalogue | None
) -> CleanLog:
    """The harmless queries of a log, with their typos corrected.

    Args:
        log: The `frequent` queries and their counts.
        lines: The domain's text, which vouches for its numbers.
        speller: That of a model of general text.
        catalogue: That of the text.
    """
    searched = {phrase for query in log for phrase in phrases(query)}
    public = {phrase for line in lines for phrase in phrases(line) if phrase in searched}

    def harmless(queries: Mapping[str, int], is_known: Callable[[str], bool]) -> Counter[str]:
        return Counter({q: n for q, n in queries.items() if is_harmless(q, is_known, public)})

    # A typo is an unknown word until it is corrected, so the words are judged last.
    queries, new_words = cleaned(harmless(log, lambda _: True), speller, catalogue)
    uses: Counter[str] = Counter()
    for query, count in queries.items():
        uses.update(dict.fromkeys(keys_of(query), count))

    @cache
    def is_word(word: str) -> bool:
        forms = word, word.removesuffix("'s")
        return any(
            form in (catalogue or ()) or speller.accepts(form) or bundled_speller().accepts(form)
            for form in forms
        )

    plausible = {
        query: count
        for query, count in queries.items()
        if sum(not is_word(word) for word in keys_of(query)) <= MAX_NEW_WORDS
    }
    kept = harmless(plausible, lambda word: uses[word] >= POPULAR or is_word(word))
    return CleanLog(kept, new_words.intersection(word for query in kept for word in keys_of(query)))
