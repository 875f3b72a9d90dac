"""Each sample says YES where there is prose and NO where there is none."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, tokenize
from predictor.apps.prose import find_prose, lines_of
from predictor.apps.prose.formats import format_called, format_of

SAMPLES = {
    "text": "YES `NO` YES\n\n```\nNO\n\nNO\n```\n\n    YES\n$ NO\n\n>>> NO\nNO\n\nYES\n~~~\nYES\n",
    "markdown": """---
title: NO
---

# YES é😀 YES {#NO}

YES *YES* **YES** `NO` [YES](NO "NO") ![YES](NO.png) <http://NO.org> $NO$ {{ NO }}
[YES][NO] [NO] [NO][] [YES][NO-undefined] [[NO]] <code>NO</code> <b title="NO">YES</b>
**NO**NO NO&eacute; :no: YES[^NO]

[NO]: NO "NO"
[^NO]: YES

> YES
> ```
> NO
> ```

- [x] YES

      NO

| YES | YES |
|-----|-----|
| `NO` | YES |

<div class="NO">
YES <pre>NO</pre>
</div>

<!-- NO

NO -->

~~~ NO
NO
""",
    "rst": """.. _NO:

YES YES
=======

YES ``NO`` :func:`NO` `NO <NO>`_ `YES <NO>`__ NO_ |NO| [NO]_ *NO* **YES** *YES YES* ``NO
NO`` YES::

   NO

   NO

YES

.. NO
   NO

.. code-block:: NO
   :caption: NO

   NO

.. note:: YES
   :name: NO

   YES

   .. unheard-of::

      NO

   YES

.. py:function:: NO(NO)
                 NO(NO)

   YES

   :param NO: YES YES
   :type NO: NO or NO

   >>> NO
   NO

* YES::

     NO

  YES

+-----+-----+
| YES | YES |
+-----+-----+

.. [#] YES
""",
    "latex": r"""\documentclass[NO]{NO}
\newcommand{\NO}[1]{NO {NO} NO}
\section*{YES}\label{NO}
YES \emph{YES} \cite[NO]{NO} $NO$ \(NO\) \verb|NO $| YES~YES \texttt{NO} % NO
NO\"oNO 5\% YES \href{http://NO/%20}{YES} ``YES''

\begin{equation*} NO \end{equation*}
\begin{verbatim}
NO $ {

\end{verbatim}
\begin{itemize}\item YES\footnote{YES} \end{itemize}
\[ NO \]
% NO""",
    "html": """<!DOCTYPE NO><title>YES</title><style>NO {}</style>
<script>NO < NO</script>
<p class="NO">YES <a href="NO">YES</a>&nbsp;YES <code>NO <b>NO</b></code> <b>NO</b>NO NO&eacute;
<!-- NO -->
<pre>
<p>NO</p></pre><div translate="no"><div>NO</div> NO</div> {{ NO }} YES<br>YES <!-- NO""",
    "commit": """fix(NO): YES

YES
    NO

Signed-off-by: NO
# NO
# ------------------------ >8 ------------------------
NO
""",
    "python": '''#!/usr/bin/NO NO
"""YES

>>> NO
NO
"""
NO = "NO # NO"  # YES é YES
NO(
    """NO""",
)
# NO = NO(NO)
NO  # noqa: NO


class NO:
    def NO(NO):
        r"""YES `NO` 'NO' YES::

            NO

        :param NO: YES
        """
        f"""NO"""
        """NO""".NO()
''',
    "c": """#include <NO.h>
/* YES
 * YES @param NO YES
 */
char *NO = "/* NO */"; // YES

// NO(NO);
#if 0
NO
#endif
""",
    "rust": '/// YES [`NO`]\n///\n/// ```\n/// NO\n/// ```\nfn NO() { "NO"; } // YES\n\n// YES\n',
    "javascript": "/**\n * YES {@link NO}\n * @param {NO} NO YES\n */\nNO(`\n\n// NO`); // YES",
    "bash": "#!/bin/NO\n# YES\necho NO '# NO' # YES\ncat <<END\n# NO\nEND\n",
}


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
        ("javascript", "// YES\nconst a = <a>http://x a NO b</a>;\n"),
    ],
)
def test_code_within_markup_is_no_prose(format, text):
    words = [token.text for token in tokenize(find_prose(text, format).mask)]
    assert (words.count("YES"), words.count("NO")) == (text.count("YES"), 0)
