"""The settings of typos."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from predictor.checker.peer_settings.rules import FolderSettings, Rules, expressions
from predictor.checker.settings_files import not_honoured, parsed_toml, strings, table
from predictor.prose.formats import format_called

OWN_FILES = ("typos.toml", "_typos.toml", ".typos.toml")
_SHARED_FILES = {
    "pyproject.toml": ["tool.typos"],
    "Cargo.toml": ["workspace.metadata.typos", "package.metadata.typos"],
}
# The common types of file whose files are not just "*.NAME".
_TYPES = {
    "asciidoc": "*.{adoc,asc}",
    "c": "*.{h,c.in,h.in}",
    "cert": "*.{cer,crt,key,pem}",
    "cmake": "CMakeLists.txt",
    "config": "*.{cfg,ini}",
    "cpp": "*.{cc,cxx,h,hh,hpp,hxx,inl}",
    "csharp": "*.cs",
    "diff": "*.patch",
    "docker": "*Dockerfile*",
    "elixir": "*.{ex,exs,eex,heex}",
    "erlang": "*.{erl,hrl}",
    "go": "go.{mod,work}",
    "html": "*.{htm,ejs}",
    "java": "*.{jsp,properties}",
    "jinja": "*.{j2,jinja2}",
    "js": "*.{cjs,mjs,jsx,vue}",
    "jupyter": "*.ipynb",
    "kotlin": "*.{kt,kts}",
    "license": "{LICEN[CS]E,COPYING,NOTICE}*",
    "lisp": "*.{el,scm}",
    "lock": "requirements.txt",
    "make": "{*.mk,*.mak,[Mm]akefile*,GNUmakefile}",
    "man": "*.[0-9]",
    "md": "*.{markdown,mdown,mdx,mkd}",
    "minified": "*.min.*",
    "ocaml": "*.{ml,mli}",
    "perl": "*.{pl,pm,t}",
    "protobuf": "*.proto",
    "py": "{*.pyi,pyproject.toml}",
    "readme": "README*",
    "ruby": "{*.rb,*.rake,*.gemspec,Gemfile,Rakefile}",
    "rust": "{*.rs,Cargo.toml}",
    "sass": "*.scss",
    "sh": "*.{bash,ksh,env}",
    "tex": "*.{bib,cls,ltx,sty}",
    "ts": "*.{cts,mts,tsx}",
    "typst": "*.typ",
    "vimscript": "*.vim",
    "xml": "*.{dtd,xhtml,xsd,xsl,xslt}",
    "yaml": "*.yml",
}
_PLAIN_TYPES = ("csv", "json", "jsonl", "log", "pdf", "svg")  # that are no format of ours


def read(found: FolderSettings) -> None:
    for name, places in _SHARED_FILES.items():
        document = found.document(found.folder / name, parsed_toml, "typos")
        for place in places:
            _add(found, found.folder / name, table(document, *place.split(".")))
    for name in OWN_FILES:
        _add(found, found.folder / name, found.document(found.folder / name, parsed_toml))


def _add(found: FolderSettings, file: Path, section: dict[str, Any]) -> None:
    if globs := strings(table(section, "files").get("extend-exclude")):
        found.add(found.matching(file, globs)).excludes = True
    default = table(section, "default")
    if default:  # first, so that a type's rules overrule it
        _fill(found.add(), file, default)
    checked = []  # the types that ask to be checked, in case the default is not to
    for name in table(section, "type"):
        part = table(section, "type", name)
        globs = strings(part.get("extend-glob"))
        if not (globs or name in _TYPES or name in _PLAIN_TYPES or format_called(name)):
            not_honoured(file, f"type.{name}", "needs extend-glob, if its files are not *." + name)
        rules = found.add(found.matching(file, [f"*.{name}", *strings(_TYPES.get(name)), *globs]))
        rules.excludes = part.get("check-file") is False
        checked += [rules.scope] if part.get("check-file") else []
        _fill(rules, file, part)
    if default.get("check-file") is False:
        found.add(lambda path: not any(scope(path) for scope in checked)).excludes = True


def _fill(rules: Rules, file: Path, part: dict[str, Any]) -> None:
    def patterns(name: str) -> list[str]:
        return [_from_rust(each) for each in strings(part.get(name))]

    words, names = table(part, "extend-words"), table(part, "extend-identifiers")
    rules.words += [old for old, new in words.items() if old == new]
    if kept := [re.escape(old) for old, new in names.items() if old == new]:
        rules.names += expressions(file, [f"^(?:{'|'.join(kept)})$"])
    for old, new in (words | names).items():
        if not (new and isinstance(new, str)):
            not_honoured(file, f"the word {old!r}", "has no replacement")
        elif new != old:
            rules.replacements[old] = new
    # The flag V1 gives `&&` and `--` their meaning in a class, as in Rust.
    rules.names += expressions(file, patterns("extend-ignore-identifiers-re"), "V1")
    rules.names += expressions(file, patterns("extend-ignore-words-re"), "V1")
    rules.protect += expressions(file, patterns("extend-ignore-re"), "V1")
    if isinstance(checks_name := part.get("check-filename"), bool):
        rules.checks_name = checks_name
    if part.get("locale", "en") != "en":
        not_honoured(file, "locale", "is called dialect in predictor's settings")


def _from_rust(pattern: str) -> str:
    """Rust's flag R is for CRLF, which is gone by then. Its `\\x{41}` is `\\U00000041`."""
    pattern = re.sub(r"(?<!\\)\(\?([a-z]*)R([a-z]*)(?=[:)])", r"(?\1\2u", pattern)
    return re.sub(r"\\[xu]\{(\w{1,8})\}", lambda found: rf"\U{found[1]:0>8}", pattern)
