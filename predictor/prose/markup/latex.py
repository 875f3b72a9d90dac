"""LaTeX. The argument of a command is read only if the command is known to take text."""

from __future__ import annotations

import re

from predictor.prose.masks import Prose, Span, as_code, gap, silence
from predictor.results import ProtectedSpan

_STYLES = """emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline
    uline mbox enquote alert em bf it bfseries itshape noindent centering small large Large"""
_HEADINGS = """part chapter section subsection subsubsection paragraph subparagraph title subtitle
    caption footnote footnotetext thanks marginpar frametitle item par"""
# Any other environment may be a listing that another file defines, so its text is read-only.
_PROSE = """document abstract itemize enumerate description list quote quotation verse center
    flushleft flushright figure subfigure wrapfigure table tabular tabularx longtable minipage
    multicols frame block columns column theorem thm lemma lem corollary cor proposition prop
    definition defn remark rem proof exercise problem solution note appendix appendices letter
    titlepage acknowledgments acknowledgements small footnotesize sloppypar"""
_RUNS_ON, _BREAKS = frozenset(_STYLES.split()), frozenset(_HEADINGS.split())
_PROSE_ENVIRONMENTS = frozenset(_PROSE.split())
_CODE_ENVIRONMENT = re.compile(
    r"""minted|alltt|comment|filecontents|tikzpicture|picture|equation|align|alignat|flalign|gather
      | multline|eqnarray|displaymath|math|algorithmic|thebibliography|Highlighting|python|pyconsole
      | pyblock|sage\w+|S(?:in|out)put|asy|gnuplot|tikzcd|circuitikz|forest|pspicture|dmath|dgroup
      | IEEEeqnarray|empheq|\w*code|\w*[lL]isting|\w*[vV]erbatim\w*
    """,
    re.VERBOSE,
)
# The commands and environments whose words are another language's, or the keys of others' works.
_QUOTING = re.compile(
    r"""(?:foreign|hyphen)(?:language|\w*quote)|otherlanguage|textlang|\w*[cC]ite\w*|bibitem
      | (?:text)?(?:french|n?german|spanish|italian|portuguese|dutch|latin|polish|swedish|danish)
    """,
    re.VERBOSE,
)
_UNKNOWN = "it is in an environment that may be a listing"
_NEW_LISTING = re.compile(
    r"""\\(?:lstnewenvironment|DefineVerbatimEnvironment|(?:new|New|Declare)(?:tcb|TCB)[lL]isting
          |excludecomment|newminted)[ ]*[\[{](\w+)
      | \\(?:re)?newenvironment\{(\w+)\}(?=.{0,200}?(?:[vV]erbatim|alltt|minted|lstlisting))
    """,
    re.VERBOSE,
)
_IN_PARAGRAPH = r"(?:\\.|[^\\$\n]|\n(?![ \t]*\n))"
_TOKEN = re.compile(
    rf"""(?P<text>[^\\%${{}}&_^\#]+)
      | \\(?P<edge>begin|end)[ ]*\{{(?P<environment>[\w-]{{1,60}})\*?\}}
      | (?P<blank>\\href\{{[^{{}}\n]*\}} | \\\\\*?(?:\[[^\[\]\n]*\])? | \\[\s,;])
      | (?P<word>
            \\(?:[vV]erb\*?|lstinline|mint(?:inline)?)(?![a-zA-Z])(?:\[[^\[\]\n]*\])?(?:\{{\w+\}})?
                (?P<mark>[^\w\s{{\[]).*?(?:(?P=mark)|$)
          | \\(?:url|path|lstinline)\{{[^{{}}\n]*\}}
          | \\(?:[egx]?def|let)\\.* | \\input[ ]+[\w./-]+
          # Accents, as in \"o and \c c, and then letters, as in \o.
          | \\(?:[`'^"~=.]|[bcdHkrtuv](?![a-zA-Z])[ ]*)(?:\{{\\?\w{{0,2}}\}}|\\[ij]\b[ ]?|\w)
          | \\(?:ss|ae|AE|oe|OE|aa|AA|[oOlLij])(?![a-zA-Z])(?:\{{\}}|[ ])?
          | \$\$(?s:.*?)(?:\$\$|\Z) | \${_IN_PARAGRAPH}*\$?
          | \\\((?s:.*?)(?:\\\)|\Z) | \\\[(?s:.*?)(?:\\\]|\Z)
          | \\[^a-zA-Z] | [&_^\#] | \\\Z
        )
      | \\(?P<command>[a-zA-Z@]+)\*?
      | (?P<comment>%.*)
      | (?P<brace>[{{}}])
    """,
    re.MULTILINE | re.VERBOSE,
)
_BETWEEN_ARGUMENTS = re.compile(r"(?:[ \t]|\n(?![ \t]*\n))*")
_OPTIONS = re.compile(r"(?:[ \t]*\[(?:[^\[\]\n]|\n(?![ \t]*\n))*\])*")
_PARAGRAPH = re.compile(r"\n\n(?=[^\n])")
_WORDLIKE = "\1"  # paint for the parts of a formula or a command, each run of which is one word


def read(text: str) -> Prose:
    """The prose of a document."""
    listings = {found[1] or found[2] for found in _NEW_LISTING.finditer(text)}
    parts: list[str] = []
    restarts: list[int] = []
    read_only: list[ProtectedSpan] = []
    skipped: list[Span] = []
    unknown: list[int] = []  # where each open environment of an unknown sort starts
    groups = 0  # open braces around prose
    hidden = 0  # open braces within an argument that is not prose
    takes_argument = is_quoting = False
    at = 0
    while found := _TOKEN.match(text, at):
        kind, start, at = found.lastgroup, at, found.end()
        brace = {"{": 1, "}": -1}[found[0]] if kind == "brace" else 0
        if hidden or (takes_argument and brace > 0):
            hidden += brace
            at = at if hidden else _end(_OPTIONS, text, at)
            parts.append(_WORDLIKE * (at - start))
            skipped += [(start, at)] * is_quoting
        elif kind == "text":
            first = _end(_BETWEEN_ARGUMENTS, text, start) if takes_argument else start
            takes_argument = first == at
            words = text[first:at].replace("~", " ").replace("``", ' "').replace("''", '" ')
            parts.append(words.rjust(at - start))
            if not groups and not unknown:
                restarts += [each.end() for each in _PARAGRAPH.finditer(text, start, at + 1)]
        elif kind == "environment":
            name, takes_argument = found[kind], found["edge"] == "begin"
            is_quoting = bool(_QUOTING.fullmatch(name))
            is_opaque = is_quoting or name in listings or _CODE_ENVIRONMENT.fullmatch(name)
            if takes_argument and is_opaque:
                end = text.find(f"\\end{{{name}", at)
                at, takes_argument = len(text) if end < 0 else text.find("}", end) + 1 or end, False
                parts.append(" " + _WORDLIKE * (at - start - 1))
                skipped += [(start, at)] * is_quoting
                continue
            if name not in _PROSE_ENVIRONMENTS and takes_argument:
                unknown.append(start)
            elif name not in _PROSE_ENVIRONMENTS and unknown:
                read_only.append(ProtectedSpan(unknown.pop(), start, _UNKNOWN))
            at = _end(_OPTIONS, text, at)
            parts.append(gap(at - start))
        elif kind == "command":
            name, at = found[kind], _end(_OPTIONS, text, at)
            takes_argument = name not in _RUNS_ON and name not in _BREAKS
            is_quoting = bool(_QUOTING.fullmatch(name))
            if takes_argument:
                parts.append(" " + _WORDLIKE * (at - start - 1))
            else:
                parts.append(gap(at - start) if name in _BREAKS else silence(at - start))
        else:
            takes_argument &= kind == "comment"
            groups = max(groups + brace, 0)
            paint = _WORDLIKE if kind == "word" else " " if kind == "blank" else silence(1)
            parts.append(paint * (at - start))
    read_only += [ProtectedSpan(start, len(text), _UNKNOWN) for start in unknown[:1]]
    mask = re.sub(f"{_WORDLIKE}+", as_code, "".join(parts))
    # A listing needs its definition, so the reader cannot start afresh after one.
    return Prose(mask, () if listings else restarts, read_only=read_only, skipped=skipped)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    """Where the text that a pattern allows at `start` ends."""
    found = pattern.match(text, start)
    return found.end() if found else start
