"""Finds the records that have a query's words: in any order and field, the last perhaps unfinished.

A query is cut into pieces, as words.py has them. Each way to space them is a *reading*, and each
piece of a reading becomes a slot for inverted_index.py to fill.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from predictor.queries.inverted_index import Slot, Top
from predictor.queries.records import Records
from predictor.queries.words import (
    MAX_QUERY_LENGTH,
    STRAY_DIGIT,
    other_numbers,
    parts_in,
    pieces_of,
)
from predictor.text.characters import fold

# The weights of a match that is not the very word. Those of typos are in sorted_words.py.
UNFINISHED, OTHER_NUMBER, RESPELT, CLIPPED, LEFT_OVER = 2.0**-1, 2.0**-2, 2.0**-2, 2.0**-5, 2.0**-8
LETTERS_PER_EDIT = 3  # and the fewest of a word that is clipped, as "bam" in "bam cutting board"
MAX_JOINED = 4  # pieces that may be one word: "j r r"
MAX_READINGS = 8


class Leeway(NamedTuple):
    """How far a record may be from the query.

    Attributes:
        is_loose: Whether the query may lack spaces, and have small words that the record lacks.
        edits: The typos that each word may have. With any, a word may also be clipped.
    """

    is_loose: bool
    edits: int


STRICT, LOOSE, ONE_TYPO, TWO_TYPOS = (
    Leeway(False, 0),
    Leeway(True, 0),
    Leeway(True, 1),
    Leeway(True, 2),
)
Reading = tuple[float, list[Slot]]


class Finder:
    """Searches some records. Any phrase of a group of `synonyms` finds the others too."""

    def __init__(
        self, records: Records, synonyms: Iterable[Sequence[str]], small_words: Container[str]
    ) -> None:
        self.records, self.words, self.small_words = records, records.words, small_words
        self.synonyms: defaultdict[str, list[list[str]]] = defaultdict(list)
        for group in synonyms:
            phrases = [pieces_of(fold(phrase)) for phrase in group]
            for phrase in phrases:
                key = "".join(phrase)
                for form in (key, *other_numbers(key)):
                    self.synonyms[form] += [other for other in phrases if other != phrase]

    def best(self, typed: str, k: int) -> list[int]:
        """The numbers of the k best records for a folded text. Those that need a typo come last."""
        if not typed:
            return self.records.most_popular(k)
        pieces = pieces_of(typed)
        if not pieces or len(typed) > MAX_QUERY_LENGTH:
            return []
        is_open = typed[-1] == "'" or bool(parts_in(typed[-1]))
        found: dict[int, int] = {}
        for leeway in (STRICT, ONE_TYPO, TWO_TYPOS):
            if len(found) >= (1 if leeway is TWO_TYPOS else k):
                break
            for _, record, group in self._top(pieces, is_open, leeway, Top(k, 0)):
                found.setdefault(group, record)
        return list(found.values())[:k]

    def answers(self, query: str) -> bool:
        """Whether one record has all of a query's words, small ones aside, with no typo."""
        pieces = pieces_of(fold(query))
        return bool(pieces and self._top(pieces, False, LOOSE, Top(1, -1)))

    def _top(
        self, pieces: list[str], is_open: bool, leeway: Leeway, top: Top
    ) -> list[tuple[float, int, int]]:
        """Search for the likeliest readings. The last piece `is_open` if it may be unfinished."""
        ending: list[list[Reading]] = [[(1.0, [])], *([] for _ in pieces)]
        for start in range(len(pieces)):
            if before := _likeliest(ending[start]):
                for end, weight, slots in self._steps(pieces, start, is_open, leeway):
                    ending[end] += [(so_far * weight, old + slots) for so_far, old in before]
        for weight, slots in _likeliest(ending[-1]):
            if any(not slot.if_missing for slot in slots):
                self.records.index.add_best(slots, weight, top)
        return top.found

    def _steps(
        self, pieces: list[str], start: int, is_open: bool, leeway: Leeway
    ) -> Iterator[tuple[int, float, list[Slot]]]:
        """Where a reading may get to from one piece, with what weight, and by which slots."""
        for end in range(start + 1, min(start + MAX_JOINED, len(pieces)) + 1):
            text, is_last = "".join(pieces[start:end]), is_open and end == len(pieces)
            for phrase in self.synonyms.get(text, ()):
                yield end, RESPELT, [self._slot(word, False, 0) for word in phrase]
            if end == start + 1:
                may_lack = leeway.is_loose and not is_last and self._is_spare(text, pieces)
                slot = self._slot(text, is_last, leeway.edits, LEFT_OVER if may_lack else 0)
                if slot.ranges or may_lack:
                    yield end, 1.0, [slot]
                for slots in self._splits(text, is_last, MAX_JOINED) if leeway.is_loose else ():
                    yield end, RESPELT ** (len(slots) - 1), slots
            elif not (pieces[end - 2].isdigit() and pieces[end - 1].isdigit()):
                slot = self._slot(text, is_last, leeway.edits if STRAY_DIGIT.search(text) else 0)
                if slot.ranges:
                    yield end, RESPELT, [slot]

    def _is_spare(self, piece: str, pieces: list[str]) -> bool:
        """Whether a piece is a small word, in a query that has some other word."""
        is_small = piece in self.small_words and not piece.isdigit()
        return is_small and any(other not in self.small_words for other in pieces)

    def _slot(
        self, text: str, is_open: bool, edits: int, if_missing: float = 0, is_glued: bool = False
    ) -> Slot:
        ranges = self.words.near(text, 0, False, 1.0)
        if is_open:
            ranges += self.words.near(text, 0, True, UNFINISHED)
        for other in other_numbers(text):
            ranges += self.words.near(other, 0, False, OTHER_NUMBER)
        if edits and not text.isdigit() and (edits := min(edits, len(text) // LETTERS_PER_EDIT)):
            ranges += self.words.near(text, edits, False, 1.0)
            if is_open:
                ranges += self.words.near(text, edits, True, UNFINISHED)
            else:
                ranges += self.words.near(text, 0, True, CLIPPED)
        return Slot(ranges, if_missing, is_glued)

    def _splits(self, text: str, is_open: bool, most: int) -> Iterator[list[Slot]]:
        """The ways to read a piece as several words in a row: "ricecoo" as "rice cooker"."""
        for cut in range(1, len(text) if most > 1 and not text.isdigit() else 0):
            head, rest = text[:cut], text[cut:]
            if self.words.get(head) >= 0:
                first = self._slot(head, False, 0, is_glued=most < MAX_JOINED)
                if (last := self._slot(rest, is_open, 0, is_glued=True)).ranges:
                    yield [first, last]
                else:
                    yield from ([first, *more] for more in self._splits(rest, is_open, most - 1))


def _likeliest(readings: list[Reading]) -> list[Reading]:
    return sorted(readings, key=itemgetter(0), reverse=True)[:MAX_READINGS]
