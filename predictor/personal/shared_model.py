"""What a profile asks the shared model about a word."""

from __future__ import annotations

from functools import partial

from predictor.spelling.corrector import Corrector
from predictor.spelling.lexicon.word_fields import OFFERED
from predictor.spelling.speller import Speller
from predictor.text.scanner import Tokens

# Frequencies, as shares of the model's corpus. A GRAMMATICAL word is one like "the" or "of".
COMMON, EVERYDAY, GRAMMATICAL = 1e-6, 1e-4, 1e-3


class SharedModel:
    """The shared model's view of single words. Arguments are folded, except `written`."""

    def __init__(self, speller: Speller) -> None:
        self.speller, self._corrector = speller, Corrector(speller)
        self._corpus_size = float(speller.frequencies.sum())

    def accepts(self, word: str) -> bool:
        return self._corrector.accepts(word) or self._corrector.accepts(word.removesuffix("'s"))

    def knows(self, word: str) -> bool:
        return self.offers(word) or self.accepts(word)

    def offers(self, word: str) -> bool:
        index = self.speller.words.get(word)
        return index >= 0 and bool(self.speller.flags[index] & OFFERED)

    def frequency(self, word: str) -> float:
        index = self.speller.words.get(word)
        return float(self.speller.frequencies[index]) / self._corpus_size if index >= 0 else 0.0

    def rarity(self, word: str) -> float:
        """Near 1 for a word that marks a subject; near 0 for one like "the", which marks none."""
        return 1 / (1 + self.frequency(word) / GRAMMATICAL)

    def probability(self, tokens: Tokens, index: int) -> float:
        """P(a token | those before it); zero if the model lacks it."""
        word = self.speller.words.get(tokens.key(index))
        return 10 ** self.speller.scorer.context(tokens, index).logprob(word) if word >= 0 else 0.0

    def is_typo(self, written: str, has_own_capitals: bool) -> bool:
        """Whether the corrector takes a word for a common one, or for several run together.

        Unless the word has shown its own capitals, it is also judged as the first of a sentence.
        """
        is_typo = partial(self._corrector.is_typo, written, min_count=COMMON * self._corpus_size)
        return is_typo() or (not has_own_capitals and is_typo(opens_sentence=True))
