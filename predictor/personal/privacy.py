"""Finding the secrets in a text, which a profile never stores. In doubt, text is withheld.

A cue is a phrase that announces a secret, such as "my password is".
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from predictor.text.long_numbers import long_numbers


class Span(NamedTuple):
    start: int
    end: int


# These announce a secret wherever they stand; the others only before "is" or a colon.
_PASSWORD = r"pass[ _-]?(?:word|phrase|code|key)s?|passwd|pwd|passwort|contraseña|mot\ de\ passe"
_KEY = r"(?:api|access|secret|private|licen[cs]e|product|ssh|wi-?fi|recovery|my)[ _-]*key"
_SECRET = rf"""pw|pass|pin|secret|token|otp|cv[vc]2?|ssn|iban|login|username|credentials|address
    |combination|mnemonic|authorization|{_KEY}
    |(?:seed|recovery|secret|security)\ +(?:phrase|words?|answer|question)|maiden\ +name
    |(?:security|access|verification|door|gate|alarm|backup|recovery|zip|post|sort|[2m]fa)\ *code
    |(?:card|account|routing|security|passport|phone|insurance)\ +(?:number|no)"""
_CUE = re.compile(
    rf"""(?:(?<![^\W_]) | (?-i:(?<=[a-z])(?=[A-Z])))(?:           # also in DB_PASS and dbPass
        (?:{_PASSWORD})(?![^\W_]) (?:\s+(?:is|was|are)\b)?
      | (?:{_SECRET}) (?:_\w{{1,40}})? (?:\ +(?:code|number))? ["'”’*_`]{{0,3}}
        (?:\ +(?:for|to|of|on|at)(?:\ +[\w'’-]+){{1,4}}?)?
        (?:\s+(?:is|was|are|will\ be)\b | ['’]s\b | ["'*]*\ *[:=]
          | (?=\ +(?:(?:to|[-–—])\ +)?\#?\d{{3}}))
      | code(?=\ +(?:is|was)\ +\d{{3}} | :\ *\d{{4}})
      | I(?:\ live|(?:['’]m|\ am)\ living)\ (?:at|on)\b
      | sshpass\b | (?:mysql\w*|mariadb)(?=\ [^\r\n]{{0,200}}?(?<=\ )-p\S)
      | curl(?=\ [^\r\n]{{0,200}}?(?<=\ )(?:-u|--user)\ )
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# A line that ends in "is" or a colon leads on to the next.
_REST_OF_LINE = re.compile(r"(?:[^\r\n]*(?:\bis|\bwas|[:=])[ \t]*[\r\n]\s*)?[^\r\n]*")
_LEADS_ON = re.compile(r"(?:\bis|\bwas|[:=])\Z")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_PASSAGE = re.compile(
    rf"""-----BEGIN\ [\s\S]*?(?:-----END\ [^\n]*|\Z)                       # a PEM key
      | \b\d{{1,6}}[a-z]?,?(?!\ (?:minute|hour|day|mile|km|year)s?\b)(?:\ [\w.'’-]+){{1,3}}
          \ (?:street|st|avenue|ave|road|rd|lane|ln|drive|dr
          |boulevard|blvd|court|ct|terrace|parkway|pkwy|highway|hwy|crescent|square)\b[^\r\n]*
      | \b(?-i:\d{{1,6}}(?:\ [A-Z]\w+){{1,3}}\ (?:Way|Place|Close|Circle|Gardens|Row))\b[^\r\n]*
      | \bp\.?\ ?o\.?\ box\ \d[^\r\n]*
      | \b(?-i:[A-Z]{{1,2}}\d[A-Z\d]?\ \d[A-Z]{{2}}|[A-Z]{{2}}\ \d{{5}})\b    # a postcode
      | (?:(?<![^\r\n])[^\r\n]{{1,200}} | (?<!\S)\S{{1,100}})
          (?=\ (?:is|was|as)\ (?:my|the|our|your|his|her|their)
          \ (?:[\w-]+\ )?(?:{_PASSWORD}|pin|{_KEY})\b)                     # the cue comes last
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ODD_SPACE = re.compile(r"[^\S \r\n]")
MIN_SECRET_LENGTH, MAX_QUANTITY_LENGTH = 5, 12  # characters
_STRETCH = re.compile(rf"\S{{{MIN_SECRET_LENGTH},}}")
_ENCLOSING = "\"'“”‘’«»()[]{}<>.,;:!?*_…-–—"
_QUANTITY = re.compile(r"[$€£#~+]?\d[\d,.:/-]*(?:%|'?[a-z]{1,4}|[AP]M|(?:-[a-z]+)+)?")
_ODD = re.compile(
    r"""[^\W\d_]\d | \d[^\W\d_] | [^\W\d_][-./:(]\d{3}   # letters with digits
      | \w[!?#$%^*+=|~_\\]+\w | @\w | \w&\w\w\w          # symbols inside
      | :// | \w\w\.[a-z]{2} | \d\.\d+\.\d+\.\d | \w::\w | ^\d{6}$   # addresses and codes
      | (?:[a-z][A-Z].{0,3}?){3} | [A-Za-z]{32}          # random letters
    """,
    re.VERBOSE,
)


def looks_secret(stretch: str) -> bool:
    """Whether characters between spaces look like a password, a key or an address."""
    core = stretch.strip(_ENCLOSING)
    if len(core) < MIN_SECRET_LENGTH or not _ODD.search(core):
        return False
    return not (
        len(core) <= MAX_QUANTITY_LENGTH and _QUANTITY.fullmatch(core) and _is_measure(core)
    )


def _is_measure(quantity: str) -> bool:
    """Whether a number is harmless, like "10:30am" or "1990s" and unlike "493027" or "10.0.0.1"."""
    return quantity.count(".") < 2 and not re.search(r"\d{5}|\d{3}[a-z]{3}", quantity)


class Screen:
    """Finds the secrets in a series of texts. A cue that ends one text covers the next."""

    def __init__(self) -> None:
        self._is_cued = False

    def secrets(self, text: str) -> list[Span]:
        """The spans of a text's secrets, in order of their starts. They may overlap."""
        text = _ODD_SPACE.sub(" ", text)
        odd = (match for match in _STRETCH.finditer(text) if looks_secret(match[0]))
        matches = chain(_PASSAGE.finditer(text), long_numbers(text), odd)
        return sorted([*(Span(*match.span()) for match in matches), *self._cued(text)])

    def _cued(self, text: str) -> Iterator[Span]:
        """The rest of the line after each cue, or the next line if the cue leads on to it."""
        starts = [0] * self._is_cued
        starts += [cue.end() for cue in _CUE.finditer(text) if not _closes(text, cue.end())]
        self._is_cued, end = False, 0
        for start in starts:
            secret = _ALPHANUMERIC.search(text, start)
            if not secret:
                self._is_cued = True
            elif secret.start() >= end and (rest := _REST_OF_LINE.match(text, secret.start())):
                end = rest.end()
                self._is_cued = end == len(text) and bool(_LEADS_ON.search(rest[0].rstrip()))
                yield Span(start, end)


def _closes(text: str, at: int) -> bool:
    """Whether a cue is the last word of a finished line, as in "I forgot my password."."""
    return text[at : at + 2].rstrip("\r\n") in (".", "!")
