"""What is not prose within a comment: examples, tags, the names of things, and placeholders."""

from __future__ import annotations

import re

from predictor.prose.markup.rst import without_inline_markup
from predictor.prose.masks import as_code, as_gap
from predictor.prose.plain import without_pasted_code
from predictor.prose.source.comments import without_code_lines

# Each branch of these patterns starts with a plain character, so that `re` can skip to it.
_EXAMPLE = re.compile(
    r"""<(pre|code)\b .*? (?:</\1>|\Z)
      | @(?<!\{@)(code|verbatim)\b .*? (?:[@\\]end\2|\Z)
      | \\(code|verbatim)\b(?!\{\w) .*? (?:[@\\]end\3|\Z)
      | @examples?(?:If)?\b .*? (?=\n[ \t]*@|\Z)
    """,
    re.DOTALL | re.VERBOSE,
)
# `go test` compares what an example prints with the lines under "Output:".
_OUTPUT = re.compile(r"^[ \t]*(?:Unordered o|O)utput:.*(?:\n[ \t]*\S.*)*", re.MULTILINE)
_TAG = r"""(?:t?param|arg|property|prop|throws|see|typedef|template|var|[acp])\b(?:\[\w+\])?
    (?:[ ]+\{[^\n]{0,200}?\})?[ ]+\S+"""
# Perl's C<code>, L<link> and the like. Left unpainted, the letter would decide "a" or "an".
_POD = "|".join(rf"{letter}<(?<!\w..)[^<>\n]{{1,200}}>" for letter in "BCFILX")
_NAME = re.compile(
    rf"""@{_TAG} | \\{_TAG}
      | :(?:param|arg|raises?|ivar|cvar|var|keyword)[ ][^:\n]+:
      | \{{[^{{}}\n]{{0,200}}\}} | {_POD} | </?\w[^<>\n]{{0,200}}>
      | \[[\w:.]+\] | '(?<!\w')\w+' | "(?<!\w")\w+" | &\#?\w+;
    """,
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"""\\(?P<blank>[ntr])? (?(blank)|(?:\n|[ux][\da-fA-F]{2,4}|[^\W\d]\w*|\([^()\n]*\)|.))
      | %(?:\(\w+\))?[-+#\d.*$]{0,9}[a-zA-Z]+
      | \$?\{(?:[^{}]|\{[^{}]*\})*\} | \#\{[^{}]*\} | \$\([^()]*\)
      | &(?=[^\W\d])\w*;?                    # an entity, or the key that chooses a menu's item
    """,
    re.VERBOSE,
)


def without_examples(comment: str, column: int) -> str:
    """Paint over the code in a comment that starts in this column."""
    comment = without_pasted_code(comment)
    if "@" in comment or "<" in comment or "\\" in comment:
        comment = _EXAMPLE.sub(as_gap, comment)
    if "utput:" in comment:
        comment = _OUTPUT.sub(as_gap, comment)
    return without_code_lines(comment, column)


def without_names(comments: str) -> str:
    """Paint over tags, names and inline markup."""
    return without_inline_markup(_NAME.sub(as_code, comments))


def without_placeholders(string: str) -> str:
    """Paint over the escapes of a string, and the fields that a program fills in."""
    return _PLACEHOLDER.sub(_placeholder, string)


def _placeholder(found: re.Match[str]) -> str:
    if found["blank"]:
        return " \n"
    return ' "' if found[0] == '\\"' else as_code(found)
