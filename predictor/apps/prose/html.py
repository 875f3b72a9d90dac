"""HTML, through the standard library's parser: the text between the tags."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from html.parser import HTMLParser

from predictor.apps.prose.masks import Prose, as_code, assembled, code, gap, line_starts, silence

CODE_TAGS = frozenset({"code", "kbd", "samp", "tt", "var"})
OPAQUE_TAGS = CODE_TAGS | {"math", "pre", "script", "style", "svg", "textarea"}
TEMPLATE = re.compile(
    r"\{\{(?:[^{}]|\{[^{}]*\})*\}\}|\{%(?:[^%]|(?<!\{)%(?!\}))*%\}|\{#[^#]*#\}|\$\{[^{}\n]*\}"
)
# The parser would end these at the first ">" of their code.
_SERVER_CODE = re.compile(r"<\?(?:php|=|\s).*?(?:\?>|\Z)|<%.*?(?:%>|\Z)", re.DOTALL)
_INLINE_TAGS = frozenset(
    "a abbr b big cite del dfn em font i ins mark q s small span strong sub sup u wbr".split()  # noqa: SIM905
)
_EMPTY_TAGS = frozenset({"br", "hr", "img", "input", "link", "meta", "wbr"})
_MARKS = frozenset({("translate", "no"), ("spellcheck", "false")})
_ENTITY = re.compile(r"&#?\w+;?")
_UNFINISHED = re.compile(r"<(?:!--(?s:.*)|[a-zA-Z/!?][^<>]*\Z)")

Paint = Callable[[int], str]


def read(text: str) -> Prose:
    text = _SERVER_CODE.sub(as_code, text)
    parser = _Parser(text)
    starts = [start for start, _ in parser.runs]
    pieces = (
        (start, paint(end - start) if paint else _words(text[start:end]))
        for (start, paint), end in zip(parser.runs, [*starts[1:], len(text)], strict=False)
    )
    return Prose(TEMPLATE.sub(as_code, assembled(len(text), pieces)), parser.restarts)


def left_open(text: str) -> str | None:
    """The element that holds no prose and that the text leaves open, if there is one."""
    return next(iter(_Parser(text).opaque), None)


def _words(text: str) -> str:
    if unfinished := _UNFINISHED.search(text):
        text = text[: unfinished.start()].ljust(len(text), "\n")
    return _ENTITY.sub(as_code, text.replace("&nbsp;", " " * 6))


class _Parser(HTMLParser):
    """Notes where each run of the text starts and its paint, which is None for prose."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.runs: list[tuple[int, Paint | None]] = []
        self.restarts: list[int] = []
        self._text, self._lines = text, line_starts(text)
        self.opaque: list[str] = []  # an element that holds no prose, and its namesakes within it
        with suppress(AssertionError):  # its answer to a marked section that it does not know
            self.feed(text)
            self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._run(self._paint(tag))
        line = self._lines[self.getpos()[0] - 1]
        if self.opaque:
            self.opaque += [tag] * (tag == self.opaque[0])
            return
        if self._paint(tag) is gap and start - line < 200 and not self._text[line:start].strip():
            self.restarts.append(line)
        is_marked = any((name, (value or "").lower()) in _MARKS for name, value in attrs)
        if tag in OPAQUE_TAGS or (is_marked and tag not in _EMPTY_TAGS):
            self.opaque.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self._run(self._paint(tag))
        if tag in self.opaque[-1:]:
            self.opaque.pop()

    def handle_data(self, data: str) -> None:
        self._run(self._paint(self.opaque[0]) if self.opaque else None)

    def handle_comment(self, data: str) -> None:
        self._run(gap)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _paint(self, tag: str) -> Paint:
        if self.opaque:
            return code if self.opaque[0] in CODE_TAGS | _INLINE_TAGS else gap
        return code if tag in CODE_TAGS else silence if tag in _INLINE_TAGS else gap

    def _run(self, paint: Paint | None) -> int:
        line, column = self.getpos()
        start = self._lines[line - 1] + column
        if not self.runs or self.runs[-1][1] is not paint:
            self.runs.append((start, paint))
        return start
