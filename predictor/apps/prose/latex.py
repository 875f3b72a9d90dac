"""LaTeX, through the lexer of Pygments. Only a command that is known to take text is read into."""

from __future__ import annotations

import re

from pygments.lexers.markup import TexLexer
from pygments.token import Token

from predictor.apps.prose.masks import Prose, as_code, gap, silence

_STYLES = """emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline
    uline mbox enquote alert em bf it bfseries itshape noindent centering small large Large"""
_HEADINGS = """part chapter section subsection subsubsection paragraph subparagraph title subtitle
    caption footnote footnotetext thanks marginpar frametitle item par"""
_RUNS_ON, _BREAKS = frozenset(_STYLES.split()), frozenset(_HEADINGS.split())

# What the lexer does not know: text in which $, % and braces may mean something else.
_VERBATIM = re.compile(
    r"""\\begin\{(?P<name>
            [BL]?[vV]erbatim|lstlisting|minted|alltt|comment|filecontents|tikzpicture|picture
          | equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math
          | algorithmic|thebibliography|\w*code|\w*[lL]isting|\w*[vV]erbatim\w*|Highlighting
          | python|pyconsole|pyblock|sage\w+|S(?:in|out)put|asy|gnuplot|tikzcd|circuitikz|forest
          | pspicture|dmath|dgroup|IEEEeqnarray|empheq
        )\*?\} (?s:.*?) (?:\\end\{(?P=name)\*?\}|\Z)
      | \\(?:[vV]erb\*?|lstinline|mint(?:inline)?)(?:\[[^\]\n]*\])?(?:\{\w+\})?
            (?P<mark>[^\w\s{\[]).*?(?P=mark)
      | \\(?:url|href|path|lstinline)\{[^{}\n]*\}
      | \\(?:[egx]?def|let)\\.* | \\input[ ]+[\w./-]+
      | \\[`'^"~=.](?:\{\\?\w\}|\w) | \\[-/]        # accents and hyphenation points
      | \\\\(?:\[[^\[\]\n]*\])?
      | (?P<kept>\\[^a-zA-Z]|%.*)
    """,
    re.VERBOSE,
)
_BETWEEN_ARGUMENTS = re.compile(r"(?:[ \t]|\n(?![ \t]*\n)|\[[^\]]*\])*")
_WORDLIKE = "\1"  # paint for the parts of a formula or a command, each run of which is one word


def read(text: str) -> Prose:
    parts: list[str] = []
    restarts: list[int] = []
    groups = 0  # open braces around prose
    hidden = 0  # open braces within an argument that is not prose
    takes_argument = False
    lexed = _VERBATIM.sub(_painted, text) + "\n"  # a comment is one only if its line ends
    for start, token, value in TexLexer().get_tokens_unprocessed(lexed):
        size, name = len(value), value[1:]
        brace = {"{": 1, "}": -1}.get(value, 0) if token is Token.Name.Builtin else 0
        if hidden or (takes_argument and brace > 0):
            hidden += brace
            parts.append(_WORDLIKE * size)
        elif token is Token.Name.Attribute or (token is Token.Keyword and value == "*"):
            parts.append(silence(size))
        elif token is Token.Text:
            between = _BETWEEN_ARGUMENTS.match(value) if takes_argument else None
            skipped = between.end() if between else 0
            takes_argument = skipped == size
            words = value[skipped:].replace("~", " ").replace("``", ' "').replace("''", '" ')
            parts.append(words.rjust(size))
            if not groups:
                restarts += [start + found.end() for found in re.finditer(r"\n\n(?!\n)", value)]
        elif token is Token.Keyword:
            takes_argument = name not in _RUNS_ON and name not in _BREAKS
            if name in _BREAKS or name in ("begin", "end"):
                parts.append(gap(size))
            elif takes_argument:  # a short one, such as \ss, may be a letter of the word before
                parts.append((_WORDLIKE if size <= 3 else " ") + _WORDLIKE * (size - 1))
            else:
                parts.append(silence(size))
        else:
            takes_argument &= token is Token.Comment
            groups = max(groups + brace, 0)
            parts.append(silence(size) if brace or token is Token.Comment else _WORDLIKE * size)
    return Prose(re.sub(f"{_WORDLIKE}+", as_code, "".join(parts)[:-1]), restarts)


def _painted(found: re.Match[str]) -> str:
    if found[0].startswith(("\\href", "\\\\")):
        return " " * len(found[0])
    return found["kept"] or as_code(found)
