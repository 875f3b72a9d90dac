"""A mask is a text with all that is not prose painted over, so that offsets stay true.

There are three paints. `code` stands in a sentence like a word, `silence` is markup that a sentence
runs on through, and a `gap` ends a paragraph. So the mask of "Call `f` **now**" is
"Call x00   now  ".
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from predictor.results import ProtectedSpan

Span = tuple[int, int]
MISREAD = "a string, comment or block in this file is never closed, so the file may be misread"
_SILENCE = "\0"
_INSIDE_WORD = re.compile(r"\0(?<=\w\0)\0*(?=['’]?\w)")
_CLOSERS = "\0'\"’”`)]"
_HYPHEN = re.compile(rf"-(?<=[{re.escape(_CLOSERS)}]-)(?=[^\W\d_]{{4}})")
_SLASHED = re.compile(r"/(?<=[a-z]{3}/)(?:[a-z]{3,20}/){1,4}[a-z]{3,20}(?=[.:]?(?:[\s\0,;)]|\Z))")
_FIRST_SLASHED = re.compile(r"(?<![^\s\0(])(?!(?:src|usr|lib|etc|bin|var|pkg|docs?|tests?)\Z)\w+\Z")


class Prose(NamedTuple):
    """What a reader finds in a text whose lines end in LF."""

    mask: str
    restarts: Sequence[int] = ()  # line starts from which the reader needs nothing that came before
    rigid: Sequence[int] = ()  # places in lines that a new length or an apostrophe would break
    read_only: Sequence[ProtectedSpan] = ()  # sorted; they are checked, but no fix may change them
    skipped: Sequence[Span] = ()  # neither prose nor the project's code, as a notebook's output is

    def between(self, start: int, stop: int) -> Prose:
        """The prose of text[start:stop], with offsets counted from `start`, for checking it."""
        rigid = self.rigid[bisect_left(self.rigid, start) : bisect_left(self.rigid, stop)]
        return Prose(
            self.mask[start:stop],
            rigid=tuple(place - start for place in rigid),
            read_only=tuple(
                ProtectedSpan(max(a, start) - start, min(z, stop) - start, reason)
                for a, z, reason in overlapping(self.read_only, start, stop)
            ),
        )


def overlapping(spans: Sequence[ProtectedSpan], start: int, stop: int) -> Sequence[ProtectedSpan]:
    """Those of some sorted, disjoint spans that cover any of text[start:stop]."""
    first = bisect_right(spans, start, key=lambda span: span[1])
    return spans[first : bisect_left(spans, stop, key=lambda span: span[0])]


def code(size: int) -> str:
    """Paint for what stands in a sentence like a word. The tokenizer takes it for an identifier."""
    return "x".ljust(size, "0") if size > 1 else "0" * size


def silence(size: int) -> str:
    """Paint for markup that a sentence runs on through, such as emphasis."""
    return _SILENCE * size


def gap(size: int) -> str:
    """Paint for what stands between paragraphs."""
    return "\n" * size


def as_code(found: re.Match[str]) -> str:
    """The paint for a match, for use with `re.sub`."""
    return code(len(found[0]))


def as_gap(found: re.Match[str]) -> str:
    """The paint for a match, for use with `re.sub`."""
    return gap(len(found[0]))


def as_named(found: re.Match[str]) -> str:
    """The paint for a match, by the name of the last group that it closed.

    A group called "gap" or "silence" chooses that paint for the whole match. One whose name starts
    with "text" is kept, in silence. Any other match is code.
    """
    name, size = found.lastgroup or "", len(found[0])
    if name.startswith("text"):
        return (silence(found.start(name) - found.start()) + found[name]).ljust(size, _SILENCE)
    return gap(size) if name == "gap" else silence(size) if name == "silence" else code(size)


def assembled(size: int, pieces: Iterable[tuple[int, str]]) -> str:
    """A mask that holds each piece at its offset, with gaps between them."""
    parts: list[str] = []
    done = 0
    for start, piece in pieces:
        if start >= done:
            parts += gap(start - done), piece
            done = start + len(piece)
    return "".join([*parts, gap(size - done)])


def without_spans(text: str, spans: Iterable[Span]) -> str:
    """A text with gaps painted over some spans, which may overlap."""
    parts: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            parts += text[done:start], gap(end - max(start, done))
            done = end
    return "".join([*parts, text[done:]])


def overlaid(prose: Prose, parts: Iterable[tuple[int, Prose]]) -> Prose:
    """The prose of a text with parts in other formats, each given with its offset, in order."""
    masks: list[str] = []
    rigid, read_only, skipped = list(prose.rigid), list(prose.read_only), list(prose.skipped)
    done = 0
    for start, part in parts:
        masks += prose.mask[done:start], part.mask
        rigid += [start + place for place in part.rigid]
        read_only += [ProtectedSpan(start + a, start + z, why) for a, z, why in part.read_only]
        skipped += [(start + a, start + z) for a, z in part.skipped]
        done = start + len(part.mask)
    mask = "".join([*masks, prose.mask[done:]])
    return Prose(mask, prose.restarts, sorted(rigid), read_only, skipped)


def finished(prose: Prose) -> Prose:
    """What a reader found, made ready for the tokenizer. This is the same for every format."""
    mask = _HYPHEN.sub(_compound_hyphen, prose.mask)
    if _SILENCE in mask:  # it becomes space, except inside a word: **un**known is not checked
        mask = _INSIDE_WORD.sub(as_code, mask).replace(_SILENCE, " ")
    prose = overlaid(prose._replace(mask=mask), _slashed_words(mask))
    return prose._replace(read_only=_disjoint(prose.read_only))


def _compound_hyphen(found: re.Match[str]) -> str:
    """A space for the hyphen in "**POSIX**-like", which would pass for that of an option."""
    before = found.string[max(found.start() - 8, 0) : found.start()].rstrip(_CLOSERS)
    return " " if before and before[-1] not in " \t\n([{=,|" else "-"


def _slashed_words(mask: str) -> Iterator[tuple[int, Prose]]:
    """Words in a row such as "start/stop/restart". They may be a path, so they are read-only."""
    for found in _SLASHED.finditer(mask):
        if first := _FIRST_SLASHED.search(mask, max(found.start() - 20, 0), found.start()):
            words = first[0] + found[0].replace("/", ";")
            path = ProtectedSpan(0, len(words), "it may be a part of a path")
            yield first.start(), Prose(words, read_only=[path])


def _disjoint(spans: Iterable[ProtectedSpan]) -> list[ProtectedSpan]:
    """The same places as sorted spans that do not overlap. The outer span gives the reason."""
    disjoint: list[ProtectedSpan] = []
    done = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.end > done:
            disjoint.append(span if span.start >= done else span._replace(start=done))
            done = span.end
    return disjoint


def line_starts(text: str) -> list[int]:
    """The offset of each line, and last, one past the end of the text."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
