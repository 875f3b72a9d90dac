"""HTML: the text between the tags, and the attributes that people read, such as `alt`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from predictor.prose.markup.front_matter import with_front_matter
from predictor.prose.masks import Prose, Span, as_code, assembled, code, gap, silence
from predictor.results import ProtectedSpan

CODE_TAGS = frozenset({"code", "kbd", "samp", "tt", "var"})
OPAQUE_TAGS = CODE_TAGS | {"math", "pre", "script", "style", "svg", "textarea"}
TEMPLATE = re.compile(
    r"\{\{(?:[^{}]|\{[^{}]*\})*\}\}|\{%(?:[^%]|(?<!\{)%(?!\}))*%\}|\{#[^#]*#\}|\$\{[^{}\n]*\}"
)
# A tag would end at the first ">" of their code.
_SERVER_CODE = re.compile(r"<\?(?:php|=|\s).*?(?:\?>|\Z)|<%.*?(?:%>|\Z)", re.DOTALL)
_INLINE_TAGS = frozenset(
    "a abbr b big cite del dfn em font i ins mark q s small span strong sub sup u wbr".split()  # noqa: SIM905
)
_EMPTY_TAGS = frozenset({"br", "hr", "img", "input", "link", "meta", "wbr"})
_RAW_ENDS = {tag: re.compile(rf"</{tag}\b|\Z", re.I) for tag in ("script", "style", "textarea")}
# What is never closed runs to the end, as in a browser. So no match fails after a long scan.
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!\[CDATA\[.*?(?:\]\]>|\Z) | <[!?][^>]*>?
      | <(?P<closes>/?)(?P<tag>[a-zA-Z][^\s/>]*)
            (?P<attributes>(?:[^>=]+|=\s*(?:"[^"]*"?|'[^']*'?)?)*)>?
    """,
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([^\s=]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S*)))?""")
_READ_ATTRIBUTES = ("alt", "title", "placeholder", "label", "aria-label", "aria-description")
_MAY_MATTER = re.compile(r"alt|title|placeholder|label|description|translate|spell|lang", re.I)
_ENTITY = re.compile(r"&#?\w+;?")


@with_front_matter
def read(text: str) -> Prose:
    """The prose of a page, or of a part of one."""
    page = _Page(_SERVER_CODE.sub(as_code, text))
    mask = TEMPLATE.sub(as_code, assembled(len(text), page.pieces))
    return Prose(mask, page.restarts, read_only=page.read_only, skipped=page.skipped)


def left_open(text: str) -> str | None:
    """The element that holds no prose and that the text leaves open, if there is one."""
    return next(iter(_Page(text).opaque), None)


def _words(text: str) -> str:
    return _ENTITY.sub(as_code, text.replace("&nbsp;", " " * 6)) if "&" in text else text


def _is_marked(tag: str, values: dict[str, str]) -> bool:
    """Whether an element is not to be checked, or quotes another language."""
    is_quotation = tag in _INLINE_TAGS or tag == "blockquote"
    is_foreign = is_quotation and not values.get("lang", "en").startswith("en")
    return is_foreign or values.get("translate") == "no" or values.get("spellcheck") == "false"


class _Page:
    """Reads a text from tag to tag, and collects the pieces of its mask."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.pieces: list[tuple[int, str]] = []
        self.restarts: list[int] = []
        self.read_only: list[ProtectedSpan] = []
        self.skipped: list[Span] = []
        self.opaque: list[str] = []  # an element that holds no prose, and its namesakes within it
        self.is_marked = False  # the opaque element is marked as foreign, or as not to be checked
        self.is_sent = False  # the text is that of an <option> with no value, which a form sends
        done = resume = 0
        while found := _MARKUP.search(text, resume):
            self._add_text(done, found.start())
            done = resume = found.end()
            tag = (found["tag"] or "").lower()
            if (paint := self._paint(tag)) is not gap:
                self.pieces.append((found.start(), paint(len(found[0]))))
            if found["closes"] and tag in self.opaque[-1:]:
                self.opaque.pop()
            self.is_sent &= tag in _INLINE_TAGS
            if tag and not found["closes"]:
                self._open(tag, found)
                if tag in _RAW_ENDS and (end := _RAW_ENDS[tag].search(text, done)):
                    resume = end.start()
        self._add_text(done, len(text))

    def _add_text(self, start: int, end: int) -> None:
        if start == end:
            return
        if self.opaque:
            self.pieces.append((start, self._paint("")(end - start)))
            self.skipped += [(start, end)] * self.is_marked
        else:
            self.pieces.append((start, _words(self.text[start:end])))
            if self.is_sent:
                self.read_only.append(ProtectedSpan(start, end, "a form sends this text"))

    def _open(self, tag: str, found: re.Match[str]) -> None:
        """Take note of an opening tag and its attributes."""
        is_empty = tag in _EMPTY_TAGS or (found[0].endswith("/>") and tag not in _RAW_ENDS)
        if self.opaque:
            self.opaque += [tag] * (tag == self.opaque[0] and not is_empty)
            return
        may_matter = tag == "option" or _MAY_MATTER.search(found["attributes"])
        spans = dict(self._attributes(*found.span("attributes"))) if may_matter else {}
        values = {name: self.text[start:end].lower() for name, (start, end) in spans.items()}
        self.is_marked = _is_marked(tag, values)
        if self._paint(tag) is gap:
            self._restart_before(found.start())
        if tag in OPAQUE_TAGS or self.is_marked:
            self.opaque += [tag] * (not is_empty)
            return
        self.is_sent |= tag == "option" and "value" not in values
        is_summary = values.get("name", values.get("property", "")).endswith("description")
        names = (*_READ_ATTRIBUTES, "content") if is_summary else _READ_ATTRIBUTES
        if read := sorted(spans[name] for name in names if " " in values.get(name, "")):
            if self._paint(tag) is not gap:
                self.pieces.pop()  # the tag now stands between two sentences
            self.pieces += [(start, _words(self.text[start:end])) for start, end in read]
            self.read_only += [ProtectedSpan(*span, "it is in an attribute") for span in read]

    def _attributes(self, start: int, end: int) -> Iterator[tuple[str, Span]]:
        """The name of each attribute, and the span of its value."""
        for found in _ATTRIBUTE.finditer(self.text, start, end):
            yield found[1].lower(), found.span(found.lastindex or 0)

    def _restart_before(self, tag: int) -> None:
        """Reading can begin at a block's tag that is first in its line."""
        line = self.text.rfind("\n", max(tag - 200, 0), tag) + 1
        if line and not self.text[line:tag].strip():
            self.restarts.append(line)

    def _paint(self, tag: str) -> Callable[[int], str]:
        if self.opaque:
            return code if self.opaque[0] in CODE_TAGS or self.opaque[0] in _INLINE_TAGS else gap
        return code if tag in CODE_TAGS else silence if tag in _INLINE_TAGS else gap
