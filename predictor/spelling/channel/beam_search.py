"""The kernel that finds the words that a typed string may stand for.

It is a beam search through a trie of the lexicon's letters. Stack p holds the paths that explain
the first p typed letters; a path grows by the next typed letter, or by a rule of the channel.
Paths are ranked by their cost plus that of the commonest word below their node.

The rules for one typed substring are a trie too. A *step* is a node of each trie, where the same
meant letters lead. Steps pass through lists, in loops that write every step and count only those
that go on. Branches in their place would be mispredicted half of the time.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.spelling.channel.alphabet import END, MAX_LETTERS, MAX_WORD_LENGTH, START
from predictor.spelling.channel.rules import SCATTER, Rules

if TYPE_CHECKING:
    from predictor.array_types import Array

STACK = 512  # room for paths in each stack; a beam takes at most half of it
# In eighths of a nat, set for the most right answers in the least time on simulated errors:
DETOUR = 24  # how much dearer than the best path so far the best one may be a few letters on
MIN_COST = 30  # a path with less than this to spare only follows the letters
DEAD_END, NEAR_END = 24, 12  # for a path that cannot follow the next letter, or the one after
LAST_EDIT = 130  # what the best path may spend on an edit after which the word is complete
NARROWER = 40  # results are held this much closer to the best than unfinished paths are
AT_ONCE = 32  # paths that take their steps together
REACHED, BRANCHING, MATCHED = range(3)  # the lists of steps, which lie side by side in `steps`
LOW_HALF, LOW_BITS = 2**32 - 1, 2**63 - 1
ODD_BITS, ODD_PAIRS = 0x5555555555555555, 0x3333333333333333
LOW_NIBBLES, EACH_BYTE = 0x0F0F0F0F0F0F0F0F, 0x0101010101010101


class SortedKeys:
    """A sorted array of 31-bit hashes. They are evenly spread, so a key tells roughly its place."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys.data

    def first(self, key: int) -> int:
        """The first place of a key, or the number of keys if it is absent."""
        size = len(self.keys)
        at = key * size >> 31
        for _ in range(3 if size else 0):
            at = max(0, min(at + ((key - self.keys[at]) * size >> 31), size - 1))
        while at > 0 and self.keys[at - 1] >= key:
            at -= 1
        while at < size and self.keys[at] < key:
            at += 1
        return at if at < size and self.keys[at] == key else size


class LetterTrie:
    """Node n has the letters of its children as the bits of links[2n], and its first child and
    commonest word as the halves of links[2n + 1]. lookahead[n] is that word's cost.
    """

    def __init__(self, links: Array, lookahead: Array) -> None:
        self.links, self.lookahead = links.data, lookahead.data

    def child(self, node: int, letter: int) -> int:
        """The node below `node` for a letter, or 0."""
        letters = self.links[2 * node]
        if not letters >> letter & 1:
            return 0
        return self.child_after(node, letters ^ (letters >> letter << letter))

    def child_after(self, node: int, skipped: int) -> int:
        """The first child of a node, past those whose letters are among the bits of `skipped`."""
        first = self.links[2 * node + 1] >> 32
        return first + count_bits(self.links[2 * node] & skipped)

    def branches(self, node: int) -> int:
        return count_bits(self.links[2 * node])

    def word(self, node: int) -> int:
        return self.links[2 * node + 1] & LOW_HALF


class Search:
    """One thread's search. After `run`, the paths first:first + found are the results."""

    def __init__(self, rules: Rules, codes: Array) -> None:
        self.index, self.rules = SortedKeys(rules.typed), LetterTrie(rules.links, rules.least)
        self.rule_costs, self.rule_sizes = rules.costs.data, rules.sizes.data
        self.steps = np.zeros(12 * (AT_ONCE * rules.most + 1), np.int32).data
        self.matched = 0
        self.codes = codes.data
        self.node, self.cost, self.score, self.parent, self.rule = (
            np.zeros(STACK * MAX_LETTERS, np.int32).data for _ in range(5)
        )
        self.recent = np.zeros(4096, np.int32).data
        stacks = [0] * MAX_LETTERS  # Cython refuses it if beam_search.pxd has another size
        self.letters, self.filled, self.cutoff = stacks[:], stacks[:], stacks[:]
        self.length = self.beam = self.width = self.limit = self.first = self.found = 0
        self.totals, self.is_whole = [0] * 5, True

    def spell(self, keys: memoryview, start: int, end: int) -> bool:
        """Set `letters` from UTF-8 text, between START and END. False if it is too long."""
        self.letters[0], self.length = START, 1
        at = start
        while at < end and self.length <= MAX_WORD_LENGTH:
            point = keys[at]
            more = 0 if point < 0x80 else 1 if point < 0xE0 else 2 if point < 0xF0 else 3
            if more:
                point &= 0x3F >> more
            for place in range(at + 1, at + 1 + more):
                point = point << 6 | keys[place] & 0x3F
            self.letters[self.length] = self.code(point)
            self.length += 1
            at += 1 + more
        self.letters[self.length] = END
        self.length += 1
        return at == end

    def code(self, point: int) -> int:
        """The alphabet's code for a code point."""
        return self.codes[min(point, len(self.codes) - 1)]

    def exact(self, trie: LetterTrie, start: int, stop: int) -> int:
        """The word that letters[start:stop] spell, or -1."""
        node = self.follow(trie, 1, start, stop)  # node 1 is the root's only child, START
        node = trie.child(node, END) if node else 0
        return trie.word(node) if node else -1

    def run(self, trie: LetterTrie, beam: int, width: int, limit: int) -> int:
        """Search with `beam` paths a stack, none `width` behind the best or dearer than `limit`."""
        self.beam, self.width, self.limit = beam, width, limit
        self.is_whole = self.letters[self.length - 1] == END
        for stack in range(self.length + 1):
            self.filled[stack], self.cutoff[stack] = 0, 1 << 20
        node = 0
        for stack in range(1, self.length + 1):  # the letters as typed set the first cutoffs
            node = trie.child(node, self.letters[stack - 1])
            if not node:
                break
            self.cutoff[stack] = trie.lookahead[node] + width + DEAD_END
        self.push(trie, 0, 0, 0, -1, -1)
        for stack in range(self.length):
            self.cutoff[stack] = min(self.cutoff[stack], self.cutoff[self.length])
            self.narrow(stack, beam)
            self.sort(stack)
            self.expand(trie, stack)
        self.narrow(self.length, beam)
        self.first, self.found = STACK * self.length, self.filled[self.length]
        return self.found

    def expand(self, trie: LetterTrie, stack: int) -> int:
        """Grow each path of a stack by the next typed letter, and by every rule that fits."""
        if not self.filled[stack]:
            return 0
        first, letter = STACK * stack, self.letters[stack]
        path, omissions = first, self.index.first(0)
        while stack and path < first + self.filled[stack]:  # omissions add to the same stack
            if self.has_room(stack) or self.is_thorough(path):
                self.apply_rules(trie, path, path + 1, omissions, stack)
            path += 1
        last = first + self.filled[stack]
        for path in range(first, last):
            node = trie.child(self.node[path], letter)
            if node:
                self.push(trie, stack + 1, node, self.cost[path], path, -1)
        key = 0
        for size in range(1, min(4, self.length - stack) + 1):
            if stack + size < self.length:
                self.cutoff[stack + size] = min(
                    self.cutoff[stack + size],
                    self.score[first] + self.width + DETOUR,
                    self.cutoff[self.length],
                )
            key |= self.letters[stack + size - 1] << 6 * (size - 1)
            root = self.index.first(key * SCATTER & 0x7FFFFFFF)
            path, stop = first, first + 1  # the best goes alone, to lower the others' cutoffs
            while path < last:
                self.apply_rules(trie, path, stop, root, stack + size)
                path, stop = stop, min(stop + AT_ONCE, last)
        return 0

    def apply_rules(self, trie: LetterTrie, first: int, last: int, root: int, stack: int) -> int:
        """Extend the paths first:last into a stack, by the rules for one typed substring."""
        reached = self.matched = 0
        for path in range(first, last if root < len(self.index.keys) else first):
            node, cutoff = self.node[path], self.cutoff[stack]
            if self.is_thorough(path):
                cutoff = max(cutoff, min(self.cutoff[self.length], self.score[path] + LAST_EDIT))
            budget = cutoff - self.cost[path]  # for a rule's cost plus its node's lookahead
            self.set_step(reached, REACHED, path, node, root, budget)
            reached += budget - trie.lookahead[node] > max(MIN_COST, self.rules.lookahead[root])
        while reached:
            reached = self.descend(trie, self.sift(trie, reached, stack))
        for at in range(self.matched if stack < self.length else 0):
            path, node, rule, cost = self.step(at, MATCHED)
            fetch(trie, trie.child_after(node, LOW_BITS >> 63 - self.letters[stack]))
        for at in range(self.matched):
            path, node, rule, cost = self.step(at, MATCHED)
            if path < STACK * stack or self.has_room(stack):
                self.push(trie, stack, node, cost, path, rule)
            if self.is_thorough(path) and (node := self.follow(trie, node, stack, self.length)):
                self.push(trie, self.length, node, cost, path, rule)
        return 0

    def sift(self, trie: LetterTrie, reached: int, stack: int) -> int:
        """List the steps that end a rule worth a push, and list and count those that branch."""
        branching, matched = 0, self.matched
        for at in range(reached):
            path, node, place, budget = self.step(at, REACHED)
            self.set_step(branching, BRANCHING, path, node, place, budget)
            branching += trie.links[2 * node] & self.rules.links[2 * place] != 0
            rule = self.rules.word(place)
            cost = self.cost[path] + self.rule_costs[3 * rule]
            is_cheap = self.rule_costs[3 * rule] + trie.lookahead[node] < budget
            goes_on = (stack == self.length) | trie.links[2 * node] >> self.letters[stack] & 1
            goes_on |= cost + trie.lookahead[node] + DEAD_END < self.cutoff[stack]
            self.set_step(matched, MATCHED, path, node, rule, cost)
            matched += is_cheap & (cost < self.limit) & goes_on
        self.matched = matched
        return branching

    def descend(self, trie: LetterTrie, branching: int) -> int:
        """List and count the steps that are one letter further, and may lead to a cheap rule."""
        reached = 0
        for at in range(branching):
            path, node, place, budget = self.step(at, BRANCHING)
            shared = trie.links[2 * node] & self.rules.links[2 * place]
            while shared:
                below = (shared - 1) & ~shared  # the bits under the lowest one
                shared &= shared - 1
                child, longer = trie.child_after(node, below), self.rules.child_after(place, below)
                fetch(trie, child)
                fetch(self.rules, longer)
                self.set_step(reached, REACHED, path, child, longer, budget)
                slack = min(budget - trie.lookahead[child], self.limit - self.cost[path])
                reached += self.rules.lookahead[longer] < slack
        return reached

    def step(self, at: int, of: int) -> tuple[int, int, int, int]:
        """A step's path, two nodes and budget. In MATCHED, the last two are a rule and a cost."""
        row = 12 * at + 4 * of
        return self.steps[row], self.steps[row + 1], self.steps[row + 2], self.steps[row + 3]

    def set_step(self, at: int, of: int, path: int, node: int, place: int, budget: int) -> int:
        row = 12 * at + 4 * of
        self.steps[row], self.steps[row + 1] = path, node
        self.steps[row + 2], self.steps[row + 3] = place, budget
        return 0

    def is_thorough(self, path: int) -> bool:
        """Whether a path also tries every edit as the word's last, however it looks at this letter.

        The best paths do, so that the beam never loses a word that is one unlikely slip away.
        """
        return self.is_whole and (self.cost[path] == 0 or path % STACK == 0)

    def has_room(self, stack: int) -> bool:
        """Whether a stack takes one more omission. Narrowing a full one would move their parents.

        The first stack takes few, as writers seldom leave out the start of a word.
        """
        return self.filled[stack] < (2 * self.beam - 1 if stack > 1 else self.beam // 3)

    def follow(self, trie: LetterTrie, node: int, start: int, stop: int) -> int:
        """The node that letters[start:stop] lead to from `node`, or 0."""
        while node and start < stop:
            node, start = trie.child(node, self.letters[start]), start + 1
        return node

    def push(
        self, trie: LetterTrie, stack: int, node: int, cost: int, parent: int, rule: int
    ) -> int:
        """Add a path to a stack, unless it is too dear or a cheaper one reaches its node."""
        score = cost + trie.lookahead[node]
        if score >= self.cutoff[stack]:
            return 0
        if stack < self.length:
            following = trie.child(node, self.letters[stack])
            if not following:
                score += DEAD_END
            elif (
                stack + 1 < self.length
                and not trie.links[2 * following] >> self.letters[stack + 1] & 1
            ):
                score += NEAR_END
            else:
                score += (trie.lookahead[following] - trie.lookahead[node]) >> 1
            if score >= self.cutoff[stack]:
                return 0
        slot = self.slot(stack, node)
        path = self.recent[slot]
        is_rival = 0 <= path - STACK * stack < self.filled[stack] and self.node[path] == node
        if is_rival and self.cost[path] <= cost:
            return 0
        if not is_rival or path < parent:  # a path that has been extended stays as it is
            path = self.recent[slot] = STACK * stack + self.filled[stack]
            self.filled[stack] += 1
        self.node[path], self.cost[path], self.score[path] = node, cost, score
        self.parent[path], self.rule[path] = parent, rule
        self.cutoff[stack] = min(
            self.cutoff[stack],
            score + (self.width if stack < self.length else self.width - NARROWER),
        )
        if self.filled[stack] == 2 * self.beam:
            self.narrow(stack, self.beam)
        return 0

    def narrow(self, stack: int, most: int) -> int:
        """Lower a stack's cutoff until at most `most` paths are under it, and drop the others."""
        first, last = STACK * stack, STACK * stack + self.filled[stack]
        high = self.cutoff[stack]
        low = high - self.width if last - first > most else high
        while low < high:
            middle = (low + high + 1) >> 1
            under = 0
            for path in range(first, last):
                under += self.score[path] < middle
            if under <= most:
                low = middle
            else:
                high = middle - 1
        self.cutoff[stack] = low
        kept = first
        for path in range(first, last):
            if self.score[path] < low:
                self.move(path, kept)
                self.recent[self.slot(stack, self.node[kept])] = kept
                kept += 1
        self.filled[stack] = kept - first
        return 0

    def sort(self, stack: int) -> int:
        """Put the best paths first, so that they set the cutoffs that spare work on the rest."""
        first = STACK * stack
        for path in range(first + 1, first + self.filled[stack]):
            self.move(path, first + STACK - 1)
            at = path
            while at > first and self.score[at - 1] > self.score[first + STACK - 1]:
                self.move(at - 1, at)
                at -= 1
            self.move(first + STACK - 1, at)
        for path in range(first, first + self.filled[stack]):
            self.recent[self.slot(stack, self.node[path])] = path
        return 0

    def move(self, path: int, to: int) -> int:
        self.node[to], self.cost[to], self.score[to] = (
            self.node[path],
            self.cost[path],
            self.score[path],
        )
        self.parent[to], self.rule[to] = self.parent[path], self.rule[path]
        return 0

    def slot(self, stack: int, node: int) -> int:
        """Where `recent` remembers the path to a node, to merge another with it."""
        return (node * 37 + stack * 1031) & 4095

    def cheapest(self) -> int:
        """The cost of the best result."""
        best, cost = 1 << 20, 1 << 20
        for path in range(self.first, self.first + self.found):
            if self.score[path] < best:
                best, cost = self.score[path], self.cost[path]
        return cost

    def take_best(self) -> int:
        """The best result that has not been taken yet, or -1. Sets `totals` to its three costs,
        its number of edits, and the number of letters that it means.
        """
        best = -1
        for path in range(self.first, self.first + self.found):
            if self.score[path] >= 0 and (best < 0 or self.score[path] < self.score[best]):
                best = path
        if best < 0:
            return -1
        for path in range(self.first, self.first + self.found):
            if self.node[path] == self.node[best]:
                self.score[path] = -1
        for total in range(5):
            self.totals[total] = 0
        path = best
        while self.parent[path] >= 0:
            rule = self.rule[path]
            self.totals[4] += self.rule_sizes[rule] if rule >= 0 else 1
            if rule >= 0:
                self.totals[3] += 1
                for writer in range(3):
                    self.totals[writer] += self.rule_costs[3 * rule + writer]
            path = self.parent[path]
        return self.node[best]

    def results(
        self, trie: LetterTrie, text: str, beam: int, width: int, limit: int, most: int, whole: bool
    ) -> list[tuple[int, ...]]:
        """(word, *totals) of the best results. Unless `whole`, the text is only a word's start."""
        key = memoryview(text.encode("utf-8", "surrogatepass"))
        found: list[tuple[int, ...]] = []
        if self.spell(key, 0, len(key)):
            self.length -= not whole
            self.run(trie, beam, width, limit)
            while len(found) < most and (node := self.take_best()) >= 0:
                found.append((trie.word(node), *[self.totals[at] for at in range(5)]))
        return found


def fetch(trie: LetterTrie, node: int) -> int:
    """Start bringing a node into the cache."""
    if cython.compiled:
        prefetch(cython.address(trie.links[2 * min(node, len(trie.lookahead) - 1)]))  # type: ignore[name-defined]  # noqa: F821
    return 0


def count_bits(bits: int) -> int:
    """Add neighbouring bits, then pairs, then half bytes, and then all eight bytes.

    x86 has an instruction for this, but old processors and some virtual machines lack it.
    """
    bits -= bits >> 1 & ODD_BITS
    bits = (bits & ODD_PAIRS) + (bits >> 2 & ODD_PAIRS)
    bits = (bits + (bits >> 4)) & LOW_NIBBLES
    return bits * EACH_BYTE >> 56 & 0xFF
