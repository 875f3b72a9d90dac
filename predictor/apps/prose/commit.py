"""Commit messages: the subject and the body, without what git and other tools read."""

from __future__ import annotations

import re

from predictor.apps.prose.masks import Prose, as_gap
from predictor.apps.prose.plain import without_pasted_code

_NOT_PROSE = re.compile(
    r"""^(?:\#[ ]-+[ ]>8[ ]-+|diff[ ]--git[ ])(?s:.*)    # the patch of `commit --verbose`
      | ^(?:\#|[ ]{4}|\t).*                             # comments, and quoted output
      | ^(?:\w+(?:-\w+)+|Cc|Fixes|Closes|Refs|Link):[ ].*   # trailers
      | \A(?:Merge|Revert|fixup!|squash!|amend!)[ ].*   # subjects that git writes
      | \A[\w/.-]+(?:\([^)\n]*\))?!?:(?=[ ])            # the "fix(parser):" of a subject
    """,
    re.MULTILINE | re.VERBOSE,
)


def read(text: str) -> Prose:
    return Prose(_NOT_PROSE.sub(as_gap, without_pasted_code(text)))
