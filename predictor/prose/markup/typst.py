"""Typst: its markup, and the content in [brackets] within its code.

A document switches between the two. "#" starts code within markup, and "[" markup within code.
"""

from __future__ import annotations

import re

from predictor.prose.masks import Prose, as_named, code, gap

_COMMENT = r"//.*|/\*"
_COMMENT_MARK = re.compile(r"/\*|\*/")
_RAW = r"(?P<ticks>`{3,20}|`)(?s:.*?)(?:(?P=ticks)|\Z)"
_MATH = r"\$(?:\\.|[^$])*\$?"
_IN_MARKUP = re.compile(
    rf"""(?P<statement>\#(?:let|set|show|import|include|if|for|while|context|return)\b)
      | (?P<call>\#(?:[\w-]+(?:\.[\w-]+)*|"[^"\n]*"|(?=[({{\[])))
      | (?P<bracket>[\[\]])
      | https?://[^\s\[\]]* | `` (?!`) | {_RAW} | {_MATH}
      | \\(?:u\{{\w*\}}|\S) | <[\w:.-]+> | @[\w:-]+
      | (?P<gap>{_COMMENT}|^[ \t]*(?:=+|[-+/]|\d+\.)[ ])
      | (?P<silence>[*_~\\])
    """,
    re.MULTILINE | re.VERBOSE,
)
_IN_CODE = re.compile(rf'"(?:\\.|[^"\\])*"?|{_COMMENT}|``(?!`)|{_RAW}|{_MATH}|[\[(){{}}\]\n;]')
_GOES_ON = re.compile(r"(?:\.[\w-]+)*(?=[(\[{])|(?:\.[\w-]+)+")  # a call, after its name
_CONTENT, _STATEMENT = "[", "#"


def read(text: str) -> Prose:
    """The prose of a document."""
    parts: list[str] = []
    opened = [_CONTENT]  # the open brackets, and the statements that have not ended
    at, in_call = 0, False
    while at < len(text):
        if in_call and opened[-1] == _CONTENT:  # more arguments may follow: #f(a)[b]
            more = _GOES_ON.match(text, at)
            parts.append(code(more.end() - at if more else 0))
            at = more.end() if more else at
            in_call = text.startswith(("(", "[", "{"), at)
        in_code = in_call or opened[-1] != _CONTENT
        found = (_IN_CODE if in_code else _IN_MARKUP).search(text, at)
        start, end = found.span() if found else (len(text), len(text))
        parts.append(gap(start - at) if in_code else text[at:start])
        at, in_call = end, False
        if not found:
            break
        if found[0] == "/*":
            at = _comment_end(text, start)
            parts.append(gap(at - start))
        elif in_code or found.lastgroup == "bracket":
            in_call = _follow(found[0], opened)
            parts.append(gap(end - start))
        else:
            opened += [_STATEMENT] * (found.lastgroup == "statement")
            in_call = found.lastgroup == "call"
            parts.append(as_named(found))
    return Prose("".join(parts))


def _comment_end(text: str, start: int) -> int:
    """The end of a block comment, which may hold others."""
    level = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        level += 1 if mark[0] == "/*" else -1
        if not level:
            return mark.end()
    return len(text)


def _follow(token: str, opened: list[str]) -> bool:
    """Keep track of the brackets. Returns whether this one closed the arguments of a call."""
    if token in ("(", "[", "{"):
        opened.append(token)
    elif token in ("\n", ";", "]") and opened[-1] == _STATEMENT:
        opened.pop()
    if token in (")", "]", "}") and len(opened) > 1:
        opened.pop()
        return True
    return False
