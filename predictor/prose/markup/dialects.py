"""What MkDocs, MyST, MDX, Pandoc and others add to Markdown, and its parser does not know."""

from __future__ import annotations

import re

from predictor.prose.markup.rst import PROSE_ARGUMENT, PROSE_BODY
from predictor.prose.masks import as_code, as_gap, gap

# The admonitions and tabs of MkDocs, up to their titles: !!! note "Title", === "Title"
_ADMONITION = re.compile(r"""(\n *)((?:!!!|\?\?\?\+?) [\w -]+|===[+!]{0,2} (?="))""")
_CODE_DIRECTIVE = re.compile(
    rf"\n *(:{{3,20}}) ?\{{(?!(?:\w+:)?(?:{'|'.join(sorted(PROSE_BODY))})\}})[\w:-]+\}}"
    r"(?s:.*?)(?:\n *\1 *(?=\n)|\Z)"
)
_DIRECTIVE = re.compile(
    r"""(?P<opener>[ ]*(?:`{3,}|~{3,})[ ]?\{(?:\w+:)?(?P<name>[\w-]+)\})(?P<argument>.*)
    (?P<options>\n[ ]*---(?s:.*?)(?:\n[ ]*---|\Z)|(?:\n[ ]*:[\w-]+:.*)*)""",
    re.VERBOSE,
)
_NOT_PROSE = re.compile(
    r"""\n[ \0]*(?:
        :::.*(?:\n[ \0]*:?[\w-]+:(?:[ ].*)?(?=\n))*          # a container, with its options
      | ;?-+8<-+(?:[ ]*(?:\n\S+)+|.*)                  # the files that MkDocs includes
      | %[ ].* | \([\w.:-]+\)=                             # the comments and targets of MyST
    )""",
    re.VERBOSE,
)
# JavaScript in MDX, up to the end of its template strings, which may hold blank lines.
_TEMPLATE_STRING = re.compile(r"`(?<!``)(?:[^`\\]|\\(?s:.))+`(?!`)")
_WITH_TEMPLATES = re.compile(
    rf"""\nexport[ ](?:[^`\n]|\n(?!\n)|{_TEMPLATE_STRING.pattern})*
      | \{{(?:(?<==\{{)[^`}}]{{0,200}}|(?<=[>\s]\{{)\s*){_TEMPLATE_STRING.pattern}
    """,
    re.VERBOSE,
)
# In MDX, a paragraph that starts so is JavaScript.
_MODULE = re.compile(
    r"""\n(?:import[ ](?:[{*'"]|type[ ]|\w+(?:,|[ ]from[ ]['"]))
          |export[ ](?:[{*]|(?:const|let|var|function|default|class|async)[ ])).*(?:\n.+)*""",
    re.VERBOSE,
)
# Emoji, attributes, roles, expressions, entities, and the tags of JSX that are not valid HTML.
_INLINE = re.compile(
    r":(?<!\w:)[a-z][\w+-]*:|\{[^{}\n]*\}|&#?\w+;|<[A-Z][\w.]*\s(?:=>|[^<>\n]|\n(?!\n))*"
)


def as_commonmark(text: str) -> str:
    """A text of the same length, in which the parser sees the right blocks.

    An admonition becomes an item of a list, so that its indented body is not taken for code. A
    directive between colons whose body may be code is painted over, and so is a template string.
    """
    text = _ADMONITION.sub(lambda found: found[1] + _list_item(len(found[2])), "\n" + text)
    text = _WITH_TEMPLATES.sub(lambda found: _TEMPLATE_STRING.sub(as_code, found[0]), text)
    return _CODE_DIRECTIVE.sub(as_gap, text)[1:]


def _list_item(size: int) -> str:
    """The start of an item whose content is indented by four. Braces are painted over later."""
    return "-   " + "{}".ljust(size - 4) if size >= 6 else "-".ljust(size)


def directive_body(block: str) -> str | None:
    """A fenced block such as ```{note} with only its prose left, or None if it holds code."""
    found = _DIRECTIVE.match(block)
    if not found or found["name"] not in PROSE_BODY:
        return None
    argument = found["argument"] if found["name"] in PROSE_ARGUMENT else ""
    head = (gap(found.end("opener")) + argument).ljust(found.end(), "\n")
    return head + block[found.end() :].rstrip("`~\n ").ljust(len(block) - found.end(), "\n")


def without_extensions(mask: str) -> str:
    """Paint over the additions that the parser took for text."""
    mask = _MODULE.sub(as_gap, _NOT_PROSE.sub(as_gap, f"\n{mask}\n"))[1:-1]
    return _INLINE.sub(as_code, mask)
