"""Made-up typos of a language: slips on its keyboard, lost accents, and spelling by ear."""

from __future__ import annotations

import random
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise, permutations

from predictor.spelling.channel.learning import EditCounts, count_edits, mix_channel
from predictor.spelling.channel.rules import Channel
from predictor.text.languages import Language, alternatives
from predictor.training.rankers.keyboard import neighbouring_keys

_TWO_SLIPS = 0.06  # the share of mistyped words that have a second slip
_PAIRS = 12_000  # of each kind, for the channel
_UNSEEN_SHARE = 0.3  # so few pairs miss many a swap, such as that of "oe" in French
Typing = Callable[[str], str]


class TypoMaker:
    """Each method gives a word as it might be typed, which is at times the word itself.

    `sample` is some words of the language, as they come in a text. It shows how common each letter
    is, and which accents there are.
    """

    def __init__(self, language: Language, sample: Sequence[str], rng: random.Random) -> None:
        self._rng, self._letters = rng, "".join(sample).replace("'", "")
        self._beside = neighbouring_keys(language.keyboard)
        self._stand_ins: defaultdict[str, list[str]] = defaultdict(list)
        self._sounds = [
            pair for alike in alternatives(language.sounds) for pair in permutations(alike, 2)
        ]
        by_base: defaultdict[str, set[str]] = defaultdict(set)
        for letter in sorted(set(self._letters)):
            base = unicodedata.normalize("NFD", letter)[0]
            if base != letter and language.plain(letter) == letter:
                self._stand_ins[letter].append(base)
                by_base[base] |= {base, letter}
        for letter, stand_in in alternatives(language.stand_ins):
            self._stand_ins[letter].append(stand_in)
        self._accents = [
            pair for base in by_base.values() for pair in permutations(sorted(base), 2)
        ]

    def mistyped(self, word: str) -> str:
        """Any kind of error, each about as often as people make it."""
        has_accent = not self._stand_ins.keys().isdisjoint(word)
        kinds = self.slipped, self.by_ear, self.without_accents
        (kind,) = self._rng.choices(kinds, (6, 2, 5 * has_accent))
        typed = kind(word)
        return self.slipped(typed) if typed == word or self._rng.random() < _TWO_SLIPS else typed

    def slipped(self, word: str) -> str:
        """A key that is missed, doubled, swapped, or hit beside or in place of the right one."""
        rng = self._rng
        at = rng.randrange(len(word))
        at = at or rng.randrange(len(word))  # the first letter is wrong less often
        before, key, after = word[:at], word[at], word[at + 1 :]
        near = self._beside.get(unicodedata.normalize("NFD", key)[0]) or self._letters
        other = rng.choice(self._beside.get(key, near) if rng.random() < 0.6 else self._letters)
        slips = {
            "omit": before + after,
            "substitute": before + other + after,
            "insert": before + rng.choice((other + key, key + other)) + after,
            "swap": before + after[:1] + key + after[1:],
            "double": before + key + key + after,
        }
        return rng.choices(list(slips.values()), (5, 5, 4, 4, 1))[0] or word

    def by_ear(self, word: str) -> str:
        """Letters that sound alike, a wrong accent, or one letter for two."""
        singles = [(a + b, a) for a, b in pairwise(word) if a == b]
        accents = self._accents if self._rng.random() < 0.3 else []
        fitting = [pair for pair in (*self._sounds, *accents, *singles * 3) if pair[0] in word]
        if not fitting:
            return word
        meant, typed = self._rng.choice(fitting)
        at = self._rng.choice([at for at in range(len(word)) if word.startswith(meant, at)])
        return word[:at] + typed + word[at + len(meant) :]

    def without_accents(self, word: str) -> str:
        """As it is typed without the language's own keys; or with only some accents forgotten."""
        style, share = self._rng.randrange(6), self._rng.choice((1.0, 1.0, 0.6))
        return "".join(
            plain[style % len(plain)]
            if (plain := self._stand_ins.get(letter)) and self._rng.random() < share
            else letter
            for letter in word
        )

    def channel(self, words: Sequence[str]) -> Channel:
        """The channel of these errors in a sample of words.

        Its third cost, which is otherwise for spelling by ear, is that of lost accents alone. So
        the ranker can tell "comio" for "comió" from a slip.
        """
        slips, by_ear, accents = (
            self._edits(kind, words) for kind in (self.slipped, self.by_ear, self.without_accents)
        )
        # "ue" for "ü" aligns as two edits. Alone, one would say that an "e" may be added anywhere.
        for rule in [r for r in accents.edits if self._stand_ins.keys().isdisjoint(r[1])]:
            del accents.edits[rule], accents.words[rule]
        sources = [(slips, 0.55), (by_ear, 0.15), (accents, 0.3)]
        return mix_channel(sources, slips, accents if accents.edits else by_ear, _UNSEEN_SHARE)

    def _edits(self, typing: Typing, words: Sequence[str]) -> EditCounts:
        return count_edits((typing(word), word) for word in self._rng.choices(words, k=_PAIRS))
