"""The forms of comment and string that the table of languages is written in."""

from __future__ import annotations

import re

from predictor.prose.source.kinds import (
    AFTER_SPACE,
    ANYWHERE,
    CODE,
    COMMENT,
    DOCSTRING,
    ELEMENT,
    LINE_START,
    MARGIN,
    OPERAND,
    STRING,
    WORD_START,
)
from predictor.prose.source.lexer import Rule

Rules = list[Rule]  # each form is a list, so that forms can be added together
_BRACKETS = ("()", "[]", "{}", "<>")


def line(*openers: str, where: int = ANYWHERE) -> Rules:
    """Comments that run to the end of the line."""
    return [Rule(COMMENT, opener, "\n", where=where) for opener in openers]


def block(opener: str, closer: str, where: int = ANYWHERE) -> Rules:
    """A comment that ends at the first closer."""
    return [Rule(COMMENT, opener, closer, where=where)]


def nested(opener: str, closer: str) -> Rules:
    """A comment that may hold others of its form."""
    return [Rule(COMMENT, opener, closer, nests=opener)]


def quoted(*quotes: str, escape: str = "\\", hole: str = "", where: int = ANYWHERE) -> Rules:
    """Strings that end in the line where they start."""
    return [
        Rule(STRING, quote, quote, escape=escape, hole=hole, where=where, one_line=True)
        for quote in quotes
    ]


def long(*quotes: str, escape: str = "\\", hole: str = "", where: int = ANYWHERE) -> Rules:
    """Strings that may run over many lines."""
    return [Rule(STRING, quote, quote, escape=escape, hole=hole, where=where) for quote in quotes]


def raw(opener: str, closer: str = "", kind: int = STRING) -> Rules:
    """A string that may run over many lines, and that has no escapes."""
    return [Rule(kind, opener, closer or opener)]


def shaped(kind: int, opener: str, rest: str, where: int = ANYWHERE) -> Rules:
    """A form in which a regular expression describes all that follows the opener."""
    return [Rule(kind, opener, pattern=re.escape(opener) + rest, where=where)]


def closed_by(closer: str, otherwise: str = "") -> str:
    """The pattern for the end of a form, which tells the lexer if the closer is missing."""
    return rf"(?:{closer}|(?P<unclosed>{otherwise}))"


def fenced(kind: int, opener: str, fence: str, closer: str, where: int = ANYWHERE) -> Rules:
    """A form that chooses its own closer. Both are patterns, and `closer` refers to `fence`."""
    return shaped(kind, opener, rf"{fence}(?P<body>(?s:.*?))" + closed_by(closer, r"\Z"), where)


def here_document(
    opener: str,
    indented: str,
    before: str = "",
    *,
    word: str = r"[A-Za-z_]\w{0,60}",
    indent: str = r"[ \t]*",
    after: str = r"(?![^\n])",
) -> Rules:
    """The lines up to a label. Of several that start in one line, the last label ends them all.

    The label is a `word`, or anything in quotes, and `before` stands before it. It ends the lines
    where it has only `after` after it. It may have an `indent` if `indented` follows the opener.
    """
    starts = rf"""(?=(?:{indented})?{before}(?:["'`]|{word}))"""
    label = rf"""(?P<quote>["'`])?(?P<label>(?(quote)[^"'`\n]{{0,60}}|{word}))"""
    last = rf"(?:.{{0,200}}(?<!<){opener}{starts})?"
    fence = rf"{starts}{last}(?P<indented>{indented})?{before}{label}.*"
    return fenced(STRING, opener, fence, rf"\n(?(indented){indent})(?P=label){after}")


def bracketed(*prefixes: str, where: int, kind: int = CODE) -> Rules:
    """Literals such as %w(a b) and q{a}, within which brackets of the same sort nest."""
    return [
        Rule(kind, prefix + opener, closer, escape="\\", nests=opener, where=where)
        for prefix in prefixes
        for opener, closer in map(tuple, _BRACKETS)
    ]


def delimited(*prefixes: str, where: int, parts: int = 1) -> Rules:
    """Literals such as m!a! and s/a/b/, which choose a mark to end each of their parts."""
    part = r"(?:\\(?s:.)|(?!\1)(?s:.))*"
    rest = r"""([/|!#'"~@%^])""" + r"\1?".join([part] * parts) + closed_by(r"\1")
    return [rule for prefix in prefixes for rule in shaped(CODE, prefix, rest, where)]


SLASHES = line("//") + block("/*", "*/")
NESTED_SLASHES = line("//") + nested("/*", "*/")
HASH = line("#")
SPACED_HASH = line("#", where=AFTER_SPACE)
QUOTES = quoted('"', "'")
ESCAPE = shaped(CODE, "\\", "(?s:.)")  # outside a string, as in the shell's \" or Clojure's \;
# A quote that does not fit is a lifetime ('a), a prime (x') or a separator of digits (1'000).
CHARACTER = shaped(CODE, "'", r"(?:\\.[^'\n]{0,9}|[^\\'\n])'")
REGEX = shaped(CODE, "/", r"(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*/?", OPERAND)
JSX = shaped(ELEMENT, "<", r"(?![A-Z]>\(|\w+ extends )(?:>|[A-Za-z][\w.:-]*[\s/>])", OPERAND)
MARKUP_COMMENT = block("<!--", "-->")

_FIELD = r"\{\{|\{[^{}\n]{0,200}\}"  # of a string with fields, which may hold its own quote
_TO_QUOTE = closed_by('"')

C = SLASHES + quoted('"') + CHARACTER
CPP = C + fenced(STRING, 'R"', r'([^\s()\\"]{0,16})\(', r'\)\1"')
CSHARP = (
    fenced(STRING, '"""', r'("{0,16})', r'"""\1')
    + shaped(STRING, '@"', rf'(?P<body>(?:[^"]|"")*){_TO_QUOTE}')
    + shaped(STRING, '@$"', rf'(?P<body>(?:{_FIELD}|[^"]|"")*){_TO_QUOTE}')
    + shaped(STRING, '$@"', rf'(?P<body>(?:{_FIELD}|[^"]|"")*){_TO_QUOTE}')
    + shaped(STRING, '$"', rf'(?!"")(?P<body>(?:{_FIELD}|\\.|[^"\\\n])*){_TO_QUOTE}')
    + shaped(CODE, "#region", ".*")
    + C
)
RUST = (
    NESTED_SLASHES
    + raw('r"', '"')
    + fenced(STRING, "r#", r'(#{0,254})"', r'"#\1')
    + long('"')
    + CHARACTER
)
SWIFT = (
    NESTED_SLASHES
    + fenced(STRING, "#", r'(#{0,16})("""|"|/)', r"\2#\1")
    + long('"""', hole="\\(")
    + quoted('"', hole="\\(")
)
KOTLIN = (
    NESTED_SLASHES
    + fenced(STRING, '"""', "", '"{3,}')
    + quoted('"', hole="${")
    + quoted("`")
    + CHARACTER
)
DART = (
    NESTED_SLASHES
    + fenced(STRING, "r", "(\"\"\"|'''|\"|')", r"\1", WORD_START)
    + long('"""', "'''", hole="${")
    + quoted('"', "'", hole="${")
)
TYPESCRIPT = SLASHES + QUOTES + long("`", hole="${") + REGEX
_F_STRING = rf"""[rR]?(["'])(?!\1)(?P<body>(?:{_FIELD}|\\(?s:.)|(?!\1).)*)""" + closed_by(r"\1")
PYTHON = (
    HASH
    + shaped(STRING, "f", _F_STRING)
    + shaped(STRING, "F", _F_STRING)
    + long('"""', "'''")
    + QUOTES
)
SHELL_DOCUMENT = shaped(CODE, "<<<", "") + here_document(
    "<<", "-", r"[ \t]{0,20}\\?", word=r"""(?![\d=$])[^\s;&|<>()"'`\\]{1,60}""", indent=r"\t*"
)
SHELL = (
    SPACED_HASH
    + line(";#", "&#")
    + ESCAPE
    + shaped(CODE, "((", r"(?:[^()\n]|\([^()\n]{0,80}\)){0,200}\)\)")  # in which << is a shift
    + SHELL_DOCUMENT
    + [Rule(CODE, "${", "}", escape="\\", nests="${")]
    + [Rule(STRING, "$'", "'", escape="\\")]
    + raw("'")
    + long('"', hole="$(")
)
RUBY = (
    HASH
    + fenced(COMMENT, "=begin", ".*", r"\n=end", MARGIN)
    + shaped(CODE, "__END__", "(?s:.*)", MARGIN)
    + shaped(CODE, "$", "['\"`/]")
    + shaped(CODE, "?", r"""['"`#/](?!\w)""", AFTER_SPACE)
    + here_document("<<", "[-~]", r"(?!self\b)(?!(?<=[\w)\]]<<)[a-z])")  # not a<<b
    + bracketed("%q", "%Q", "%", where=OPERAND, kind=STRING)
    + bracketed("%w", "%W", "%i", "%I", "%r", "%x", "%s", where=OPERAND)
    + delimited("%q", "%Q", "%w", "%r", "%", where=OPERAND)
    + long('"', "`", hole="#{")
    + long("'")
    + [Rule(CODE, "/", "/", where=OPERAND, escape="\\", hole="#{")]
)
PERL = (
    SPACED_HASH
    + fenced(DOCSTRING, "=", r"(?=[a-z])\w+", r"\n=cut\b|\Z", MARGIN)
    + fenced(CODE, "__", "(?:END|DATA)__", r"(?=\n=[a-z])|\Z", MARGIN)
    + fenced(CODE, "format ", r"[\w ]{0,60}=(?=[ ]*\n)", r"\n\.(?![^\n])", LINE_START)
    + shaped(CODE, "$", "['\"`/]")
    + here_document("<<", "~", r"""(?<!\d<<)(?:[ \t]{0,20}(?=["'`])|\\)?""")
    + bracketed("q", "qq", where=WORD_START, kind=STRING)
    + bracketed("qw", "qr", "qx", "m", "s", "tr", where=WORD_START)
    + delimited("q", "qq", "qw", "qr", "qx", "m", where=WORD_START)
    + delimited("s", "tr", "y", where=WORD_START, parts=2)
    + long('"', "'", "`", where=WORD_START)
    + REGEX
)
_PHP_LINE = r"(?P<body>(?:[^?\n]|\?(?!>))*)"  # the page goes on after ?>, even in a comment
PHP = (
    fenced(CODE, "?>", "", r"<\?(?!xml)|\Z")
    + shaped(CODE, "#[", "")
    + shaped(COMMENT, "//", _PHP_LINE)
    + shaped(COMMENT, "#", _PHP_LINE)
    + block("/*", "*/")
    + here_document("<<<", "", r"[ \t]{0,20}", after=r"(?!\w)")
    + long('"', "'")
)
ELIXIR = (
    HASH
    + fenced(DOCSTRING, "@", r'(?:module|type)?doc (?:~[sS])?"""', '"""')
    + shaped(CODE, "?", r"\\?\S", WORD_START)
    + fenced(STRING, "~", "[a-zA-Z](\"\"\"|''')", r"\1")
    + bracketed("~r", "~R", "~s", "~S", "~w", "~c", where=ANYWHERE)
    + delimited("~r", "~R", "~s", "~S", "~w", "~c", where=ANYWHERE)
    + long('"""', "'''", '"', "'", hole="#{")
)
LUA = (
    fenced(COMMENT, "--[", r"(={0,16})\[", r"\]\1\]")
    + line("--")
    + fenced(STRING, "[", r"(={0,16})\[", r"\]\1\]")
    + QUOTES
)
HASKELL = (
    raw("{-#", "#-}", CODE)
    + nested("{-", "-}")
    + shaped(COMMENT, "--", r"(?![!#$%&*+./<=>?@\\^|~:])-*(?P<body>.*)", WORD_START)
    + fenced(CODE, "[", r"[a-z]\w{0,30}\|(?<!\[\w\|)", r"\|\]")  # a quasi-quotation
    + fenced(CODE, "[r|", "", r"\|\]")
    + quoted('"')
    + CHARACTER
)
ML = shaped(CODE, "(*)", "") + nested("(*", "*)") + long('"') + CHARACTER
LISP = line(";") + nested("#|", "|#") + ESCAPE + shaped(CODE, "?", '[";]', WORD_START) + long('"')
_COPIED_ROWS = r"\s+(?i:stdin)\b", r"\n\\\."  # of COPY ... FROM stdin, and the line that ends them
SQL = (
    line("--")
    + [rule for word in ("FROM", "From", "from") for rule in fenced(CODE, word, *_COPIED_ROWS)]
    + block("/*", "*/")
    + fenced(CODE, "$", r"((?:[A-Za-z_]\w{0,30})?)\$", r"\$\1\$", WORD_START)
    + shaped(STRING, "'", r"(?P<body>(?:[^'\\]|''|\\'(?=\w)|\\\\?)*)" + closed_by("'"))
    + quoted('"', "`", escape="")
)
CSS = shaped(CODE, "url(", r"""[^'")\n]*""") + block("/*", "*/") + QUOTES
# A value without quotes ends at a comment. It goes on over lines that hold no key and no item.
_PLAIN = r"""[^\s'"|>\[{&*!#](?:\S|[ ](?!#))*(?:\n[ ]+(?!.*:(?:\s|\Z))[^\s#-](?:\S|[ ](?!#))*)*"""
_BLOCK = r"[-+\d]{0,2}(?:[ ]+#.*|[ ]*)\n(?:[ ]*\n)*(?P<body>([ ]+)\S.*(?:\n(?:\2.*|[ ]*(?=\n)))*)"
YAML = (
    SPACED_HASH
    + shaped(STRING, "|", _BLOCK, AFTER_SPACE)
    + shaped(STRING, ">", _BLOCK, AFTER_SPACE)
    + shaped(STRING, ":", rf"[ ]+(?P<body>{_PLAIN})")
    + long('"', where=OPERAND)
    + shaped(STRING, "'", r"(?P<body>(?:[^']|'')*)" + closed_by("'"), OPERAND)
)
