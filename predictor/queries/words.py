"""How queries and catalogue entries are cut into words, and compared.

A *word* stands between spaces, less the punctuation around it: "text-unidecode", "@babel/core",
"c++". Its *parts* are its runs of letters and digits. A *key* is those alone, with no accents, so
"le creuset", "le-creuset" and "lecreuset" have one key. The *pieces* of a text are what it is found
by: the keys of its runs of letters and of its runs of digits, and each ideograph by itself.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from predictor.text.characters import fold, sort_key

# Marks are not \w, so the letters are named by what they are not: punctuation, symbols and emoji.
_LETTER = r"[^\s\0-/:-@\[-`{-©«-´¶-¹»-¿×÷\u2000-\u2bff\u3000-\u303f\ufe0f\U0001f000-\U0001faff]"
_PART = re.compile(rf"{_LETTER}+(?:['’\u200c\u200d]{_LETTER}+)*")
WORD = re.compile(rf"@?{_LETTER}(?:[^\s\0-\x1f\x7f-\x9f<>]*{_LETTER})?[+#]{{0,2}}")
SHOWN = re.compile(rf"{WORD.pattern}|(?<= )&(?= )")  # what a suggestion keeps of a text
_INITIALS = re.compile(r"(?<!\S)(?:[^\W\d]\.)+[^\W\d](?!\S)")
_SPACE = re.compile(r"\s")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*|[+#]")
_INNER_NUMBER = re.compile(r"[^\W\d]{3}\d[^\W\d]{2}")  # "html5lib"
STRAY_DIGIT = re.compile(r"(?<=[^\W\d]{2})\d(?=[^\W\d]{2})")  # "airp0ds"
_FOUR_LETTERS = re.compile(r"[^\W\d_]{4}")
_ENDING = re.compile(r"(?<=\w{3})(?:'?s|d)\b")  # "makers", "maker's", "configured"
FIRST_IDEOGRAPH = "\u2e80"  # in these scripts, another character makes another word
_SPELLING = rf"(?:(?![\d\u2e80-\ua4cf]){_LETTER})"
# An apostrophe parts "l'été" and "o'brien", but not "it's". The signs of "c++" are a piece.
_PIECE = re.compile(
    rf"\d+|\b{_SPELLING}{{1,2}}(?='{_SPELLING}{{3}})|{_SPELLING}+(?:['\u200c\u200d]{_SPELLING}+)*"
    rf"|{_LETTER}|(?<=[a-z])[+#]+(?!\w)"
)
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans(
    dict(zip("łøđðħı", "loddhi", strict=True)) | {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
)
_PLURALS = [("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")]
_NUMBER_ENDINGS = [*_PLURALS, *((plural, singular) for singular, plural in _PLURALS)]
_BEFORE_ES = ("s", "x", "z", "ch", "sh", "o")  # "darkes" is no plural of "dark"
MIN_STEM = 2  # letters before the ending of a plural: "tvs"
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
        fields = start, end, fold(found[0]), joined
        parts.append(tuple.__new__(Part, fields))  # twice as quick as calling the class
    return parts


def parts_in(word: str) -> list[str]:
    return [word] if word.isalnum() else _PART.findall(word)


def key_of(text: str) -> str:
    if text.isalnum():
        return _plain(text)
    letters = text.replace(" ", "").replace("-", "")
    letters = letters if letters.isalnum() else "".join(_PART.findall(text)).replace("'", "")
    return _plain(letters)


def pieces_of(text: str) -> list[str]:
    """The pieces of a folded text.

    >>> pieces_of("j.k.'s 16gb wrocław c++")
    ['j', 'k', 's', '16', 'gb', 'wroclaw', 'c', '++']
    """
    if text.isascii() and text.replace(" ", "").isalpha():
        return text.split()
    return [key for piece in _PIECE.findall(text) if (key := _plain(piece.replace("'", "")))]


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else sort_key(text).translate(_PLAIN)


def other_numbers(word: str) -> list[str]:
    """Whatever may be the plural or the singular of a word, by the rules of English."""
    others = []
    for old, new in _NUMBER_ENDINGS:
        if word.endswith(old) and len(word) - len(old) >= MIN_STEM:
            stem = word.removesuffix(old)
            if "es" not in (old, new) or stem.endswith(_BEFORE_ES):
                others.append(stem + new)
    return others


def separators(text: str) -> str:
    """What stands between the parts of a text."""
    return " " * text.count(" ") if text.replace(" ", "").isalnum() else _PART.sub("", text)


def normalised(query: str) -> str:
    """The form in which queries are compared: lower case, with one space between words."""
    return " ".join(fold(query).split())


def as_query(words: list[str]) -> str:
    """Some words as one query. Initials get back the full stop that is no part of a word.

    >>> as_query(SHOWN.findall("j.k. rowling & co: a life"))
    'j.k. rowling & co a life'
    """
    text = " ".join(words)
    return _INITIALS.sub(r"\g<0>.", text) if "." in text else text


def keeps_numbers(typed: str, meant: str) -> bool:
    """Whether a correction leaves each number as it is, and the signs of "c++" and "f#" too.

    Two slips are allowed: a digit for the letter inside a word, and a digit left out of one.

    >>> [keeps_numbers("rtx4070", each) for each in ("rtx 4070", "rtx 4080", "rtx", "rtx 40 70")]
    [True, False, False, False]
    >>> keeps_numbers("airp0ds", "airpods"), keeps_numbers("pdf2text", "pdftext")
    (True, False)
    """
    numbers, new = _NUMBER.findall(typed), _NUMBER.findall(meant)
    if numbers == new:
        return True
    if len(typed) == len(meant) and (stray := STRAY_DIGIT.search(typed)):
        at = stray.start()
        return meant[at].isalpha() and typed == meant[:at] + typed[at] + meant[at + 1 :]
    remaining = iter(new)
    is_inside = bool(_INNER_NUMBER.search(meant)) and len(new) == len(numbers) + 1
    return is_inside and all(number in remaining for number in numbers)


def has_word(text: str, word: str) -> bool:
    """Whether a text has a word, whole, with any hyphens or spaces inside it."""
    spaced = r"[\W_]*".join(map(re.escape, key_of(word)))
    return bool(re.search(rf"(?<![^\W_]){spaced}(?![^\W_])", sort_key(text)))


def is_inflection(typed: str, meant: str) -> bool:
    """Whether two texts differ only as "maker" and "makers" do. Each is a query of its own."""
    shorter, longer = (typed, meant) if len(typed) < len(meant) else (meant, typed)
    return len(shorter) < len(longer) and any(
        longer[: end.start()] + longer[end.end() :] == shorter for end in _ENDING.finditer(longer)
    )


def is_model_number(word: str) -> bool:
    """Whether a word is a number, a size or a code, in which another letter means another thing.

    >>> [is_model_number(each) for each in ("wh-1000xm5", "ps5", "128gb", "py3dns", "html5lib")]
    [True, True, True, False, False]
    """
    numbers = [] if word.isalpha() else re.findall(r"\d+", word)
    if not numbers or _FOUR_LETTERS.search(word):
        return False
    return max(map(len, numbers)) > 2 or sum(map(str.isalpha, word)) < MIN_LETTERS
