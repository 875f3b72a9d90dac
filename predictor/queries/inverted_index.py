"""The kernel that finds the best records with all of a query's words, in any order.

A record's score is its prior, times a weight for how well each word fits, times a weight for where
the word stands. Records are numbered by falling prior, so a word's list of them is read only as far
as one could still enter the top k.
"""

from __future__ import annotations

from bisect import insort
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.queries.sorted_words import WordRange

# A record's columns. Its words are those of its title, of any remark after that, and the others.
START, TITLE_END, NAME_END, GROUP = range(4)  # of the records of one group, only the best is found
# The weight of a word that does not follow the one before it, by where it stands instead. These are
# powers of two, so that equally good matches tie exactly, and the lower number wins.
AFTER_SMALL_WORDS, IN_TITLE, ELSEWHERE = 2.0**-1, 2.0**-4, 2.0**-6
WHOLE_TITLE = 2.0**6  # the query has every word of the title, small ones aside
ENOUGH = 20_000  # records of one word, after which the rest are read only if nothing was found
SAMPLE = 64  # records, from which `together` estimates


class Slot:
    """One word of a query: the ranges of words that it may stand for.

    Attributes:
        ranges: Any one of their words fills the slot.
        if_missing: The weight if a record has none of them; 0 if it must have one.
        is_glued: Whether the word must follow that of the slot before, as they were typed as one.
        best: The most that it can weigh.
    """

    def __init__(self, ranges: list[WordRange]) -> None:
        self.ranges: list[WordRange] = []
        self.if_missing, self.is_glued, self.best = 0.0, False, 0.0
        self.at = -1  # where its word stands in the record that was scored last
        self.sketch = 0  # a bit for each word's id modulo 64, which rules out most other words
        self.add(ranges)

    def add(self, ranges: list[WordRange]) -> None:
        one = 1
        self.ranges += ranges
        for each in ranges:
            self.best = max(self.best, each.weight)
            for word in range(each.low, min(each.high, each.low + 64)):
                self.sketch |= one << (word & 63)

    def make_optional(self, if_missing: float) -> None:
        self.if_missing, self.best = if_missing, max(self.best, if_missing)

    def weight_of(self, word: int) -> float:
        weight = 0.0
        if self.sketch >> (word & 63) & 1:
            for each in self.ranges:
                if each.low <= word < each.high:
                    weight = max(weight, each.weight)
        return weight

    def has_whole(self, word: int) -> bool:
        """Whether a word, or with -1 any word, was typed to its end."""
        for each in self.ranges:  # noqa: SIM110, as a generator would not compile to a loop
            if each.is_whole and (word < 0 or word == each.low):
                return True
        return False


class InvertedIndex:
    """The records with word w are postings[starts[w]:starts[w + 1]], in order.

    `records` has a row for each record and one more, whose columns are places in `words`.
    """

    def __init__(
        self,
        records: Array,
        words: Array,
        priors: Array,
        starts: Array,
        postings: Array,
        is_small: Array,
    ) -> None:
        self.records, self.words, self.priors = records.data, words.data, priors.data
        self.starts, self.postings, self.is_small = starts.data, postings.data, is_small.data

    def add_best(self, slots: list[Slot], weight: float, top: Top) -> int:
        """Add to the `top` the records that fill the slots, with their scores times `weight`."""
        rarest, bound = self.rarest(slots), weight
        if rarest.if_missing:
            return 0  # the query has only small words
        for slot in slots:
            bound *= 1.0 if slot is rarest else slot.best
        last = slots[len(slots) - 1]
        for each in rarest.ranges:
            may_end = each.is_whole if last is rarest else last.has_whole(-1)
            most = bound * each.weight * (WHOLE_TITLE if may_end else 1.0)
            for word in range(each.low, each.high):
                for at in range(self.starts[word], self.starts[word + 1]):
                    record = self.postings[at]
                    if not top.admits(most * self.priors[record], record):
                        break
                    if at - self.starts[word] >= ENOUGH and top.found:
                        break
                    if fit := self.fit(slots, record):
                        score = weight * fit * self.priors[record]
                        top.add(score, record, self.records[record, GROUP])
        return 0

    def rarest(self, slots: list[Slot]) -> Slot:
        """Of the slots that must be filled, the one that the fewest records fill."""
        rarest, fewest = slots[0], -1
        for slot in slots:
            size = 0
            for each in slot.ranges:
                size += self.starts[each.high] - self.starts[each.low]
            if not slot.if_missing and (fewest < 0 or size < fewest):
                rarest, fewest = slot, size
        return rarest

    def fit(self, slots: list[Slot], record: int) -> float:
        """How well a record fits; 0 if not at all. Each slot in turn takes its best free word."""
        start, end = self.records[record, START], self.records[record + 1, START]
        fit, expected, place = 1.0, start, -1
        for slot in slots:
            slot.at = -1
        for slot in slots:
            best, place = 0.0, -1
            for at in range(start, end):
                weight = slot.weight_of(self.words[at])
                if weight > best and not _is_taken(slots, at):
                    if at != expected:
                        weight *= 0.0 if slot.is_glued else self.jump(record, expected, at)
                    if weight > best:
                        best, place = weight, at
            fit *= best or slot.if_missing
            if not fit:
                return 0.0
            slot.at, expected = place, place + 1 if best else expected
        is_whole = place >= 0 and slot.has_whole(self.words[place])
        return fit * WHOLE_TITLE if is_whole and self.has_title(slots, record) else fit

    def jump(self, record: int, expected: int, at: int) -> float:
        """The weight of a word that stands elsewhere than just after the one before it."""
        while expected < at and self.is_small[self.words[expected]]:
            expected += 1
        if expected == at:
            return AFTER_SMALL_WORDS
        return IN_TITLE if at < self.records[record, TITLE_END] else ELSEWHERE

    def has_title(self, slots: list[Slot], record: int) -> bool:
        """Whether the slots have taken a record's title to its end, bar some small words."""
        start, end = self.records[record, START], self.records[record, TITLE_END]
        for at in range(start, end):
            if not (_is_taken(slots, at) or (at < end - 1 and self.is_small[self.words[at]])):
                return False
        return start < end

    def together(self, first: int, second: int) -> float:
        """The share of the records with one word that have another too."""
        if first < 0 or second < 0 or first == second:
            return 0.0
        total = self.starts[first + 1] - self.starts[first]
        if total > self.starts[second + 1] - self.starts[second]:
            first, second = second, first
        size = self.starts[first + 1] - self.starts[first]
        sample, shared, low = min(size, SAMPLE), 0, self.starts[second]
        for at in range(sample):
            record, high = self.postings[self.starts[first] + at], self.starts[second + 1]
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if self.postings[middle] < record else (low, middle)
            shared += low < self.starts[second + 1] and self.postings[low] == record
        return 1.0 * shared * size / sample / total if shared else 0.0


def _is_taken(slots: list[Slot], at: int) -> bool:
    for slot in slots:  # noqa: SIM110
        if slot.at == at:
            return True
    return False


class Top:
    """The k best records whose scores are above a floor. `found` has (-score, record, group)."""

    def __init__(self, k: int, floor: float) -> None:
        self.k, self.last_score, self.last_record = k, floor, -1
        self.found: list[tuple[float, int, int]] = []
        self.groups: dict[int, tuple[float, int, int]] = {}

    def admits(self, score: float, record: int) -> bool:
        return score > self.last_score or (score == self.last_score and record < self.last_record)

    def add(self, score: float, record: int, group: int) -> int:
        if not self.admits(score, record):
            return 0
        new = -score, record, group
        if old := self.groups.get(group):
            if old <= new:
                return 0
            self.found.remove(old)
        self.groups[group] = new
        insort(self.found, new)
        if len(self.found) > self.k:
            del self.groups[self.found.pop()[2]]
        if len(self.found) == self.k:
            self.last_score, self.last_record = (
                -self.found[self.k - 1][0],
                self.found[self.k - 1][1],
            )
        return 0
