"""Which format a file has: one of the documents below, or a language of `source/languages.py`."""

from __future__ import annotations

import re
from typing import NamedTuple

from predictor.prose.source.languages import LANGUAGES


class DocumentFormat(NamedTuple):
    """A format that has a reader of its own."""

    module: str  # the module of this package that reads it
    aliases: str  # what editors call it
    files: str  # the endings of its files (".md") and their whole names ("README")


DOCUMENTS = {
    "text": DocumentFormat(
        "plain",
        "plaintext plain mail",
        ".txt .text README NEWS CHANGES CHANGELOG INSTALL TODO CONTRIBUTING HISTORY FAQ",
    ),
    "markdown": DocumentFormat(
        "markup.markdown", "md mdx quarto rmd", ".md .markdown .mdown .mkd .mdx .qmd .rmd .myst"
    ),
    "rst": DocumentFormat("markup.rst", "restructuredtext", ".rst .rest .rst.txt"),
    "asciidoc": DocumentFormat("markup.asciidoc", "adoc", ".adoc .asciidoc"),
    "org": DocumentFormat("markup.org", "", ".org"),
    "latex": DocumentFormat("markup.latex", "tex plaintex", ".tex .ltx .latex"),
    "typst": DocumentFormat("markup.typst", "", ".typ"),
    "html": DocumentFormat("markup.html", "", ".html .htm .xhtml .erb .ejs .jsp"),
    "vue": DocumentFormat("markup.components", "svelte astro", ".vue .svelte .astro"),
    "notebook": DocumentFormat("markup.notebook", "ipynb jupyter", ".ipynb"),
    "po": DocumentFormat("gettext", "pot gettext", ".po .pot"),
    "commit": DocumentFormat(
        "commit",
        "gitcommit git-commit",
        "COMMIT_EDITMSG TAG_EDITMSG NOTES_EDITMSG MERGE_MSG SQUASH_MSG",
    ),
}
_ROWS = [
    *((language.names.split(), language.files) for language in LANGUAGES),
    *(([name, *each.aliases.split()], each.files) for name, each in DOCUMENTS.items()),
]
_BY_ALIAS = {alias: names[0] for names, _ in _ROWS for alias in names}
_BY_FILE = {file.lower(): names[0] for names, files in _ROWS for file in files.split()}
_SETTINGS_AS_TEXT = re.compile(r"(?=.*requirements|(?:constraints|robots)\.txt$).*\.txt")
_TEMPLATE_ENDINGS = (".in", ".dist", ".example", ".sample")
_INTERPRETER = re.compile(r"#![ \t]*\S*/(?:env[ \t]+(?:-\S+[ \t]+)*)?([a-z]+)")


def format_of(name: str, text: str = "") -> str | None:
    """The format that a file's name shows, or else its `#!` line."""
    name = name.lower()
    if _SETTINGS_AS_TEXT.fullmatch(name):
        return "ini"
    if name.endswith(_TEMPLATE_ENDINGS):  # "Makefile.in" is read as "Makefile" is
        name = name.rpartition(".")[0]
    by_name = _by_name(name)
    if by_name not in DOCUMENTS and (found := _INTERPRETER.match(text[:200])):
        return _BY_ALIAS.get(found[1]) or by_name or "bash"  # whose comments most scripts have
    return by_name


def _by_name(name: str) -> str | None:
    """The format of a whole name, or else of its longest ending, as ".rst.txt" before ".txt"."""
    endings = (name[at:] for at, char in enumerate(name) if char == ".")
    stem = name.partition(".")[0] if name.startswith(("dockerfile.", "makefile.")) else ""
    return next((_BY_FILE[key] for key in (name, *endings, stem) if key in _BY_FILE), None)


def format_called(name: str) -> str | None:
    """The format that goes by this name, here or in an editor, or that has it as an ending."""
    return _BY_ALIAS.get(name.lower()) or _BY_FILE.get(f".{name.lower()}")
