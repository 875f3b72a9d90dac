"""The comments that are checked but never changed.

They are legal notices, what a test expects a program to print, what a library reads in a docstring,
and those that may be no comments.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from predictor.prose.source.comments import Comment
from predictor.prose.source.kinds import COMMENT
from predictor.prose.source.languages import Syntax
from predictor.results import ProtectedSpan

_REACH = 200  # characters of the code before a comment that are looked at
IN_LITERAL = "what looks like a comment may be a part of a string"
_LEGAL = "it is in a copyright or licence notice"
_FOR_A_LIBRARY = "a library may read this part of the docstring"
_EXPECTED = "it is a test's expected output"

_NOTICE = re.compile(
    r"""copyright(?:[ :]+(?:\(c\)|\d{4}|by\b)|text:) | © | \(c\)[ ]\d{4}
      | \n(?:=head\d)?[^\w\n]{0,40}(?:copyright|licen[cs]e)\b
      | spdx-license | @license | @preserve | all[ ]rights[ ]reserved | public[ ]domain
      | licen[cs]ed[ ](?:under|to) | under[ ]the[ ](?:terms|.{1,30}licen[cs]e) | public[ ]licen[cs]e
      | free[ ]software | permission[ ](?:is[ ]hereby|to[ ]use,) | redistributions?[ ](?:and|of|in)
      | without[ ](?:any[ ])?warrant | warranties
    """,
    re.VERBOSE,
)
# Each of these starts what a test compares with a program's output, which ends with the line.
_EXPECTATION = re.compile(
    r"""(?: //(?:\[[\w,-]+\])?[~@]                                  # rustc
          | (?://|/\*|\#|--|;)[ ]?
              (?: (?:want|ERROR|GC_ERROR)[ ](?:\w+:)?["`]           # Go
                | [EWN]:[ ] | (?i:expect(?:ed)?|std(?:out|err)):    # mypy, and many others
                | =>[ ] | \$Expect )
          | \#>[ ]                                                  # knitr
          | CHECK[\w-]{0,40}: | RUN: | -(?:NEXT|NOT|SAME|DAG|LABEL):  # FileCheck
          | expected-(?:error|warning|note|remark) | \{[ ]dg-       # Clang and GCC
        ).*""",
    re.VERBOSE,
)
_ANY_PREFIX = re.compile(r"\b[A-Z][A-Z\d_-]{0,40}:.*")  # a test may tell FileCheck its own prefixes
_OUTPUT = re.compile(r"\s*(?:unordered )?output:", re.IGNORECASE)  # Go compares all that follows
# Docopt makes a program's commands of its usage, and PLY makes a grammar of "rule : a b | c".
_READ_BY_PROGRAMS = re.compile(
    r"""\n[ \t]*(?: [Uu](?:sage|SAGE):\s*.*(?:\n[ \t]*\S.*)* | (?:\w+[ ]+:|\|)[ ].* )
      | \[default:[^\[\]\n]*
    """,
    re.VERBOSE,
)


def protected_in(text: str, comments: list[Comment], language: Syntax) -> Iterator[ProtectedSpan]:
    """The read-only parts of a file's comments and docstrings."""
    expectations = [_EXPECTATION, _ANY_PREFIX] if "FileCheck" in text else [_EXPECTATION]
    for kind, start, content, _ in comments:
        end = start + len(content)
        notice = _NOTICE.search(f"\n{content.lower()}")
        if kind != COMMENT:
            if notice:  # a manual or a module's description may well end with one
                first = content.rfind("\n", 0, notice.start()) + 1
                yield ProtectedSpan(start + first, end, _LEGAL)
            for found in _READ_BY_PROGRAMS.finditer(f"\n{content}"):
                first, last = max(found.start() - 1, 0), found.end() - 1
                yield ProtectedSpan(start + first, start + last, _FOR_A_LIBRARY)
        elif notice:
            yield ProtectedSpan(start, end, _LEGAL)
        elif language.has_banners and text.startswith("/*!", start):
            yield ProtectedSpan(start, end, "it is in a comment that tools are told to keep")
        elif _OUTPUT.match(content):
            yield ProtectedSpan(start, end, _EXPECTED)
        elif _closes_code(text[max(start - _REACH, 0) : start], content):
            yield ProtectedSpan(start, end, IN_LITERAL)
        else:
            for pattern in expectations:
                for found in pattern.finditer(text, start, end):
                    yield ProtectedSpan(*found.span(), _EXPECTED)


def _closes_code(before: str, comment: str) -> bool:
    """Whether a comment closes a quote or a bracket that its line has opened, as in `%x{a # b}`."""
    code, rest = before.rpartition("\n")[2], comment.partition("\n")[0]
    return bool(code.strip()) and (
        any(code.count(quote) % 2 and rest.count(quote) % 2 for quote in "\"'`")
        or any(
            code.count(opener) > code.count(closer) and rest.count(closer) > rest.count(opener)
            for opener, closer in ("()", "[]", "{}")
        )
    )
