"""Comments and docstrings, which mix prose with examples, tags and code that was switched off."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from predictor.apps.prose.masks import Span, as_code, as_gap, gap
from predictor.apps.prose.plain import without_pasted_code
from predictor.apps.prose.rst import without_inline_markup

_BETWEEN_COMMENTS = re.compile(r"[ \t]*\n?[ \t]*")
_DELIMITER = re.compile(
    r"""^[ \t]*(?:<!--|[({]?[-/*\#;%!"]+[|:<]?) | (?:\*{1,100}[/)]|-->|-\})[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
_EXAMPLE = re.compile(
    r"""<(pre|code)> .*? (?:</\1>|\Z)
      | (?<!\{)[@\\](code|verbatim)\b .*? (?:[@\\]end\2|\Z)
      | (?<![^\n])[ \t]*(?:Unordered[ ]o|O)utput: .*? (?=\n[ \t]*\n|\Z)    # `go test` compares it
      | @example\b .*? (?=\n[ \t]*@|\Z)
    """,
    re.DOTALL | re.VERBOSE,
)
_CODE_LINE = re.compile(
    r"""\{$ | ^\} | [)\]];$ | ^\S+(?:[ ]\S+){0,2};$ | ^[\w.\[\]*, ]{1,60}[-+*/|&:]?=[ ]
      | ^[\w.]+[(=] | [=!]= | && | \|\|
      | ^(?:from[ ]\S+[ ])?import[ ][\w.]+(?:,[ ]\w+|[ ]as[ ]\w+)*$
      | ^(?:def|class|fn|func|function|if|for|while)[ ]\w*[ ]?\( | ^(?:let|var|const)[ ].*=
      | ^(?:if|elif|for|while|with|class|except)[ ]\S+(?:[ ]\S+){0,3}:$ | ^(?:return|raise)[ ]\S+$
      | ^(?:noqa|nolint|NOLINT|eslint|shellcheck|prettier-|clang-|SPDX-|Copyright|-\*-|\+build)
      | ^(?:type|pylint|mypy|pyright|ruff|fmt|isort|pragma|go|vim?|cython|(?:en)?coding|rubocop):
      | ^(?:[@:]author|Authors?:|:r?type)
    """,
    re.VERBOSE,
)
_NAME = re.compile(
    r"""[@\\](?:t?param|arg|property|prop|throws|see|typedef)\b(?:\[\w+\])?
            (?:[ ]+\{[^\n]{0,200}?\})?[ ]+\S+
      | :(?:param|arg|raises?|ivar|cvar|var|keyword)[ ][^:\n]+:
      | \{[^{}\n]{0,200}\} | </?\w[^<>\n]{0,200}> | \[[\w:.]+\]
      | (?<!\w)(['"])\w+\1
      | (?<!\S)\*{0,2}[a-z_]\w*(?:[ ]\([^()\n]*\))?(?=[ ]?:\s|[ ]--?[ ])     # name: what it is
    """,
    re.VERBOSE,
)


def comments_in(text: str, spans: Iterable[Span]) -> Iterator[tuple[int, str]]:
    """The offset and mask of each comment. Comments on adjacent lines are read as one."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and _BETWEEN_COMMENTS.fullmatch(text, joined[-1][1], start):
            start = joined.pop()[0]
        joined.append((start, end))
    for start, end in joined:
        if not text.startswith("#!/", start):
            bare = _DELIMITER.sub(lambda found: " " * len(found[0]), text[start:end])
            yield start, prose_of(bare, column_of(text, start))


def column_of(text: str, offset: int) -> int:
    """Up to 200, which is more than any indent."""
    before = text[max(offset - 200, 0) : offset]
    return len(before) - before.rfind("\n") - 1


def prose_of(remark: str, column: int) -> str:
    """The mask of a comment or docstring that starts in this column, less its delimiters."""
    remark = " " * column + remark
    lines = _EXAMPLE.sub(as_gap, without_pasted_code(remark)).split("\n")
    margin = example = None  # the indent of the last line of prose, and of what led to an example
    opens = False
    for number, line in enumerate(lines):
        content = line.strip()
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        if not content:
            opens = True
            continue
        if example is None and opens and margin is not None and indent >= margin + 2:
            example = margin
        if example is not None and indent <= example:
            example = None
        if example is not None or _CODE_LINE.search(content):
            lines[number] = gap(len(line))
        else:
            margin = indent
        opens = content.endswith(("::", "Example:", "Examples:", "Usage:"))
    return without_inline_markup(_NAME.sub(as_code, "\n".join(lines)))[column:]
