"""The kernel that scores text: from tokens to ids, and through the trie."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.lm.state_fields import DEPTH
from predictor.lm.trie import Context, Trie
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, EOS, UNK
from predictor.lm.wordtable import WordTable
from predictor.text.scanner import Tokens
from predictor.text.token_fields import CODE, KIND, NUMBER, STOP

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView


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

    def history(self, tokens: Tokens, count: int) -> Array:
        """The ids of the first `count` tokens, with <s> at the start and after each </s>."""
        result = np.empty(2 * count + 1, np.uint32)
        ids, filled = result.data, 1
        ids[0] = BOS
        for index in range(count):
            word = self.token_id(tokens, index)
            if word >= 0:
                ids[filled], ids[filled + 1] = word, BOS
                filled += 2 if word == EOS else 1
        return result[:filled]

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
        sizes, totals = [len(text)], [0.0]
        with cython.nogil:
            self.add_scores(tokens, 0, sizes, 1, totals)
        return totals[0]

    def score_lines(self, lines: list[str]) -> tuple[Array, int]:
        """The log10 probability of each line, and the number of tokens, sentence ends too."""
        lengths = np.fromiter(map(len, lines), np.int64, len(lines))
        tokens = Tokens("".join(lines), self.verbatim, lengths.max(initial=0))
        result = np.empty(len(lines))
        all_sizes = lengths.data
        scores: FloatView = result.data
        sizes, totals = [0] * 256, [0.0] * 256
        start = count = 0
        with cython.nogil:
            for first in range(0, len(scores), 256):
                some = min(256, len(scores) - first)
                for line in range(some):
                    sizes[line], totals[line] = all_sizes[first + line], 0.0
                count += self.add_scores(tokens, start, sizes, some, totals)
                for line in range(some):
                    scores[first + line] = totals[line]
                    start += sizes[line]
        return result, count

    def add_scores(
        self, tokens: Tokens, start: int, sizes: list[int], lines: int, totals: list[float]
    ) -> int:
        """Add to `totals` the scores of lines laid end to end from `start`; count the tokens."""
        words, owners = [0] * 256, [0] * 256
        words[0], owners[0] = BOS, -1
        filled, count = 1, 0
        for line in range(lines):
            found = tokens.scan(start, start + sizes[line])
            start += sizes[line]
            for index in range(max(found, 1)):
                word = self.token_id(tokens, index) if found else EOS
                if word >= 0:
                    words[filled], owners[filled] = word, line
                    words[filled + 1], owners[filled + 1] = BOS, -1
                    filled += 2 if word == EOS else 1
                    count += 1
                if filled > 254:
                    filled = self.flush(words, owners, filled, totals)
        self.flush(words, owners, filled, totals)
        return count

    def flush(self, words: list[int], owners: list[int], filled: int, totals: list[float]) -> int:
        """Add each word's score to its line's, and keep the last words as context for the next."""
        scores = [0.0] * 256
        self.trie.score_run(words, filled, scores)
        for at in range(filled):
            if owners[at] >= 0:
                totals[owners[at]] += scores[at]
        kept = min(filled, self.trie.order)
        for at in range(kept):
            words[at], owners[at] = words[filled - kept + at], -1
        return kept


def logprobs_along(trie: Trie, ids: Array) -> Array:
    """log10 P(word | the words before it) for each id. Each <s> starts afresh, and scores 0."""
    result = np.zeros(len(ids))
    all_words = ids.data
    logprobs: FloatView = result.data
    words, scores = [0] * 256, [0.0] * 256
    done = 0
    with cython.nogil:
        while done < len(all_words):
            first = max(done - trie.order, 0)
            stop = min(first + 256, len(all_words))
            for at in range(first, stop):
                words[at - first] = all_words[at]
            trie.score_run(words, stop - first, scores)
            for at in range(done, stop):
                logprobs[at] = 0.0 if all_words[at] == BOS else scores[at - first]
            done = stop
    return result


def logprobs_after(trie: Trie, history: Array) -> Array:
    """log10 P(word | history) for every word: each longer context overwrites the words it has."""
    context = trie.context(history[max(len(history) - trie.order, 0) :].tolist())
    if not trie.is_plain:
        return np.array([context.logprob(word) for word in range(trie.size[0])])
    result = np.empty(trie.size[0])
    logprobs: FloatView = result.data
    for level in range(context.states[DEPTH] + 1):
        first, stop, weight = 0, trie.size[0], 0.0
        if level:
            first = trie.first_child(level, context.states[level])
            stop = trie.first_child(level, context.states[level] + 1)
        for longer in range(level, context.states[DEPTH]):
            weight += trie.backoff(longer, context.states[longer + 1])
        for node in range(first, stop):
            logprobs[trie.word(level, node)] = weight + trie.logprob(level, node)
    return result
