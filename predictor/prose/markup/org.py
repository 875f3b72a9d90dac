"""Org: headlines, paragraphs, lists and tables, without code, drawers or the targets of links."""

from __future__ import annotations

import re

from predictor.prose.markup.front_matter import with_front_matter
from predictor.prose.masks import Prose, as_gap, as_named

_BLOCK = re.compile(
    r"""^\*+[ ](?:(?-i:[A-Z]{4,})[ ])?(?:\[\#\w\])?                 # a headline's stars and state
      | ^[ \t]*(?:
            \#\+begin_(?!quote|verse|center|abstract|note|tip|warning)(\w+)
                (?s:.*?) (?:^[ \t]*\#\+end_\1|\Z)
          | :(?:properties|logbook|results): (?s:.*?) (?:^[ \t]*:end:|\Z)
          | \\begin\{(\w+) (?s:.*?) (?:\\end\{\2\*?\}|\Z)
          | \#\+(?:title|subtitle|caption|description):             # the rest of the line is prose
          | \#(?:[+ ].*)?$ | :(?:[ ].*|[\w-]+:[ ]*)?$ | (?:scheduled|deadline|closed|clock):.*
          | (?:[-+]|\d+[.)])[ ](?:\[[ x-]\])?
        )
      | (?<=[ \t]):[\w@\#%:]+:[ ]*$                                 # a headline's tags
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_BEFORE, _AFTER = r"""(?<![^\s('"{*/_-])""", r"""(?![^\s.,;:!?')}"\[*/_\\-])"""
_INLINE = re.compile(
    rf"""\[\[[^\[\]]*\]\[(?P<text>[^\[\]]*)\]\] | \[\[[^\[\]]*\]\] | \[(?:fn|cite)[:/][^\[\]]*\]
      | {_BEFORE}([=~])(?=\S)(?:[^\n]|\n(?!\n)){{1,300}}?(?<=\S)\2{_AFTER}
      | \b(?:src|call)_[\w-]{{1,30}}(?:\[[^\[\]\n]*\])?[{{(][^{{}}\n]{{0,300}}[}})]
      | \{{\{{\{{[^{{}}]*\}}\}}\}} | <<<?[^<>\n]{{1,200}}>>+ | @@\w+:[^@]*@@
      | [<\[]\d{{4}}-[^<>\[\]\n]*[>\]]
      | \$\$(?s:.*?)\$\$ | \$[^\s$][^$\n]{{0,300}}\$ | \\[(\[](?:[^\\]|\\[^()\[\]])*\\[)\]]
      | \\[a-zA-Z]+(?:\{{[^{{}}]*\}})?
      | {_BEFORE}([/_+])(?P<text_in_style>\w(?:[^\n/_+]|\n(?!\n)){{0,300}}(?<=\S))\3{_AFTER}
      | (?P<silence>\*) | (?P<gap>\|)
    """,
    re.VERBOSE,
)


@with_front_matter
def read(text: str) -> Prose:
    """The prose of a document."""
    return Prose(_INLINE.sub(as_named, _BLOCK.sub(as_gap, text)))
