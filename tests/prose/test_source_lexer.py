"""The lexer of comments and strings, against its slow twins: Pygments and Python's tokenizer."""

import io
import re
import tokenize

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String

from predictor.prose import find_prose
from predictor.prose.formats import DOCUMENTS, format_of
from predictor.prose.source.kinds import COMMENT
from predictor.prose.source.languages import BY_NAME, LANGUAGES
from predictor.prose.source.lexer import Lexer
from support.needs import ROOT

pytestmark = pytest.mark.kernels

# Statements that may follow each other in any order. YES is in a comment, and NO is not.
C = ["// YES\n", '/* YES\n * " YES */', 'f("// NO \\" /* NO");', "f('\"', '\\'');", "a = b / c;"]
SCRIPT = [*C, "f(`\n// NO ${ {a: `}`}.a } // NO`);", 'f(/[/"]\\/\\/ NO/);', "f('// NO');"]
HASH = ["# YES ' \"\n", 'f("# NO \\" # NO")']
DASHES = ["-- YES ' \"\n", 'f "-- NO \\" -- NO"']
STATEMENTS = {
    "c": C,
    "cpp": [*C, 'f(R"x(" )" // NO\n)x");', "a = 1'000; // YES '\n"],
    "csharp": [*C, 'f(@"\\", @"a "" // NO\n// NO");'],
    "java": [*C, 'f("""\n " // NO\n""");'],
    "kotlin": C,
    "scala": [*C, "/* /* YES */ YES */", 'f("""\n// NO""")'],
    "go": [*C, "f(`\\`, `\n// NO`)"],
    "rust": [*C, "fn f<'a>(x: &'a u8) {}", 'f(r#"" // NO"#, r"\\");', "/* /* YES */ YES */"],
    "swift": [*C[:3], 'f("\\(g("// NO"))")', "/* /* YES */ YES */"],
    "dart": [*C, "f(r'\\', '${g('// NO')}');", "f('''\n// NO''');"],
    "zig": [C[0], *C[2:], "\\\\ // NO\n"],
    "javascript": SCRIPT,
    "typescript": [*SCRIPT, "a = <T>b;"],
    "python": [*HASH, "f('''\n# NO''')", 'f(r"\\"# NO", f"{a:#x} # NO")'],
    "ruby": [*HASH, 'f("#{g("# NO")}")', "f(<<~A)\n  # NO\n  A\n", "f(%w(# (a) NO), /'# NO/)"],
    "perl": [*HASH, "$a = $#b;", "$a =~ s/'/# NO/;", 'print <<"A";\n# NO\nA\n', "f(q{{}# NO});"],
    "bash": [
        "# YES '\n",
        "echo ${#NO} a#NO \\' '\\'",
        'echo "$(f "a # NO")"',
        "cat <<A\n# NO\nA\n",
    ],
    "r": [*HASH, "f('\n# NO')"],
    "julia": [*HASH, "#= #= YES =# YES =#", "f(a', '#')"],
    "elixir": [*HASH, 'f(?#, ~r/"# NO/, "#{"# NO"}")'],
    "powershell": ["# YES '\n", "<# YES\nYES #>", 'f "`" # NO"', "f @'\n' # NO\n'@\n"],
    "lua": [*DASHES, "--[==[ ]] YES\nYES ]==]", "f[[\n-- NO]]"],
    "haskell": [*DASHES, "{- {- YES -} YES -}", "f' a --> NO", "f '\"'"],
    "sql": [DASHES[0], "select 'a '' -- NO';", "/* YES */"],
    "ocaml": ["(* (* YES *) YES *)", 'f "(* NO"', "let f (a : 'a) = '\"'"],
    "erlang": ["% YES '\n", 'f("% NO", $%, $").'],
    "clojure": ['; YES "\n', '(f "; NO" \\; \\")'],
    "css": ["/* YES */", 'a { b: "/* NO"; c: url(//NO) }'],
    "toml": [HASH[0], "a = '\\' # YES\n", 'a = """\n# NO"""'],
}


def comments(text, language):
    row = BY_NAME[language]
    lexemes = Lexer(text, row.rules, row.docstrings).lexemes
    return [(start, end) for kind, start, _, _, end in lexemes if kind == COMMENT]


def marked(text, spans):
    """The places of each YES and NO within the spans."""
    return [found.start() for span in spans for found in re.compile("YES|NO").finditer(text, *span)]


@pytest.mark.parametrize("language", STATEMENTS)
@given(data=st.data())
def test_comments_are_those_that_pygments_finds(language, data):
    text = "\n".join(data.draw(st.lists(st.sampled_from(STATEMENTS[language]), max_size=8))) + "\n"
    tokens = get_lexer_by_name(language).get_tokens_unprocessed(text)
    twin = [
        (at, at + len(value)) for at, kind, value in tokens if kind in Comment or kind is String.Doc
    ]
    wanted = [found.start() for found in re.finditer("YES", text)]
    assert marked(text, comments(text, language)) == wanted == marked(text, twin)


def test_comments_are_those_that_python_finds():
    for path in sorted(ROOT.glob("predictor/prose/**/*.py")):
        text = path.read_text("utf-8")
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        twin = [token.string for token in tokens if token.type == tokenize.COMMENT]
        assert [text[start:end] for start, end in comments(text, "python")] == twin


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("bash", "cat <<A <<'B'\n# NO\nA\n# NO\nB\n# YES\necho $((1 << a)) <<<b\n# YES"),
        ("bash", "cat <<-A\n# NO\n\tA\n# YES\ncat <<A\n# NO"),
        ("ruby", "a << b # YES\nf(/#{'/'}/) # YES\n=begin\nYES\n=end\n__END__\n# NO"),
        ("php", "// NO <?php // YES\n#[NO]\nf(<<<'A'\n// NO\nA); ?> it's // NO <?php # YES"),
        ("python", 'f"{a["#NO"]}" # YES\n"NO\n# YES'),
        ("csharp", 'f(""""\n""" // NO\n"""", $"{g("//NO")}"); // YES'),
        ("kotlin", 'f("${g("// NO")}", """\\""") // YES'),
        ("swift", 'f(#"\\" // NO"#) // YES'),
        ("javascript", "a++ / 2 // YES\nif (a) /'/.test(b) // YES\nreturn /\\// // YES"),
        ("tsx", "let f: <Key>(a: Key) => NO // YES\nNO // YES"),
        ("nix", "''\n''${a} # NO\n'' # YES"),
        ("terraform", "a = <<-A\n# NO\n  A\n# YES"),
        ("cmake", "#[[ YES\nYES ]] f([=[ # NO ]=])"),
        ("vim", '" YES\nlet a = "NO"'),
        ("fortran", "print *, '!NO' ! YES"),
    ],
)
def test_forms_that_hide_a_comments_mark(language, text):
    words = re.findall("YES|NO", find_prose(text, language).mask)
    assert words == ["YES"] * text.count("YES")


@pytest.mark.parametrize("row", LANGUAGES, ids=lambda row: row.names.split()[0])
@given(data=st.data())
def test_any_text_keeps_its_length_and_its_words(row, data):
    marks = {mark for rule in row.rules for mark in (rule.opener, rule.closer, rule.hole)}
    pieces = [*sorted(marks), *"\n \\(){}<>/😀", "It is the WORD "]
    text = "".join(data.draw(st.lists(st.sampled_from(pieces), max_size=25)))
    mask = find_prose(text, row.names.split()[0]).mask
    assert len(mask) == len(text)
    assert all(text.startswith("WORD", found.start()) for found in re.finditer("WORD", mask))


def test_no_two_formats_claim_one_name():
    names = [name for row in LANGUAGES for name in row.names.split()]
    names += [name for key, row in DOCUMENTS.items() for name in (key, *row.aliases.split())]
    assert len(names) == len(set(names))
    for row in LANGUAGES:
        assert {format_of(file) for file in row.files.split()} <= {row.names.split()[0]}


def test_the_manual_lists_every_format():
    page = (ROOT / "docs/formats.md").read_text("utf-8")
    names = [*DOCUMENTS, *(row.names.split()[0] for row in LANGUAGES)]
    assert [name for name in names if f"`{name}`" not in page] == []
