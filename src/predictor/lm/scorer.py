"""The kernel that scores text: from tokens to ids, and through the trie."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.lm.trie import Context, Trie
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, EOS, UNK
from predictor.lm.wordtable import WordTable
from predictor.text.fields import CODE, KIND, NUMBER, STOP
from predictor.text.scanner import Tokens

if TYPE_CHECKING:
    from predictor.lm.archive import Array, FloatView


class Scorer:
    def __init__(self, trie: Trie, words: WordTable, verbatim: bool) -> None:
        self.trie, self.words, self.verbatim = trie, words, verbatim
        self.any_number, self.any_code = words.get(ANY_NUMBER, UNK), words.get(ANY_CODE, UNK)

    def token_id(self, tokens: Tokens, index: int) -> int:
        """The id under which the model reads a token; -1 for a literal <s> or </s>."""
        kind = tokens.rows[index, KIND]
        if kind == STOP:
            return EOS
        found = self.words.find_token(tokens, index)
        if found < 0:
            return self.any_number if kind == NUMBER else self.any_code if kind == CODE else UNK
        return -1 if found in (BOS, EOS) else found

    def ids(self, tokens: Tokens) -> list[int]:
        return [self.token_id(tokens, index) for index in range(tokens.count)]

    def context(self, tokens: Tokens, index: int) -> Context:
        """The context in which token `index` is predicted."""
        context = Context(self.trie)
        self.trie.begin(context.states, 0)
        for earlier in range(max(0, index - self.trie.order + 1), index):
            word = self.token_id(tokens, earlier)
            if word == EOS:
                self.trie.begin(context.states, 0)
            elif word >= 0:
                context.push(word)
        return context

    def score(self, text: str) -> float:
        tokens = Tokens(text, self.verbatim)
        stop = len(text)
        with cython.nogil:
            score = self.score_span(tokens, 0, stop)
        return score

    def score_lines(self, lines: list[str]) -> tuple[Array, int]:
        """The log10 probability of each line, and the number of tokens, sentence ends too."""
        lengths = np.fromiter(map(len, lines), np.int64, len(lines))
        tokens = Tokens("".join(lines), self.verbatim, lengths.max(initial=0))
        result = np.empty(len(lines))
        sizes = lengths.data
        scores: FloatView = result.data
        start = count = 0
        with cython.nogil:
            for line in range(len(sizes)):
                scores[line] = self.score_span(tokens, start, start + sizes[line])
                start += sizes[line]
                count += max(tokens.count, 1)
        return result, count

    def score_span(self, tokens: Tokens, start: int, stop: int) -> float:
        state = [0] * 8
        self.trie.begin(state, 0)
        if tokens.scan(start, stop) == 0:
            return self.trie.advance(state, 0, 0, EOS)
        total = 0.0
        for index in range(tokens.count):
            word = self.token_id(tokens, index)
            if word >= 0:
                total += self.trie.advance(state, 0, 0, word)
            if word == EOS:
                self.trie.begin(state, 0)
        return total
