"""Errors to fit on: real ones from marked text and lists, and made-up ones of each kind."""

from __future__ import annotations

import random
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from models.recipe.respelling import Respeller
from predictor import tokenize
from predictor.text.case import styled_like

_ROWS = ("qwertyuiop", "asdfghjkl;", "zxcvbnm")
_KEYS = {
    key: (row, column + row / 2)
    for row, keys in enumerate(_ROWS)
    for column, key in enumerate(keys)
}
NEIGHBOURS = {
    key: [
        k for k, (r, c) in _KEYS.items() if k != key and abs(r - row) <= 1 and abs(c - column) <= 1
    ]
    for key, (row, column) in _KEYS.items()
}


@dataclass
class Sample:
    """A text as typed. `meant` maps the start of each error to its end and the right words."""

    text: str
    meant: dict[int, tuple[int, str]] = field(default_factory=dict)
    unclear: set[int] = field(default_factory=set)  # starts of words to learn nothing from
    is_real: bool = False


def marked_sample(noisy: str, clean: str) -> Sample:
    """Find the errors in a text from its corrected version."""
    typed, right = (
        [t for t in tokenize(text) if t.kind != "punctuation"] for text in (noisy, clean)
    )
    sample = Sample(noisy, is_real=True)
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
        else:
            sample.unclear.update(token.start for token in wrong)
    return sample


def pairs_of(samples: Iterable[Sample]) -> Iterator[tuple[str, str]]:
    """The errors that put one word for another that looks somewhat like it."""
    for sample in samples:
        for start, (end, meant) in sample.meant.items():
            typed = sample.text[start:end].lower().replace("’", "'")
            if " " not in typed + meant and Levenshtein.normalized_distance(typed, meant) <= 0.5:
                yield typed, meant


def slip(word: str, rng: random.Random) -> str:
    """One slip of the fingers."""
    at = rng.randrange(len(word)) if rng.random() < 0.3 else rng.randrange(len(word) > 1, len(word))
    letter, luck = word[at], rng.random()
    if rng.random() < 0.04 and re.search(r"(?<=.)[l'](?=.)", word):  # the key between those two
        return re.sub(r"(?<=.)[l'](?=.)", ";", word, count=1)
    near = rng.choice(NEIGHBOURS.get(letter) or word)
    if luck < 0.3 and len(word) > 1:
        return word[:at] + word[at + 1 :]
    if luck < 0.5 and len(word) > 1:
        at = min(at, len(word) - 2)
        return word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    if luck < 0.7:
        return word[:at] + near + word[at + 1 :]
    if luck < 0.82:
        return word[:at] + rng.choice([near + letter, letter + near]) + word[at + 1 :]
    if luck < 0.9:
        return word[:at] + letter + word[at:]
    return word[:at] + rng.choice(word + "etaoinsrhldcu") + word[at + (luck < 0.95) :]


@dataclass(frozen=True)
class Writer:
    """How often someone errs, and the odds of each kind of error in `Typist.KINDS`."""

    rate: float
    odds: Sequence[float]
    weakness: float


class Typist:
    KINDS = ("slip", "listed", "by ear", "confusion", "apostrophe", "spacing")

    def __init__(
        self,
        listed: Iterable[tuple[str, str]],
        confusions: Mapping[tuple[str, str], float],
        known: Mapping[str, float],
        attested: Container[str],
        respeller: Respeller,
        seed: int,
    ) -> None:
        self.respeller, self.rng = respeller, random.Random(seed)
        self.known, self.attested = known, attested
        self.listed: defaultdict[str, list[str]] = defaultdict(list)
        for typed, meant in listed:
            self.listed[meant].append(typed)
        self.confusions: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (typed, meant), weight in confusions.items():
            self.confusions[meant][typed] = weight  # type: ignore[assignment]

    def mistype(self, word: str, kind: str, weakness: float) -> str:
        """An error of one kind in a folded word; the word itself if it has none of that kind.

        Real errors are not drawn blindly. People make the ones that others make, which word
        frequency lists have picked up, and they overlook the ones that are words.
        """
        luck = self.rng.random()
        if kind in ("slip", "listed", "by ear") and luck < 0.55:
            for _ in range(8 if luck < 0.4 else 3):
                typed = self._attempt(word, kind, weakness * self.rng.random())
                is_word = self.known.get(typed, 0) > 100
                if typed != word and (typed in self.attested if luck < 0.4 else is_word):
                    return typed
        return self._attempt(word, kind, weakness)

    def _attempt(self, word: str, kind: str, weakness: float) -> str:
        rng = self.chance
        if kind == "slip":
            typed = slip(word, rng)
            return slip(typed, rng) if len(word) > 5 and rng.random() < 0.12 else typed
        if kind == "listed":
            return rng.choice(self.listed[word]) if word in self.listed else word
        if kind == "by ear":
            for _ in range(4):
                typed = self.respeller.respell(word, weakness, rng)
                if typed != word:
                    return (
                        slip(typed, rng)
                        if len(word) > 4 and rng.random() < 0.3 * weakness
                        else typed
                    )
        if kind == "confusion" and (options := self.confusions.get(word)):
            return rng.choices(list(options), list(options.values()))[0]
        if kind == "apostrophe" and "'" in word:
            at, bare = word.index("'"), word.replace("'", "")
            return bare if rng.random() < 0.93 or at < 2 else f"{bare[: at - 1]}'{bare[at - 1 :]}"
        if kind == "spacing" and len(word) > 4 and "'" not in word:
            at = self._seam(word) or rng.randrange(2, len(word) - 1)
            return f"{word[:at]} {word[at:]}"
        return word

    def _seam(self, word: str) -> int:
        """Where a word falls apart into two common ones, as "outside" does; or 0."""
        for at in range(2, len(word) - 2):
            least = 2000 if at > 2 else 50_000
            if self.known.get(word[:at], 0) > least and self.known.get(word[at:], 0) > 1500:
                return at
        return 0

    def proneness(self, word: str, kind: str) -> float:
        """How much likelier than the average word this one is to get an error of a kind."""
        if kind == "confusion":
            return sum(self.confusions[word].values()) if word in self.confusions else 0
        if kind == "apostrophe":
            return 0 if "'" not in word else 25 if word.endswith("'s") and len(word) > 7 else 60
        if kind == "spacing":
            return 0.8 if not self._seam(word) else 12
        by_length = min(len(word), 11) / 4.8 if len(word) > 1 else 0.02
        if kind == "slip":
            return by_length
        return by_length**1.5 * (1 if self.known.get(word, 0) > 500 else 1.8)  # less often seen

    def type(self, text: str, writer: Writer) -> Sample:
        """A correct text as one writer would type it."""
        rng, total = self.rng, sum(writer.odds)
        sample, parts, done, shift = Sample(""), [], 0, 0
        words = [token for token in tokenize(text) if token.kind == "word"]
        for at, token in enumerate(words):
            if token.start < done:
                continue
            luck = rng.random() * total / writer.rate
            luck *= 2 if token.text[0].isupper() and at else 1  # names are typed with more care
            for kind, odds in zip(self.KINDS, writer.odds, strict=True):
                luck -= odds * self.proneness(token.key, kind)
                if luck < 0:
                    break
            else:
                continue
            end, meant = token.end, token.key
            if kind == "spacing" and rng.random() < 0.6 and not self._seam(meant):
                for following in words[
                    at + 1 : at + (2 if rng.random() < 0.85 else rng.randint(3, 7))
                ]:
                    if text[end : following.start] != " ":
                        break
                    end, meant = following.end, f"{meant} {following.key}"
                typed = text[token.start : end].replace(" ", "")
            else:
                typed = styled_like(token.text, self.mistype(meant, kind, writer.weakness))
            if typed.lower().replace("’", "'") != meant:
                parts += text[done : token.start], typed
                sample.meant[token.start + shift] = token.start + shift + len(typed), meant
                done, shift = end, shift + len(typed) - (end - token.start)
        sample.text = "".join([*parts, text[done:]])
        return sample
