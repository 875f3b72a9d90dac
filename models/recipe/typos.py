"""Errors to fit on: made-up ones of each kind, by simulated writers."""

from __future__ import annotations

import copy
import random
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from models.recipe.respelling import Misderiver, Respeller
from predictor import Token, tokenize
from predictor.text.case import styled_like
from predictor.text.characters import fold
from predictor.training.rankers.keyboard import neighbouring_keys
from predictor.training.rankers.samples import Sample

_TOP_ROW = "qwertyuiop"
NEIGHBOURS = neighbouring_keys(f"{_TOP_ROW} asdfghjkl; zxcvbnm")
ABOVE_SPACE_BAR = "vbbnnmc"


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


def wrong_key(word: str, rng: random.Random) -> str:
    """A key that is held down, or the digit above a letter in its place."""
    at = rng.randrange(1, len(word))
    if word[at] in _TOP_ROW and rng.random() < 0.7:
        digit = min(_TOP_ROW.index(word[at]) + rng.choice([1, 2]), 10) % 10
        return f"{word[:at]}{digit}{word[at + 1 :]}"
    at = min(at, len(word) - 2)  # the last letter is drawn out on purpose
    return word[:at] + word[at] * rng.randint(3, 6) + word[at + 1 :]


def _with_shift_held(word: str) -> str:
    """A capitalised word whose second letter is a capital too. Any other word stays."""
    return word[:2].upper() + word[2:] if word.istitle() else word


@dataclass(frozen=True)
class Writer:
    """How often someone errs, and the odds of each kind of error in `Typist.KINDS`."""

    rate: float
    odds: Sequence[float]
    weakness: float


class Typist:
    KINDS = ("slip", "listed", "by ear", "confusion", "apostrophe", "spacing")
    # Only English models propose readings for these, and every writer has the same odds of them.
    ENGLISH_KINDS = MappingProxyType(
        {"doubled": 0.3, "article": 0.3, "key": 0.1, "tight": 0.2, "shift": 0.05, "moved": 0.06}
    )

    def __init__(
        self,
        listed: Iterable[tuple[str, str]],
        confusions: Mapping[tuple[str, str], float],
        known: Mapping[str, float],
        attested: Container[str],
        respeller: Respeller,
    ) -> None:
        self.respeller, self.rng = respeller, random.Random(0)
        self.known, self.attested = known, attested
        self.misderiver = Misderiver(known)
        self.written_apart: set[str] = set()  # words that are right in two pieces too: "can not"
        self._proneness: dict[str, list[float]] = {}
        self.listed: defaultdict[str, list[str]] = defaultdict(list)
        for typed, meant in listed:
            self.listed[meant].append(typed)
        self.confusions: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for (typed, meant), weight in confusions.items():
            self.confusions[meant][typed] = weight

    def seeded(self, seed: int) -> Typist:
        """A typist with the same habits, and luck of its own."""
        other = copy.copy(self)
        other.rng = random.Random(seed)
        return other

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
        rng = self.rng
        if kind == "slip":
            typed = slip(word, rng)
            return slip(typed, rng) if len(word) > 5 and rng.random() < 0.12 else typed
        if kind == "listed":
            return rng.choice(self.listed[word]) if word in self.listed else word
        if kind == "by ear" and rng.random() < 0.05:
            return self.misderiver.misderive(word, rng)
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
            misplaced = [f"{bare[: at - 1]}'{bare[at - 1 :]}", bare + "'" * (word[-1] != "s")]
            return bare if rng.random() < 0.88 or at < 2 else rng.choice(misplaced)
        if kind == "doubled":
            return f"{word} {word}"
        if kind == "article":
            return "an" if word == "a" else "a"
        if kind == "key":
            return wrong_key(word, rng)
        if kind == "spacing" and len(word) > 4 and "'" not in word:
            at = self.seam(word) or rng.randrange(2, len(word) - 1)
            return f"{word[:at]} {word[at:]}"
        return word

    def seam(self, word: str) -> int:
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
            return 0 if word in self.written_apart else 12 if self.seam(word) else 0.8
        if kind == "doubled":
            return 2.5 if self.known.get(word, 0) > 50_000 else 0.25
        if kind == "article":
            return 60 if word == "an" else 15 if word == "a" else 0
        if kind == "key":
            return len(word) > 3
        if kind == "tight":
            return 12 * (len(word) > 1)
        if kind == "moved":
            return len(word) > 1
        if kind == "shift":
            return 20 * (len(word) > 2 and word.isalpha())
        by_length = min(len(word), 11) / 4.8 if len(word) > 1 else 0.02
        if kind == "slip":
            return by_length
        return by_length**1.5 * (1 if self.known.get(word, 0) > 500 else 1.8)  # less often seen

    def type(self, text: str, writer: Writer, is_english: bool = False) -> Sample:
        """A correct text as one writer would type it."""
        odds = dict(zip(self.KINDS, writer.odds, strict=True))
        odds |= self.ENGLISH_KINDS if is_english else {}
        sample, done, shift = Sample(""), 0, 0
        pieces: list[str] = []
        habits: dict[str, str] = {}  # a writer who cannot spell a word spells it so again
        words = [token for token in tokenize(text) if token.kind == "word"]
        for at, token in enumerate(words):
            luck = self.rng.random() * sum(writer.odds) / writer.rate
            luck *= 2 if token.text[0].isupper() and at else 1  # names are typed with more care
            is_habit = token.key in habits and self.rng.random() < 0.7
            kind = "habit" if is_habit else self._kind(token.key, odds, luck)
            if token.start < done or not kind:
                continue
            if is_habit:
                end, typed, meant = token.end, styled_like(token.text, habits[token.key]), token.key
            elif kind == "tight":
                end, typed, meant = self._without_space(text, words[at : at + 2])
            elif kind == "moved":
                end, typed, meant = self._with_space_moved(text, words[at : at + 2])
            elif kind == "shift":
                end, typed, meant = token.end, _with_shift_held(token.text), token.key
            elif kind == "spacing" and self.rng.random() < 0.6 and not self.seam(token.key):
                end, typed, meant = self._run_together(text, words[at : at + 10], is_english)
            else:
                end, meant = token.end, token.key
                typed = styled_like(token.text, wrong := self.mistype(meant, kind, writer.weakness))
                if kind in ("listed", "by ear", "apostrophe") or (kind == "slip" and luck < 0.3):
                    habits[meant] = wrong
            if fold(typed) != meant or (kind == "shift" and typed != token.text):
                pieces += text[done : token.start], typed
                sample.meant[token.start + shift] = (
                    token.start + shift + len(typed.removesuffix("'")),
                    meant,
                )
                done, shift = end, shift + len(typed) - (end - token.start)
        sample.text = "".join([*pieces, text[done:]])
        return sample

    def _kind(self, word: str, odds: Mapping[str, float], luck: float) -> str | None:
        """The kind of error that a word gets with this luck, if it gets any."""
        if word not in self._proneness:
            kinds = *self.KINDS, *self.ENGLISH_KINDS
            self._proneness[word] = [self.proneness(word, kind) for kind in kinds]
        for (kind, share), proneness in zip(odds.items(), self._proneness[word], strict=False):
            if (luck := luck - share * proneness) < 0:
                return kind
        return None

    def _run_together(
        self, text: str, words: list[Token], is_english: bool
    ) -> tuple[int, str, str]:
        """Two or more words as one: where they end, what is typed, and what is meant."""
        luck, size = self.rng.random(), 1
        most = 2 if luck < 0.8 else self.rng.randint(3, 10)
        while size < min(most, len(words)) and text[words[size - 1].end : words[size].start] == " ":
            size += 1
        typed = [word.text for word in words[:size]]
        if luck < 0.08 and len(typed[-1]) > 5:
            typed[-1] = slip(typed[-1], self.rng)
        between = self.rng.choice(ABOVE_SPACE_BAR) if is_english and 0.08 < luck < 0.2 else ""
        return words[size - 1].end, between.join(typed), " ".join(word.key for word in words[:size])

    def _with_space_moved(self, text: str, words: list[Token]) -> tuple[int, str, str]:
        """The same for two words whose space comes one letter early or late."""
        first, second = words[0], words[-1]
        if text[first.end : second.start] != " " or len(second.text) < 2:
            return first.end, first.text, first.key
        both, cut = first.text + second.text, len(first.text) + self.rng.choice([-1, -1, 1])
        return second.end, f"{both[:cut]} {both[cut:]}", f"{first.key} {second.key}"

    def _without_space(self, text: str, words: list[Token]) -> tuple[int, str, str]:
        """The same for two words that lose the space after the mark between them."""
        first, second = words[0], words[-1]
        between = text[first.end : second.start]
        if between != ", " and not (between == ". " and second.text[0].isupper()):
            return first.end, first.text, first.key
        head = first.text
        if len(head) > 4 and self.rng.random() < 0.15:
            head = styled_like(
                head, self.mistype(first.key, self.rng.choice(["slip", "by ear"]), 0.3)
            )
        mark = "," if between == ", " else ". </s>"
        return second.end, head + between[0] + second.text, f"{first.key} {mark} {second.key}"
