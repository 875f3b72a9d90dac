"""Secrets that are made of ordinary words and numbers, and are known by their setting.

A cue is a phrase that announces a secret, such as "my password is". The other settings are street
addresses, the options of a command, and numbers that are long when read together.

Every function here takes text as `whitespace_tokens.plain` gives it. Every pattern matches a
bounded number of characters, or one run of a class, so a search takes linear time. The slow ones
search only the lines on which a quick one, their *hint*, finds a part that every match must have.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from predictor.text.whitespace_tokens import ROUND_RANGE, UNIT, YEAR, Span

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
_HOME = r"(?:I\ live|I(?:'m|\ am)\ living)"
_CUE_WORD = re.compile(rf"{_START} (?:{_PASSWORD}|{_SECRET}) {_END}", _FLAGS)

# The parts of a cue, in the order in which they stand in "**pin_2 code** for the shop is".
_REST_OF_NAME = r"_\w{1,40}"  # the "_prod" of "token_prod"
_CODE_OR_NUMBER = rf"{_GAP}(?:code|number)"  # "pin number"
_CLOSING_MARKS = r"""["'*_`]{0,3}"""  # of a quotation, or of Markdown's emphasis
_PURPOSE = rf"{_GAP}(?:for|to|of|on|at)(?:{_GAP}{_WORD}){{1,4}}?"  # "for the shop"
# What shows that the value comes next.
_IS = r"\s{1,8}(?:is|was|are|will\ be)\b | 's\b"
_COLON = r"""["'*]{0,3}\ {0,40}[:=]"""  # or an equals sign, as in `"pin"  = `
_BEFORE_NUMBER = rf"(?={_GAP}(?:(?:to|[-–]){_GAP})?\#?\d{{3}})"  # " 4821", " to 4821", " - #4821"

_PASSWORD_CUE = rf"(?:{_PASSWORD}) {_END} (?:\s{{1,8}}(?:is|was|are)\b)?"
_SECRET_CUE = rf"""(?:{_SECRET}|{_DETAIL})
    (?:{_REST_OF_NAME})? (?:{_CODE_OR_NUMBER})? {_CLOSING_MARKS} (?:{_PURPOSE})?
    (?:{_IS} | {_COLON} | {_BEFORE_NUMBER})"""
# "code" is an everyday word, so it is a cue only before digits: "code is 48", "code: 482".
_CODE_CUE = rf"code(?={_GAP}(?:is|was){_GAP}\d\d | :?\ {{0,8}}\d{{3}})"
_HOME_CUE = rf"{_HOME}\ (?:at|on)\b"
_CUE = re.compile(f"{_START} (?:{_PASSWORD_CUE}|{_SECRET_CUE}|{_CODE_CUE}|{_HOME_CUE})", _FLAGS)

# Each of these captures what it announces: the "x y" of "pin x y", and the "x" of "--auth x".
_NEXT_TOKEN = rf"{_GAP}\S{{1,100}}"
_AFTER_SECRET = rf"{_START} (?:{_SECRET}) (?!{_GAP}{_GRAMMAR}) (?=((?:{_NEXT_TOKEN}){{1,2}}))"
_AFTER_OPTION = rf"(?<!\S) --[a-z][\w-]{{1,40}} (?=({_NEXT_TOKEN}))"
_ANNOUNCED = re.compile(f"{_AFTER_SECRET}|{_AFTER_OPTION}", _FLAGS)

# The hints for `_CUE` and `_ANNOUNCED`, at the start of a word and inside one. Hints are for
# `_lowered` text, as ignoring case is what makes a long list of words slow.
_ANY_CUE = rf"(?:{_PASSWORD}|{_SECRET}|{_DETAIL}|code|{_HOME.lower()})(?![a-z])"
_CUE_HINT = re.compile(rf"(?<![a-z])(?:{_ANY_CUE}|--[a-z])", re.VERBOSE)
_INNER_CUE_HINT = re.compile(_ANY_CUE, re.VERBOSE)
_INNER_START = re.compile(r"[A-Z](?<=[a-z].)")
_PAST_LINE = 32  # no match goes so far beyond the line on which it starts
_LAST_CUE = re.compile(
    rf"""\ (?:is|was|as)\ (?:my|the|our|your|his|her|their)\ (?:{_WORD}\ )?
        (?:{_PASSWORD}|pw|pin|{_KEY})\b""",
    _FLAGS,
)
MAX_LEAD = 200  # characters before a cue that comes last, as in "swordfish is my password"

_COMMAND = r"(?<!\S)-[a-z] | \b(?:echo|printf)\ (?=[^\n|]{1,100}\|)"  # an option, or piped input
_BIRTHDAY = r"\bborn\ (?:on\ )?\d\d?\b"
_STREET = rf"""
    # "12 Elm Street", but not "2 tb hard drive"
    \b\d{{1,6}}[a-z]?,? (?!\ (?:{UNIT}|wheel)\b) (?:\ {_WORD}){{1,3}}
        (?<!hard)(?<!flash)(?<!usb)(?<!disk)(?<!test)
        \ (?:street|st|avenue|ave|road|rd|lane|ln|drive|dr|boulevard|blvd|court|ct|terrace
        |parkway|pkwy|highway|hwy|crescent|square|gardens|mews)\b
    # "3 Mill Way", but not "3 in the way"
    | \b\d{{1,6}} (?!\ {UNIT}\b) (?:\ (?!{_GRAMMAR}){_WORD}){{1,2}}
        \ (?:way|place|close|circle|row|grove|hill|mount|quay|wharf)\b
    # "Elm Street 12" and "Hauptstraße 5"
    | \b{_WORD}(?:\ (?:street|avenue|road|lane)|stra(?:ss|ß)e|str\.|straat|gatan|weg|platz)
        \ \d{{1,4}}[a-z]?\b (?!\ {UNIT}\b)
    | \b\d{{1,4}},?\ (?:rue|avenue|boulevard|chemin)\b                     # "8 rue"
    | \b(?:calle|avenida|rua|piazza|viale)(?:\ {_WORD}){{1,3}},?\ \d       # "calle Mayor, 7"
    | \b(?:p\.?\ ?o\.?\ box|apt\.?|apartment|suite)\ \#?\d                 # "PO Box 4"
"""
_OPENER = re.compile(f"{_COMMAND}|{_BIRTHDAY}|{_STREET}", _FLAGS)  # the rest of its line goes too
_COMMAND_HINT, _NUMBER_HINT = re.compile(r"[-|](?<!\S-)"), re.compile(r"[0-9]")

_DIGIT = r"(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
# "SW1A 1AA" and "NY 10001"
_POSTCODE = rf"\b(?:[a-z]{{1,2}}\d[a-z\d]?\ \d(?!{UNIT}\b)[a-z]{{2}}|(?-i:[A-Z]{{2}})\ \d{{5}})\b"
_PROVIDER = "gmail|hotmail|yahoo|icloud"
# "ann at example dot com" and "ann lee outlook com"
_SPELT_EMAIL = rf"""\b(?:{_WORD}\ ){{1,3}} [(\[]?(?:at|@)[)\]]?\ (?:{_WORD}\ ){{0,3}}
    (?:[(\[]?dot[)\]]?\ [a-z]{{2,3}}|{_PROVIDER}|protonmail)\b
    | \b(?:{_WORD}\ ){{1,3}} (?:{_PROVIDER}|outlook)\ (?:com|co)\b"""
_SPELT_NUMBER = rf"\b{_DIGIT}(?:[ ,-]{{1,2}}{_DIGIT}){{3,40}}\b"
# A wallet's key: twelve or more short words, with no grammar among them.
# The standard list of seed words has these six, though they are grammar.
_SEED_WORD = rf"(?:that|this|you|have|they|will|(?!{_GRAMMAR})[a-z]{{3,8}}) (?![^\W\d])"
_SEED_GAP = r"""(?:[\s,;|"'*\#(\[-] | \d[.:)\]]?){1,24}"""  # as in a list: ", " or "\n2. "
_SEED_PHRASE = rf"(?<![^\W\d]) {_SEED_WORD} (?:{_SEED_GAP}{_SEED_WORD}){{11,47}}"
_EMAIL_HINT = re.compile(f"{_PROVIDER}|protonmail|outlook|dot")
_SPELT_NUMBER_HINT = re.compile(rf"{_DIGIT}[ ,-]{{1,2}}{_DIGIT}")
_PASSAGES = tuple(
    re.compile(each, _FLAGS) for each in (_POSTCODE, _SPELT_EMAIL, _SPELT_NUMBER, _SEED_PHRASE)
)
# Long numbers that are harmless: "2024-01-05", "2019 2020", "5/1/2024" and "500-1000 watts".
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


def cue_hints(text: str) -> list[int]:
    """The places at which a cue may start, for `passages` and `cued`."""
    lowered = _lowered(text)
    inner = _starts(_INNER_START, text) + [found.start() for found in re.finditer("passw", lowered)]
    return _starts(_CUE_HINT, lowered) + [at for at in inner if _INNER_CUE_HINT.match(lowered, at)]


def passages(text: str, hints: list[int]) -> Iterator[Span]:
    """Addresses, keys, long numbers and commands, and the words next to a cue."""
    undated = _DATE_OR_RANGE.sub(lambda date: "#" * len(date[0]), text)
    lowered, (postcode, email, spelt_number, seed_phrase) = _lowered(text), _PASSAGES
    numbers = _starts(_NUMBER_HINT, text)
    for match in chain(
        _on_lines(postcode, text, numbers),
        _on_lines(email, text, _starts(_EMAIL_HINT, lowered)),
        _on_lines(spelt_number, text, _starts(_SPELT_NUMBER_HINT, lowered)),
        seed_phrase.finditer(text),
        _DIGITS.finditer(undated),
    ):
        yield Span(*match.span())
    for match in _on_lines(_ANNOUNCED, text, hints):
        yield Span(*match.span(match.lastindex or 0))
    for cue in _LAST_CUE.finditer(text):
        start = max(cue.start() - MAX_LEAD, 0)
        yield Span(max(text.rfind("\n", start, cue.start()) + 1, start), cue.start())
    end = 0
    for opener in _on_lines(_OPENER, text, numbers + _starts(_COMMAND_HINT, text)):
        if opener.start() >= end:
            yield Span(opener.start(), end := _line_end(text, opener.end()))
    end = 0
    while (start := text.find("-----BEGIN ", end)) >= 0:  # a PEM key
        last = text.find("-----END ", start)
        yield Span(start, end := _line_end(text, last) if last >= 0 else len(text))


def cued(text: str, hints: list[int], is_cued: bool) -> tuple[list[Span], bool]:
    """The rest of the line after each cue, and whether the last cue reaches past the text.

    Args:
        text: The text to search. A line that ends in a cue, "is" or a colon leads on to the next.
        hints: Its `cue_hints`.
        is_cued: Whether a cue at the end of the text before this one reaches into it.
    """
    starts = [0] * is_cued
    starts += [cue.end() for cue in _on_lines(_CUE, text, hints) if not _closes(text, cue.end())]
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


def _lowered(text: str) -> str:
    """A text of the same length in small letters. Ignoring case makes both Turkish i's an i."""
    return text.replace("İ", "i").lower().replace("ı", "i")


def _starts(hint: re.Pattern[str], text: str) -> list[int]:
    return [found.start() for found in hint.finditer(text)]


def _on_lines(
    pattern: re.Pattern[str], text: str, places: Iterable[int]
) -> Iterator[re.Match[str]]:
    """What `finditer` gives, if every match starts on the line of one of the places."""
    end, matched = -1, 0
    for place in sorted(places):
        if place > end:
            start, end = text.rfind("\n", 0, place) + 1, _line_end(text, place)
            for match in pattern.finditer(text, max(start, matched), end + _PAST_LINE):
                if match.start() > end:
                    break
                matched = match.end()
                yield match


def _closes(text: str, at: int) -> bool:
    """Whether a cue is the last word of a finished line, as in "I forgot my password."."""
    return text[at : at + 2].rstrip("\n") in (".", "!")


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return end if end >= 0 else len(text)
