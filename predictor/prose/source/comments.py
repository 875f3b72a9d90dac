"""The kernel that turns lexemes into comments. A docstring or a string of prose counts as one.

It does the work that looks at each character or line. What is left for regular expressions is in
`code_in_comments.py`.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from predictor.prose.masks import code
from predictor.prose.source.kinds import COMMENT, STRING
from predictor.prose.source.lexer import Lexeme

TAB = 8  # columns
MAX_COLUMN = 200  # more than any indent
MAX_TERSE_WORDS = 7  # a longer sentence of English has one of the small words
# Words that show a string to be English, and not a list of names or another language.
_SMALL_WORDS = frozenset(
    """the of to and is are was were be been has have had not for with from that this it its or if
    by at as can cannot must should will would could does did you your we when than but only an
    into which there no while without already more any all on in""".split()  # noqa: SIM905
)
_ASSIGNMENT = re.compile(r"[\w.\[\]*, ]{1,60}[-+*/|&:]?= |(?:let|var|const) ")
_KEYWORD_LINE = re.compile(
    r"""(?:from[ ]\S+[ ])?import[ ][\w.]+(?:,[ ]\w+|[ ]as[ ]\w+)*$
      | (?:def|class|fn|func|function|if|for|while)[ ]\w*[ ]?\(
      | (?:if|elif|for|while|with|class|except)[ ]\S+(?:[ ]\S+){0,3}:$ | (?:return|raise)[ ]\S+$
      | export[ ]\w+$ | \#?(?:include[ ]*[<"]|define[ ]+[A-Z_]{2}|ifn?def[ ]) | [-*][ ][a-z][\w-]*$
      | (?:type|pylint|mypy|pyright|ruff|fmt|isort|pragma|go|vim?|cython|(?:en)?coding|rubocop):
      | :(?:author|r?type) | Authors?:
      | @(?:author|import|export|inherit|name|rdname|alias|keywords|module|package|ts-)
    """,
    re.VERBOSE,
)
_FOR_TOOLS = (
    *("noqa", "nolint", "NOLINT", "eslint", "shellcheck", "prettier-", "clang-"),
    *("SPDX-", "Copyright", "-*-", "+build"),
)
# The start of "name: what it is", "name -- what it is" or "name    what it is".
_DEFINED = re.compile(
    r"(?:[-*+] +)?(\*{0,2}[a-z_]\w*(?: \([^()\n]*\))?)(?= ?:(?:\s|$)| --? | {2,}\w)"
)
_BEFORE_EXAMPLE = ("::", "Example:", "Examples:", "Usage:")


class Comment(NamedTuple):
    """A docstring, a string, or the comments on adjacent lines, with blanks for delimiters."""

    kind: int
    start: int
    text: str
    column: int  # of its opening delimiter


def comments_in(text: str, lexemes: list[Lexeme]) -> list[Comment]:
    """The comments of a file. A string is one only if it reads as a sentence."""
    comments = []
    index = 0
    while index < len(lexemes):
        kind, start, body, body_end, end = lexemes[index]
        index += 1
        if kind != COMMENT:
            if kind != STRING or is_sentence(text, body, body_end):
                comments.append(Comment(kind, body, text[body:body_end], column_of(text, start)))
        elif start or not text.startswith("#!"):
            first = start
            parts = [undecorated(text, start, body, body_end, end)]
            while index < len(lexemes) and lexemes[index][0] == COMMENT:
                if not is_adjacent(text, end, lexemes[index][1]):
                    break
                parts.append(text[end : lexemes[index][1]])
                kind, start, body, body_end, end = lexemes[index]
                parts.append(undecorated(text, start, body, body_end, end))
                index += 1
            comments.append(Comment(COMMENT, first, "".join(parts), column_of(text, first)))
    return comments


def is_adjacent(text: str, end: int, start: int) -> bool:
    """Whether only blanks and at most one line break stand between two comments."""
    breaks = 0
    for at in range(end, start):
        if text[at] == "\n":
            breaks += 1
        elif text[at] not in " \t":
            return False
    return breaks <= 1


def undecorated(text: str, start: int, body: int, body_end: int, end: int) -> str:
    """A comment with blanks for its delimiters, and for the marks that start each of its lines."""
    parts = [" " * (body - start)]
    start = at = body
    while at < body_end:
        if at > body:
            while at < body_end and text[at] in " \t":
                at += 1
            parts.append(text[start:at])
            start = at
        while at < body_end and text[at] in "-/*#;%!|":
            at += 1
        if at < body_end and at <= body + 1 and text[at] in "<:":  # as in ///< and #:
            at += 1
        parts.append(" " * (at - start))
        start = at
        while at < body_end and text[at] != "\n":
            at += 1
        at += 1
    parts.append(text[start:body_end])
    parts.append(" " * (end - body_end))
    return "".join(parts)


def is_sentence(text: str, start: int, end: int) -> bool:
    """Whether a string is English: three words or more, and little else.

    A word here is a run of letters between spaces, with any punctuation. Unless the string is short
    and starts with a capital, one of them must be a small word such as "the". Words in capitals
    show nothing, as they may be those of SQL.
    """
    words = acronyms = others = 0
    has_small_word = has_capital = False
    at = start
    while at < end:
        while at < end and text[at] in " \t\n(\"'":
            at += 1
        first = at
        while at < end and "A" <= text[at] <= "Z":
            at += 1
        is_acronym = at > first + 1
        while at < end and not is_acronym and ("a" <= text[at] <= "z" or text[at] in "'’"):
            at += 1
        last = at
        while at < end and text[at] in '.,:;!?)"':
            at += 1
        if last == first or (at < end and text[at] not in " \t\n\\"):
            others += first < end
        elif is_acronym:
            acronyms += 1
        else:
            has_capital |= not words and text[first] <= "Z"
            has_small_word = has_small_word or text[first:last].lower() in _SMALL_WORDS
            words += 1
        while at < end and text[at] not in " \t\n":
            at += 1
    is_english = has_small_word or (has_capital and words <= MAX_TERSE_WORDS and others <= 1)
    return words + acronyms >= 3 and words > max(others, 1) and is_english


def without_code_lines(comment: str, column: int) -> str:
    """Paint over lines that look like code, indented examples, and names that lines define.

    `column` is where the comment starts in its first line.
    """
    parts = []
    margin = example = -1  # the indent of the last line of prose, and of what led to an example
    may_open = follows_prose = False
    done = at = 0
    size = len(comment)
    while at < size:
        line, indent = at, column
        while at < size and comment[at] in " \t":
            indent += TAB - indent % TAB if comment[at] == "\t" else 1
            at += 1
        first = at
        while at < size and comment[at] != "\n":
            at += 1
        last = at
        while last > first and comment[last - 1] in " \t":
            last -= 1
        if last == first:
            may_open, follows_prose = True, False
        else:
            if example < 0 and may_open and margin >= 0 and indent >= margin + 2:
                example = margin
            if indent <= example:
                example = -1
            is_stray = not follows_prose and is_lone_word(comment, first, last)
            follows_prose = example < 0 and not is_stray and not is_code(comment, first, last)
            if not follows_prose:
                parts.append(comment[done:line])
                parts.append("\n" * (at - line))
                done = at
            else:
                margin = indent
                if not starts_with_words(comment, first, last, 2) and (
                    name := _DEFINED.match(comment, first, last)
                ):
                    parts.append(comment[done : name.start(1)] + code(len(name[1])))
                    done = name.end()
            may_open = comment[last - 1] == ":" and comment.endswith(_BEFORE_EXAMPLE, first, last)
        at, column = at + 1, 0
    parts.append(comment[done:])
    return "".join(parts)


def is_code(text: str, first: int, last: int) -> bool:
    """Whether a line, given without its indent, is code or is meant for a tool."""
    if text[first] == "}" or text[last - 1] == "{" or text.startswith(_FOR_TOOLS, first):
        return True
    spaces, is_name, has_equals = 0, True, False
    for at in range(first, last):
        char = text[at]
        if not ("a" <= char <= "z" or char in "_." or char.isalnum()):
            before = text[at - 1] if at > first else " "
            if is_name and at > first and char in "(=":  # a call, or a setting
                return True
            if (char == "=" and before in "=!") or (char in "&|" and before == char):
                return True
            if char == ";" and at == last - 1 and (before in ")]" or spaces <= 2):
                return True
            spaces, is_name = spaces + (char == " "), False
            has_equals |= char == "="
    if has_equals and _ASSIGNMENT.match(text, first, last):
        return True
    is_wordy = starts_with_words(text, first, last, 4) and text[last - 1] != ":"  # a quick no
    return not is_wordy and _KEYWORD_LINE.match(text, first, last) is not None


def starts_with_words(text: str, first: int, last: int, count: int) -> bool:
    """Whether a line starts with this many words of plain letters, with one space between each."""
    for at in range(first, last):
        if text[at] == " " and text[at - 1] != " ":
            continue
        if not ("a" <= text[at] <= "z" or "A" <= text[at] <= "Z"):
            return False
        if at == first or text[at - 1] == " ":
            count -= 1
            if not count:
                return True
    return False


def is_lone_word(text: str, first: int, last: int) -> bool:
    """Whether a line is one word in small letters, as an item of data that was switched off is."""
    while first < last and "a" <= text[first] <= "z":
        first += 1
    return first == last


def column_of(text: str, offset: int) -> int:
    """The column of an offset, up to MAX_COLUMN."""
    column = 0
    while offset > 0 and column < MAX_COLUMN and text[offset - 1] != "\n":
        offset -= 1
        column += TAB if text[offset] == "\t" else 1
    return column
