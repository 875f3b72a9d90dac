"""Whitespace tokens, the runs of characters between spaces, and the forms of ordinary ones.

An ordinary one is a word, a few words joined, or a number, with punctuation around it.
Passwords, keys, links and e-mail addresses are not described here: they are whatever is left.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predictor.text.characters import APOSTROPHE, IDEOGRAPH, LINE_BREAK, LOWER, MARK, UPPER, role

MAX_WORD_LENGTH = 31  # of ASCII letters; longer ones are keys
MAX_HUMPS = 2  # capitals after small letters, as in "iPhone" and "McDonald"

UNIT = r"""(?:[kmgt]i?b|[kmg]bps|[kmg]?hz|[km]?wh?|m?ah|ma|v|[mck]?m|[mk]?g|[mcd]?l|oz|fl|lbs?|ft
    |yd|qt|gal|mph|rpm|dpi|fps|btu|psi|db|hp|cc|mp|pcs?|pk|min|hrs?|inch(?:es)?|feet|foot
    |(?:watt|volt|amp|ounce|pound|gram|lit(?:re|er)|met(?:re|er)|mile|gallon|quart|cup|lumen|pack
    |piece|count|bit|minute|hour|day|week|month|year|dollar|euro|percent|degree)s?)"""
_SUFFIX = rf"(?:{UNIT}|in|ct|xl|[ap]m|st|nd|rd|th|[acdfkpstx])"  # these mean more after a space
YEAR = r"(?:19|20)\d\d"
_SMALL = r"\d{1,3}(?:[.,]\d\d?)?"  # 15, 10.5
_AMOUNT = rf"(?:{_SMALL}|\d{{4}}|\d{{1,3}}(?:,?000|00)|\d{{1,3}},\d{{3}}(?:\.\d\d)?)"
ROUND_RANGE = r"\d{1,3}0[-–]\d{1,2}[05]0"  # 500-1000
_SIZE = re.compile(
    rf"""[#~]?{_SMALL}\+? | \d[\d,]?,?[05]00 | {ROUND_RANGE}           # small or round
      | {YEAR}(?:'?s|[-–/](?:{YEAR}|\d\d))?                           # 1990s, 2014-18
      | \d\d?(?:[-–/]\d\d?|:\d\d(?:[ap]m)?|-in-1) | \d{{3}}/\d\d      # 1/2, 9:30, 205/55
      | [$€£¥]{_AMOUNT}[km]? | {_AMOUNT}(?:[%°€]|[-°]?{_SUFFIX})      # $20, 12oz
      | \d{{1,4}}(?:\.\d)?(?:[x×]\d{{1,4}}(?:\.\d)?){{1,2}}{_SUFFIX}? # 8x10
      | [a-z]{{1,2}}-?\d\d? | \d\d?[a-z]                              # a4, ps5, 6e
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MEASURE = re.compile(rf"{_AMOUNT}\ {UNIT}", re.IGNORECASE | re.VERBOSE)
_NUMBER = re.compile(r"[#~+-]?\d{1,4}(?:[-–/:,]\d{1,4}){0,2}(?:\.\d{1,4})?")
_INITIALS = re.compile(r"[^\W\d_]{1,2}(?:[.&][^\W\d_]){1,3}(?:'s)?")  # U.S, AT&T
_JOINER = re.compile(r"\.\.\.|--|[-–/,]")
_NOT_SPACES = re.compile(r"\S+")
_UNUSUAL = re.compile(r"[^ -~\n]")
_OPENING, _CLOSING, _EMPHASIS = "\"'([{<–", "\"')]}>.,;:!?–-", "*_`"
_ALIKE = {"'": "’‘ʼ", '"': "“”„", "-": "‐‑‒−", "–": "—―", " ": "…\ufe0f"}
_LOOK_ALIKES = {other: usual for usual, others in _ALIKE.items() for other in others}


class Span(NamedTuple):
    start: int
    end: int


class WhitespaceToken(NamedTuple):
    """Characters between spaces. The `core` is without the punctuation around it."""

    start: int
    end: int
    core: str


class WhitespaceTokenTable(NamedTuple):
    """A text's whitespace tokens as arrays, so that each distinct one is judged only once."""

    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    places: NDArray[np.intp]  # where each token's core is in `cores`
    cores: list[str]

    @classmethod
    def of(cls, text: str) -> WhitespaceTokenTable:
        """The table of a `plain` text, whose only white space is spaces and line breaks."""
        codes = np.frombuffer(f" {text} ".encode("ascii", "replace"), np.uint8)
        is_space = (codes == ord(" ")) | (codes == ord("\n"))
        edges = np.flatnonzero(is_space[1:] != is_space[:-1])
        distinct: dict[str, int] = defaultdict(count().__next__)
        places = np.fromiter(map(distinct.__getitem__, text.split()), np.intp, len(edges) // 2)
        return cls(edges[::2], edges[1::2], places, list(map(_core_finder(text), distinct)))

    def by_core(self, function: Callable[[str], int]) -> NDArray[np.intp]:
        """What a function gives for the core of each token."""
        return np.fromiter(map(function, self.cores), np.intp, len(self.cores))[self.places]


def plain(text: str) -> str:
    """A text of the same length, with one kind of space, line break, quote, dash and digit."""
    return _UNUSUAL.sub(lambda found: _plain_character(found[0]), text)


@lru_cache(4096)
def _plain_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if character.isspace():
        return "\n" if role(character) == LINE_BREAK else " "
    if character.isdecimal():
        return str(int(character))
    usual = unicodedata.normalize("NFKC", character)
    if character.isascii() or character in "–°§":
        return character
    if len(usual) == 1 and (usual.isalnum() or usual in "@./#_%&*-"):
        return usual
    # Emoji and the punctuation of other scripts stand between words, as spaces do.
    return " " if unicodedata.category(character).startswith(("P", "So", "Sk")) else character


def whitespace_tokens(text: str) -> Iterator[WhitespaceToken]:
    """The whitespace tokens of a `plain` text."""
    core_of = _core_finder(text)
    for match in _NOT_SPACES.finditer(text):
        yield WhitespaceToken(*match.span(), core_of(match[0]))


def _core_finder(text: str) -> Callable[[str], str]:
    """A function from a token of the text to its core. A lone `*` is no mark of emphasis."""
    emphasis = "".join(mark for mark in _EMPHASIS if text.count(mark) > 1)
    opening, closing = _OPENING + emphasis, _CLOSING + emphasis
    return lambda token: token.lstrip(opening).rstrip(closing)


def is_size(core: str, following: str = "") -> bool:
    """Whether a number says too little to be anyone's: a size, a price, a time or a year.

    Args:
        core: The core of a whitespace token.
        following: The core of the next one, which may be a unit, as in "1250 watt".
    """
    return bool(_SIZE.fullmatch(core) or _MEASURE.fullmatch(f"{core} {following}"))


def is_number(core: str) -> bool:
    """Whether a core is a size, a date or some other short number."""
    return bool(_NUMBER.fullmatch(core)) or is_size(core)


def words_of_core(core: str) -> list[str] | None:
    """The words of a core such as "well-known" or "10-year-old". None if it has another form."""
    if core.isalpha():  # most are, and need no pattern
        return [core] if _is_word(core) else None
    if _INITIALS.fullmatch(core):
        return []
    parts = _JOINER.split(core)
    if len(parts) > 1 and parts[0].isdecimal() and len(parts[0]) < 3:
        del parts[0]
    is_passphrase = len(parts) > 2 and min(map(len, parts)) > 3  # "purple-walrus-staple"
    return parts if not is_passphrase and all(map(_is_word, parts)) else None


def _is_word(part: str) -> bool:
    """Whether some characters are letters, with capitals where a word or a name has them."""
    if not part or (part.isascii() and len(part) > MAX_WORD_LENGTH):
        return False
    if part.isalpha() and (part.islower() or part.istitle()):
        return True
    roles = list(map(role, part))
    humps = sum(pair == (LOWER, UPPER) for pair in pairwise(roles))
    return humps <= MAX_HUMPS and {LOWER, UPPER, MARK, APOSTROPHE, IDEOGRAPH}.issuperset(roles)
