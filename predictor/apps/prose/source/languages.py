"""The table of languages: how each is known, and how it writes comments and strings."""

from __future__ import annotations

from typing import NamedTuple

from predictor.apps.prose.source import rules as r
from predictor.apps.prose.source.kinds import (
    AFTER_SPACE,
    CODE,
    COMMENT,
    LINE_START,
    MARGIN,
    STRING,
    WORD_START,
)
from predictor.apps.prose.source.rules import (
    CHARACTER,
    HASH,
    MARKUP_COMMENT,
    NESTED_SLASHES,
    QUOTES,
    SLASHES,
    SPACED_HASH,
    C,
    Rules,
    block,
    fenced,
    here_document,
    line,
    long,
    nested,
    quoted,
    raw,
    shaped,
)


class Language(NamedTuple):
    """One row of the table."""

    names: str  # its own name, then those that editors and `#!` lines call it by
    files: str  # the endings of its files (".c") and their whole names ("Makefile")
    rules: Rules
    docstrings: bool = False  # a string that is a whole statement documents the code
    is_data: bool = False  # only the strings under keys such as "description" are read
    after_code: str = ""  # a comment that this follows is code
    code_from: str = ""  # a file is not in the language until this mark


_DOUBLE = quoted('"')
_PLAIN_DOUBLE = quoted('"', escape="")
_PLAIN_QUOTES = quoted('"', "'", escape="")
_DASHES = line("--")
_OWN_LINE_HASH = line("#", where=LINE_START)
_TRIPLES = long('"""', "'''")

LANGUAGES = [
    # The family of C
    Language("c", ".c .idc .xs .xbm .xpm", C),
    Language("cpp c++", ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc", r.CPP),
    Language("cuda cu cuda-cpp", ".cu .cuh", r.CPP),
    Language("arduino", ".ino", r.CPP),
    Language("objective-c objc objectivec", ".m", C),
    Language("objective-c++ objective-cpp objcpp", ".mm", r.CPP),
    Language("glsl hlsl wgsl", ".glsl .vert .frag .geo .hlsl .hlsli .wgsl .metal", C),
    Language("csharp c# cs", ".cs .csx", r.CSHARP),
    Language("java", ".java .aj", long('"""') + C),
    Language("kotlin", ".kt .kts", r.KOTLIN),
    Language("scala", ".scala .sbt .sc", r.KOTLIN),
    Language("groovy gradle", ".groovy .gradle Jenkinsfile", SLASHES + _TRIPLES + QUOTES + r.REGEX),
    Language("go golang", ".go", C + raw("`"), after_code='import "C"'),
    Language("rust rs", ".rs", r.RUST),
    Language("swift", ".swift", r.SWIFT),
    Language("dart", ".dart", r.DART),
    Language(
        "d",
        ".d .di",
        SLASHES + nested("/+", "+/") + raw("`") + raw('r"', '"') + long('"') + CHARACTER,
    ),
    Language("zig", ".zig .zon", line("//") + shaped(CODE, "\\\\", ".*") + _DOUBLE + CHARACTER),
    Language("odin", ".odin", NESTED_SLASHES + raw("`") + _DOUBLE + CHARACTER),
    Language("vala", ".vala .vapi", raw('"""') + C),
    Language("haxe", ".hx", SLASHES + long('"', "'")),
    Language("gleam", ".gleam", line("//") + long('"')),
    Language("rescript reason", ".res .resi .re .rei", C + long("`")),
    Language("solidity", ".sol", SLASHES + QUOTES),
    Language("protobuf proto thrift", ".proto .thrift .fbs .idl .aidl", SLASHES + QUOTES),
    Language("yacc bison antlr", ".y .yy .g4", C),
    Language("swig", ".swg", C),
    Language("verilog systemverilog", ".v .sv .svh .vh", SLASHES + _DOUBLE),
    Language("devicetree dts", ".dts .dtsi", C),
    Language(
        "javascript js jsx javascriptreact node nodejs",
        ".js .jsx .mjs .cjs .jsm",
        r.TYPESCRIPT + r.JSX,
    ),
    Language("typescript ts deno", ".ts .mts .cts", r.TYPESCRIPT),
    Language("tsx typescriptreact", ".tsx", r.TYPESCRIPT + r.JSX),
    Language("qml actionscript", ".qml .qbs .as", r.TYPESCRIPT),
    Language("php", ".php .php3 .php4 .php5 .phtml", r.PHP, code_from="<?"),
    # Scripts
    Language("python py pypy", ".py .pyi .pyw .sage SConstruct SConscript", r.PYTHON, True),
    Language("cython pyrex", ".pyx .pxd .pxi", r.PYTHON, True),
    Language("starlark bazel", ".bzl .star .bazel BUILD WORKSPACE BUCK", r.PYTHON, True),
    Language("mojo", ".mojo", r.PYTHON, True),
    Language("gdscript", ".gd", r.PYTHON, True),
    Language(
        "ruby rb",
        ".rb .rbw .rake .gemspec .ru .podspec Rakefile Gemfile Vagrantfile Podfile Brewfile",
        r.RUBY,
    ),
    Language("crystal", ".cr", r.RUBY),
    Language("perl pl", ".pl .pm .perl .pod .t", r.PERL),
    Language("lua luau luajit", ".lua .luau .rockspec", r.LUA),
    Language(
        "r rscript splus",
        ".r .Rprofile",
        line("#'", "#")
        + fenced(STRING, 'r"', r"(-{0,9})[(\[{]", r'[)\]}]\1"', WORD_START)
        + long('"', "'", "`"),
    ),
    Language(
        "julia", ".jl", nested("#=", "=#") + HASH + long('"""', '"', hole="$(") + CHARACTER, True
    ),
    Language(
        "nim nimrod", ".nim .nims", nested("#[", "]#") + HASH + raw('"""') + _DOUBLE + CHARACTER
    ),
    Language(
        "coffeescript coffee",
        ".coffee",
        fenced(COMMENT, "###", "(?!#)", "###")
        + HASH
        + _TRIPLES
        + long('"', "'")
        + raw("///", kind=CODE)
        + r.REGEX,
    ),
    Language(
        "bash sh shell shellscript zsh ksh dash ash",
        ".sh .bash .zsh .ksh .bats .ebuild .eclass .bashrc .zshrc .profile PKGBUILD",
        r.SHELL,
    ),
    Language("tcsh csh", ".tcsh .csh", r.SHELL),
    Language("fish", ".fish", SPACED_HASH + r.ESCAPE + long('"', "'")),
    Language(
        "powershell pwsh",
        ".ps1 .psm1 .psd1",
        block("<#", "#>")
        + SPACED_HASH
        + raw('@"', '\n"@')
        + raw("@'", "\n'@")
        + long('"', escape="`", hole="$(")
        + raw("'"),
    ),
    Language(
        "batch bat dosbatch", ".bat .cmd", line("::", "REM ", "rem ", "@rem ", where=LINE_START)
    ),
    Language("awk gawk", ".awk", HASH + _DOUBLE + r.REGEX),
    Language("sed", ".sed", _OWN_LINE_HASH),
    Language(
        "tcl tclsh wish expect",
        ".tcl .exp",
        _OWN_LINE_HASH + line(";#", "; #") + r.ESCAPE + _DOUBLE,
    ),
    Language(
        "vim",
        ".vim .vimrc vimrc",
        line('"', where=LINE_START)
        + here_document("<<", "[ ]?(?:trim )?")
        + _DOUBLE
        + quoted("'", escape=""),
    ),
    Language("applescript", ".applescript", _DASHES + nested("(*", "*)") + long('"')),
    Language("autohotkey", ".ahk", line(";", where=AFTER_SPACE) + _PLAIN_DOUBLE),
    # Functional languages
    Language("haskell hs", ".hs .hsc", r.HASKELL),
    Language("elm purescript", ".elm .purs", raw('"""') + r.HASKELL),
    Language("agda idris", ".agda .idr", r.HASKELL),
    Language("lean lean4", ".lean", nested("/-", "-/") + _DASHES + long('"') + CHARACTER),
    Language(
        "ocaml", ".ml .mli .mll .mly", fenced(STRING, "{", r"([a-z_]{0,30})\|", r"\|\1\}") + r.ML
    ),
    Language("sml", ".sml .sig", r.ML),
    Language("fsharp f#", ".fs .fsi .fsx", line("//") + raw('"""') + raw('@"', '"') + r.ML),
    Language("elixir", ".ex .exs", r.ELIXIR),
    Language(
        "erlang escript",
        ".erl .hrl .escript",
        line("%") + shaped(CODE, "$", r"\\?.") + long('"""', '"') + quoted("'"),
    ),
    Language("prolog", ".prolog", line("%") + block("/*", "*/") + QUOTES),
    Language("common-lisp lisp", ".lisp .cl .asd", r.LISP),
    Language("emacs-lisp elisp", ".el .emacs", r.LISP),
    Language("scheme racket guile", ".scm .ss .rkt", r.LISP),
    Language("dune", "dune dune-project dune-workspace", r.LISP),
    Language("clojure clojurescript fennel", ".clj .cljs .cljc .edn .fnl", r.LISP),
    Language(
        "nix",
        ".nix",
        HASH
        + block("/*", "*/")
        + long('"', hole="${")
        + shaped(STRING, "''", r"(?P<body>(?:[^']|'(?!')|''['$\\])*)(?:'')?"),
    ),
    # Science, hardware and older languages
    Language(
        "matlab octave",
        "",
        block("%{", "%}") + line("%") + _PLAIN_DOUBLE + quoted("'", escape="", where=WORD_START),
    ),
    Language("fortran", ".f90 .f95 .f03 .f08", line("!") + _PLAIN_QUOTES),
    Language(
        "fortranfixed", ".f .for", line("C", "c", "*", where=MARGIN) + line("!") + _PLAIN_QUOTES
    ),
    Language("ada", ".adb .ads .ada", _DASHES + _PLAIN_DOUBLE + CHARACTER),
    Language("vhdl", ".vhd .vhdl", _DASHES + block("/*", "*/") + _PLAIN_DOUBLE + CHARACTER),
    Language(
        "delphi pascal",
        ".pas .dpr",
        raw("{$", "}", CODE)
        + block("{", "}")
        + block("(*", "*)")
        + line("//")
        + quoted("'", escape=""),
    ),
    Language("vb.net vb vbnet vbscript", ".vb .vbs .bas", line("'") + _PLAIN_DOUBLE),
    Language("cobol", ".cob .cbl .cpy", line("*>") + line("      *", where=MARGIN) + _PLAIN_QUOTES),
    Language("nasm", ".asm .nasm", line(";") + _PLAIN_QUOTES),
    Language("gas asm", ".s", C + line("# ", where=AFTER_SPACE) + line(";", where=LINE_START)),
    Language("llvm", ".ll", line(";") + _PLAIN_DOUBLE),
    Language("wast wat", ".wat .wast", line(";;") + nested("(;", ";)") + _DOUBLE),
    Language("sql mysql postgresql plpgsql tsql", ".sql", r.SQL),
    # Builds and settings
    Language(
        "make makefile",
        ".mk .mak .am Makefile GNUmakefile justfile",
        SPACED_HASH + line("@#") + QUOTES,
    ),
    Language(
        "cmake",
        ".cmake CMakeLists.txt",
        fenced(COMMENT, "#[", r"(={0,16})\[", r"\]\1\]")
        + HASH
        + r.ESCAPE
        + long('"')
        + fenced(STRING, "[", r"(={0,16})\[", r"\]\1\]"),
    ),
    Language("meson", "meson.build meson_options.txt meson.options", HASH + _TRIPLES + QUOTES),
    Language("m4 autoconf", ".m4 .ac", line("dnl ", where=AFTER_SPACE) + _OWN_LINE_HASH),
    Language(
        "docker dockerfile",
        ".docker .dockerfile Dockerfile Containerfile",
        _OWN_LINE_HASH + here_document("<<", "-?") + QUOTES,
    ),
    Language(
        "terraform hcl tf",
        ".tf .tfvars .hcl",
        HASH + SLASHES + here_document("<<", "-?") + quoted('"', hole="${"),
    ),
    Language("puppet", ".pp", HASH + block("/*", "*/") + long('"', "'")),
    Language("jsonnet", ".jsonnet .libsonnet", SLASHES + HASH + raw("|||") + long('"', "'")),
    Language("graphql", ".graphql .gql", HASH + raw('"""') + _DOUBLE),
    Language("graphviz dot", ".dot .gv", SLASHES + long('"')),
    Language("gherkin cucumber", ".feature", _OWN_LINE_HASH + raw('"""', kind=CODE)),
    Language(
        "ini cfg dosini properties",
        ".ini .cfg .inf .properties .editorconfig .desktop .service .socket .timer .gitconfig",
        line("#", ";", where=LINE_START),
    ),
    Language(
        "conf nginx apacheconf spec kconfig",
        ".conf .spec .htaccess .gitignore .gitattributes .dockerignore CODEOWNERS Kconfig",
        _OWN_LINE_HASH,
    ),
    Language(
        "toml",
        ".toml Pipfile",
        HASH + long('"""') + raw("'''") + _DOUBLE + quoted("'", escape=""),
        is_data=True,
    ),
    Language("yaml yml", ".yaml .yml .cff", r.YAML, is_data=True),
    Language(
        "json jsonc json5", ".json .jsonc .json5 .webmanifest", SLASHES + QUOTES, is_data=True
    ),
    # Styles and templates
    Language("css", ".css", r.CSS),
    Language("scss sass less stylus", ".scss .sass .less .styl", r.CSS + line("//")),
    Language(
        "xml xslt",
        ".xml .xsl .xslt .xsd .wsdl .rss .dtd .plist .csproj .xaml",
        MARKUP_COMMENT + raw("<![CDATA[", "]]>", CODE),
    ),
    Language(
        "jinja django twig",
        ".j2 .jinja .jinja2 .twig",
        block("{# ", "#}") + block("{#-", "#}") + block("{#\n", "#}"),
    ),
    Language(
        "handlebars", ".hbs .handlebars .mustache", block("{{!--", "--}}") + block("{{!", "}}")
    ),
    Language("groff nroff man", ".man .1 .2 .3 .4 .5 .6 .7 .8 .9", line('.\\"', where=MARGIN)),
    Language("bibtex bib", ".bib", line("%", where=LINE_START)),
]

# Each language under each of its names.
BY_NAME = {name: language for language in LANGUAGES for name in language.names.split()}
