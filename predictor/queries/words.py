"""How queries and catalogue entries are cut into words, and compared.

A *word* stands between spaces, less the punctuation around it: "text-unidecode", "@babel/core",
"c++". Its *parts* are its runs of letters and digits. A *key* is those alone, with no accents, so
"le creuset", "le-creuset" and "lecreuset" have one key.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from predictor.text.characters import fold, sort_key

# Marks are not \w, so the letters are named by what they are not: punctuation, symbols and emoji.
_LETTER = r"[^\s\0-/:-@\[-`{-©«-´¶-¹»-¿×÷\u2000-\u2bff\u3000-\u303f\ufe0f\U0001f000-\U0001faff]"
_PART = re.compile(rf"{_LETTER}+(?:['’\u200c\u200d]{_LETTER}+)*")
WORD = re.compile(rf"@?{_LETTER}(?:[^\s\0-\x1f\x7f-\x9f<>]*{_LETTER})?[+#]{{0,2}}")
_SPACE = re.compile(r"\s")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_STRAY_DIGIT = re.compile(r"(?<=[^\W\d]{2})\d(?=[^\W\d]{2})")
_FOUR_LETTERS = re.compile(r"[^\W\d_]{4}")
_ENDING = re.compile(r"(?<=\w{3})[sd]\b")
MIN_LETTERS = 4
MAX_QUERY_LENGTH = 200  # a longer one is neither matched with a catalogue nor learned from a log


class Part(NamedTuple):
    """A part of a query, in lower case. It is `joined` if no space stands before it."""

    start: int
    end: int
    text: str
    joined: bool


def parts_of(query: str) -> list[Part]:
    parts, end = [], 0
    for found in _PART.finditer(query):
        joined = end > 0 and query[end] != " " and not _SPACE.search(query, end, found.start())
        start, end = found.span()
        parts.append(Part(start, end, fold(found[0]), joined))
    return parts


def parts_in(word: str) -> list[str]:
    return [word] if word.isalnum() else _PART.findall(word)


def key_of(text: str) -> str:
    return sort_key(text if text.isalnum() else "".join(_PART.findall(text)).replace("'", ""))


def separators(text: str) -> str:
    """What stands between the parts of a text."""
    return "" if text.isalnum() else _PART.sub("", text)


def normalised(query: str) -> str:
    """The form in which queries are compared: lower case, with one space between words."""
    return " ".join(fold(query).split())


def keeps_numbers(typed: str, meant: str) -> bool:
    """Whether a correction turns no number into another, and drops none.

    A lone digit inside a word is the exception, as it may be a slip: "airp0ds".

    >>> [keeps_numbers("rtx4070", each) for each in ("rtx 4070", "rtx 4080", "rtx", "rtx 40 70")]
    [True, False, False, False]
    """
    numbers, new = _NUMBER.findall(typed), _NUMBER.findall(meant)
    remaining = iter(new)
    is_kept = all(number in remaining for number in numbers)
    return is_kept or new == _NUMBER.findall(_STRAY_DIGIT.sub("", typed))


def is_inflection(typed: str, meant: str) -> bool:
    """Whether two texts differ only as "maker" and "makers" do. Each is a query of its own."""
    shorter, longer = sorted((typed, meant), key=len)
    return any(
        longer[: end.start()] + longer[end.end() :] == shorter for end in _ENDING.finditer(longer)
    )


def is_model_number(word: str) -> bool:
    """Whether a word is a number, a size or a code, in which another letter means another thing.

    >>> [is_model_number(each) for each in ("wh-1000xm5", "ps5", "128gb", "h5py", "html5lib")]
    [True, True, True, False, False]
    """
    numbers = _NUMBER.findall(word)
    if not numbers or _FOUR_LETTERS.search(word):
        return False
    return max(map(len, numbers)) > 2 or sum(map(str.isalpha, word)) < MIN_LETTERS
