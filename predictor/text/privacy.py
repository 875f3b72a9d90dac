"""What may be kept of a person's history and of a search log.

No list can name every form of secret, so the rule is the other way round: `is_harmless` keeps a
text only if it can account for all of it. Learning must meet new words, so it uses the half of the
rule that needs no dictionary, `SecretFinder.secrets`, and leaves out the spans which that finds.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise

from predictor.text.characters import fold
from predictor.text.secrets import cue_hints, cue_words, cued, passages
from predictor.text.tokens import tokenize
from predictor.text.whitespace_tokens import (
    YEAR,
    Span,
    WhitespaceToken,
    WhitespaceTokenTable,
    is_number,
    is_size,
    plain,
    whitespace_tokens,
    words_of_core,
)

# Small numbers add up to a long one: "48 21 93" is a code, and "32 34" a pair of trousers.
MAX_NUMBERS_IN_A_ROW, MAX_DIGITS_IN_A_ROW, MAX_DIGITS = 2, 5, 8
MAX_SIZES_IN_A_ROW = 3  # "15 2023 128gb" is a phone, and "ab12 cd34 ef56 gh78" a key
_SIGNS = frozenset(["", "&", "+", "/", "#", "*", "%", "×"])  # cores that join words or mark lines


class SecretFinder:
    """Finds the secrets in a series of texts. A cue that ends one text covers the next."""

    def __init__(self) -> None:
        self._is_cued = False

    def secrets(self, text: str) -> list[Span]:
        """The spans of a text's secrets, in order of their starts. They may overlap.

        Args:
            text: The next text of the series.
        """
        text = plain(text)
        hints, table = cue_hints(text), WhitespaceTokenTable.of(text)
        announced, self._is_cued = cued(text, hints, self._is_cued)
        is_odd = table.by_core(_is_odd) > 0
        odd = map(Span, table.starts[is_odd].tolist(), table.ends[is_odd].tolist())
        return sorted([*announced, *passages(text, hints), *odd])


def is_harmless(text: str, is_known: Callable[[str], bool], public: Container[str] = ()) -> bool:
    """Whether all of a text is known words and sizes, with no cue, address or long number.

    Args:
        text: An entry or a query.
        is_known: Whether a folded word is known.
        public: The `phrases` of a text that anyone may read, such as a catalogue. They vouch for
            its model numbers, and for a cue in the company that it has there: "rolling pin".

    >>> known = {"iphone", "case", "pin", "rtx"}.__contains__
    >>> [is_harmless(text, known) for text in ("iPhone 15 case", "pin 15", "rtx 4070", "zorblat")]
    [True, False, False, False]
    >>> is_harmless("rtx 4070", known, set(phrases("GeForce RTX 4070")))
    True
    """
    text = plain(text)
    found = list(whitespace_tokens(text))
    cores = [fold(token.core) for token in found]
    hints = cue_hints(text)
    suspects = chain(cue_words(text), cued(text, hints, False)[0], passages(text, hints))
    if not _are_public(suspects, found, cores, public):
        return False
    return not _spell_a_number(cores, public) and all(
        core in public or _is_ordinary(token.core, following, is_known)
        for token, core, following in zip(found, cores, [*cores[1:], ""], strict=False)
    )


def phrases(text: str) -> Iterator[str]:
    """The folded cores of a text's whitespace tokens, alone and in pairs, for `is_harmless`.

    Args:
        text: A line of a catalogue, or a query.
    """
    cores = [fold(token.core) for token in whitespace_tokens(plain(text))]
    return chain(cores, map(" ".join, pairwise(cores)))


def _is_odd(core: str) -> bool:
    """Whether a token's core has letters or digits, but not the form of words or a number."""
    return words_of_core(core) is None and any(map(str.isalnum, core)) and not is_number(core)


def _is_ordinary(core: str, following: str, is_known: Callable[[str], bool]) -> bool:
    if core in _SIGNS or is_size(core, following):
        return True
    words = words_of_core(core)
    return words is not None and all(is_known(t.key) for word in words for t in tokenize(word))


def _are_public(
    spans: Iterator[Span],
    found: Sequence[WhitespaceToken],
    cores: Sequence[str],
    public: Container[str],
) -> bool:
    """Whether each span is one public number, or is public together with its neighbours."""
    starts, ends = [each.start for each in found], [each.end for each in found]
    # private[i] is how many of the first i pairs of neighbours are not public.
    private = [0, *accumulate(" ".join(pair) not in public for pair in pairwise(cores))]
    for start, end in spans:
        first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
        if first > last:
            continue
        if first == last and (len(cores) == 1 or cores[first][:1].isdigit()):
            if cores[first] not in public:
                return False
        elif private[max(first - 1, 0)] != private[min(last + 1, len(cores) - 1)]:
            return False
    return True


def _spell_a_number(cores: Sequence[str], public: Container[str]) -> bool:
    """Whether a text's numbers, read together, could be a code or a phone number."""
    numbers = _runs(cores, _is_bare_number)
    if len(numbers) == 1 and " ".join(numbers[0]) in public:
        return False
    return (
        _digits(chain(*numbers)) > MAX_DIGITS
        or any(len(run) > MAX_NUMBERS_IN_A_ROW for run in numbers)
        or any(len(run) > 1 and _digits(run) > MAX_DIGITS_IN_A_ROW for run in numbers)
        or any(len(run) > MAX_SIZES_IN_A_ROW for run in _runs(cores, lambda c: _digits(c) > 0))
    )


def _runs(cores: Iterable[str], belongs: Callable[[str], bool]) -> list[list[str]]:
    return [list(run) for is_in, run in groupby(filter(None, cores), belongs) if is_in]


def _is_bare_number(core: str) -> bool:
    """Whether a core is a number that neither has a unit nor starts with a year."""
    has_unit = any(character.isalpha() or character in "$€£%" for character in core)
    return _digits(core) > 0 and not has_unit and not re.match(YEAR, core)


def _digits(texts: Iterable[str]) -> int:
    return sum(map(str.isdigit, "".join(texts)))
