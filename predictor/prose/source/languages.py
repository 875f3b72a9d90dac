"""The table of languages: how each is known, and how it writes comments and strings."""

from __future__ import annotations

from typing import NamedTuple

from predictor.prose.source import rules as r
from predictor.prose.source.kinds import (
    AFTER_SPACE,
    CODE,
    COMMENT,
    LINE_START,
    MARGIN,
    STRING,
    WORD_START,
)
from predictor.prose.source.rules import (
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


class Syntax(NamedTuple):
    """One row of the table."""

    names: str  # its own name, then those that editors and `#!` lines call it by
    files: str  # the endings of its files (".c") and their whole names ("Makefile")
    rules: Rules
    docstrings: bool = False  # a string that is a whole statement documents the code
    is_data: bool = False  # only the strings under keys such as "description" are read
    after_code: str = ""  # a comment that this follows is code
    code_from: str = ""  # a file is not in the language until this mark
    has_banners: bool = False  # /*! starts a comment that a minifier keeps, or that MySQL runs


_DOUBLE = quoted('"')
_PLAIN_DOUBLE = quoted('"', escape="")
_PLAIN_QUOTES = quoted('"', "'", escape="")
_DASHES = line("--")
_OWN_LINE_HASH = line("#", where=LINE_START)
_TRIPLES = long('"""', "'''")

LANGUAGES = [
    # The family of C
    Syntax("c", ".c .idc .xs .xbm .xpm", C),
    Syntax("cpp c++", ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc", r.CPP),
    Syntax("cuda cu cuda-cpp", ".cu .cuh", r.CPP),
    Syntax("arduino", ".ino", r.CPP),
    Syntax("objective-c objc objectivec", ".m", C),
    Syntax("objective-c++ objective-cpp objcpp", ".mm", r.CPP),
    Syntax("glsl hlsl wgsl", ".glsl .vert .frag .geo .hlsl .hlsli .wgsl .metal", C),
    Syntax("csharp c# cs", ".cs .csx", r.CSHARP),
    Syntax("java", ".java .aj", long('"""') + C),
    Syntax("kotlin", ".kt .kts", r.KOTLIN),
    Syntax("scala", ".scala .sbt .sc", r.KOTLIN),
    Syntax("groovy gradle", ".groovy .gradle Jenkinsfile", SLASHES + _TRIPLES + QUOTES + r.REGEX),
    Syntax("go golang", ".go", C + raw("`"), after_code='import "C"'),
    Syntax("rust rs", ".rs", r.RUST),
    Syntax("swift", ".swift", r.SWIFT),
    Syntax("dart", ".dart", r.DART),
    Syntax(
        "d",
        ".d .di",
        SLASHES + nested("/+", "+/") + raw("`") + raw('r"', '"') + long('"') + CHARACTER,
    ),
    Syntax("zig", ".zig .zon", line("//") + shaped(CODE, "\\\\", ".*") + _DOUBLE + CHARACTER),
    Syntax("odin", ".odin", NESTED_SLASHES + raw("`") + _DOUBLE + CHARACTER),
    Syntax("vala", ".vala .vapi", raw('"""') + C),
    Syntax("haxe", ".hx", SLASHES + long('"', "'")),
    Syntax("gleam", ".gleam", line("//") + long('"')),
    Syntax("rescript reason", ".res .resi .re .rei", C + long("`")),
    Syntax("solidity", ".sol", SLASHES + QUOTES),
    Syntax("protobuf proto thrift", ".proto .thrift .fbs .idl .aidl", SLASHES + QUOTES),
    Syntax("yacc bison antlr", ".y .yy .g4", C),
    Syntax("swig", ".swg", C),
    Syntax("verilog systemverilog", ".v .sv .svh .vh", SLASHES + _DOUBLE),
    Syntax("devicetree dts", ".dts .dtsi", C),
    Syntax(
        "javascript js jsx javascriptreact node nodejs",
        ".js .jsx .mjs .cjs .jsm",
        r.TYPESCRIPT + r.JSX,
        has_banners=True,
    ),
    Syntax("typescript ts deno", ".ts .mts .cts", r.TYPESCRIPT, has_banners=True),
    Syntax("tsx typescriptreact", ".tsx", r.TYPESCRIPT + r.JSX, has_banners=True),
    Syntax("qml actionscript", ".qml .qbs .as", r.TYPESCRIPT),
    Syntax("php", ".php .php3 .php4 .php5 .phtml", r.PHP, code_from="<?"),
    # Scripts
    Syntax("python py pypy", ".py .pyi .pyw .sage SConstruct SConscript", r.PYTHON, True),
    Syntax("cython pyrex", ".pyx .pxd .pxi", r.PYTHON, True),
    Syntax("starlark bazel", ".bzl .star .bazel BUILD WORKSPACE BUCK", r.PYTHON, True),
    Syntax("mojo", ".mojo", r.PYTHON, True),
    Syntax("gdscript", ".gd", r.PYTHON, True),
    Syntax(
        "ruby rb",
        ".rb .rbw .rake .gemspec .ru .podspec Rakefile Gemfile Vagrantfile Podfile Brewfile",
        r.RUBY,
    ),
    Syntax("crystal", ".cr", r.RUBY),
    Syntax("perl pl", ".pl .pm .perl .pod .t", r.PERL),
    Syntax("lua luau luajit", ".lua .luau .rockspec", r.LUA),
    Syntax(
        "r rscript splus",
        ".r .Rprofile",
        line("#'", "#")
        + fenced(STRING, 'r"', r"(-{0,9})[(\[{]", r'[)\]}]\1"', WORD_START)
        + long('"', "'", "`"),
    ),
    Syntax(
        "julia", ".jl", nested("#=", "=#") + HASH + long('"""', '"', hole="$(") + CHARACTER, True
    ),
    Syntax(
        "nim nimrod", ".nim .nims", nested("#[", "]#") + HASH + raw('"""') + _DOUBLE + CHARACTER
    ),
    Syntax(
        "coffeescript coffee",
        ".coffee",
        fenced(COMMENT, "###", "(?!#)", "###")
        + HASH
        + _TRIPLES
        + long('"', "'")
        + raw("///", kind=CODE)
        + r.REGEX,
    ),
    Syntax(
        "bash sh shell shellscript zsh ksh dash ash",
        ".sh .bash .zsh .ksh .bats .ebuild .eclass .bashrc .zshrc .profile PKGBUILD",
        r.SHELL,
    ),
    Syntax("tcsh csh", ".tcsh .csh", r.SHELL),
    Syntax("fish", ".fish", SPACED_HASH + r.ESCAPE + long('"', "'")),
    Syntax(
        "powershell pwsh",
        ".ps1 .psm1 .psd1",
        block("<#", "#>")
        + SPACED_HASH
        + raw('@"', '\n"@')
        + raw("@'", "\n'@")
        + long('"', escape="`", hole="$(")
        + raw("'"),
    ),
    Syntax(
        "batch bat dosbatch", ".bat .cmd", line("::", "REM ", "rem ", "@rem ", where=LINE_START)
    ),
    Syntax("awk gawk", ".awk", HASH + _DOUBLE + r.REGEX),
    Syntax("sed", ".sed", _OWN_LINE_HASH),
    Syntax(
        "tcl tclsh wish expect",
        ".tcl .exp",
        _OWN_LINE_HASH + line(";#", "; #") + r.ESCAPE + _DOUBLE,
    ),
    Syntax(
        "vim",
        ".vim .vimrc vimrc",
        line('"', where=LINE_START)
        + here_document("<<", "[ ]?trim ", "[ ]?(?:eval )?")
        # A quote that is never closed is no sign of misreading: it is in a comment or a pattern.
        + shaped(STRING, '"', r'(?:(?P<body>(?:[^"\\\n]|\\.)*)"|.*)')
        + shaped(STRING, "'", r"(?:(?P<body>[^'\n]*)'|.*)"),
    ),
    Syntax("applescript", ".applescript", _DASHES + nested("(*", "*)") + long('"')),
    Syntax("autohotkey", ".ahk", line(";", where=AFTER_SPACE) + _PLAIN_DOUBLE),
    # Functional languages
    Syntax("haskell hs", ".hs .hsc", r.HASKELL),
    Syntax("elm purescript", ".elm .purs", raw('"""') + r.HASKELL),
    Syntax("agda idris", ".agda .idr", r.HASKELL),
    Syntax("lean lean4", ".lean", nested("/-", "-/") + _DASHES + long('"') + CHARACTER),
    Syntax(
        "ocaml", ".ml .mli .mll .mly", fenced(STRING, "{", r"([a-z_]{0,30})\|", r"\|\1\}") + r.ML
    ),
    Syntax("sml", ".sml .sig", r.ML),
    Syntax("fsharp f#", ".fs .fsi .fsx", line("//") + raw('"""') + raw('@"', '"') + r.ML),
    Syntax("elixir", ".ex .exs", r.ELIXIR),
    Syntax(
        "erlang escript",
        ".erl .hrl .escript",
        line("%") + shaped(CODE, "$", r"\\?.") + long('"""', '"') + quoted("'"),
    ),
    Syntax("prolog", ".prolog", line("%") + block("/*", "*/") + QUOTES),
    Syntax("common-lisp lisp", ".lisp .cl .asd", r.LISP),
    Syntax("emacs-lisp elisp", ".el .emacs", r.LISP),
    Syntax("scheme racket guile", ".scm .ss .rkt", r.LISP),
    Syntax("dune", "dune dune-project dune-workspace", r.LISP),
    Syntax("clojure clojurescript fennel", ".clj .cljs .cljc .edn .fnl", r.LISP),
    Syntax(
        "nix",
        ".nix",
        HASH
        + block("/*", "*/")
        + long('"', hole="${")
        + shaped(STRING, "''", r"(?P<body>(?:[^']|'(?!')|''['$\\])*)" + r.closed_by("''")),
    ),
    # Science, hardware and older languages
    Syntax(
        "matlab octave",
        "",
        block("%{", "%}") + line("%") + _PLAIN_DOUBLE + quoted("'", escape="", where=WORD_START),
    ),
    Syntax("fortran", ".f90 .f95 .f03 .f08", line("!") + _PLAIN_QUOTES),
    Syntax(
        "fortranfixed", ".f .for", line("C", "c", "*", where=MARGIN) + line("!") + _PLAIN_QUOTES
    ),
    Syntax("ada", ".adb .ads .ada", _DASHES + _PLAIN_DOUBLE + CHARACTER),
    Syntax("vhdl", ".vhd .vhdl", _DASHES + block("/*", "*/") + _PLAIN_DOUBLE + CHARACTER),
    Syntax(
        "delphi pascal",
        ".pas .dpr",
        raw("{$", "}", CODE)
        + block("{", "}")
        + block("(*", "*)")
        + line("//")
        + quoted("'", escape=""),
    ),
    Syntax("vb.net vb vbnet vbscript", ".vb .vbs .bas", line("'") + _PLAIN_DOUBLE),
    Syntax("cobol", ".cob .cbl .cpy", line("*>") + line("      *", where=MARGIN) + _PLAIN_QUOTES),
    Syntax("nasm", ".asm .nasm", line(";") + _PLAIN_QUOTES),
    Syntax("gas asm", ".s", C + line("# ", where=AFTER_SPACE) + line(";", where=LINE_START)),
    Syntax("llvm", ".ll", line(";") + _PLAIN_DOUBLE),
    Syntax("wast wat", ".wat .wast", line(";;") + nested("(;", ";)") + _DOUBLE),
    Syntax("sql mysql postgresql plpgsql tsql", ".sql", r.SQL, has_banners=True),
    # Builds and settings
    Syntax(
        "make makefile",
        ".mk .mak .am Makefile GNUmakefile justfile",
        SPACED_HASH + line("@#") + QUOTES,
    ),
    Syntax(
        "cmake",
        ".cmake CMakeLists.txt",
        fenced(COMMENT, "#[", r"(={0,16})\[", r"\]\1\]")
        + HASH
        + r.ESCAPE
        + long('"')
        + fenced(STRING, "[", r"(={0,16})\[", r"\]\1\]"),
    ),
    Syntax("meson", "meson.build meson_options.txt meson.options", HASH + _TRIPLES + QUOTES),
    Syntax("m4 autoconf", ".m4 .ac", line("dnl ", where=AFTER_SPACE) + _OWN_LINE_HASH),
    Syntax(
        "docker dockerfile",
        ".docker .dockerfile Dockerfile Containerfile",
        _OWN_LINE_HASH + r.SHELL_DOCUMENT + QUOTES,
    ),
    Syntax(
        "terraform hcl tf",
        ".tf .tfvars .hcl",
        HASH
        + SLASHES
        + here_document("<<", "-?", word=r"[A-Za-z_][\w-]{0,60}")
        + quoted('"', hole="${"),
    ),
    Syntax("puppet", ".pp", HASH + block("/*", "*/") + long('"', "'")),
    Syntax("jsonnet", ".jsonnet .libsonnet", SLASHES + HASH + raw("|||") + long('"', "'")),
    Syntax("graphql", ".graphql .gql", HASH + raw('"""') + _DOUBLE),
    Syntax("graphviz dot", ".dot .gv", SLASHES + long('"')),
    Syntax("gherkin cucumber", ".feature", _OWN_LINE_HASH + raw('"""', kind=CODE)),
    Syntax(
        "ini cfg dosini properties",
        ".ini .cfg .inf .properties .editorconfig .desktop .service .socket .timer .gitconfig",
        line("#", ";", where=LINE_START),
    ),
    Syntax(
        "conf nginx apacheconf spec kconfig",
        ".conf .spec .htaccess .gitignore .gitattributes .dockerignore CODEOWNERS Kconfig",
        _OWN_LINE_HASH,
    ),
    Syntax(
        "toml",
        ".toml Pipfile",
        HASH + long('"""') + raw("'''") + _DOUBLE + quoted("'", escape=""),
        is_data=True,
    ),
    Syntax("yaml yml", ".yaml .yml .cff", r.YAML, is_data=True),
    Syntax("json jsonc json5", ".json .jsonc .json5 .webmanifest", SLASHES + QUOTES, is_data=True),
    # Styles and templates
    Syntax("css", ".css", r.CSS, has_banners=True),
    Syntax(
        "scss sass less stylus", ".scss .sass .less .styl", r.CSS + line("//"), has_banners=True
    ),
    Syntax(
        "xml xslt",
        ".xml .xsl .xslt .xsd .wsdl .rss .dtd .plist .csproj .xaml",
        MARKUP_COMMENT + raw("<![CDATA[", "]]>", CODE),
    ),
    Syntax(
        "jinja django twig",
        ".j2 .jinja .jinja2 .twig",
        block("{# ", "#}") + block("{#-", "#}") + block("{#\n", "#}"),
    ),
    Syntax("handlebars", ".hbs .handlebars .mustache", block("{{!--", "--}}") + block("{{!", "}}")),
    Syntax("groff nroff man", ".man .1 .2 .3 .4 .5 .6 .7 .8 .9", line('.\\"', where=MARGIN)),
    Syntax("bibtex bib", ".bib", line("%", where=LINE_START)),
]

# Each language under each of its names.
BY_NAME = {name: language for language in LANGUAGES for name in language.names.split()}
