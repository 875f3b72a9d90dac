"""Which files are a project's own to change, as their paths and first lines tell.

A file that is surely generated or another's is *passed over*. One whose exact text may matter, or
that is only perhaps another's, is *read-only*: it is checked, and never fixed.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from predictor.checker.dependencies import MANIFESTS
from predictor.checker.paths import Patterns, is_pattern
from predictor.checker.settings_files import text_in
from predictor.prose.formats import DOCUMENTS, format_of

GENERATED, VENDORED = "generated", "vendored"
HEAD_LENGTH = 3000  # characters in which a file says what it is

# Folders, by their names in small letters.
_OF_OTHERS = re.compile(
    r"[_.]?(?:(?:third|3rd)[_-]?party|vendored)|_vendor|node_modules|bower_components"
    r"|(?:site|dist)-packages|\.yarn"
)
_PERHAPS_OF_OTHERS = re.compile(r"vendors?|_?extern(?:als?)?|_?deps|pods|subprojects")
_OF_ASSETS = re.compile(r"_?static|assets|public|wwwroot|js|javascripts|css|stylesheets|libs?")
_OF_TESTS = re.compile(r"_*tests?_*|testsuites?")
_OF_EXAMPLES = re.compile(r"specs?|docs?")  # their data folders too may hold wrong code on purpose
_OF_TEST_DATA = re.compile(r"test[_-]?(?:data|files|fixtures)|__(?:\w*snapshots|fixtures)__")
_OF_DATA = re.compile(
    r"_?data(?:sets?)?|corpus|corpora|fixtures?|expected|expectations|goldens?|snapshots?|cassettes"
)
_OF_CASES = re.compile(r"(?:in|out)puts?|baselines?|(?:test)?cases|samples|resources|files|ui")
_OF_LICENCES = re.compile(r"licen[cs]es?|legal")
_OF_MIGRATIONS = re.compile(r"migrat(?:e|ions?)|change(?:log|set)s?")

# Files, by their names.
_CREDITS = re.compile(r"(?:AUTHORS|CONTRIBUTORS|CREDITS|MAINTAINERS|THANKS|CODEOWNERS|\.mailmap)\b")
_GENERATED_FILE = re.compile(
    r"(?:[.-]lock(?:\.json|\.yaml)?|\.(?:min|pb|generated|[dD]esigner)\.\w+|\.map|\.svg"
    r"|_pb2(?:_grpc)?\.pyi?|\.(?:g|freezed)\.dart|^go\.sum|^aclocal\.m4)$"
)
_COPIED_TOOL = re.compile(
    r"config\.(?:guess|sub|rpath)|ltmain\.sh|install-sh|depcomp|(?:gradlew|mvnw)(?:\.bat|\.cmd)?"
)
_BUILT_FOR_THE_WEB = (".js", ".mjs", ".cjs", ".d.ts", ".css", ".html")
_LICENCE = re.compile(
    r"(?i)(?<![a-z])(?:(?:un)?licen[cs]es?|copying\d?|copyright|notices?|patents|eula)(?![a-z])"
    r"|^(?:[al]?gpl|gfdl|mpl|apache|bsd|mit|ofl|cc0|cc-by[a-z-]*)(?:[-v]?[\d.]+)?(?:\.txt)?$"
    r"|^third[_-]?party"
)
_EXPECTATION = re.compile(
    r"(?i)\.(?:snap|golden|expected|approved|verified|stdout|stderr)(?:\.|$)"
    r"|(?<![a-z])(?:expected|golden)(?![a-z]).*\.txt$"
)
_TEST_PROGRAM = re.compile(r"test_.*|.*(?:[_.](?:test|spec)|Tests?)\.\w+|conftest\.py")
_VERSIONED_SQL = re.compile(r"(?:[VUB][\d._]+|R)__.*\.sql")

# First lines. A program that writes such a line has it in a string, so only comments count.
_BLOCK_COMMENT = r"<!--[\s\S]*?(?:-->|\Z)"
_LEADING_COMMENTS = re.compile(
    rf"(?:\s|{_BLOCK_COMMENT}|/\*[\s\S]*?(?:\*/|\Z)|<\?(?:php|xml.*)"
    r'|r?"""[\s\S]*?(?:"""|\Z)'
    r"""|(?:#|//|--|;|%|\(\*|\{-|\.\. |\.\\"|dnl |package ).*)*"""
)
_SAYS_GENERATED = re.compile(
    r"(?im)(?:^|[.:!] )[^\w\n]{0,80}"
    r"(?:th(?:is|ese) (?:\w+ ){0,2}(?:(?:is|was|are|were|has been) )?|(?:code|file|\S+\.\w+) )?"
    r"(?:an? )?(?:(?:auto(?:matically)?|machine)[- ]?)?generated\b"
)
_SAYS_HANDS_OFF = re.compile(
    r"(?i)\b(?:do not|don't|never|not be) (?:\w+ )?(?:edit|modif|change)|will be (?:lost|overwr)"
)
_MARK_OF_A_TOOL = re.compile(
    r"(?m)^[^\w\n]{0,80}@generated\b|<auto-?generated|A Bison parser, made by"
    r"|[gG]enerated (?:automatically )?by (?:GNU Autoconf|automake|Doxygen|Cython|flex|javadoc"
    r"|Pod::Man|help2man|roxygen2|the protocol buffer compiler)\b"
)
_WARNS_OFF = re.compile(
    r"(?im)^[ \t]*(?:#|//|/?\*|--|;).{0,40}?(?:do not edit|this file .{0,30}generated)"
)
_GENERATOR_OF_A_PAGE = re.compile(r"""(?i)<meta name=["']?generator["']? content=["'][^"'{<$]""")
_BANNER_OF_A_RELEASE = re.compile(r"/\*![^/]{0,200}?\bv?\d+\.\d+\.\d+")


class Ownership:
    """Judges the files below a top folder. Paths are absolute, and a text's start is enough."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._attributes = cache(self._attributes_above)
        self._of_folder = cache(self._reason_of_folder)

    def reason_of_path(self, path: Path) -> str | None:
        """Why a file is passed over without being opened."""
        folder = path.parent
        reasons = (self._of_folder(folder), self._reason_of_name(path))
        marks = self._marks(path) if self._attributes(folder) else {}
        marked = (reason for reason in (*marks, *reasons) if reason and marks.get(reason, True))
        return next(marked, None)

    def reason_of_text(self, path: Path, text: str) -> str | None:
        """Why a file is passed over for its first lines."""
        name, head = path.name, text[:HEAD_LENGTH]
        is_generated = (
            (name.endswith(_BUILT_FOR_THE_WEB) and _BANNER_OF_A_RELEASE.match(head))
            or (name.endswith((".html", ".htm")) and _GENERATOR_OF_A_PAGE.search(head))
            or _says_it_is_generated(_header(name, head))
        )
        return GENERATED if is_generated and self._marks(path).get(GENERATED, True) else None

    def is_read_only(self, path: Path, text: str, is_claimed: bool = False) -> bool:
        """Whether a file is test data, data, a licence, or perhaps not written here.

        The last does not count if the file `is_claimed` by the settings, or by .gitattributes.
        """
        name, folders = path.name, self._folders(path.parent)
        format = format_of(name, text)
        is_code = format is not None and (format == "vue" or format not in DOCUMENTS)
        is_data = not is_code and not name.lower().startswith("readme")
        in_tests = _has(folders, _OF_TESTS)
        is_a_case = _has(folders, _OF_TESTS, _OF_EXAMPLES) and not _TEST_PROGRAM.fullmatch(name)
        is_claimed |= False in self._marks(path).values()
        return bool(
            _has(folders, _OF_TEST_DATA)
            or _EXPECTATION.search(name)
            or (is_data and (in_tests or _has(folders, _OF_DATA, _OF_LICENCES)))
            or (is_a_case and _has(folders, _OF_DATA, _OF_CASES))
            or (not is_code and _LICENCE.search(name))
            or _VERSIONED_SQL.fullmatch(name)  # its checksum is recorded when it is applied
            or (name.endswith((".sql", ".xml")) and _has(folders, _OF_MIGRATIONS))
            or (not is_claimed and ("vendor" in folders or name == "configure"))
            or (not is_claimed and _SAYS_GENERATED.search(_header(name, text)))
            or (not is_claimed and is_code and _WARNS_OFF.search(text, 0, HEAD_LENGTH))
        )

    def _reason_of_name(self, path: Path) -> str | None:
        name = path.name
        if _CREDITS.match(name):
            return "of names"
        if _COPIED_TOOL.fullmatch(name):
            return VENDORED
        is_generated = (
            _GENERATED_FILE.search(name)
            or (name == "configure" and path.with_name("configure.ac").exists())
            or (name.endswith(_BUILT_FOR_THE_WEB) and "dist" in self._folders(path.parent))
        )
        return GENERATED if is_generated else None

    def _reason_of_folder(self, folder: Path) -> str | None:
        """A name such as "vendor" may be a shop's own code, so it needs a second sign."""
        if not (names := self._folders(folder)):
            return None
        if reason := self._of_folder(folder.parent):
            return reason
        if names[-1].strip("_") == "generated":
            return GENERATED
        is_vendored = (
            _OF_OTHERS.fullmatch(names[-1])
            or (names[-1] == "vendor" and self._may_hold_packages(folder.parent))
            or (_has(names[-2:], _PERHAPS_OF_OTHERS) and _holds_a_licence(folder))
        )
        return VENDORED if is_vendored else None

    def _may_hold_packages(self, folder: Path) -> bool:
        is_a_package = any(os.path.exists(folder / name) for name in MANIFESTS)
        return folder == self._top or is_a_package or _has([folder.name], _OF_ASSETS)

    def _folders(self, folder: Path) -> list[str]:
        """The names from below the top down to a folder."""
        return [name.lower() for name in folder.parts[len(self._top.parts) :]]

    def _marks(self, path: Path) -> dict[str, bool]:
        """What .gitattributes says of a file, as in {"vendored": False}. The last line wins."""
        lines = self._attributes(path.parent)
        return {mark: is_set for files, mark, is_set in lines if files.match(path)}

    def _attributes_above(self, folder: Path) -> list[tuple[Patterns, str, bool]]:
        lines = list(self._attributes(folder.parent)) if self._folders(folder) else []
        for line in text_in(folder / ".gitattributes").splitlines():
            if (found := re.match(r'\s*(?:"(.+?)"|([^\s#]\S*))(.*)', line)) and "linguist" in line:
                glob = found[1] or found[2]
                marks = re.findall(r"([-!]?)linguist-(generated|vendored)(=false)?", found[3])
                lines += [
                    (Patterns(folder, [glob]), mark, not (minus or false))
                    for minus, mark, false in marks
                    if is_pattern(glob)
                ]
        return lines


def _says_it_is_generated(header: str) -> bool:
    """A scaffold that people go on to edit also says "generated by", but it allows changes."""
    is_forbidding = _SAYS_HANDS_OFF.search(header) and _SAYS_GENERATED.search(header)
    return bool(is_forbidding or _MARK_OF_A_TOOL.search(header))


def _header(name: str, text: str) -> str:
    """The comments at the start of a file, if they may say that it is generated."""
    head = text[:HEAD_LENGTH]
    if "generated" not in head.lower():
        return ""
    format = format_of(name, head)
    if format in ("markdown", "html"):  # where "#" is no comment, and front matter may come first
        before_examples = re.split("```|~~~|<pre", head)[0]
        return "\n".join(re.findall(f"(?m)^{_BLOCK_COMMENT}", before_examples))
    found = _LEADING_COMMENTS.match(head)
    return found[0] if found and format != "commit" else ""


def _has(names: Sequence[str], *patterns: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(name) for name in names for pattern in patterns)


def _holds_a_licence(folder: Path) -> bool:
    return any(re.match(r"(?i)licen[cs]e|copying", file.name) for file in folder.glob("[LlCc]*"))
