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
    "asciidoc": """= YES YES
:NO: NO NO

// NO
[[NO]]
YES *YES* _YES_ `NO` +NO+ {NO} <<NO>> <<NO,YES>> link:NO[YES] kbd:[NO] https://NO.org[YES]

.YES
[source,NO]
----
NO

NO
----

[source]
NO
NO

 NO NO

YES YES
-------

NOTE: YES

* YES
include::NO[]

====
YES
====

|===
| YES a| YES
|===

////
NO
""",
    "org": """#+title: YES
#+options: NO
* TODO YES YES   :NO:NO:
:PROPERTIES:
:NO: NO
:END:
YES *YES* /YES YES/ =NO NO= ~NO~ [[NO][YES]] [[NO]] $NO$ {{{NO}}} [fn:NO] <<NO>> src_c{NO}
# NO
: NO
- [X] YES
#+BEGIN_SRC NO
NO

* NO
#+END_SRC
#+begin_quote
YES
#+end_quote
| YES | YES |
""",
    "typst": """#import "NO": NO
#set text(font: "NO (", NO: 1)
#let NO(NO) = {
  NO
  [YES]
}
= YES <NO>
YES *YES* _YES_ `NO` $NO$ @NO #NO YES #NO.NO(NO)[YES #emph[YES]] YES // NO
#figure(NO("NO"), caption: [YES [YES] YES], NO). YES https://NO.org/NO YES
```NO
NO
```
/* NO
NO */ - YES
""",
    "vue": """<script setup lang="ts">
// YES
const NO = a < NO ? "<p>NO</p>" : NO;
</script>
<template>
  <NO :NO="NO > NO" on:NO={() => NO({ NO })} title="YES YES">YES {{ NO }} {NO} YES</NO>
  {#if NO > 1}YES{/if} <pre>NO</pre>
</template>
<style>/* YES */ NO { NO: NO }</style>
<i18n>NO</i18n>
""",
    "notebook": json.dumps(
        {
            "cells": [
                {
                    "cell_type": "markdown",
                    "metadata": {"source": "NO"},
                    "source": ["# YES\n", '"YES" `NO` 😀 NOé\tYES\n', "```\n", "NO\n", "```"],
                },
                {"cell_type": "raw", "source": []},
                {"source": "NO = 1  # YES", "outputs": [{"text": "# NO"}], "cell_type": "code"},
                {"cell_type": "code", "source": ["%%NO\n", "# NO"]},
            ],
            "metadata": {"title": "NO"},
        },
        indent=1,
    ),
    "po": """# NO
#. YES
#: NO.c:1
msgctxt "NO"
msgid ""
"YES %(NO)s YES\\n"
"YES {NO} NO"
"NO"
msgstr "NO"
"NO"

#~ msgid "NO"
""",
    "yaml": """# YES
NO: NO is the NO  # YES
url: http://NO/#NO
quoted: "NO # NO"
apostrophe: NO's NO # YES
description: YES it is the
  YES one
steps:
  - run: |
      # NO
      NO is the NO
    summary: >-
      YES it is the one

      # YES
    title: 'YES it is the one'
""",
    "tsx": """// YES
const NO = <T,>(NO: Array<NO>) => NO < NO / 2; // YES
const NO = (
  <NO NO="NO" alt="YES it is the one" NO={NO > 1 /* YES */}>
    YES isn't // YES {NO && <b>YES</b>} <code>NO</code> <br /> <>YES</>
  </NO>
); // YES
""",
}

CASES = [
    json.loads(line)
    for line in (ROOT / "tests/fixtures/cases.jsonl").read_text("utf-8").splitlines()
]
