"""The transformer as a component of the completion mixture."""

from __future__ import annotations

import threading

from predictor.completion.cursor import Cursor
from predictor.completion.next_symbol import NextSymbol
from predictor.completion.top_k import Ranked
from predictor.lm.trie import WordPenalty
from predictor.lm.vocabulary import UNK, Vocabulary
from predictor.rescoring.fields import FIRST_LISTED
from predictor.rescoring.rescorer import bundled_rescorer


class RescorerComponent(threading.local):
    """Each thread sees one of its own, which stands for the cursor that it last moved to.

    The n-gram model's word penalties apply, so it offers only what that model may offer.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        rescorer = bundled_rescorer()
        self.vocabulary, self.words = rescorer.vocabulary, rescorer.vocabulary.table
        self.network = NextSymbol(rescorer, vocabulary.table.ids_of(self.words, UNK))

    def move_to(self, at: Cursor, penalty: WordPenalty) -> RescorerComponent:
        self.network.read(at.tokens, at.index, at.offset)
        self.penalty = penalty
        return self

    def probability(self, word: str) -> float:
        symbol = self.words.get(word)
        return 10 ** self.network.logprob(symbol, self.penalty) if symbol >= 0 else 0.0

    def ranked(self, prefix: str, k: int) -> Ranked:
        low, high = self.vocabulary.starting_with(prefix, FIRST_LISTED)
        word = self.words.word
        return [
            (word(at), 10**logprob) for at, logprob in self.network.top(low, high, k, self.penalty)
        ]
