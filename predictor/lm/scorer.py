"""The kernel that scores text: from tokens to ids, and through the trie."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.lm.letter_model import EDGE, ENOUGH_WORDS, letter_trigrams
from predictor.lm.state_fields import DEPTH, NO_CONTEXT
from predictor.lm.trie import Context, Trie
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, EOS, SPECIALS, UNK
from predictor.lm.wordtable import WordTable
from predictor.text.scanner import TABLE, TokenRules, Tokens, scan
from predictor.text.token_fields import CODE, KEY_END, KEY_START, KIND, NUMBER, PROSE, STOP

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

SHORT_TEXT = 1024  # characters
TOKEN_LENGTH = 5  # characters, on average and with a space


class Scratch:
    """A table of tokens for one short text after another. A new table costs more than a scan."""

    def __init__(self, scorer: Scorer) -> None:
        self.tokens = scorer.new_tokens("é", SHORT_TEXT)  # with room for keys that are not ASCII
        codes = np.zeros(SHORT_TEXT, np.uint32)
        self.codes, self.described = codes.data, TABLE
        self.tokens.codes = codes.data

    def takes(self, text: str) -> bool:
        """Put a text in the table, unless it is long or has a character new to the scanner."""
        if len(text) > SHORT_TEXT:
            return False
        for at, character in enumerate(text):
            code = ord(character)
            if not self.described[code]:
                return False
            self.codes[at] = code
        return True


class Scorer:
    """Scores text. `shared` says of <unk>, <number> and <code> whether each is a class that its
    unknown words share by their spelling. If it is not, each of them gets all of its probability.
    """

    def __init__(
        self, trie: Trie, words: WordTable, cut: int, rules: TokenRules, shared: list[bool]
    ) -> None:
        self.trie, self.words, self.cut, self.verbatim = trie, words, cut, cut != PROSE
        self.any_number, self.any_code = words.get(ANY_NUMBER, UNK), words.get(ANY_CODE, UNK)
        self.rules = rules
        self.spare: list[Scratch] = []
        self.shared, self.has_letters, self.lock = shared, False, threading.Lock()

    def token_id(self, tokens: Tokens, index: int) -> int:
        """The id under which the model reads a token; -1 for a literal <s> or </s>."""
        return self.read_as(self.words.find_token(tokens, index), tokens.rows[index, KIND])

    def read_as(self, found: int, kind: int) -> int:
        """`token_id`, from a token's kind and from its id in the vocabulary, or -1."""
        if kind == STOP:
            return EOS
        if found < 0:
            return self.any_number if kind == NUMBER else self.any_code if kind == CODE else UNK
        return -1 if found in (BOS, EOS) else found

    def ids(self, tokens: Tokens) -> list[int]:
        return [self.token_id(tokens, index) for index in range(tokens.count)]

    def share(self, word: int, keys: memoryview, start: int, end: int) -> float:
        """log10 P(spelling | class) of the unknown word keys[start:end], read as `word`."""
        which = self.class_of(word)
        if not self.shared[which]:
            return 0.0
        if not self.has_letters:
            self.learn_letters()
        total, pair = 0.0, 256 * EDGE + EDGE
        for at in range(start, end):
            total += self.letter_logprobs[self.letter_rows[which, pair], keys[at]]
            pair = 256 * (pair & 255) + keys[at]
        return total + self.letter_logprobs[self.letter_rows[which, pair], EDGE]

    def class_of(self, word: int) -> int:
        """0 for the id of <unk>, 1 for that of <number>, and 2 for that of <code>."""
        return 0 if word == UNK else 1 if word == self.any_number else 2

    def learn_letters(self) -> int:
        """Learn each class's spellings from the known words that would otherwise be in it."""
        with self.lock:
            if not self.has_letters:
                sample = range(len(SPECIALS), len(self.words), len(self.words) // ENOUGH_WORDS + 1)
                tokens = scan("\n".join([self.words.word(w) for w in sample]), self.cut, self.rules)
                classes: list[list[str]] = [[], [], []]
                for index in range(tokens.count):
                    word = self.read_as(-1, tokens.rows[index, KIND])
                    if word != EOS:
                        classes[self.class_of(word)].append(tokens.key(index))
                rows, logprobs = letter_trigrams(classes)
                self.letter_rows, self.letter_logprobs = rows.data, logprobs.data
                self.has_letters = True
        return 0

    def token_share(self, tokens: Tokens, index: int, found: int) -> float:
        """A token's `share`, from its id in the vocabulary, or -1. It is 0 for a known token."""
        if found >= 0 or tokens.rows[index, KIND] == STOP:
            return 0.0
        word = self.read_as(found, tokens.rows[index, KIND])
        return self.share(
            word, tokens.keys, tokens.rows[index, KEY_START], tokens.rows[index, KEY_END]
        )

    def shares(self, tokens: Tokens) -> dict[int, float]:
        """The `share` of each token that has one, by its place in `history`."""
        shares, place = {}, 1
        for index in range(tokens.count):
            found = self.words.find_token(tokens, index)
            share = self.token_share(tokens, index, found)
            if share:
                shares[place] = share
            word = self.read_as(found, tokens.rows[index, KIND])
            place += (word >= 0) + (word == EOS)
        return shares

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

    def score(self, text: str, bos: bool, eos: bool) -> float:
        try:
            scratch = self.spare.pop()  # so no other thread has it
        except IndexError:
            scratch = Scratch(self)
        tokens = scratch.tokens if scratch.takes(text) else self.new_tokens(text, len(text))
        sizes, totals = [0], [0.0]
        sizes[0] = len(text)
        with cython.nogil:
            self.add_scores(tokens, 0, sizes, 1, totals, bos, eos)
        self.spare.append(scratch)
        return totals[0]

    def new_tokens(self, text: str, longest: int) -> Tokens:
        return Tokens(text, self.cut, longest, self.rules)

    def score_lines(self, lines: list[str], bos: bool, eos: bool) -> tuple[Array, int]:
        """The log10 probability of each line, and the number of tokens, sentence ends too."""
        lengths, text = np.fromiter(map(len, lines), np.int64, len(lines)), "".join(lines)
        tokens = self.new_tokens(text, lengths.max(initial=0))
        result = np.empty(len(lines))
        all_sizes = lengths.data
        scores: FloatView = result.data
        sizes, totals = [0] * 256, [0.0] * 256
        start = count = 0
        self.trie.expect(len(text) // TOKEN_LENGTH)
        with cython.nogil:
            for first in range(0, len(scores), 256):
                some = min(256, len(scores) - first)
                for line in range(some):
                    sizes[line], totals[line] = all_sizes[first + line], 0.0
                count += self.add_scores(tokens, start, sizes, some, totals, bos, eos)
                for line in range(some):
                    scores[first + line] = totals[line]
                    start += sizes[line]
        return result, count

    def add_scores(
        self,
        tokens: Tokens,
        start: int,
        sizes: list[int],
        lines: int,
        totals: list[float],
        bos: bool,
        eos: bool,
    ) -> int:
        """Add to `totals` the scores of lines laid end to end from `start`; count the tokens.

        `owners` has the line to which each word's score belongs, or -1 for mere context, and
        `shares` has each word's `share`.
        """
        words, owners, shares, ids = [0] * 256, [0] * 256, [0.0] * 256, [0] * 64
        filled = count = 0
        for line in range(lines):
            length = tokens.scan(start, start + sizes[line]) - 1  # without the last </s>
            start += sizes[line]
            words[filled], owners[filled] = BOS if bos else NO_CONTEXT, -1
            filled += 1
            for at in range(length):
                if at & 63 == 0:
                    self.find_tokens(tokens, at, min(64, length - at), ids)
                found = ids[at & 63]
                word = self.read_as(found, tokens.rows[at, KIND])
                if word >= 0:
                    words[filled], owners[filled] = word, line
                    shares[filled] = 0.0 if found >= 0 else self.token_share(tokens, at, found)
                    words[filled + 1], owners[filled + 1] = BOS, -1
                    filled += 2 if word == EOS else 1
                    count += 1
                if filled > 252:
                    filled = self.flush(words, owners, shares, filled, totals)
            words[filled], owners[filled], shares[filled] = EOS, line, 0.0
            filled, count = filled + eos, count + eos
            if filled > 252:
                filled = self.flush(words, owners, shares, filled, totals)
        self.flush(words, owners, shares, filled, totals)
        return count

    def find_tokens(self, tokens: Tokens, first: int, count: int, ids: list[int]) -> int:
        """For each of up to 64 tokens, put its id in the vocabulary, or -1, into `ids`."""
        starts, ends = [0] * 64, [0] * 64
        for at in range(count):
            starts[at], ends[at] = (
                tokens.rows[first + at, KEY_START],
                tokens.rows[first + at, KEY_END],
            )
        return self.words.find_all(tokens.keys, starts, ends, count, ids)

    def flush(
        self,
        words: list[int],
        owners: list[int],
        shares: list[float],
        filled: int,
        totals: list[float],
    ) -> int:
        """Add each word's score to its line's, and keep the last words as context for the next."""
        scores = [0.0] * 256
        self.trie.score_run(words, filled, scores)
        for at in range(filled):
            if owners[at] >= 0:
                totals[owners[at]] += scores[at] + shares[at]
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
