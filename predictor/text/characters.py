"""The role of each character in a token, and the form in which words are looked up."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

# Roles. Those up to DIGIT make words; 0 is "not classified yet".
LOWER, UPPER, MARK, DIGIT, APOSTROPHE, GLUE, IDEOGRAPH, SYMBOL, SPACE, LINE_BREAK = range(1, 11)

_STRAIGHT = dict(zip("’‘ʼ“”„‐‑", "'''\"\"\"--", strict=True))
_JOINERS = "\u00ad\u200c\u200d\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_LONG_RUN = r"[^\0-\x7f\w]{64}"  # of marks or symbols


def role(character: str) -> int:
    category = unicodedata.category(character)
    if character in "\n\r\v\f\x85\u2028\u2029":
        return LINE_BREAK
    if character.isspace() or character in "\0\u200b\ufeff":
        return SPACE
    if character in "'’ʼ":
        return APOSTROPHE
    if category[0] == "M" or character in _JOINERS:
        return MARK
    if category[0] == "L":
        if unicodedata.name(character, "").startswith(("CJK", "HIRAGANA", "KATAKANA")):
            return IDEOGRAPH
        return UPPER if category in ("Lu", "Lt") else LOWER
    if category[0] == "N":
        return DIGIT
    return GLUE if character in "./\\_@#=:-~$%&+<>{}|^" else SYMBOL


def fold_character(character: str) -> str:
    if "\ud800" <= character <= "\udfff":
        return "\ufffd"
    return _STRAIGHT.get(character) or character.lower()[0]


def describe(code: int) -> int:
    """The scanner's entry for one code point: `folded code point << 4 | role`."""
    return ord(fold_character(chr(code))) << 4 | role(chr(code))


def compose(text: str) -> str:
    """The text in NFC. Sorting a run of accents takes quadratic time, so long runs are cut up."""
    if unicodedata.is_normalized("NFC", text):
        return text
    cuts = [0, *(run.end() for run in re.finditer(_LONG_RUN, text)), len(text)]
    return "".join(unicodedata.normalize("NFC", text[start:end]) for start, end in pairwise(cuts))


def fold(word: str) -> str:
    """A word's identity: lower case, straight quotes, composed accents."""
    return word.lower() if word.isascii() else compose("".join(map(fold_character, word)))


def sort_key(word: str) -> str:
    """`fold` without accents, so that "cafe" and "Café" lie side by side."""
    return word.lower() if word.isascii() else "".join(map(_bare, word))


@cache
def _bare(character: str) -> str:
    return unicodedata.normalize("NFD", fold_character(character)).translate(_ACCENTS)
