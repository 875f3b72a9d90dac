"""AsciiDoc: paragraphs, titles, lists, tables and admonitions, without listings or macros."""

from __future__ import annotations

import re

from predictor.prose.masks import Prose, as_gap, as_named

_REST_OF_PARAGRAPH = r".*(?:\n[ \t]*\S.*)*"
_ATTRIBUTES = r"(?:\[.*\][ ]*\n|\.[^\s.].*\n)"
_BLOCK = re.compile(
    rf"""^(?:
        # A style makes code of the next block, whatever its delimiter.
        \[(?:source|listing|literal|verse|pass|comment|stem|latexmath|plantuml|mermaid|ditaa|,).*\n
            {_ATTRIBUTES}{{0,5}}
            (?: (?P<styled>--|([-=._+*])\2{{3,}})[ ]*$ (?s:.*?) (?:^(?P=styled)[ ]*$|\Z)
              | {_REST_OF_PARAGRAPH} )
      | (?P<fence>-{{4,}}|\.{{4,}}|\+{{4,}}|/{{4,}}|[,:]===+)[ ]*$ (?s:.*?) (?:^(?P=fence)[ ]*$|\Z)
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
        `{_WRAPPED}{{1,300}}?`+ | \+(?<!\w\+)\+{0, 2}[^\s+]{_WRAPPED}{{0,300}}?\+{1, 3}(?!\w)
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
_UNDERLINED = re.compile(r"^(\w.*)\n([-=~^+])\2+$", re.MULTILINE)


def read(text: str) -> Prose:
    """The prose of a document."""
    titles = {found.start() for found in _UNDERLINED.finditer(text) if _fits(found)}
    text = _UNDERLINED.sub(lambda t: t[1].ljust(len(t[0]), "\n") if _fits(t) else t[0], text)
    return Prose(_INLINE.sub(as_named, _BLOCK.sub(as_gap, text)), rigid=sorted(titles))


def _fits(title: re.Match[str]) -> bool:
    return abs(len(title[0]) - 1 - 2 * len(title[1])) <= 1 and not title[1].endswith(":")
