"""What must stay as it is written in any format, because it is quoted, signed or someone's name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from predictor.prose.masks import Prose, Span, overlaid
from predictor.results import ProtectedSpan

_REACH = 60  # characters, in which the word or the name before a mark is looked for
_QUOTED_WORD = re.compile(
    r"""["'“‘„‚«`](?<!\w.) \0{0,20} \w[\w'’-]{0,60} \0{0,20} [.,?!]? ["'”’“‘»](?!\w)""", re.VERBOSE
)
_SIGNED = re.compile(
    r"-----BEGIN PGP SIGNED MESSAGE-----(?s:.*?)(?:-----END PGP SIGNATURE-----|\Z)"
)
_SIC = re.compile(r"\[sic[!.]?\]", re.IGNORECASE)
_LAST_WORD = re.compile(r"(?<!\w)\w+\W{0,4}\Z")
_ADDRESS = re.compile(r"<(?:lt>)?[^\s<>@]{1,64}@")  # as git, Markdown and Perl's POD write one
_LAST_NAME = re.compile(r"(?<!\w)(?:[A-Z][\w.'-]* ){1,4}[EL]?\Z")
_MENTIONS = [re.compile(r"@(?<!\w@)[\w-]+"), re.compile(r"\[\[[^\[\]\n]+\]\]")]  # a person, a page
_CITATION_KEY = re.compile(r"[12](?<=[a-z].)[09]\d\d[A-Za-z]\w*")  # from the year of Knuth1984Lit


def with_verbatim(text: str, prose: Prose) -> Prose:
    """Add to what a reader found in a text."""
    sics = list(_SIC.finditer(text))
    # A reader may take [sic] for a link. The corrector needs it, to spare the word before it.
    prose = overlaid(prose, ((sic.start(), Prose(sic[0])) for sic in sics if _in_prose(sic, prose)))
    marked = [_with(_LAST_WORD, found) for found in (*sics, *_CITATION_KEY.finditer(text))]
    mentions = (found for pattern in _MENTIONS for found in pattern.finditer(text))
    mentioned = [found.span() for found in mentions if _in_prose(found, prose)]
    return prose._replace(
        read_only=[*prose.read_only, *_read_only(text, prose.mask)],
        skipped=[*prose.skipped, *marked, *mentioned],
    )


def _read_only(text: str, mask: str) -> Iterator[ProtectedSpan]:
    for found in _SIGNED.finditer(text):
        yield ProtectedSpan(*found.span(), "the text is signed, and a change breaks the signature")
    for found in _ADDRESS.finditer(text):
        yield ProtectedSpan(*_with(_LAST_NAME, found), "it is the name before an address")
    for found in _QUOTED_WORD.finditer(mask):
        yield ProtectedSpan(*found.span(), "it stands alone in quotes, so it may be meant")


def _in_prose(found: re.Match[str], prose: Prose) -> bool:
    """Whether a match starts in a paragraph, or just after one."""
    return bool(prose.mask[max(found.start() - 1, 0) : found.start() + 1].strip("\n"))


def _with(before: re.Pattern[str], found: re.Match[str]) -> Span:
    """The span of a match, with what a pattern finds just before it."""
    first = before.search(found.string, max(found.start() - _REACH, 0), found.start())
    return (first or found).start(), found.end()
