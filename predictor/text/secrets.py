"""Secrets that are made of ordinary words and numbers, and are known by their setting.

A cue is a phrase that announces a secret, such as "my password is". The other settings are street
addresses, the options of a command, and numbers that are long when read together.

Every function here takes text as `stretches.plain` gives it. Every pattern matches a bounded
number of characters, or one run of a class, so a search takes linear time.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from predictor.text.stretches import ROUND_RANGE, UNIT, YEAR, Span

_FLAGS = re.IGNORECASE | re.VERBOSE
_GAP, _WORD = r"\ {1,8}", r"[\w.'-]{1,30}"
# The start of a word, also inside DB_PASS, dbPass and htpasswd.
_START = r"(?:(?<![^\W_]) | (?-i:(?<=[a-z])(?=[A-Z])) | (?=passw))"
_END = r"(?![^\W_])"
_GRAMMAR = r"""(?:the|an?|and|or|but|of|to|in|on|at|by|for|with|from|that|this|it|you|is|are|was
    |not|have|has|will|they|your|our|his|her|their|them|which|were|would)\b"""

# A PASSWORD announces the rest of its line wherever it stands. A SECRET announces its next two
# words, and a DETAIL nothing, unless "is", a colon or a number follows.
_PASSWORD = r"""pass[ _-]?(?:word|phrase|code|key)s?|pa?s{0,3}wo?r?d|psw|p[/.]w|codeword|sshpass
    |passwort|kennwort|contrase[ñn]a|senha|mot\ de\ passe|wachtwoord|hasło|şifre|пароль"""
_KEY = r"(?:api|access|secret|private|licen[cs]e|product|ssh|wi-?fi|wpa|recovery|my)[ _-]{0,4}key"
_SECRET = rf"""{_KEY}|(?:seed|recovery|secret|security){_GAP}(?:phrase|words?|answer|question)
    |pw|pass|pin|secret|token|otp|cv[vc]2?|ssn|iban|dob|log[io]n|user\ ?name|net\ user|creds
    |credentials|mnemonic|bearer|identified\ by|maiden{_GAP}name|date\ of\ birth|social\ security
    |(?:security|access|verification|door|gate|alarm|backup|recovery|zip|post|sort|[2m]fa)\ ?code
    |(?:card|account|routing|security|passport|phone|insurance|order|tracking){_GAP}(?:number|no)"""
_DETAIL = r"address|combination|combo|authorization|wi-?fi"
_CUE_WORD = re.compile(rf"{_START} (?:{_PASSWORD}|{_SECRET}) {_END}", _FLAGS)
_CUE = re.compile(
    rf"""{_START} (?:
        (?:{_PASSWORD}) {_END} (?:\s{{1,8}}(?:is|was|are)\b)?
      | (?:{_SECRET}|{_DETAIL}) (?:_\w{{1,40}})? (?:{_GAP}(?:code|number))? ["'*_`]{{0,3}}
        (?:{_GAP}(?:for|to|of|on|at)(?:{_GAP}{_WORD}){{1,4}}?)?
        (?:\s{{1,8}}(?:is|was|are|will\ be)\b | 's\b | ["'*]{{0,3}}\ {{0,40}}[:=]
          | (?={_GAP}(?:(?:to|[-–]){_GAP})?\#?\d{{3}}))
      | code(?={_GAP}(?:is|was){_GAP}\d\d | :?\ {{0,8}}\d{{3}})
      | (?:I\ live|I(?:'m|\ am)\ living)\ (?:at|on)\b
    )""",
    _FLAGS,
)
_ANNOUNCED = re.compile(
    rf"""(?: {_START} (?:{_SECRET}) (?!{_GAP}{_GRAMMAR}) ) (?=((?:{_GAP}\S{{1,100}}){{1,2}}))
      | (?<!\S) --[a-z][\w-]{{1,40}} (?=({_GAP}\S{{1,100}}))     # an option's value
    """,
    _FLAGS,
)
_LAST_CUE = re.compile(
    rf"""\ (?:is|was|as)\ (?:my|the|our|your|his|her|their)\ (?:{_WORD}\ )?
        (?:{_PASSWORD}|pw|pin|{_KEY})\b""",
    _FLAGS,
)
MAX_LEAD = 200  # characters before a cue that comes last, as in "swordfish is my password"

_COMMAND = r"(?<!\S)-[a-z] | \b(?:echo|printf)\ (?=[^\n|]{1,100}\|)"  # an option, or piped input
_BIRTHDAY = r"\bborn\ (?:on\ )?\d\d?\b"
_STREET = rf"""\b\d{{1,6}}[a-z]?,? (?!\ (?:{UNIT}|wheel)\b) (?:\ {_WORD}){{1,3}}
        (?<!hard)(?<!flash)(?<!usb)(?<!disk)(?<!test)
        \ (?:street|st|avenue|ave|road|rd|lane|ln|drive|dr|boulevard|blvd|court|ct|terrace
        |parkway|pkwy|highway|hwy|crescent|square|gardens|mews)\b
    | \b\d{{1,6}} (?!\ {UNIT}\b) (?:\ (?!{_GRAMMAR}){_WORD}){{1,2}}  # but not "3 in the way"
        \ (?:way|place|close|circle|row|grove|hill|mount|quay|wharf)\b
    | \b{_WORD}(?:\ (?:street|avenue|road|lane)|stra(?:ss|ß)e|str\.|straat|gatan|weg|platz)
        \ \d{{1,4}}[a-z]?\b (?!\ {UNIT}\b)
    | \b\d{{1,4}},?\ (?:rue|avenue|boulevard|chemin)\b
    | \b(?:calle|avenida|rua|piazza|viale)(?:\ {_WORD}){{1,3}},?\ \d
    | \b(?:p\.?\ ?o\.?\ box|apt\.?|apartment|suite)\ \#?\d"""
_OPENER = re.compile(f"{_COMMAND}|{_BIRTHDAY}|{_STREET}", _FLAGS)  # the rest of its line goes too

_DIGIT = r"(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_POSTCODE = rf"\b(?:[a-z]{{1,2}}\d[a-z\d]?\ \d(?!{UNIT}\b)[a-z]{{2}}|(?-i:[A-Z]{{2}})\ \d{{5}})\b"
_SPELT_EMAIL = rf"""\b(?:{_WORD}\ ){{1,3}} [(\[]?(?:at|@)[)\]]?\ (?:{_WORD}\ ){{0,3}}
    (?:[(\[]?dot[)\]]?\ [a-z]{{2,3}}|gmail|hotmail|yahoo|icloud|protonmail)\b
    | \b(?:{_WORD}\ ){{1,3}} (?:gmail|hotmail|yahoo|icloud|outlook)\ (?:com|co)\b"""
_SPELT_NUMBER = rf"\b{_DIGIT}(?:[ ,-]{{1,2}}{_DIGIT}){{3,40}}\b"
_SEED_PHRASE = rf"(?<!\S)(?-i:(?:(?!{_GRAMMAR})[a-z]{{3,8}}(?:\ |$|(?=\n))){{12,48}})"
_PASSAGE = re.compile(f"{_POSTCODE}|{_SPELT_EMAIL}|{_SPELT_NUMBER}|{_SEED_PHRASE}", _FLAGS)
_DATE_OR_RANGE = re.compile(
    rf"""(?<![\w/.-]) (?:{YEAR} (?:-\d\d-\d\d | (?:[ /–-]{YEAR}){{1,2}}(?!\ \d{{4}}))
      | \d\d?[/.]\d\d?[/.]{YEAR} | {ROUND_RANGE}(?=\ {UNIT}\b)) (?![-\d])""",
    _FLAGS,
)
# Letters make the last group a size, as in "128gb", and not a part of the number.
_DIGITS = re.compile(r"(?<!\w)(?<!\d[-.]) \d(?:[ ().–/-]{0,3}\d){6,99} (?=[xX]\d|ext|\W|\Z)", re.X)
_ALPHANUMERIC = re.compile(r"[^\W_]")
_LEADS_ON = re.compile(r"(?:\bis|\bwas|[:=])\Z")


def cue_words(text: str) -> Iterator[Span]:
    """The words, such as "pin", that may stand beside a secret."""
    return (Span(*cue.span()) for cue in _CUE_WORD.finditer(text))


def passages(text: str) -> Iterator[Span]:
    """Addresses, keys, long numbers and commands, and the words next to a cue."""
    undated = _DATE_OR_RANGE.sub(lambda date: "#" * len(date[0]), text)
    for match in chain(_PASSAGE.finditer(text), _DIGITS.finditer(undated)):
        yield Span(*match.span())
    for match in _ANNOUNCED.finditer(text):
        yield Span(*match.span(match.lastindex or 0))
    for cue in _LAST_CUE.finditer(text):
        start = max(cue.start() - MAX_LEAD, 0)
        yield Span(max(text.rfind("\n", start, cue.start()) + 1, start), cue.start())
    end = 0
    while opener := _OPENER.search(text, end):
        yield Span(opener.start(), end := _line_end(text, opener.end()))
    end = 0
    while (start := text.find("-----BEGIN ", end)) >= 0:  # a PEM key
        last = text.find("-----END ", start)
        yield Span(start, end := _line_end(text, last) if last >= 0 else len(text))


def cued(text: str, is_cued: bool) -> tuple[list[Span], bool]:
    """The rest of the line after each cue, and whether the last cue reaches past the text.

    Args:
        text: The text to search. A line that ends in a cue, "is" or a colon leads on to the next.
        is_cued: Whether a cue at the end of the text before this one reaches into it.
    """
    starts = [0] * is_cued
    starts += [cue.end() for cue in _CUE.finditer(text) if not _closes(text, cue.end())]
    spans: list[Span] = []
    end = 0
    for start in starts:
        secret = _ALPHANUMERIC.search(text, start)
        if not secret:
            return spans, True
        if secret.start() < end:
            continue
        end = _line_end(text, secret.start())
        if _LEADS_ON.search(text[start:end].rstrip()):
            if not (secret := _ALPHANUMERIC.search(text, end)):
                return [*spans, Span(start, end)], True
            end = _line_end(text, secret.start())
        spans.append(Span(start, end))
    return spans, False


def _closes(text: str, at: int) -> bool:
    """Whether a cue is the last word of a finished line, as in "I forgot my password."."""
    return text[at : at + 2].rstrip("\n") in (".", "!")


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return end if end >= 0 else len(text)
