"""Which format a file has."""

from __future__ import annotations

import re
from functools import lru_cache

_BY_NAME = {
    "cmake": r"CMakeLists\.txt",
    "ini": r"(.*requirements.*|constraints|robots)\.txt",
    "rst": r".*\.(rst|rest|rst\.txt)",
    "markdown": r".*\.(md|markdown|mdown|mkd|mdx|qmd|rmd)",
    "latex": r".*\.(tex|ltx|latex)",
    "html": r".*\.(html?|xhtml)",
    "commit": r"(COMMIT|TAG|NOTES)_EDITMSG|(MERGE|SQUASH)_MSG",
    "python": r".*\.py[iw]?",
    "text": r".*\.te?xt|README|NEWS|CHANGE(S|LOG)|INSTALL|TODO|CONTRIBUTING|HISTORY|FAQ",
}
_NAME = re.compile("|".join(f"(?P<{key}>{names})" for key, names in _BY_NAME.items()), re.I)
_INTERPRETER = re.compile(r"#!\s*\S*/(?:env\s+(?:-\S+\s+)*)?([a-z]+)")
_ALIASES = {
    "plaintext": "text",
    "plain": "text",
    "mail": "text",
    "md": "markdown",
    "restructuredtext": "rst",
    "tex": "latex",
    "plaintex": "latex",
    "gitcommit": "commit",
    "git-commit": "commit",
    "py": "python",
    "node": "javascript",
    "javascriptreact": "jsx",
    "typescriptreact": "tsx",
    "shellscript": "bash",
}


def format_of(name: str, text: str = "") -> str | None:
    """The format that a file's name shows, or else its `#!` line."""
    if found := _NAME.fullmatch(name):
        return found.lastgroup
    if found := _INTERPRETER.match(text):
        return format_called(found[1]) or "bash"  # whose comments are those of most scripts
    return _language_of(name)


def may_be_data(name: str) -> bool:
    """Whether a file of no known format is named like "a.csv" or ".env", and so is never fixed."""
    return "." in name


def format_called(name: str) -> str | None:
    """The format that goes by this name here, in an editor or in Pygments."""
    name = _ALIASES.get(name.lower(), name.lower())
    if name in _BY_NAME:
        return name
    from predictor.apps.prose.source import lexer_named

    return name if lexer_named(name) else None


@lru_cache(4096)
def _language_of(name: str) -> str | None:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(name)
    return format_called(lexer.aliases[0]) if lexer and lexer.aliases else None
