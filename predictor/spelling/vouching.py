"""From the names that a caller vouches for to the words in them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import inf
from numbers import Real

from predictor.errors import InputError
from predictor.spelling.channel.alphabet import MAX_WORD_LENGTH
from predictor.text.characters import compose, fold
from predictor.text.identifiers import identifier_parts

Vouched = Iterable[str] | Mapping[str, int]
_SEPARATORS = re.compile(r"[\s\d!-&(-/:-@\[-`{-~]+")  # all of ASCII but letters and the apostrophe


def words_in(names: Vouched) -> Counter[str]:
    """The uses of each word, under the first way that it was written.

    "parseHTTPHeader" and "parse_http_header" both vouch for "parse", "http" and "header". A name
    that is one word, such as "AirPods", also vouches for itself.
    """
    if isinstance(names, str):
        raise TypeError("give a list of words, or a mapping from words to their uses")
    written: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for name, count in Counter(names).items():
        if not (isinstance(name, str) and isinstance(count, Real) and 0 <= float(count) < inf):
            raise InputError(f"{name!r} cannot be vouched for; give a str, with 0 or more uses")
        pieces = [piece.strip("'’") for piece in _SEPARATORS.split(compose(name))]
        # A constant's capitals are not the word's.
        is_word = len(pieces) == 1 and not name.isupper()
        words = [word.lower() for piece in pieces for word in identifier_parts(piece)]
        for word in {fold(w): w for w in [*words, *(pieces if is_word else [])]}.values():
            if count and 1 < len(word) <= MAX_WORD_LENGTH:
                uses[written.setdefault(fold(word), word)] += count
    return uses
