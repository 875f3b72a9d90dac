"""Each sample says YES where there is prose and NO where there is none."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, tokenize
from predictor.prose import find_prose, lines_of
from predictor.prose.formats import format_called, format_of
from predictor.prose.masks import Prose
from support.samples import SAMPLES


def words(text, format):
    mask = find_prose(text, format).mask
    assert len(mask) == len(text)
    return [token for token in tokenize(mask) if token.kind == "word"]


@pytest.mark.parametrize("format", SAMPLES)
def test_all_of_the_prose_is_found_and_nothing_else(format):
    text = SAMPLES[format]
    found = {token.start for token in words(text, format) if token.text in ("YES", "NO")}
    wanted = {match.start() for match in re.finditer("YES", text)}
    assert [text[max(at - 20, 0) : at + 3] for at in sorted(found ^ wanted)] == []


@pytest.mark.parametrize("format", SAMPLES)
@given(data=st.data())
def test_a_damaged_file_still_has_its_words_where_they_stand(format, data):
    pieces = [*re.findall(r"\w+|\s+|.", SAMPLES[format]), "\0", "\f", "\ud800", "\u2028", "<![x"]
    text = "".join(data.draw(st.lists(st.sampled_from(pieces), max_size=60)))
    for token in words(text, format):
        assert text[token.start : token.end] == token.text


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "a `b` c"),
        ("rst", "a :b:`b` c"),
        ("latex", "a $b$ c"),
        ("html", "a <tt>b</tt> c"),
    ],
)
def test_words_on_the_two_sides_of_code_are_not_neighbours(format, text):
    tokens = tokenize(find_prose(text, format).mask)
    assert [token.kind for token in tokens] == ["word", "code", "word"]


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("README.MD", "", "markdown"),
        ("README", "", "text"),
        ("index.rst.txt", "", "rst"),
        ("CMakeLists.txt", "", "cmake"),
        ("requirements-dev.txt", "", "ini"),
        ("COMMIT_EDITMSG", "", "commit"),
        ("main.go", "", "go"),
        ("run", "#!/usr/bin/env python3\n", "python"),
        ("table.csv", "", None),
        ("Dockerfile.dev", "", "docker"),
        ("Makefile.in", "", "make"),
        ("CODEOWNERS", "", "conf"),
        ("basic.t", "#!/bin/sh\n", "bash"),
    ],
)
def test_format_of_a_file(name, text, format):
    assert format_of(name, text) == format


def test_formats_go_by_their_names_in_editors():
    assert [format_called(name) for name in ("gitcommit", "tex", "nonesuch")] == [
        "commit",
        "latex",
        None,
    ]
    with pytest.raises(InputError, match="no format called"):
        find_prose("", "nonesuch")


def test_only_lf_and_cr_end_a_line():
    assert lines_of("a\fb\r\nc\u2028\rd\n\ne") == ["a\fb\r\n", "c\u2028\r", "d\n", "\n", "e"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "<div><pre>\nNO\n\nNO.\nNO\n\n<p>NO</p>\n\n</pre></div>\n\nYES"),
        ("markdown", "YES\n\n{% highlight ruby %}\nNO\n\nNO\n{% endhighlight %}\n\nYES"),
        ("markdown", "{{< highlight go >}}\nNO\n\nNO\n{{< /highlight >}}\nYES"),
        ("markdown", "YES `{% highlight c %}` `<pre>`\n\nYES <script>a NO b</script> YES"),
        ("markdown", "YES \\( NO \\) YES\n\n\\[\nNO\n\\]\n\nYES"),
        ("html", "YES <?php if (a > 1) NO ?> YES <% a > NO %> YES <?php a > NO"),
        ("html", '{{ f({a: 1}) NO }} YES {% a % NO %} ${ NO } <p translate="No">NO</p> YES'),
        ("latex", "\\mintinline{c}|a NO| YES \\lstinline[a=b]|a NO| YES \\input NO\nYES"),
        ("latex", "\\newcommand{\\a}\n  {a NO}\\newcommand{\\b}%\n{a NO} YES \\relax\n\n{YES}"),
        ("latex", "\\begin{Highlighting}[]\nNO\n\\end{Highlighting} YES"),
        ("markdown", 'import {\n  NO,\n  NO\n} from "./x"\n\nYES {NO} <A b={() => NO}\n  NO />'),
        ("markdown", "export const NO = {\n  NO: 1,\n}\n\nYES"),
        ("markdown", "---\n\nlayout: NO\ndescription: YES it is the one\n---\nYES"),
        ("markdown", '--8<-- "NO"\n\n--8<--\nNO\nNO\n--8<--\n\nYES'),
        ("markdown", '!!! NO "YES"\n\n    YES\n\n        NO\n\n    === "YES"\n\n        YES'),
        ("markdown", "???+ NO\n    YES\n\n    ```\n    NO\n    ```\n\n::: NO\n    NO: NO\n\nYES"),
        ("markdown", "````{note} YES\n:class: NO\n\nYES\n```{code} NO\nNO\n```\n````\n(NO)=\n% NO"),
        (
            "markdown",
            ":::{tip}\n:class: NO\nYES {ref}`NO`\n:::\n\n:::{toctree}\nNO\n\nNO\n:::\nYES",
        ),
        (
            "html",
            '<img src="NO NO" alt="YES YES"> <a title=\'YES > YES\' href=NO>YES</a> <svg/>YES',
        ),
        ("html", '<meta name=description content="YES YES"><meta name=NO content="NO NO">'),
        ("latex", "NO\\c cNO NO\\o NO NO\\c{c}NO NO{\\ss}NO NO\\'\\i NO YES \\cite{NO} YES"),
        ("latex", "\\lstnewenvironment{a}{}{}\nYES\n\\begin{a}\nNO $\n\\end{a}\nYES"),
        ("latex", "\\newminted[a]{c}{}\n\\begin{a}\nNO\n\\end{a}\nYES"),
        ("latex", "\\newenvironment{a}{\\verbatim}{\\endverbatim}\\begin{a}NO\\end{a} YES"),
        ("commit", "#123 YES\n\n# NO"),
        ("commit", "YES\n\n# YES\n; NO\n;\n; NO\n"),
        ("commit", "YES\n% NO\n% ------------------------ >8 ------------------------\nNO"),
        ("go", '// YES\n\n/*\nNO NO NO\n*/\nimport "C"\n\n// NO NO\n// NO\nimport "C"'),
        ("c", 'f("YES it is %NO the\\nYES one", "NO NO NO", "the NO", "a=NO b=NO to the c=NO");'),
        (
            "python",
            'f("Das ist NO ein langer Satz ohne ein kleines Wort", f"Bad YES value here: {NO}")',
        ),
        ("go", "// YES\n//\n//\tNO NO\n//\n// YES"),
        ("python", 'f("Invalid YES answer", "SELECT a FROM b WHERE c IS NO AND d IN e")'),
        ("json", '{"description": "YES it is the one", "test": "NO it is the one"}'),
        ("toml", 'description = """\nYES it is the one"""\nrun = "NO it is the one"'),
        ("go", "// YES\nfunc Example() {\n\t// Output:\n\t// a NO b\n}\n"),
        ("javascript", "// YES\nconst a = <a href={NO}>http://x a YES b</a>;\n"),
    ],
)
def test_code_within_markup_is_no_prose(format, text):
    words = [token.text for token in tokenize(find_prose(text, format).mask)]
    assert (words.count("YES"), words.count("NO")) == (text.count("YES"), 0)


def test_plain_text_and_the_corrector_agree_on_a_quoted_fence(predictor):
    text = "> ```\n> teh wrod\n> ```\n\nI beleive it."
    assert find_prose(text, "text").mask.split() == ["I", "beleive", "it."]
    assert predictor.correct(text).text == text.replace("beleive", "believe")


def test_a_part_of_a_text_keeps_what_a_fix_must_not_change():
    spans = [(0, 1, "a"), (2, 4, "b"), (5, 6, "c"), (7, 9, "d"), (9, 10, "e")]
    part = Prose("abcdefghij", [3], [1, 4, 8], spans).between(3, 8)
    assert part == Prose("defgh", (), (1,), ((0, 1, "b"), (2, 3, "c"), (4, 5, "d")))


def fixes(predictor, text, format):
    """The sure edits of a text: those that a fix may make, and those that it may not."""
    prose = find_prose(text, format)
    assert list(prose.read_only) == sorted(prose.read_only)
    edits = [edit for edit in predictor.check(prose.mask) if edit.replacement and edit.sure]
    held = [e for e in edits if any(start <= e.start < end for start, end, _ in prose.read_only)]
    return [e.original for e in edits if e not in held], [e.original for e in held]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("javascript", 'console.log("We beleive so."); // Keep it seperate.'),
        ("javascript", "a = <p>We beleive so.</p> // Keep it seperate."),
        ("python", '"""Keep it seperate.\n\nUsage: we beleive <name>\n"""'),
        ("bash", 'cat <<"EOF"\n# we beleive it is so\nEOF\n# Keep it seperate.'),
        ("yaml", "description: We beleive it is so # Keep it seperate."),
        ("markdown", "---\ntitle: We beleive it is so\n---\nKeep it seperate."),
        ("markdown", '<img alt="We beleive so.">\n\nKeep it seperate.'),
        ("html", "<option>We <b>beleive</b> so.<option value=1>Keep it seperate."),
        ("vue", "<p>We beleive so.</p><script>// Keep it seperate.\n</script>"),
        ("latex", "\\begin{own}\nWe beleive so.\n\n\\end{own}\\begin{quote}Keep it seperate."),
        ("text", "we\nbeleive\nthis\n\nKeep it seperate."),
        ("text", "1\twe beleive so\n2\twe do not\n\nKeep it seperate."),
        ("text", "They think/beleive/know that. Keep it seperate."),
        (
            "notebook",
            '{"cells": [{"cell_type": "code", "source": '
            '["f(\\"We beleive so.\\")\\n", "# Keep it seperate."]}]}',
        ),
    ],
)
def test_what_a_program_may_depend_on_is_checked_but_never_fixed(predictor, format, text):
    assert fixes(predictor, text, format) == (["seperate"], ["beleive"])


def test_a_catalogue_is_fixed_in_its_program(predictor):
    text = 'msgid "We beleive so"\nmsgstr "Keep it seperate."\n#~ msgid "We recieve it"\n'
    assert fixes(predictor, text, "po") == ([], ["beleive"])


@pytest.mark.parametrize(
    ("format", "text", "word", "is_read"),
    [
        ("markdown", "as `json`-formated text", "formated", True),
        ("markdown", "a **POSIX**-compatable shell", "compatable", True),
        ("c", "// It is '\\n'-termianted here.", "termianted", True),
        ("markdown", "It says tomatos [sic] here.", "sic", True),
        ("text", 'a "b"-formated text', "formated", True),
        ("text", 'the "-formated" option', "formated", False),
        ("markdown", "the **-formated** option", "formated", False),
        ("text", "It is started/stoped/restarted.", "stoped", True),
        ("text", "See src/stoped/main and /our/stoped/main or our/stoped/main.c", "stoped", False),
        ("yaml", "# - stoped\n# stoped\n", "stoped", False),
        ("yaml", "# It has\n# stoped\n", "stoped", True),
        ("python", '"""Commands:\n  stoped    It ends.\n"""', "stoped", False),
        ("python", '"""It has stoped: it ends."""', "stoped", True),
    ],
)
def test_words_beside_marks(format, text, word, is_read):
    assert (word in [token.text for token in words(text, format)]) == is_read
