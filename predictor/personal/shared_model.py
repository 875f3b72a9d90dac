"""What a profile asks the shared model about a word."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from predictor.spelling.corrector import Corrector
from predictor.spelling.language_mix import is_foreign, is_native
from predictor.spelling.speller import Speller
from predictor.text.scanner import Tokens

# Frequencies, as shares of the model's corpus. A GRAMMATICAL word is one like "the" or "of".
COMMON, EVERYDAY, GRAMMATICAL = 1e-6, 1e-4, 1e-3


class SharedModel:
    """The shared model's view of single words. Arguments are folded, except `written`.

    `others` are the spellers of the person's other languages.
    """

    def __init__(self, speller: Speller, others: Sequence[Speller] = ()) -> None:
        self.speller, self._corrector = speller, Corrector(speller)
        self.frequency = speller.frequency
        # One profile serves every model, so it may hold English even if that is not in use now.
        self.has_rivals = bool(others) or speller.knows_of_english
        self.is_foreign = lru_cache(1 << 16)(partial(is_foreign, own=speller, others=others))
        self.is_native = partial(is_native, own=speller, others=others)

    def accepts(self, word: str) -> bool:
        return self._corrector.accepts(word) or self._corrector.accepts(word.removesuffix("'s"))

    def knows(self, word: str) -> bool:
        return self.offers(word) or self.accepts(word)

    def offers(self, word: str) -> bool:
        return self.speller.offers(word)

    def may_be_a_name(self, word: str) -> bool:
        """Whether the model lacks a word, or usually has it with a capital."""
        index, casing = self.speller.words.get(word), self.speller.casing
        return not self.accepts(word) or bool(index >= 0 and casing and casing.usual[index])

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
        places = [False] if has_own_capitals else [False, True]
        edits = (self._corrector.edit_of_word(written, opens_sentence=each) for each in places)
        return any(edit and edit.sure and self._is_common(edit.replacement or "") for edit in edits)

    def _is_common(self, text: str) -> bool:
        return all(
            self.frequency(word) >= COMMON for word in self.speller.language.fold(text).split()
        )
