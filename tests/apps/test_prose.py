"""Each sample says YES where there is prose and NO where there is none."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, tokenize
from predictor.apps.prose import find_prose, lines_of
from predictor.apps.prose.formats import format_called, format_of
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
