"""The kernel that answers queries from packed n-grams: descent, back-off and exact top-k.

Level n holds the (n+1)-grams, sorted by context and then by word. Every suffix of a stored
n-gram is stored too, so a search for ever longer n-grams stops at the first that is absent.
lm/arrays/packing.py writes what this reads. The history of a word is a *state*;
state_fields.py names its slots.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.lm.state_fields import DEPTH, HISTORY, MATCHED, NO_CONTEXT, STATE_SIZE
from predictor.lm.trie_layout import (
    FIXED_LOWEST,
    FIXED_STEP,
    MAX_ORDER,
    LevelLayout,
    read_fallback,
    read_layouts,
)
from predictor.lm.vocabulary import BOS, EOS

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView
    from predictor.files.archive import Archive

NEVER = float("-inf")
ZERO = -99.0  # how `top` lists a word that maximum likelihood rules out, so that it completes
TIE_BREAK = 1e-10  # far below the precision of stored logarithms

if (MAX_ORDER, STATE_SIZE) != (6, 8):
    raise ImportError("the fixed arrays here and in trie.pxd are sized for those values")


class Trie:
    """The n-grams whose sections in `archive` start with `prefix`, over that many `words`."""

    def __init__(self, archive: Archive, prefix: str, words: int) -> None:
        layouts = read_layouts(archive, prefix)
        archive.require(layouts[0].size == words > EOS, prefix)
        self.image = archive.words().data
        self.codebooks = archive.checked(f"{prefix}.codebooks", np.float32, 512 * len(layouts)).data
        self.archive = archive
        self.order = len(layouts)
        padded = [*layouts, *[LevelLayout()] * (MAX_ORDER - self.order)]
        self.size = [level.size for level in padded]
        self.records = [64 * level.records for level in padded]
        self.word_bits = [level.word_bits for level in padded]
        self.logprob_bits = [level.logprob_bits for level in padded]
        self.backoff_bits = [level.backoff_bits for level in padded]
        self.stride = [
            level.word_bits + level.logprob_bits + level.backoff_bits for level in padded
        ]
        self.block_maxima = [64 * level.peaks for level in padded]
        self.superblock_maxima = [64 * level.summits for level in padded]
        self.blocks = [level.blocks for level in padded]
        self.residuals = [level.residuals for level in padded]
        fallback = read_fallback(archive, prefix)
        self.absent, self.unseen = fallback.absent, fallback.unseen
        self.is_flat, self.flat = fallback.flat is not None, fallback.flat or 0.0
        self.is_plain = not self.is_flat and self.absent == 0
        self.is_indexed, self.right_to_index = False, threading.Lock()
        self.of_16, self.of_256 = [0] * 6, [0] * 6  # where each level starts in the index
        # Scoring so many tokens without the index takes about as long as building it.
        self.tokens_until_index = sum([level.size for level in layouts]) // 1024

    def bits(self, at: int, width: int) -> int:
        one, shift = 1, at & 63
        both = self.image[at >> 6] >> shift | self.image[(at >> 6) + 1] << 1 << (63 - shift)
        return both & ((one << width) - 1)

    def decode(self, book: int, at: int, width: int) -> float:
        code = self.bits(at, width)
        if width <= 8:
            return self.codebooks[256 * book + code]
        return FIXED_LOWEST + FIXED_STEP * code if code else NEVER

    def word(self, level: int, node: int) -> int:
        if level == 0:
            return node
        word = self.bits(self.records[level] + node * self.stride[level], self.word_bits[level])
        return word if word < self.size[0] else self.refuse()

    def logprob(self, level: int, node: int) -> float:
        at = self.records[level] + node * self.stride[level] + self.word_bits[level]
        return self.decode(2 * level, at, self.logprob_bits[level])

    def backoff(self, level: int, node: int) -> float:
        width = self.backoff_bits[level]
        at = self.records[level] + (node + 1) * self.stride[level] - width
        return self.decode(2 * level + 1, at, width)

    def first_child(self, level: int, parent: int) -> int:
        """Where the successors of node `parent` of the level above start in `level`.

        Each 64 offsets are a straight line between two stored ones, plus small residuals.
        """
        here = self.image[self.blocks[level] + (parent >> 6)]
        following = self.image[self.blocks[level] + (parent >> 6) + 1]
        base, rise = here >> 30, (following >> 30) - (here >> 30)
        start = here & 0x3FFFFFFF
        width = (following & 0x3FFFFFFF) - start
        one, place = 1, parent & 63
        residual = self.bits(64 * (self.residuals[level] + start) + place * width, width)
        first = base + (rise * place >> 6) + residual - (one << width >> 1)
        return first if 0 <= first <= self.size[level] else self.refuse()

    def refuse(self) -> int:
        """Checking every n-gram would make opening slow, so each is checked as it is read."""
        raise self.archive.damaged("its n-grams point outside their sections")

    def lower_bound(self, level: int, low: int, high: int, word: int) -> int:
        """The first node in low:high whose word is not below `word`."""
        records, stride, width = self.records[level], self.stride[level], self.word_bits[level]
        span = high - low
        while span > 1:
            half = span >> 1
            if half > 8:  # the next probe is in one of two places
                self.fetch(records + (low + (half >> 1)) * stride)
                self.fetch(records + (low + half + (half >> 1)) * stride)
            low += half if self.bits(records + (low + half - 1) * stride, width) < word else 0
            span -= half
        return low + 1 if span == 1 and self.bits(records + low * stride, width) < word else low

    def child(self, level: int, parent: int, word: int) -> int:
        """The node in `level` that extends `parent` by `word`, or -1."""
        low, high = [0], [0]
        low[0], high[0] = self.first_child(level, parent), self.first_child(level, parent + 1)
        if self.is_indexed:
            self.narrow_to_256(level, word, low, high, 0)
            self.narrow_to_16(level, word, low, high, 0)
            return self.among_16(level, word, low[0], high[0])
        node = self.lower_bound(level, low[0], high[0], word)
        return node if node < high[0] and self.word(level, node) == word else -1

    def begin(self, states: list[int], at: int) -> int:
        """Make the state at `at` the start of a sentence."""
        states[at + DEPTH], states[at + 1] = min(1, self.order - 1), BOS
        states[at + HISTORY] = states[at + DEPTH]
        return 0

    def advance(self, states: list[int], before: int, after: int, word: int) -> float:
        """log10 P(word | state) for the corrector, which must rank even what a model rules out.

        For a plain back-off model this is `follow`. Any other is read as if it were one.
        """
        logprob = self.back_off(states, before, after, word)
        return logprob if logprob > NEVER else self.unseen

    def follow(self, states: list[int], before: int, after: int, word: int) -> float:
        """log10 P(word | state at `before`). The next state goes to `after`, which may be it."""
        if self.is_plain:
            return self.back_off(states, before, after, word)
        history, depth = states[before + HISTORY], states[before + DEPTH]
        unlisted = self.flat_logprob(states, before)
        logprob = self.back_off(states, before, after, word)
        states[after + HISTORY] = min(1 if word == BOS else history + 1, self.order - 1)
        if self.is_flat and states[after + MATCHED] <= history and word != BOS:
            return unlisted
        return logprob + (history - depth) * self.absent

    def flat_logprob(self, states: list[int], at: int) -> float:
        """What a flat model gives each word that is not stored after the whole history."""
        depth = states[at + DEPTH]
        if depth and depth == states[at + HISTORY]:
            return self.flat + self.backoff(depth - 1, states[at + depth])
        return self.flat

    def back_off(self, states: list[int], before: int, after: int, word: int) -> float:
        """P(w | h) is stored if h w is, and is backoff(h) * P(w | shorter h) otherwise."""
        depth = states[before + DEPTH]
        node, matched = word, 1
        while matched <= depth:
            child = self.child(matched, states[before + matched], word)
            if child < 0:
                break
            states[after + matched] = node
            node = child
            matched += 1
        logprob = self.logprob(matched - 1, node)
        for length in range(matched, depth + 1):
            logprob += self.backoff(length - 1, states[before + length])
        states[after + matched] = node
        states[after + DEPTH], states[after + MATCHED] = min(matched, self.order - 1), matched
        return logprob

    def score_run(self, words: list[int], count: int, scores: list[float]) -> int:
        """What `follow` gives for each of up to 256 words in a row, after the first.

        <s> starts a sentence, and NO_CONTEXT a fragment; their own scores mean nothing. All the
        words descend one level at a time, and each step fetches what the next will read, so that
        the waits for memory overlap. On a large model that is several times as fast.
        """
        if not self.is_indexed and not self.expect(count):
            return self.score_in_turn(words, count, scores)
        nodes, lanes, low, high = [0] * 256, [0] * 256, [0] * 256, [0] * 256
        for at in range(count):
            nodes[at] = words[at]
        for level in range(1, self.order):
            searches = 0
            for at in range(1, count):
                lanes[searches], low[at] = at, -1
                searches += (nodes[at - 1] >= 0) & (nodes[at] >= 0) & (words[at] != BOS)
            for lane in range(searches):
                self.fetch_offsets(level, nodes[lanes[lane] - 1])
            for lane in range(searches):
                at = lanes[lane]
                low[at] = self.first_child(level, nodes[at - 1])
                high[at] = self.first_child(level, nodes[at - 1] + 1)
                self.fetch_index(self.of_256[level] + ((low[at] + high[at]) >> 9))
            for lane in range(searches):
                self.narrow_to_256(level, words[lanes[lane]], low, high, lanes[lane])
            for lane in range(searches):
                self.narrow_to_16(level, words[lanes[lane]], low, high, lanes[lane])
            for lane in range(searches):
                at = lanes[lane]
                low[at] = self.among_16(level, words[at], low[at], high[at])
                if level == 1:  # a word with no bigram needs two unigrams
                    is_missing = low[at] < 0
                    self.fetch(self.records[0] + is_missing * words[at] * self.stride[0])
                    self.fetch(self.records[0] + is_missing * words[at - 1] * self.stride[0])
            for at in range(count - 1, 0, -1):
                if low[at] >= 0:
                    scores[at] = self.logprob(level, low[at])
                else:
                    if level == 1:
                        scores[at] = self.logprob(0, max(words[at], 0))
                    if nodes[at - 1] >= 0:
                        scores[at] += self.backoff(level - 1, nodes[at - 1])
                nodes[at] = low[at]
            nodes[0] = -1
        return 0

    def expect(self, tokens: int) -> bool:
        """Whether the index is there. It is built as soon as enough tokens are to be scored."""
        self.tokens_until_index -= tokens
        if self.tokens_until_index < 0 and self.is_plain and self.order > 1:
            self.build_index()
        return self.is_indexed

    def score_in_turn(self, words: list[int], count: int, scores: list[float]) -> int:
        states = [0] * 8
        for at in range(count):
            if words[at] == NO_CONTEXT:
                states[DEPTH] = states[HISTORY] = 0
            else:
                scores[at] = self.follow(states, 0, 0, words[at])
        return 0

    def narrow_to_256(self, level: int, word: int, low: list[int], high: list[int], at: int) -> int:
        """Narrow low[at]:high[at] until it meets at most 16 runs of 16 nodes."""
        if high[at] - low[at] > 240:
            run, last = low[at] >> 8, (high[at] - 1) >> 8
            span = last - run + 1
            while span > 1:
                half = span >> 1
                run += half * (self.index[self.of_256[level] + run + half] <= word)
                span -= half
            low[at], high[at] = max(low[at], run << 8), min(high[at], (run + 1) << 8)
        if high[at] - low[at] > 16:
            self.fetch_index(self.of_16[level] + (low[at] >> 4))
            self.fetch_index(self.of_16[level] + (high[at] >> 4))
        else:
            self.fetch(self.records[level] + low[at] * self.stride[level])
        return 0

    def narrow_to_16(self, level: int, word: int, low: list[int], high: list[int], at: int) -> int:
        """Narrow low[at]:high[at] to at most 16 nodes, and fetch their records."""
        if high[at] - low[at] > 16:
            run, last = low[at] >> 4, (high[at] - 1) >> 4
            for halving in range(4):
                probe = min(run + (8 >> halving), last)
                run += (probe - run) * (self.index[self.of_16[level] + probe] <= word)
            low[at], high[at] = max(low[at], run << 4), min(high[at], (run + 1) << 4)
        first = self.records[level] + low[at] * self.stride[level]
        size = (high[at] - low[at]) * self.stride[level]
        self.fetch(first)
        self.fetch(first + min(size, 512))
        self.fetch(first + min(size, 1024))
        self.fetch(first + size)
        if level + 1 < self.order:
            self.fetch(64 * (self.blocks[level + 1] + (low[at] >> 6)))
        return 0

    def among_16(self, level: int, word: int, low: int, high: int) -> int:
        """The node of a word among the at most 16 of low:high, or -1."""
        if low >= high:
            return -1
        records, stride, width = self.records[level], self.stride[level], self.word_bits[level]
        for halving in range(4):
            probe = min(low + (8 >> halving), high - 1)
            low += (probe - low) * (self.bits(records + probe * stride, width) <= word)
        return low | -((self.bits(records + low * stride, width) != word) + 0)

    def build_index(self) -> int:
        """Copy the word of every 16th and every 256th node of each level into a dense array.

        A search among many successors then waits for memory twice, and not at each halving. The
        index takes a quarter of a byte for each n-gram. The first thread to ask builds it, and the
        others go on without it meanwhile.
        """
        if self.right_to_index.acquire(blocking=False):
            filled = 0
            for level in range(1, self.order):
                self.of_16[level] = filled
                self.of_256[level] = filled + (self.size[level] >> 4) + 1
                filled = self.of_256[level] + (self.size[level] >> 8) + 1
            self.index = np.empty(filled, np.uint32).data
            with cython.nogil:
                for level in range(1, self.order):
                    for node in range(0, self.size[level], 16):
                        self.index[self.of_16[level] + (node >> 4)] = self.word(level, node)
                        if node & 255 == 0:
                            self.index[self.of_256[level] + (node >> 8)] = self.word(level, node)
            self.is_indexed = True
        return 0

    def fetch_index(self, at: int) -> int:
        if cython.compiled:
            prefetch(cython.address(self.index[at]))  # type: ignore[name-defined]  # noqa: F821
        return 0

    def fetch_offsets(self, level: int, parent: int) -> int:
        """Start bringing what `first_child` will read into the cache."""
        start = self.image[self.blocks[level] + (parent >> 6)] & 0x3FFFFFFF
        stop = self.image[self.blocks[level] + (parent >> 6) + 1] & 0x3FFFFFFF
        return self.fetch(64 * (self.residuals[level] + start) + (parent & 63) * (stop - start))

    def fetch(self, at: int) -> int:
        """Start bringing a bit of the image into the cache."""
        if cython.compiled:
            prefetch(cython.address(self.image[at >> 6]))  # type: ignore[name-defined]  # noqa: F821
        return 0

    def context(self, words: Iterable[int]) -> Context:
        """The context after some word ids; a sentence starts with the id of <s>."""
        context = Context(self)
        for word in words:
            context.push(word)
        return context

    def score_rows(self, rows: Array) -> Array:
        """log10 P(last word | the others) for each row of word ids."""
        result = np.empty(len(rows), np.float32)
        words, width = rows.reshape(-1).data, rows.shape[1]
        scores: FloatView = result.data
        states = [0] * 64  # one state before each word of a row, and one after the last
        with cython.nogil:
            for row in range(len(scores)):
                at, shared = row * width, 0
                while (
                    row and shared < width - 1 and words[at + shared] == words[at - width + shared]
                ):
                    shared += 1
                for place in range(shared, width):
                    state = STATE_SIZE * place
                    scores[row] = self.follow(states, state, state + STATE_SIZE, words[at + place])
        return result

    def successors(self, level: int, parent: int) -> tuple[Array, Array]:
        """The words of `level` that extend a node of the level above, and their logprobs."""
        first, stop = 0, self.size[0]
        if level:
            first, stop = self.first_child(level, parent), self.first_child(level, parent + 1)
        word_array, logprob_array = (
            np.empty(max(stop - first, 0), np.uint32),
            np.empty(max(stop - first, 0)),
        )
        words = word_array.data
        logprobs: FloatView = logprob_array.data
        for node in range(first, stop):
            words[node - first], logprobs[node - first] = (
                self.word(level, node),
                self.logprob(level, node),
            )
        return word_array, logprob_array

    def unpack(self, level: int) -> tuple[Array, Array, Array, Array]:
        """A level as plain arrays: first children of its contexts, words, logprobs, backoffs."""
        size = self.size[level]
        starts = np.zeros(self.size[level - 1] + 1 if level else 2, np.int64).data
        words = np.empty(size, np.uint32).data
        logprobs: FloatView = np.empty(size, np.float32).data
        backoffs: FloatView = np.zeros(size, np.float32).data
        with cython.nogil:
            for parent in range(1, len(starts)):
                starts[parent] = self.first_child(level, parent) if level else size
            for node in range(size):
                words[node], logprobs[node] = self.word(level, node), self.logprob(level, node)
                if level < self.order - 1:
                    backoffs[node] = self.backoff(level, node)
        if (np.diff(starts) < 0).any() or starts[len(starts) - 1] != size:
            self.refuse()
        return np.asarray(starts), np.asarray(words), np.asarray(logprobs), np.asarray(backoffs)


class Context:
    """A history of words, and the distribution of the next one."""

    def __init__(self, trie: Trie) -> None:
        self.trie = trie
        self.states = [0] * 16  # the state of the history, and a spare one

    def push(self, word: int) -> float:
        """Add a word to the history, and return its log10 probability."""
        return self.trie.follow(self.states, 0, 0, self.checked(word))

    def logprob(self, word: int) -> float:
        return self.trie.follow(self.states, 0, STATE_SIZE, self.checked(word))

    def matched(self) -> int:
        """The order of the n-gram that gave the last pushed word its probability."""
        return self.states[MATCHED]

    def checked(self, word: int) -> int:
        if not 0 <= word < self.trie.size[0]:
            raise IndexError(f"there is no word {word}")
        return word

    def top(self, low: int, high: int, k: int, penalty: WordPenalty) -> list[tuple[int, float]]:
        """The k best words with low <= id < high, by log10 probability plus penalty."""
        high = min(high, self.trie.size[0], len(penalty.classes))
        if min(k, high - low) <= 0:
            return []
        best = Best(min(k, high - low))
        weight = (self.states[HISTORY] - self.states[DEPTH]) * self.trie.absent
        for level in range(self.states[DEPTH], -1, -1):
            scale = 1.0
            if self.trie.is_flat and level < self.states[HISTORY]:
                # The other words are all equally likely, so shorter contexts only break the tie.
                weight, scale = max(self.trie.flat_logprob(self.states, 0), ZERO), TIE_BREAK
            if weight == NEVER:
                break
            self.collect(level, low, high, weight, scale, penalty, best)
            if level:
                weight += self.trie.backoff(level - 1, self.states[level])
        return best.ranked()

    def levels(self) -> list[tuple[int, int, float]]:
        """(level, node, log10 weight) for each context that gives words their probability.

        The longest comes first. Level 0 is the empty context, and level -1 is a flat model's share
        for every word that is not stored after the whole history. The weights leave out any factor
        that all words have in common.
        """
        found, weight = [], 0.0
        for level in range(self.states[DEPTH], -1, -1):
            if self.trie.is_flat and level < self.states[HISTORY]:
                found.append((-1, 0, self.trie.flat_logprob(self.states, 0)))
                break
            found.append((level, self.states[level] if level else 0, weight))
            if level:
                weight += self.trie.backoff(level - 1, self.states[level])
        return found

    def takes_from(self, level: int, word: int) -> bool:
        """Whether a successor of one of the `levels` takes its probability from that level."""
        if level >= 0:
            return not self.is_stored_above(level, self.checked(word))
        depth = self.states[DEPTH]
        return depth < self.states[HISTORY] or not self.is_stored_above(
            depth - 1, self.checked(word)
        )

    def collect(
        self,
        level: int,
        low: int,
        high: int,
        weight: float,
        scale: float,
        penalty: WordPenalty,
        best: Best,
    ) -> int:
        """Offer `best` the words that take their probability from this level.

        The file has the maximum of each 32 and each 1,024 nodes, so most runs are skipped unread.
        """
        node, stop, width = low, high, self.trie.logprob_bits[level]
        if level:
            stop = self.trie.first_child(level, self.states[level] + 1)
            node = self.trie.first_child(level, self.states[level])
            node = self.trie.lower_bound(level, node, stop, low)
            stop = self.trie.lower_bound(level, node, stop, high)
        while node < stop:
            floor = best.floor - weight
            of_1024 = self.trie.superblock_maxima[level] + (node >> 10) * width
            of_32 = self.trie.block_maxima[level] + (node >> 5) * width
            if node & 1023 == 0 and scale * self.trie.decode(2 * level, of_1024, width) <= floor:
                node += 1024
            elif node & 31 == 0 and scale * self.trie.decode(2 * level, of_32, width) <= floor:
                node += 32
            else:
                logprob = scale * self.trie.logprob(level, node)
                if logprob > floor:
                    word = self.trie.word(level, node)
                    logprob += penalty.of(word)
                    if logprob > floor and not self.is_stored_above(level, word):
                        best.offer(word, logprob + weight)
                node += 1
        return 0

    def is_stored_above(self, level: int, word: int) -> bool:
        """Whether a longer context gives the word its probability, be it higher or lower."""
        if level == self.states[DEPTH]:
            return False
        return self.trie.child(level + 1, self.states[level + 1], word) >= 0


class WordPenalty:
    """What is added to each word's log probability: at most 0, and -inf to rule it out."""

    def __init__(self, classes: Array, by_class: Array) -> None:
        self.classes = classes.data
        self.by_class: FloatView = np.resize(by_class, 256).astype(float).data

    def of(self, word: int) -> float:
        return self.by_class[self.classes[word]]


class Best:
    """The k highest scores so far, in a heap with the lowest on top; `floor` must be beaten."""

    def __init__(self, k: int) -> None:
        self.words, self.scores, self.floor = [0] * k, [NEVER] * k, NEVER

    def offer(self, word: int, score: float) -> int:
        at, child = 0, 1
        while child < len(self.scores):
            if child + 1 < len(self.scores) and self.scores[child + 1] < self.scores[child]:
                child += 1
            if self.scores[child] >= score:
                break
            self.words[at], self.scores[at] = self.words[child], self.scores[child]
            at, child = child, 2 * child + 1
        self.words[at], self.scores[at] = word, score
        self.floor = self.scores[0]
        return 0

    def ranked(self) -> list[tuple[int, float]]:
        order = sorted([(-self.scores[at], self.words[at]) for at in range(len(self.scores))])
        return [(word, -cost) for cost, word in order if -cost > NEVER]
