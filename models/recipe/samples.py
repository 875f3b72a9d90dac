"""A text with its errors marked: what the rankers are fitted on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from predictor import Token, tokenize
from predictor.text.characters import fold

# Errors that text which is taken to be right still has: a small word twice, in text of any kind,
# and in informal text also the wrong article, or no space after a full stop or a comma.
ANYWHERE = re.compile(r"(?i)\b(the|to|a|an|of|in|i|and|it|for|on|be|with|are|by) \1\b")
INFORMAL = re.compile(r"\b(?=[Aa] [aeiou]|[Aa]n [^aeiouh]|[A-Za-z']+(?:\.[A-Z]|,[A-Za-z]))")


@dataclass
class Sample:
    """A text as typed. `meant` maps the start of each error to its end and the right words."""

    text: str
    meant: dict[int, tuple[int, str]] = field(default_factory=dict)
    unclear: set[int] = field(default_factory=set)  # starts of words to learn nothing from
    weight: float = 1.0  # how much its sites count in the fit
    vouched: Mapping[str, int] | None = None  # the words that its surroundings vouch for

    def corrected(self) -> str:
        """The text as it was meant, with the right words in lower case."""
        text = self.text
        for start, (end, meant) in sorted(self.meant.items(), reverse=True):
            text = text[:start] + meant + text[end:]
        return text

    def doubting(self, *patterns: re.Pattern[str]) -> Sample:
        """Learn nothing from the words at which a pattern matches, unless they are marked."""
        found = (match.start() for pattern in patterns for match in pattern.finditer(self.text))
        self.unclear.update(start for start in found if start not in self.meant)
        return self


def marked_sample(noisy: str, clean: str, weight: float) -> Sample:
    """Find the errors in a text from its corrected version."""
    typed, right = (
        [t for t in tokenize(text) if t.kind != "punctuation"] for text in (noisy, clean)
    )
    sample = Sample(noisy, weight=weight)
    blocks: list[list[int]] = []
    for block in Levenshtein.opcodes([t.key for t in typed], [t.key for t in right]):
        if block.tag != "equal":
            if blocks and blocks[-1][1] == block.src_start and blocks[-1][3] == block.dest_start:
                blocks[-1][1], blocks[-1][3] = block.src_end, block.dest_end
            else:
                blocks.append([block.src_start, block.src_end, block.dest_start, block.dest_end])
    for start, stop, first, last in blocks:
        wrong, meant = typed[start:stop], [token.key for token in right[first:last]]
        if len(wrong) == len(meant):
            sample.meant.update(
                {t.start: (t.end, word) for t, word in zip(wrong, meant, strict=True)}
            )
        elif wrong and meant and 1 in (len(wrong), len(meant)):
            sample.meant[wrong[0].start] = wrong[-1].end, " ".join(meant)
        elif not meant and (pair := _doubled(typed, start, stop)):
            sample.meant[pair[0].start] = pair[1].end, pair[0].key
        else:
            sample.unclear.update(token.start for token in wrong)
    return sample


def _doubled(typed: list[Token], start: int, stop: int) -> tuple[Token, Token] | None:
    """The two uses of a word, if the tokens that a correction deleted are just one of them."""
    pairs = pairwise(typed[max(start - 1, 0) : start + 2])
    return next(((a, b) for a, b in pairs if a.key == b.key and stop == start + 1), None)


def pairs_of(samples: Iterable[Sample]) -> list[tuple[str, str]]:
    """The errors that put one word for another: for one that looks like it, or more than once.

    "a" and "an" are left out, as the next word's sound decides between them.
    """
    pairs = [
        (fold(sample.text[start:end]), meant)
        for sample in samples
        for start, (end, meant) in sample.meant.items()
    ]
    seen = Counter(pairs)
    return [
        pair
        for pair in pairs
        if " " not in "".join(pair)
        and set(pair) != {"a", "an"}
        and (seen[pair] > 1 or Levenshtein.normalized_distance(*pair) <= 0.5)
    ]
