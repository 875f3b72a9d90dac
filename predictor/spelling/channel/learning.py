"""Learn a channel from pairs of what was typed and what was meant."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
from rapidfuzz.distance import Levenshtein

from predictor.errors import InputError
from predictor.spelling.channel.alphabet import (
    END_MARK,
    MAX_WORD_LENGTH,
    OTHER,
    START_MARK,
    Alphabet,
)
from predictor.spelling.channel.rules import COST_UNIT, MAX_RULE_LENGTH, OPERATIONS, Channel
from predictor.text.characters import fold

Pair = tuple[str, str]  # typed, meant
_UNSEEN = 2e-6  # the probability of a rule that one kind of writer never used
_MIN_GAIN = 1.7  # a rule with more context must be this much likelier than the one without


@dataclass
class EditCounts:
    """How often each substring was meant, and how often it was typed as another."""

    meant: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    edits: defaultdict[Pair, float] = field(default_factory=lambda: defaultdict(float))
    words: Counter[Pair] = field(default_factory=Counter)  # different words that show each edit

    def probability(self, rule: Pair) -> float:
        """P(typed | meant), discounted by half of what one word adds to it."""
        words = self.words.get(rule, 0)
        return words and self.edits[rule] * (1 - 0.5 / words) / (self.meant[rule[1]] + 2)

    def average(self, rules: Sequence[Pair]) -> float:
        made = sum(self.edits.get(rule, 0) for rule in rules)
        return (made + 0.1) / (sum(self.meant.get(meant, 0) for _, meant in rules) + 100)


def count_edits(pairs: Iterable[Pair]) -> EditCounts:
    """Count the substring edits in pairs of typed and meant words.

    A word with n misspellings counts as the square root of n, since some lists have hundreds.
    """
    typos: defaultdict[str, list[str]] = defaultdict(list)
    for typed, meant in ((fold(typed), fold(meant)) for typed, meant in pairs):
        if typed != meant and max(len(typed), len(meant)) <= MAX_WORD_LENGTH:
            typos[START_MARK + meant + END_MARK].append(START_MARK + typed + END_MARK)
    counts = EditCounts()
    for meant, typed_forms in typos.items():
        weight = len(typed_forms) ** -0.5
        for start in range(len(meant)):
            for stop in range(start + (start == 0), min(start + MAX_RULE_LENGTH, len(meant)) + 1):
                counts.meant[meant[start:stop]] += weight * len(typed_forms)
        rules = [rule for typed in typed_forms for rule in substring_edits(typed, meant)]
        for rule in rules:
            counts.edits[rule] += weight
        counts.words.update(set(rules))
    return counts


def substring_edits(typed: str, meant: str) -> Iterator[Pair]:
    """Each stretch of the alignment that holds an edit and fits in a rule."""
    cuts = [(0, 0)]
    for block in Levenshtein.opcodes(typed, meant):
        for step in range(
            1, max(block.src_end - block.src_start, block.dest_end - block.dest_start) + 1
        ):
            cuts.append(
                (
                    min(block.src_start + step, block.src_end),
                    min(block.dest_start + step, block.dest_end),
                )
            )
    for first, (typed_from, meant_from) in enumerate(cuts):
        for typed_to, meant_to in cuts[first + 1 : first + MAX_RULE_LENGTH + 2]:
            rule = typed[typed_from:typed_to], meant[meant_from:meant_to]
            if rule[0] != rule[1] and max(map(len, rule)) <= MAX_RULE_LENGTH:
                yield rule


def learn_channel(pairs: Iterable[Pair]) -> Channel:
    """The channel of one source of errors, such as a scanner or a keyboard."""
    counts = count_edits(pairs)
    if not counts.edits:
        raise InputError("there are no pairs to learn from; each needs a typo and its correction")
    return mix_channel([(counts, 1.0)], counts, counts)


def mix_channel(
    sources: Sequence[tuple[EditCounts, float]],
    slips: EditCounts,
    by_ear: EditCounts,
    unseen_share: float = 0.0,
) -> Channel:
    """A channel whose first cost is that of a weighted mixture of the sources.

    A simple edit gets at least `unseen_share` of the average for its kind. That is for sources
    that are too small to show each pair of letters.
    """

    def mixed(rule: Pair) -> float:
        return sum(weight * counts.probability(rule) for counts, weight in sources)

    support: Counter[Pair] = sum((counts.words for counts, _ in sources), Counter())
    least = 1 if len(support) < 5000 else 2 if len(support) < 50_000 else 5
    rules: set[Pair] = set()
    reached: dict[Pair, float] = {}  # the probability of an edit, by its own rule or a plainer one
    for rule in sorted((r for r in support if support[r] >= least), key=lambda r: len(r[0] + r[1])):
        reached[rule] = max((reached.get(less, 0) for less in _trimmed(rule)), default=0)
        if mixed(rule) > _MIN_GAIN * reached[rule]:
            rules.add(rule)
            reached[rule] = mixed(rule)
    alphabet = Alphabet.of(
        [side.strip(START_MARK + END_MARK) for rule in sorted(rules) for side in rule]
    )
    simple = _simple_edits(alphabet.letters)
    averages = [
        [
            sum(weight * counts.average(edits) for counts, weight in sources),
            slips.average(edits),
            by_ear.average(edits),
        ]
        for edits in simple
    ]
    floors = {
        rule: [max(min(average) / 20, unseen_share * each) for each in average]
        for edits, average in zip(simple, averages, strict=True)
        for rule in edits
    }
    listed = sorted(rules | set(floors))
    typed, meant = (
        alphabet.encode(
            [rule[side].ljust(MAX_RULE_LENGTH, "\0") for rule in listed] + ["?" * MAX_RULE_LENGTH]
        )[:-1]
        for side in (0, 1)
    )
    probabilities = [
        np.add(
            (mixed(rule), slips.probability(rule), by_ear.probability(rule)),
            floors.get(rule, _UNSEEN),
        ).tolist()
        for rule in listed
    ]
    usable = ~(meant == OTHER).any(axis=1)
    return Channel(
        alphabet, typed[usable], meant[usable], _costs(probabilities)[usable], _costs(averages)
    )


def _trimmed(rule: Pair) -> Iterator[Pair]:
    """The rule without one of its unchanged outer letters."""
    typed, meant = rule
    if typed and meant:
        if typed[0] == meant[0]:
            yield typed[1:], meant[1:]
        if typed[-1] == meant[-1]:
            yield typed[:-1], meant[:-1]


def _simple_edits(letters: str) -> list[list[Pair]]:
    twos = list(permutations(letters, 2))
    edits = {
        "substitute": twos,
        "insert": [(letter, "") for letter in letters],
        "omit": [("", letter) for letter in letters],
        "swap": [(a + b, b + a) for a, b in twos],
        "double": [(letter * 2, letter) for letter in letters],
        "undouble": [(letter, letter * 2) for letter in letters],
    }
    return [edits[operation] for operation in OPERATIONS]


def _costs(probabilities: list[list[float]]) -> np.typing.NDArray[np.uint8]:
    return np.round(-np.log(probabilities) / COST_UNIT).clip(1, 255).astype(np.uint8)
