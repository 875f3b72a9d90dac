"""AsciiDoc: paragraphs, titles, lists, tables and admonitions, without listings or macros."""

from __future__ import annotations

import re

from predictor.prose.markup.front_matter import with_front_matter
from predictor.prose.masks import MISREAD, Prose, as_gap, as_named, without_spans
from predictor.results import ProtectedSpan

_REST_OF_PARAGRAPH = r".*(?:\n[ \t]*\S.*)*"
_ATTRIBUTES = r"(?:\[.*\][ ]*\n|\.[^\s.].*\n)"
_BLOCK = re.compile(
    rf"""^(?:
        # A style makes code of the next block, whatever its delimiter.
        \[(?:source|listing|literal|verse|pass|comment|stem|latexmath|plantuml|mermaid|ditaa|,).*\n
            {_ATTRIBUTES}{{0,5}}
            (?: (?P<styled>--|([-=._+*])\2{{3,}})[ ]*$
                (?s:.*?) (?:[\n\r](?P=styled)[ ]*$|(?P<cut>\Z))
              | {_REST_OF_PARAGRAPH} )
      | (?P<fence>-{{4,}}|\.{{4,}}|\+{{4,}}|/{{4,}}|[,:]===+)[ ]*$
            (?s:.*?) (?:[\n\r](?P=fence)[ ]*$|(?P<unclosed>\Z))
      | ``` (?s:.*?) (?:^```|\Z)
      | (?<![^\n]\n)[ \t]+(?![-*.]+[ ]|\d+\.[ ])\S{_REST_OF_PARAGRAPH}     # a literal paragraph
      | //.* | \[.*\][ ]*$ | :!?[\w-]+!?:(?:[ ](?:.*\\\n)*.*)?$ | [\w-]+::\S.*\][ ]*$
      | (?:[=*_~^-]{{2,}}|\|===+|\+)[ ]*$                                  # around prose
      | =+[ ] | \.(?=[^\s.]) | [ \t]*(?:[-*.]+|\d+\.|<\d+>)[ ](?:\[[ x*]\])?
      | (?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):
      | \S+(?:::|;;)(?=\s)                                                 # a term of one word
    )""",
    re.MULTILINE | re.VERBOSE,
)
_WRAPPED = r"(?:[^\n]|\n(?!\n))"
_INLINE = re.compile(
    rf"""(?:(?=[`+{{\[&<'*\#_|])|(?<![a-z])(?=[a-z]{{2,12}}:|\S{{1,9}}\|))(?:       # a quick no
        `{_WRAPPED}{{1,300}}?`+
      | \+(?<!\w\+)\+{{0,2}}[^\s+]{_WRAPPED}{{0,300}}?\+{{1,3}}(?!\w)
      | \{{[\w:-]+\}} | \[\[[^\[\]\n]*\]\] | \[[.\#][^\[\]\n]*\] | &\#?\w+;
      | <<[^<>,\n]*,(?P<text>[^<>]{{1,300}})>> | <<[^<>\n]*>> | <[\w-]+>
      | \b(?:https?|link|xref|mailto|footnote):[^\s\[]{{0,500}}\[(?P<text_of_link>[^\[\]=]*)\]
      | \b[a-z]{{2,12}}:[^\s\[]{{0,200}}\[[^\[\]]*\]
      | '(?<!\w')[\w-]+'(?!\w)
      | (?P<silence>\*+|\#+|(?<!\w)_+|(?<=[^\W_])_+(?!\w))
      | (?P<gap>(?<!\S)[\d.+*<>^]{{0,9}}[a-z]?\||\|)                        # the wall of a cell
    )""",
    re.VERBOSE,
)
# In the older form, a line of marks as long as a title underlines it.
_UNDERLINED = re.compile(r"^(?<![^\n\]]\n)(\w.*)\n([-=~^+])\2+$", re.MULTILINE)
_UNDERLINE = re.compile(r"\r.*")


@with_front_matter
def read(text: str) -> Prose:
    """The prose of a document.

    The "----" under "end" may underline a title or close a listing. It is joined to the line above
    by a CR, so that it can close a block but not open one. Outside blocks, it is an underline.
    """
    text = _UNDERLINED.sub(lambda t: t[0].replace("\n", "\r") if _fits(t) else t[0], text)
    blocks = list(_BLOCK.finditer(text))
    text = without_spans(text, (block.span() for block in blocks))
    titles = [underline.start() - 1 for underline in _UNDERLINE.finditer(text)]
    is_misread = any(block.lastgroup in ("cut", "unclosed") for block in blocks[-1:])
    read_only = [ProtectedSpan(0, len(text), MISREAD)] * is_misread
    return Prose(_INLINE.sub(as_named, _UNDERLINE.sub(as_gap, text)), (), titles, read_only)


def _fits(title: re.Match[str]) -> bool:
    return abs(len(title[0]) - 1 - 2 * len(title[1])) <= 1 and not title[1].endswith(":")
