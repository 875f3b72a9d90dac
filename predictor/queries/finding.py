"""Finds the records that have a query's words: in any order and field, the last perhaps unfinished.

A query is cut into pieces, as words.py has them. Each way to space them is a *reading*, and each
piece of a reading becomes a slot for inverted_index.py to fill.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from operator import itemgetter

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
# Exact matches are followed by those with a typo only if the text has about this length. A shorter
# one is near everything, and a longer one does not match by accident.
DOUBTFUL_LENGTHS = range(5, 12)
# How far a record may be from the query. Each step allows what those before it do.
STRICT = 0
LOOSE = 1  # the query may lack spaces, and have small words that the record lacks
SOME_TYPOS = 2  # its last word, and any that no record has, may be clipped or have a typo
ANY_TYPOS = 3  # any word may have two

Reading = tuple[float, list[Slot]]


class Finder:
    """Searches some records. Any phrase of a group of `synonyms` finds the others too."""

    def __init__(
        self, records: Records, synonyms: Iterable[Sequence[str]], small_words: Container[str]
    ) -> None:
        self.records, self.words, self.index = records, records.words, records.index
        self.small_words = small_words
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
        for leeway in (STRICT, SOME_TYPOS, ANY_TYPOS):
            for _, record, group in self.search(pieces, is_open, leeway, Top(k, 0)):
                found.setdefault(group, record)
            if len(found) >= (k if leeway == STRICT and len(typed) in DOUBTFUL_LENGTHS else 1):
                break
        return list(found.values())[:k]

    def exact(self, text: str, k: int) -> list[int]:
        """The numbers of the k best records that have each piece of a folded text, as it is."""
        slots, top = [], Top(k, 0)
        for piece in pieces_of(text):
            if not (ranges := self.words.near(piece, 0, False, 1.0)):
                return []
            slots.append(Slot(ranges))
        if slots:
            self.index.add_best(slots, 1.0, top)
        return [record for _, record, _ in top.found]

    def answers(self, query: str) -> bool:
        """Whether one record has all of a query's words, small ones aside, with no typo."""
        pieces = pieces_of(fold(query))
        for leeway in (STRICT, LOOSE):
            if pieces and self.search(pieces, False, leeway, Top(1, -1)):
                return True
        return False

    def search(
        self, pieces: list[str], is_open: bool, leeway: int, top: Top
    ) -> list[tuple[float, int, int]]:
        """Search for the likeliest readings. The last piece `is_open` if it may be unfinished."""
        ending: list[list[Reading]] = [[] for _ in range(len(pieces) + 1)]
        ending[0].append((1.0, []))
        for start in range(len(pieces)):
            if before := _likeliest(ending[start]):
                for end, weight, slots in self.steps(pieces, start, is_open, leeway):
                    for so_far, old in before:
                        ending[end].append((so_far * weight, old + slots))
        for weight, slots in _likeliest(ending[len(pieces)]):
            self.index.add_best(slots, weight, top)
        return top.found

    def steps(
        self, pieces: list[str], start: int, is_open: bool, leeway: int
    ) -> list[tuple[int, float, list[Slot]]]:
        """Where a reading may get to from one piece, with what weight, and by which slots."""
        steps, text = [], ""
        for end in range(start + 1, min(start + MAX_JOINED, len(pieces)) + 1):
            is_joined, is_last = end > start + 1, is_open and end == len(pieces)
            if is_joined and pieces[end - 2].isdigit() and pieces[end - 1].isdigit():
                break
            text += pieces[end - 1]
            for phrase in self.synonyms.get(text, ()):
                steps.append((end, RESPELT, [self.slot(word, False, STRICT) for word in phrase]))
            is_exact = is_joined and (text.isalpha() or not STRAY_DIGIT.search(text))
            slot = self.slot(text, is_last, STRICT if is_exact else leeway)
            if leeway >= LOOSE and not is_joined:
                if not is_last and text in self.small_words and not text.isdigit():
                    slot.make_optional(LEFT_OVER)
                for slots in self.splits(text, is_last, MAX_JOINED):
                    steps.append((end, RESPELT ** (len(slots) - 1), slots))
            if slot.best:
                steps.append((end, RESPELT if is_joined else 1.0, [slot]))
        return steps

    def slot(self, text: str, is_open: bool, leeway: int) -> Slot:
        """The words that a piece may stand for."""
        ranges = self.words.near(text, 0, False, 1.0)
        edits = min(leeway - LOOSE, len(text) // LETTERS_PER_EDIT)
        if text.isdigit() or (leeway == SOME_TYPOS and ranges and not is_open):
            edits = 0
        if edits > 0:
            ranges += self.words.near(text, edits, False, 1.0)
        if is_open:
            ranges += self.words.near(text, max(edits, 0), True, UNFINISHED)
        elif edits > 0:
            ranges += self.words.near(text, 0, True, CLIPPED)
        for other in other_numbers(text):
            ranges += self.words.near(other, 0, False, OTHER_NUMBER)
        return Slot(ranges)

    def splits(self, text: str, is_open: bool, most: int) -> list[list[Slot]]:
        """The ways to read a piece as several words in a row: "ricecoo" as "rice cooker"."""
        found = []
        for cut in range(1, len(text) if most > 1 and not text.isdigit() else 0):
            if head := self.words.near(text[:cut], 0, False, 1.0):
                last = self.slot(text[cut:], is_open, STRICT)
                for rest in [[last]] if last.best else self.splits(text[cut:], is_open, most - 1):
                    rest[0].is_glued = True
                    found.append([Slot(head), *rest])
        return found


def _likeliest(readings: list[Reading]) -> list[Reading]:
    if len(readings) < 2:
        return readings
    return sorted(readings, key=itemgetter(0), reverse=True)[:MAX_READINGS]
