"""Reading a file of source code or data, in any language of the table."""

from __future__ import annotations

import re

from predictor.prose.masks import MISREAD, Prose, assembled, line_starts
from predictor.prose.source import code_in_comments
from predictor.prose.source.comments import Comment, comments_in
from predictor.prose.source.kinds import COMMENT, DOCSTRING, STRING, TEXT
from predictor.prose.source.languages import BY_NAME, Syntax
from predictor.prose.source.lexer import Lexer
from predictor.prose.source.protected_comments import IN_LITERAL, protected_in
from predictor.results import ProtectedSpan

_MAX_KEY_LENGTH = 60
# The end of a key whose value is written for people, and what stands between it and the value.
_DESCRIBING_KEY = re.compile(
    r"""(?:description|desc|summary|title|help|about|abstract|message|msg|label|text|comment|docs?
        |notes?|hint|tooltip|placeholder|caption|details?|reason|warning|synopsis|tagline)
        ["']?[ ]*[:=]\s*(?:["']{1,3}|[|>][-+\d]*\s*)?\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_STRING = "it is in a string, or in other text that a program may read"
_AFTER_CODE_IN_JSX = ("</code", "</pre", "</kbd", "</samp", "</Code", "</style")


def read(name: str, text: str) -> Prose:
    """The prose of a text in the language of this name."""
    language = BY_NAME[name]
    page_before = len(text.partition(language.code_from)[0]) if language.code_from else 0
    lexer = Lexer(text[page_before:].rjust(len(text)), language.rules, language.docstrings)
    comments = [each for each in comments_in(text, lexer.lexemes) if _is_read(each, text, language)]
    documenting = [each for each in comments if each.kind in (COMMENT, DOCSTRING)]
    read_only = list(protected_in(text, documenting, language))
    if lexer.is_unclosed:
        read_only.append(ProtectedSpan(0, len(text), MISREAD))
    read_only += [
        ProtectedSpan(start, start + len(comment), IN_LITERAL)
        for _, start, comment, _ in documenting
        if start > lexer.stray_quote
    ]
    rigid: list[int] = []
    masks = []
    for kind, start, comment, column in comments:
        if kind in (STRING, TEXT):
            read_only.append(ProtectedSpan(start, start + len(comment), _IN_STRING))
            comment = code_in_comments.without_placeholders(comment)
        elif kind == DOCSTRING and text[start - 1] == "'" and not text.endswith("'''", 0, start):
            rigid += [start + line for line in line_starts(comment)[:-1]]  # no apostrophes
        masks.append(code_in_comments.without_examples(comment, column))
    # One pass over all the comments of a file is much quicker than a pass over each.
    joined = code_in_comments.without_names("\n\n".join(["", *masks]))
    pieces, end = [], 0
    for _, start, comment, _ in comments:
        end += 2 + len(comment)
        pieces.append((start, joined[end - len(comment) : end]))
    # A value in a data file depends on its key, and a line of PHP on the last "<?".
    restarts = [] if language.is_data or language.code_from else lexer.restarts
    return Prose(assembled(len(text), pieces), restarts, rigid, read_only)


def _is_read(comment: Comment, text: str, language: Syntax) -> bool:
    """Whether a comment is for people, to judge by what stands around it."""
    kind, start, content, _ = comment
    end = start + len(content)
    if kind == COMMENT and language.after_code:
        return not text.startswith(f"\n{language.after_code}", end)
    if kind == STRING and language.is_data:
        return bool(_DESCRIBING_KEY.search(text, max(start - _MAX_KEY_LENGTH, 0), start))
    if kind == TEXT:
        return not (content.isspace() or text.startswith(_AFTER_CODE_IN_JSX, end))
    return True
