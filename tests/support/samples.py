"""A sample of each file format, and the model-labelled cases of each kind of error."""

import json

from support.needs import ROOT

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

CASES = [
    json.loads(line)
    for line in (ROOT / "tests/fixtures/cases.jsonl").read_text("utf-8").splitlines()
]
