"""The kernel that finds the words that a typed string may stand for.

It is a beam search through a trie of the lexicon's letters. Stack p holds the paths that explain
the first p typed letters; a path grows by the next typed letter, or by a rule of the channel.
Paths are ranked by their cost plus that of the commonest word below their node.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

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
LOW_HALF = 0xFFFFFFFF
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
        first = self.links[2 * node + 1] >> 32
        return first + count_bits(letters ^ (letters >> letter << letter))

    def branches(self, node: int) -> int:
        return count_bits(self.links[2 * node])

    def word(self, node: int) -> int:
        return self.links[2 * node + 1] & LOW_HALF


class Search:
    """One thread's search. After `run`, the paths first:first + found are the results."""

    def __init__(self, rules: Rules, codes: Array) -> None:
        self.index, self.rule_letters = SortedKeys(rules.typed), rules.letters.data
        self.first_list, self.list_starts = rules.first_list.data, rules.starts.data
        self.rule_meant, self.rule_costs = rules.meant.data, rules.costs.data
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
            self.apply_rules(trie, path, omissions, stack)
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
            group = self.index.first(key * SCATTER & 0x7FFFFFFF)
            for path in range(first, last):
                self.apply_rules(trie, path, group, stack + size)
        return 0

    def apply_rules(self, trie: LetterTrie, path: int, group: int, stack: int) -> int:
        """Extend a path by the rules for one typed substring, cheapest first, while it pays.

        The best paths also try every edit as the word's last, however it looks at this letter,
        so that the beam never loses a word that is one unlikely slip away.
        """
        start, cost = self.node[path], self.cost[path]
        is_thorough = self.is_whole and (cost == 0 or path % STACK == 0)
        cutoff = (
            min(self.cutoff[self.length], self.score[path] + LAST_EDIT)
            if is_thorough
            else self.cutoff[stack]
        )
        cutoff = max(cutoff, self.cutoff[stack])
        if group == len(self.rule_letters) or cutoff - cost - trie.lookahead[start] <= MIN_COST:
            return 0
        is_omission = path >= STACK * stack
        letters, children = self.rule_letters[group], trie.links[2 * start]
        first_child = trie.links[2 * start + 1] >> 32
        possible = letters & (children | 1)
        while possible:
            below = (possible - 1) & ~possible  # the bits under the lowest one
            possible &= possible - 1
            head = first_child + count_bits(children & below) if below else start
            slack = min(cutoff - trie.lookahead[head], self.limit) - cost
            listed = self.first_list[group] + count_bits(letters & below)
            for rule in range(self.list_starts[listed], self.list_starts[listed + 1]):
                if self.rule_costs[3 * rule] >= slack:
                    break
                node, meant = head, self.rule_meant[rule] >> 6
                while meant and node:
                    node, meant = trie.child(node, meant & 63), meant >> 6
                if not node:
                    continue
                total = cost + self.rule_costs[3 * rule]
                if not is_omission or self.has_room(stack):
                    self.push(trie, stack, node, total, path, rule)
                elif not is_thorough:
                    return 0
                if is_thorough and (node := self.follow(trie, node, stack, self.length)):
                    self.push(trie, self.length, node, total, path, rule)
        return 0

    def has_room(self, stack: int) -> bool:
        """Whether one more path leaves a stack too small for `push` to narrow it."""
        return self.filled[stack] < 2 * self.beam - 1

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
            meant = self.rule_meant[rule] if rule >= 0 else 1
            while meant:
                self.totals[4], meant = self.totals[4] + 1, meant >> 6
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


def count_bits(bits: int) -> int:
    """Add neighbouring bits, then pairs, then half bytes, and then all eight bytes.

    x86 has an instruction for this, but old processors and some virtual machines lack it.
    """
    bits -= bits >> 1 & ODD_BITS
    bits = (bits & ODD_PAIRS) + (bits >> 2 & ODD_PAIRS)
    bits = (bits + (bits >> 4)) & LOW_NIBBLES
    return bits * EACH_BYTE >> 56 & 0xFF
