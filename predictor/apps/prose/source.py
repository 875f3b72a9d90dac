"""The comments of any language that Pygments has a lexer for."""

from __future__ import annotations

from functools import cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, Text, is_token_subtype
from pygments.util import ClassNotFound

from predictor.apps.prose.comments import comments_in
from predictor.apps.prose.masks import Prose, Span, assembled, gap

_REMARKS = {Comment, Comment.Single, Comment.Multiline, Comment.Special, String.Doc}
_HAS_IF_ZERO = {"C", "C++", "CUDA", "Objective-C", "Objective-C++"}  # lexed as a bare Comment
# A lexer keeps its state to itself. These are back in their first state between declarations.
_RESTARTABLE = _HAS_IF_ZERO | {"C#", "Go", "Java", "JavaScript", "Kotlin", "Rust", "TypeScript"}


@cache
def lexer_named(name: str) -> Lexer | None:
    try:
        return get_lexer_by_name(name)
    except ClassNotFound:
        return None


def read(lexer: Lexer, text: str) -> Prose:
    if lexer.name == "JSON":  # often huge, and with no comments as a rule
        return Prose(gap(len(text)))
    remarks = _REMARKS - {Comment} if lexer.name in _HAS_IF_ZERO else _REMARKS
    spans: list[Span] = []
    restarts: list[int] = []
    after_space = False
    for start, token, value in lexer.get_tokens_unprocessed(text + "\n"):
        # A lexer that hands a part to another may give offsets within that part.
        is_remark = token in remarks and text.startswith(value.rstrip("\n"), start)
        if is_remark and not text.startswith("://", start - 1):  # an address in markup, as in JSX
            spans.append((start, min(start + len(value), len(text))))
        if after_space and start > 1 and text.startswith("\n\n", start - 2):
            restarts.append(start)
        after_space = is_token_subtype(token, Text)
    mask = assembled(len(text), comments_in(text, spans))
    return Prose(mask, restarts if lexer.name in _RESTARTABLE else ())
