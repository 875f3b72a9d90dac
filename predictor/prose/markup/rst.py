"""reStructuredText, with Sphinx's roles and directives, read line by line.

Docutils is not used, as it keeps no offsets and is many times slower than the check itself.
"""

from __future__ import annotations

import re

from predictor.prose.masks import Prose, as_gap, as_named

# The argument of these is prose, and so is the body.
_ADMONITIONS = """admonition attention caution danger error hint important note rubric seealso
    sidebar tip todo topic warning epigraph highlights pull-quote centered impl-detail
    dropdown card grid-item-card margin"""
# Of these, only the body is. The body of any other directive may be code, so it is left alone.
_CONTAINERS = """attribute class classmethod cmdoption command compound confval container data
    decorator decoratormethod deprecated deprecated-removed describe enum envvar exception figure
    function glossary hlist list-table macro member method module object only opcode option
    property staticmethod struct table type var variable versionadded versionchanged
    versionremoved abstractmethod coroutinefunction coroutinemethod tab tabs tab-set tab-item
    group-tab grid grid-item toggle"""
PROSE_ARGUMENT = frozenset(_ADMONITIONS.split())
PROSE_BODY = PROSE_ARGUMENT | frozenset(_CONTAINERS.split())

_OPENER = re.compile(
    r"""(?P<bullet>(?:(?:[-*+•|]|\(?(?:\d+|\#|[a-z])[.)])[ ]+)*)
    (?: (?P<footnote>\.\.[ ]+\[[^\]]+\])
      | (?P<directive>\.\.[ ]+(?:[\w-]+:)*(?P<name>[\w-]+)[ ]?::)
      | (?P<explicit>(?:\.\.|__)(?:[ ]|$))
      | (?P<doctest>>>>(?:[ ]|$))
      | (?P<border>\+[-=+]+\+\s*$|=+(?:[ ]+=+)+\s*$)
      | (?P<rule>(?P<mark>[!-/:-@\[-`{-~])(?P=mark){2,}\s*$)
      | (?P<field>:(?P<label>[^:`]+):(?=[ ]|$))
      | (?P<option>--?\w\S*(?:[ ]\S+)*[ ]{2})
    )?""",
    re.VERBOSE,
)
_WRAPPED = r"(?:[^`\n]|\n(?![ \t]*\n))"
_ROLE_TEXT = rf"{_WRAPPED}{{1,1000}}`(?:__?|:[\w:-]{{1,60}}:)?"
# Each branch starts with a plain character, so that `re` can skip to it.
_INLINE = re.compile(
    rf"""``{_WRAPPED}(?:{_WRAPPED}|`(?!`)){{0,1000}}```*
      | `(?P<text>(?:(?!<){_WRAPPED}){{1,200}}\s)<[^`<>]+>`__   # an anonymous link
      | `{_ROLE_TEXT} | :[\w:+.-]{{1,60}}:`{_ROLE_TEXT}
      | \*(?<![\w*]\*)\w+\*                                      # *name* is a parameter as a rule
      | \|(?<!\w\|)[^\s|](?:[^|\n]{{0,80}}[^\s|])?\|_{{0,2}}
      | \[[^\s\[\]]+\]_
      | \\[ ]?\w*
      | \*(?P<silence>\*?)
    """,
    re.VERBOSE,
)
_CELL_WALL = re.compile(r"(?<!\S)\|(?!\S)[ ]?|[ ]{2,}")
_FIELDS_OF_NAMES = ("type", "rtype", "vartype", "class", "name", "Author", "Contact", "meta")


def read(text: str) -> Prose:
    """The prose of a document. Titles and table rows are rigid, as their widths matter."""
    lines: list[str] = []
    restarts: list[int] = []
    rigid: list[int] = []
    start = 0
    skip_deeper: int | None = None  # lines that are indented more than this are not prose
    literal_deeper: int | None = None  # the same, once the paragraph has ended in "::"
    skip_paragraph = in_table = False
    after_blank = True
    for line in text.split("\n"):
        content = line.lstrip()
        end = start + len(line)
        indent = len(line[: len(line) - len(content)].expandtabs())
        kept = 0  # characters at the end of the line that are prose
        if not content:
            if literal_deeper is not None:
                skip_deeper = literal_deeper
            literal_deeper, skip_paragraph = None, False
        elif not skip_paragraph and (skip_deeper is None or indent <= skip_deeper):
            is_quoted_literal = skip_deeper == indent and after_blank and content[0] in ">$%"
            skip_deeper = literal_deeper = None
            if after_blank and not in_table and content[0].isalnum():
                restarts.append(start)
            opener = None if content[:2].isalpha() else _OPENER.match(content)
            kind = opener.lastgroup if opener else None
            kept = len(content) - (opener.end() if opener else 0)
            indent += len(opener["bullet"]) if opener else 0
            if kind == "border":
                in_table = text[end + 1 : end + 200].partition("\n")[0].strip() != ""
            elif kind == "rule" and lines:
                rigid.append(start - len(lines[-1]) - 1)
            elif kind == "doctest" or is_quoted_literal:
                kept, skip_paragraph = 0, True
            elif opener and kind == "directive" and opener["name"] in PROSE_BODY:
                if opener["name"] not in PROSE_ARGUMENT:  # more signatures and options may follow
                    kept, skip_paragraph = 0, not opener["name"].startswith(("version", "deprec"))
            elif kind in ("directive", "explicit"):
                kept, skip_deeper = 0, indent
            elif opener and kind == "field":
                is_one_word = len(content[opener.end() :].split()) < 2  # an option's value
                kept *= not (is_one_word or opener["label"].startswith(_FIELDS_OF_NAMES))
            if kept and content.rstrip().endswith("::"):
                literal_deeper = indent
        words = line[len(line) - kept :]
        if in_table:
            rigid.append(start)
            lines.append(_CELL_WALL.sub(as_gap, words).rjust(len(line), "\n"))
        else:
            lines.append(words.rjust(len(line), " " if kept == len(content) else "\n"))
        start, after_blank = end + 1, not content
    return Prose(without_inline_markup("\n".join(lines)), restarts, rigid)


def without_inline_markup(text: str) -> str:
    """Paint over literals, roles, references and the stars of emphasis."""
    return _INLINE.sub(as_named, text)
