"""The components of Vue, Svelte and Astro: HTML with expressions in braces, and with scripts."""

from __future__ import annotations

import re

from predictor.prose.markup import html
from predictor.prose.masks import Prose, as_gap, code, gap, overlaid
from predictor.prose.source import reader as source
from predictor.results import ProtectedSpan

# Vue keeps translations and other data in blocks of their own. Astro starts with a script.
_BLOCK = re.compile(
    r"""<(?P<tag>script|style|i18n)\b(?:[^>"]|"[^"]*"?)*>?(?P<body>.*?)(?:</(?P=tag)>|\Z)
      | \A---\n(?P<script>.*?)(?:\n---|\Z)
    """,
    re.DOTALL | re.VERBOSE,
)
_LANGUAGES = {"script": "typescript", "style": "scss", None: "typescript"}
_BRACE = re.compile(r"[{}]")


def read(text: str) -> Prose:
    """The prose of a component. Its text is read-only, as tests and translations quote it."""
    scripts = []
    for found in _BLOCK.finditer(text):
        if language := _LANGUAGES.get(found["tag"]):
            part = "body" if found["tag"] else "script"
            scripts.append((found.start(part), source.read(language, found[part])))
    template = _without_expressions(_BLOCK.sub(as_gap, text))
    edges = [
        0,
        *(at for start, each in scripts for at in (start, start + len(each.mask))),
        len(text),
    ]
    reason = "it is a component's text, which tests and translations may quote"
    read_only = [ProtectedSpan(a, z, reason) for a, z in zip(edges[::2], edges[1::2], strict=True)]
    return overlaid(html.read(template)._replace(restarts=(), read_only=read_only), scripts)


def _without_expressions(text: str) -> str:
    """Paint over all that stands in braces. A brace that is never closed hides nothing."""
    opened: list[int] = []
    outermost: list[tuple[int, int]] = []
    for found in _BRACE.finditer(text):
        if found[0] == "{":
            opened.append(found.start())
        elif opened:
            start = opened.pop()
            while outermost and outermost[-1][0] > start:
                outermost.pop()
            outermost.append((start, found.end()))
    parts = (
        (start, Prose((gap if text[start + 1] in "#/:@" else code)(end - start)))  # {#if} or {name}
        for start, end in outermost
    )
    return overlaid(Prose(text), parts).mask
