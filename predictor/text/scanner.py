"""The tokenizer's kernel: one pass from code points to a table of tokens.

A *stretch* is a run of letters, digits and the symbols that hold addresses and identifiers
together. If those symbols show that it is not prose, it is one token. Otherwise it is cut into
words and punctuation.
"""

from __future__ import annotations

import unicodedata
from functools import cache

import cython
import numpy as np

from predictor.errors import InputError
from predictor.text.characters import (
    APOSTROPHE,
    DIGIT,
    GLUE,
    IDEOGRAPH,
    LINE_BREAK,
    MARK,
    SPACE,
    UPPER,
    compose,
    describe,
)
from predictor.text.languages import ENGLISH, Language
from predictor.text.token_fields import (
    ALL_CAPS,
    BY_CHARACTER,
    CAPITALS,
    CODE,
    COLUMNS,
    END,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    MAX_LINE_LENGTH,
    NEW_LINE,
    NEW_PARAGRAPH,
    NUMBER,
    ONE_SPACE,
    PROSE,
    PUNCTUATION,
    SPACE_TOKEN,
    SPACES,
    START,
    STOP,
    TOUCHING,
    WORD,
)

COMPILED = cython.compiled

# What `describe` says of each code point. The scanner fills it as it meets them.
TABLE = np.zeros(0x110000, np.uint32).data
characters = TABLE  # the same, with its C type
LONG_TEXT = 2000  # characters; a shorter scan is over before another thread could take the GIL
SPACE_CODE = ord(SPACE_TOKEN)
MAX_ORDINAL_DIGITS = 2  # a longer number before a full stop is mostly a year


class TokenRules:
    """What the scanner needs of a language. `rules_of` keeps one for each.

    `listed` has the code points of the abbreviations and, from `first_elision` on, of the elisions.
    Each has a space on both sides.
    """

    def __init__(self, language: Language) -> None:
        listed = f" {language.abbreviations}  {language.elisions} "
        self.listed = memoryview(listed.encode("utf-32"))[4:].cast("i")
        self.first_elision = len(language.abbreviations) + 2
        self.has_dotless_i = language.has_dotless_i
        self.has_dotted_ordinals = language.has_dotted_ordinals


rules_of = cache(TokenRules)
english_rules = rules_of(ENGLISH)


class Tokens:
    """The tokens of a text: `count` rows of `rows`, with their look-up keys as UTF-8 in `keys`.

    `scan` fills the table; `longest` is the most characters that one scan will cover. Unless
    the `cut` is PROSE, the tokens are `verbatim`: each line is a sentence, and nothing is folded.
    The `rules` of prose are English unless others are given.
    """

    def __init__(
        self, text: str, cut: int = PROSE, longest: int = -1, rules: TokenRules | None = None
    ) -> None:
        if longest < 0:
            longest = len(text)
        if longest > MAX_LINE_LENGTH:
            raise InputError(f"a line has over {MAX_LINE_LENGTH:,} characters; break it up")
        self.verbatim, self.by_character = cut != PROSE, cut == BY_CHARACTER
        self.rules = english_rules if rules is None else rules
        self.codes = memoryview(text.encode("utf-32", "surrogatepass"))[4:].cast("I")
        self.rows = np.empty((2 * longest + 1, COLUMNS), np.int32).data
        has_ascii_keys = text.isascii() and not (self.rules.has_dotless_i or self.by_character)
        self.keys = memoryview(bytearray(longest + 1 if has_ascii_keys else 4 * longest + 1))
        self.count = self.key_end = self.start = self.stop = 0
        for at in range(len(self.codes)):
            if characters[self.codes[at]] == 0:
                characters[self.codes[at]] = describe(self.codes[at])

    def key(self, index: int) -> str:
        encoded = bytearray(self.rows[index, KEY_END] - self.rows[index, KEY_START])
        for at in range(len(encoded)):
            encoded[at] = self.keys[self.rows[index, KEY_START] + at]
        return encoded.decode("utf-8", "surrogatepass")

    def row(self, index: int) -> tuple[int, int, int, int, int]:
        """START, END, KIND, CAPITALS and GAP of one token."""
        rows, i = self.rows, index
        return rows[i, START], rows[i, END], rows[i, KIND], rows[i, CAPITALS], rows[i, GAP]

    def compose_keys(self) -> None:
        """Give a letter with a combining accent the key of the accented letter."""
        keys = bytearray()
        for index in range(self.count):
            word = self.key(index)
            key = compose(
                word.replace("i\u0307", "i") if self.rules.has_dotless_i else word
            ).encode()
            self.rows[index, KEY_START] = len(keys)
            keys += key
            self.rows[index, KEY_END] = len(keys)
        self.keys = memoryview(keys + b" ")

    def scan(self, start: int, stop: int) -> int:
        """Replace the table with the tokens of text[start:stop]."""
        self.count = self.key_end = 0
        self.start, self.stop = start, stop
        if self.by_character:
            self.scan_characters()
        elif self.verbatim:
            self.scan_verbatim()
        else:
            self.scan_prose()
        return self.count

    def scan_characters(self) -> int:
        for at in range(self.start, self.stop):
            code = self.codes[at]
            if code == ord("\n"):
                self.emit(at, at, STOP, TOUCHING)
            elif code != ord("\r") and code != 0:
                self.emit(at, at + 1, WORD, TOUCHING)
                if is_separator(code):
                    self.key_end = self.put_utf8(self.key_end - 1, SPACE_CODE)
                    self.rows[self.count - 1, KEY_END] = self.key_end
        if self.start < self.stop and self.codes[self.stop - 1] != ord("\n"):
            self.emit(self.stop, self.stop, STOP, TOUCHING)
        return 0

    def scan_verbatim(self) -> int:
        at = line_start = self.start
        while at < self.stop:
            end = at
            while end < self.stop and not is_separator(self.codes[end]):
                end += 1
            if end > at:
                self.emit(at, end, WORD, ONE_SPACE)
            if end < self.stop and self.codes[end] == ord("\n"):
                self.emit(end, end, STOP, TOUCHING)
                line_start = end + 1
            at = end + 1
        if line_start < self.stop:
            self.emit(self.stop, self.stop, STOP, TOUCHING)
        return 0

    def scan_prose(self) -> int:
        at = prose_until = self.start
        gap = NEW_PARAGRAPH
        while at < self.stop:
            role = self.role(at)
            if role >= SPACE:
                if role == SPACE:
                    gap = max(gap, ONE_SPACE if gap == TOUCHING else SPACES)
                elif self.code(at) != ord("\r") or self.code(at + 1) != ord("\n"):
                    gap = NEW_PARAGRAPH if gap >= NEW_LINE else NEW_LINE
                at += 1
                if role == LINE_BREAK or self.sentence_ends_before(at):
                    self.end_sentence()
                continue
            end = self.inline_code_end(at)
            if end == at and at >= prose_until:
                prose_until = self.stretch_end(at)
                end = self.technical_end(at, prose_until)
            if end > at:
                kind = NUMBER if role == DIGIT else CODE
            elif role <= DIGIT and role != MARK:
                end = self.word_end(at)
                kind = self.word_kind(at, end)
            else:
                end = self.symbol_end(at)
                kind = WORD if role == IDEOGRAPH else PUNCTUATION
            self.emit(at, end, kind, gap)
            at, gap = end, TOUCHING
        return self.end_sentence()

    def code(self, at: int) -> int:
        """The folded character at a position; a space outside the text."""
        return characters[self.codes[at]] >> 4 if self.start <= at < self.stop else ord(" ")

    def role(self, at: int) -> int:
        return characters[self.codes[at]] & 15 if self.start <= at < self.stop else SPACE

    def inline_code_end(self, at: int) -> int:
        """The end of `code in backticks` that starts here, or `at`."""
        if self.code(at) != ord("`") or self.role(at - 1) <= DIGIT:
            return at
        end = self.symbol_end(at)
        ticks = end - at
        while end < self.stop and self.role(end) != LINE_BREAK and end - at < 500:
            closing = self.symbol_end(end) if self.code(end) == ord("`") else end + 1
            if self.code(end) == ord("`") and closing - end == ticks:
                return closing
            end = closing
        return at

    def stretch_end(self, start: int) -> int:
        at = start
        if self.role(at + 1) == DIGIT and self.role(at) == GLUE and self.code(at) != ord("/"):
            return at  # a sign or a currency is a token of its own
        while True:
            role = self.role(at)
            if role == GLUE:
                code = self.code(at)
                doubled = self.code(at + 1) == code and (code == ord(".") or code == ord("-"))
                if doubled and self.role(at - 1) <= DIGIT and self.code(start) != ord("-"):
                    return at  # an ellipsis or a dash
                if code == ord(".") and doubled and self.code(at + 2) != ord("/"):
                    return at
            elif role > DIGIT and not (
                self.code(at) == ord(",") and self.role(at - 1) == DIGIT == self.role(at + 1)
            ):
                return at
            at += 1

    def technical_end(self, start: int, stop: int) -> int:
        """Where the address, path, number or identifier in a stretch ends; `start` for prose."""
        first = start
        while first < stop and self.role(first) > DIGIT:
            first += 1
        if first == stop:
            return start
        last = stop
        while self.role(last - 1) > DIGIT and is_trailing(self.code(last - 1)):
            last -= 1
        technical = first > start and self.role(start - 1) > DIGIT
        slashes = 0
        for at in range(first, last):
            if self.role(at) <= DIGIT or self.code(at) == ord("-"):
                continue
            if self.code(at) != ord("/"):
                technical = True
                continue
            slashes += 1
            if slashes > 1 or self.role(at - 1) == DIGIT or self.role(at + 1) >= DIGIT:
                technical = True
        if technical and slashes and self.role(stop) < SPACE:
            return self.address_end(last)
        is_call = last == stop and self.code(stop) == ord("(") and self.code(stop + 2) != ord(")")
        return last if technical or is_call else start

    def address_end(self, start: int) -> int:
        """A URL goes on through its query string, up to the punctuation that follows it."""
        at = end = start
        while self.role(at) < SPACE and not is_address_limit(self.code(at)):
            at += 1
            if self.role(at - 1) <= DIGIT or self.code(at - 1) == ord("/"):
                end = at
        return end

    def word_end(self, start: int) -> int:
        """A word goes on over an apostrophe, unless it is an elision like the "l'" of "l'eau"."""
        at = start
        while True:
            while self.role(at) <= DIGIT:
                at += 1
            if self.role(at) != APOSTROPHE or self.role(at + 1) >= MARK:
                return at
            if self.is_listed(start, at, self.rules.first_elision, len(self.rules.listed)):
                return at + 1
            at += 1

    def word_kind(self, start: int, end: int) -> int:
        for at in range(start, end):
            if self.role(at) == DIGIT:
                return NUMBER if at == start else CODE
        return WORD

    def symbol_end(self, start: int) -> int:
        """A symbol keeps its marks, an emoji its parts, and "..." or "!!" its repeats."""
        at = start + 1
        while at < self.stop and (
            self.role(at) == MARK
            or (self.code(at - 1) == 0x200D and IDEOGRAPH < self.role(at) < SPACE)
            or (self.code(at) == self.code(start) and is_repeatable(self.code(at)))
        ):
            at += 1
        return at

    def sentence_ends_before(self, at: int) -> bool:
        """Whether the white space that ends at `at` follows a sentence's last mark."""
        last = self.count - 1
        if last < 0 or self.rows[last, KIND] != PUNCTUATION or self.rows[last, END] != at - 1:
            return False
        while last > max(self.count - 5, 0) and is_closer(self.code(self.rows[last, START])):
            if self.role(at) < UPPER:
                return False  # "Why?" he asked
            last -= 1
        mark = self.code(self.rows[last, START])
        if self.rows[last, KIND] != PUNCTUATION or mark != ord("."):
            return is_terminator(mark)
        is_ellipsis = self.rows[last, END] - self.rows[last, START] > 1
        if is_ellipsis or last == 0 or self.rows[last, GAP] != TOUCHING:
            return not is_ellipsis
        return not self.is_abbreviation(self.rows[last - 1, START], self.rows[last - 1, END])

    def is_abbreviation(self, start: int, end: int) -> bool:
        """Whether a token is an initial, is dotted like "e.g", is an ordinal, or is listed."""
        size = end - start
        if size == 1 and self.role(start) == UPPER:
            return self.code(start) != ord("i")
        if size > 1 and self.code(end - 2) == ord(".") and self.role(end - 1) < DIGIT:
            return size <= 5
        if size <= MAX_ORDINAL_DIGITS and self.role(start) == DIGIT == self.role(end - 1):
            return self.rules.has_dotted_ordinals
        return self.is_listed(start, end, 0, self.rules.first_elision)

    def is_listed(self, start: int, end: int, first: int, last: int) -> bool:
        """Whether text[start:end] is among the words of rules.listed[first:last]."""
        size = end - start
        for at in range(first, last - size - 1):
            if self.rules.listed[at] != ord(" ") or self.rules.listed[at + size + 1] != ord(" "):
                continue
            same = 0
            while same < size and self.rules.listed[at + 1 + same] == self.code(start + same):
                same += 1
            if same == size:
                return True
        return False

    def end_sentence(self) -> int:
        if self.count and self.rows[self.count - 1, KIND] != STOP:
            end = self.rows[self.count - 1, END]
            self.emit(end, end, STOP, TOUCHING)
        return 0

    def emit(self, start: int, end: int, kind: int, gap: int) -> int:
        row, filled = self.count, self.key_end
        capitals = small_letters = 0
        for at in range(start, end):
            entry = characters[self.codes[at]]
            code = self.codes[at] if self.verbatim else entry >> 4
            if self.rules.has_dotless_i and self.codes[at] == ord("I") and kind == WORD:
                has_dot = self.code(at + 1) == 0x307  # as "İ" has, when it is decomposed
                code = ord("i") if has_dot else ord("ı")
            if code > 0x7F:
                filled = self.put_utf8(filled, code)
            else:  # inline code may hold spaces, which no file format allows in a word
                self.keys[filled] = code if kind != CODE or code > 32 else ord("_")
                filled += 1
            if entry & 15 == UPPER:
                capitals |= 1 << min(at - start, 14)
            small_letters += entry & 15 < UPPER
        self.rows[row, START], self.rows[row, END] = start, end
        self.rows[row, KIND], self.rows[row, GAP] = kind, gap
        self.rows[row, CAPITALS] = ALL_CAPS if capitals > 1 and not small_letters else capitals
        self.rows[row, KEY_START], self.rows[row, KEY_END] = self.key_end, filled
        self.count, self.key_end = row + 1, filled
        return 0

    def put_utf8(self, at: int, code: int) -> int:
        more = 1 if code < 0x800 else 2 if code < 0x10000 else 3
        self.keys[at] = (0xFF80 >> more & 0xFF) | code >> 6 * more
        for place in range(1, more + 1):
            self.keys[at + place] = 0x80 | (code >> 6 * (more - place) & 0x3F)
        return at + more + 1


def scan(text: str, cut: int = PROSE, rules: TokenRules | None = None) -> Tokens:
    """All the tokens of a text."""
    tokens = Tokens(text, cut, -1, rules)
    stop = len(text)
    if stop < LONG_TEXT:
        tokens.scan(0, stop)
    else:
        with cython.nogil:
            tokens.scan(0, stop)
    if cut == PROSE and not unicodedata.is_normalized("NFC", text):
        tokens.compose_keys()
    return tokens


def is_separator(code: int) -> bool:
    return code in (32, 9, 10, 13, 0)  # those of lmplz and of ARPA files


def is_trailing(code: int) -> bool:
    return code in (ord("."), ord(":"), ord("-"), ord("%"), ord("/"), ord("+"), ord("~"), ord("&"))


def is_address_limit(code: int) -> bool:
    return code in (ord('"'), ord("]"), ord(")"), ord("`"), ord("—"))


def is_repeatable(code: int) -> bool:
    return code in (ord("."), ord("!"), ord("?"), ord("-"), ord("*"), ord("`"), ord("="), ord("#"))


def is_closer(code: int) -> bool:
    return code in (ord('"'), ord("'"), ord(")"), ord("]"), ord("»"), ord("*"))


def is_terminator(code: int) -> bool:
    return code in (ord("!"), ord("?"), ord("।"), ord("؟"), ord("。"))
