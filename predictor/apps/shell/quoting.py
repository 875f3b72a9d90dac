"""The words of a command line, read as far as is needed to tell quoted text from code.

Nothing is expanded or run. Where the reading is in doubt, characters count as code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


class Quote(NamedTuple):
    """One way of quoting."""

    closer: str
    escaped: str = ""  # the characters that a backslash makes plain
    expands: bool = False  # whether `$(...)` and the like are live inside it
    apostrophe: str = "'"  # how to write one inside it


_POSIX = {
    '"': Quote('"', '"\\$`', expands=True),
    "'": Quote("'", apostrophe=r"'\''"),
    "$'": Quote("'", "'\"\\", apostrophe=r"\'"),
}
_FISH = {'"': Quote('"', '"\\$', expands=True), "'": Quote("'", "'\\", apostrophe=r"\'")}
QUOTES = {"bash": _POSIX, "zsh": _POSIX, "fish": _FISH}  # each shell's, by their openers

_BRACKETS = {"$(": ")", "${": "}", "$[": "]", "(": ")", "{": "}", "[": "]", "`": "`"}
_EXPANSION = re.compile(r"\$[({[]|`")
# A variable or a history reference, with any modifiers, such as $file:t or !git:p.
_REFERENCE = re.compile(r"""\$[^\s"'\\`$]*|![^\s"'\\`$]+""")
_SEPARATORS = " \t\n;&|()<>`"


class Part(NamedTuple):
    """A span of the line. `text` is the one character that it stands for, or None for code."""

    start: int
    end: int
    text: str | None
    quote: Quote | None


@dataclass
class Word:
    """A word of the shell. Its quotation marks are in its span, but are not among its parts."""

    start: int
    end: int
    is_command: bool
    is_closed: bool = True  # False if the line ends inside its quotes
    parts: list[Part] = field(default_factory=list)


def words(line: str, shell: str) -> Iterator[Word]:
    """The words of a line, up to the body of any here-document.

    >>> line = "git commit -m 'a b' # it's done"
    >>> [line[word.start : word.end] for word in words(line, "bash")]
    ['git', 'commit', '-m', "'a b'"]
    """
    at, is_command, has_here_document = 0, True, False
    while at < len(line):
        if line[at] == "#":
            at = end if (end := line.find("\n", at)) >= 0 else len(line)
        elif line.startswith(("<<<", "\\\n"), at):
            at += 3 if line[at] == "<" else 2
        elif line[at] in _SEPARATORS:
            if line[at] == "\n" and has_here_document:
                return
            has_here_document |= line.startswith("<<", at)
            is_command |= line[at] in "\n;&|("
            at += 1
        else:
            yield (word := _word(line, Word(at, at, is_command), shell))
            at, is_command = word.end, False


def _word(line: str, word: Word, shell: str) -> Word:
    """Read on from the start of a word to its end."""
    at, quote = word.start, None
    while at < len(line) and (quote or line[at] not in _SEPARATORS):
        if quote and line[at] == quote.closer:
            at, quote = at + 1, None
        elif not quote and (opener := _opener(line, at, shell)):
            at, quote = at + len(opener), QUOTES[shell][opener]
        else:
            word.parts.append(part := _part(line, at, quote, shell))
            at = part.end
    word.end, word.is_closed = at, quote is None
    return word


def _opener(line: str, at: int, shell: str) -> str | None:
    return next((each for each in QUOTES[shell] if line.startswith(each, at)), None)


def _part(line: str, at: int, quote: Quote | None, shell: str) -> Part:
    """The character, escape or expansion that starts here."""
    if line[at] == "\\" and (following := line[at + 1 : at + 2]):
        if not quote or following in quote.escaped:
            return Part(at, at + 2, following, quote)
        return Part(at, at + 1 + (following != quote.closer), None, quote)  # as printf's \n
    if quote and quote.expands:
        if (found := _EXPANSION.match(line, at)) and (shell != "fish" or found[0] == "$("):
            return Part(at, _end_of_expansion(line, found, shell), None, quote)
        if found := _REFERENCE.match(line, at):
            return Part(at, found.end(), None, quote)
    return Part(at, at + 1, line[at], quote)


def _end_of_expansion(line: str, opening: re.Match[str], shell: str) -> int:
    """Where a substitution ends, whatever brackets and quotes are nested in it."""
    at = opening.end()
    nested: list[Quote | str] = [_BRACKETS[opening[0]]]  # quotes, and the closers of brackets
    while nested and at < len(line):
        inner, step = nested[-1], 1
        if line[at] == "\\" and (isinstance(inner, str) or inner.escaped):
            step = 2
        elif line[at] == (inner if isinstance(inner, str) else inner.closer):
            nested.pop()
        elif isinstance(inner, Quote):
            if inner.expands and (found := _EXPANSION.match(line, at)):
                nested.append(_BRACKETS[found[0]])
                step = len(found[0])
        elif opener := _opener(line, at, shell):
            nested.append(QUOTES[shell][opener])
            step = len(opener)
        elif line[at] in _BRACKETS:
            nested.append(_BRACKETS[line[at]])
        at += step
    return min(at, len(line))
