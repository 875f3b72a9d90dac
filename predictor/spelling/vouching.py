"""From the names that a caller vouches for to the words in them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from predictor.errors import InputError
from predictor.spelling.channel.alphabet import MAX_WORD_LENGTH
from predictor.text.characters import compose, fold

Vouched = Iterable[str] | Mapping[str, int]
_SEPARATORS = re.compile(r"[\s\d!-&(-/:-@\[-`{-~]+")  # all of ASCII but letters and the apostrophe
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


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
        if not isinstance(name, str) or count < 0:
            raise InputError(f"{name!r} cannot be vouched for; give a str, with 0 or more uses")
        pieces = _SEPARATORS.split(compose(name))
        words = [word.lower() for piece in pieces for word in _HUMPS.split(piece)]
        for word in {fold(w): w for w in [*words, *(pieces if len(pieces) == 1 else [])]}.values():
            if count and 1 < len(word) <= MAX_WORD_LENGTH:
                uses[written.setdefault(fold(word), word)] += count
    return uses
