"""Numbers that are long enough to name a person: a phone, a card, an account or a parcel."""

from __future__ import annotations

import re
from collections.abc import Iterator

_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"(?<![\w-]){_YEAR}(?:-\d\d-\d\d | (?:[ /–-]{_YEAR}){{1,9}}(?!\ \d{{4}}))(?![-\d])", re.VERBOSE
)
_LONG_NUMBER = re.compile(
    r"""\d{9,}
      | (?<!\w)(?<!\d[-.]) \d(?:[ ().‐-–-]{0,3}\d){6,}
        (?=[xX]\d | ext | \W | \Z)     # other letters make the last group a size, as in "128gb"
    """,
    re.VERBOSE,
)


def long_numbers(text: str) -> Iterator[re.Match[str]]:
    """Seven digits or more, in one group or in several, that are neither a date nor years."""
    return _LONG_NUMBER.finditer(_DATE.sub(lambda date: "#" * len(date[0]), text))
