"""The kernel that proposes other readings of a word: other words, splits and joins.

Its limits only save time. They are wide enough to let through nearly every right answer in the
fitting data, and the ranker makes the decision.
"""

from __future__ import annotations

from predictor.lm.vocabulary import BOS, EOS, UNK
from predictor.spelling.channel.alphabet import END, OTHER
from predictor.spelling.channel.beam_search import LetterTrie
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    BREAK,
    ENTRY,
    FIRST_PART,
    JOIN,
    MAX_PARTS,
    OWN,
    PARTS,
    POSSESSIVE,
    REPLACE,
    SPAN,
    SPLIT,
    UNLISTED,
)
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    AMERICAN,
    BRITISH,
    CONFUSIONS,
    COST,
    COUNT,
    EDITS,
    FAMILIAR,
    OFFERED,
)
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    GAP,
    KEY_END,
    KEY_START,
    KIND,
    ONE_SPACE,
    PUNCTUATION,
    TITLE_CASE,
    TOUCHING,
    WORD,
)

# Costs are in eighths of a nat, as the channel's are.
WIDTH, LIMIT = 120, 320  # of the search for a word that is not accepted
BEAM, WIDE_BEAM, NEAR = 4, 14, 48  # the wide beam is for lone words, or if none so near turns up
NARROW_BEAM, NARROW_LIMIT = 2, 64  # for an accepted word, which is rarely more than one edit away
MAX_WORDS = 13
SHORT_WORD_BEAM = 26  # less two a letter: short words have many near neighbours
SHORT_PART = 36  # the letters of any text can be cut into short words, if rare ones will do
# The least that a change to an accepted word must gain, net of its cost: in a paragraph where all
# words are accepted, and in one with a word that may be a typo.
WORTH_RANKING, WORTH_RANKING_AMID_ERRORS = -36, -44
# In powers of ten: how far behind the best rival a reading may be, and how much likelier than
# by their classes the words around it are expected to find it.
BEHIND, BEYOND_CLASSES = 4.0, 0.2


class CandidateGenerator:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.search = lattice.search
        self.is_lone, self.screens, self.least_gain, self.best_gain = False, True, 0, 0.0

    def propose_all(self, lone: bool) -> int:
        """Add the readings of each position. A `lone` word has no context to screen them by."""
        self.is_lone, self.least_gain = lone, WORTH_RANKING
        for at in range(self.lattice.size):
            if self.lattice.flags(at) & ACCEPTED or self.lattice.field(at, CAPITALS):
                continue
            if self.is_open(at):
                self.least_gain = WORTH_RANKING_AMID_ERRORS
        for at in range(self.lattice.size):
            self.propose(at)
        return 0

    def propose(self, at: int) -> int:
        """Add the readings of one position."""
        self.lattice.first[at] = self.lattice.last[at] = self.lattice.count
        if not self.is_open(at):
            return 0
        flags = self.lattice.flags(at)
        self.screens = flags & ACCEPTED != 0 and not self.is_lone
        self.best_gain = -99.0
        if flags & CONFUSIONS and not self.readings[at, POSSESSIVE]:
            self.add_confusions(at)
        elif self.spell(at, 1, 0):
            for place in range(self.search.length):
                if self.search.letters[place] == OTHER:
                    return 0
            self.add_words(at, 1, 0)
            self.add_splits(at)
            if self.readings[at, POSSESSIVE] and self.spell(at, 1, 2):
                self.add_words(at, 1, 1)
        self.add_joins(at)
        if not flags & ACCEPTED:
            self.lattice.add_reading(UNLISTED, self.lexicon.unknown, 1)
        self.lattice.last[at] = self.lattice.count
        return 0

    def is_open(self, at: int) -> bool:
        """Whether a position may be changed: a plain word, and not one of the person's own."""
        capitals = self.lattice.field(at, CAPITALS)
        if self.lattice.field(at, KIND) != WORD or TITLE_CASE < capitals < ALL_CAPS:
            return False
        if self.lattice.marks.is_piece(self.lattice.token[at]):
            return False
        has_room = self.lattice.count + 64 < len(self.readings)
        return has_room and self.readings[at, ENTRY] != self.lexicon.own

    def spell(self, at: int, span: int, less: int) -> bool:
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at + span - 1, KEY_END)
        return self.search.spell(self.lattice.tokens.keys, start, end - less)

    def add_confusions(self, at: int) -> int:
        word = self.readings[at, ENTRY]
        last = self.lexicon.confusion_starts[word + 1]
        for row in range(self.lexicon.confusion_starts[word], last):
            other = self.lexicon.confusion_words[row]
            cost = self.lexicon.confusion_costs[row, COST]
            if self.is_hopeless(at, other, cost - 12 * self.lexicon.confusion_costs[row, FAMILIAR]):
                continue
            reading = self.lattice.add_reading(REPLACE, other, 1)
            self.lattice.add_part(reading, other)
            for column in range(FAMILIAR + 1):
                self.readings[reading, column] = self.lexicon.confusion_costs[row, column]
            self.screen(reading, at)
        return 0

    def is_hopeless(self, at: int, word: int, cost: int) -> bool:
        """A first screen by pairs of word classes, which spares most reads of the large model."""
        if not (self.screens and self.lexicon.has_classes) or at + 1 == self.lattice.size:
            return False
        before = self.readings[at - 1, FIRST_PART] if at else EOS
        after = self.readings[at + 1, FIRST_PART]
        logprob = self.lexicon.class_logprob(before if before not in (EOS, BREAK) else BOS, word)
        if after != BREAK:
            logprob += self.lexicon.class_logprob(word, after)
        gain = logprob - self.lattice.typed_logprob[at] - self.lattice.typed_logprob[at + 1]
        return COSTS_PER_LOG10 * (gain + BEYOND_CLASSES) - cost < self.least_gain

    def add_words(self, at: int, span: int, possessive: int) -> int:
        """Add the words that the letters in the search may stand for."""
        self.add_found(self.lexicon.trie, at, span, possessive)
        if self.lattice.own.words.count and not self.screens:
            self.add_found(self.lattice.own.trie, at, span, possessive)
        return 0

    def add_found(self, trie: LetterTrie, at: int, span: int, possessive: int) -> int:
        is_own = trie is self.lattice.own.trie
        if self.screens or is_own or span > 1:
            self.search.run(trie, NARROW_BEAM, WIDTH, NARROW_LIMIT * (1 + is_own))
        else:
            beam = max(
                WIDE_BEAM if self.is_lone else BEAM, SHORT_WORD_BEAM - self.search.length * 2
            )
            self.search.run(trie, beam, WIDTH, LIMIT)
            is_name = (
                self.lattice.field(at, CAPITALS) != 0 and self.lattice.field(at - 1, KIND) == WORD
            )
            if self.search.cheapest() > NEAR and not is_name and beam < WIDE_BEAM:
                self.search.run(trie, WIDE_BEAM, WIDTH, LIMIT)
        for _ in range(3 if is_own or span > 1 or possessive else MAX_WORDS):
            node = self.search.take_best()
            if node < 0:
                break
            word = trie.word(node)
            model_id = self.lattice.own.model_ids[word] if is_own else word
            if span == 1 and self.is_no_change(at, model_id, is_own):
                continue
            entry = self.lexicon.own if is_own else word
            reading = self.lattice.add_reading(JOIN if span > 1 else REPLACE, entry, span)
            self.lattice.add_part(reading, model_id)
            self.readings[reading, OWN] = word if is_own else -1
            self.readings[reading, POSSESSIVE] = possessive
            for column in range(EDITS + 1):
                self.readings[reading, column] = self.search.totals[column]
            self.screen(reading, at)
        return 0

    def is_no_change(self, at: int, word: int, is_own: bool) -> bool:
        """Whether a word is the typed one, its twin from across the Atlantic, or is listed."""
        if self.search.totals[EDITS] == 0:
            return True
        if is_own:
            for reading in range(self.lattice.first[at], self.lattice.count):
                if word != UNK and self.readings[reading, FIRST_PART] == word:
                    return True
            return False
        typed, both = self.lattice.flags(at), AMERICAN | BRITISH
        return typed & both != 0 and (typed ^ self.lexicon.flags[word]) & both == both

    def add_splits(self, at: int) -> int:
        """Add the likeliest cuts into two words, and the likeliest into more.

        For each letter, `cost` has the cheapest cut of the letters before it by word frequency.
        """
        length = self.search.length - 1
        cost, start, word = [0] * 56, [0] * 56, [0] * 56
        for stop in range(2, length + 1):
            cost[stop] = 1 << 20
        pairs = 0
        for first in range(1, length):
            node = 1 if cost[first] < 1 << 20 else 0
            for stop in range(first + 1, length + (first > 1)):
                node = self.lexicon.trie.child(node, self.search.letters[stop - 1])
                if node <= 1:
                    break
                end = self.lexicon.trie.child(node, END)
                if not end:
                    continue
                if stop - first < 4 and self.lexicon.trie.ahead[end] > SHORT_PART + 4 * (
                    stop - first
                ):
                    continue
                total = cost[first] + 2 * self.lexicon.trie.ahead[end]
                if total < cost[stop]:
                    cost[stop], start[stop] = total, first
                    word[stop] = self.lexicon.trie.word(end)
                head = self.search.exact(self.lexicon.trie, 1, first) if stop == length else -1
                if head >= 0 and start[first] > 0 and pairs < 4:
                    pairs += 1
                    reading = self.lattice.add_reading(SPLIT, head, 1)
                    self.add_split_part(reading, head)
                    self.add_split_part(reading, self.lexicon.trie.word(end))
                    self.screen(reading, at)
        parts, stop = 0, length
        while cost[length] < 1 << 20 and stop > 1:
            parts, stop = parts + 1, start[stop]
        if 2 < parts <= min(MAX_PARTS, length // 2) and not self.screens:
            reading = self.lattice.add_reading(SPLIT, word[length], 1)
            for part in range(parts):
                stop = length
                for _ in range(parts - 1 - part):
                    stop = start[stop]
                self.add_split_part(reading, word[stop])
        return 0

    def add_split_part(self, reading: int, word: int) -> int:
        self.lattice.add_part(reading, word)
        if self.lexicon.evidence[word, COUNT] < self.lattice.evidence(reading, COUNT):
            self.readings[reading, ENTRY] = word
        return 0

    def add_joins(self, at: int) -> int:
        """Join a word to the next across a space, or across a key that was hit for a letter."""
        if (
            self.lattice.field(at + 1, KIND) == WORD
            and self.lattice.field(at + 1, GAP) == ONE_SPACE
        ):
            span = 2
        elif self.is_stray_mark(at + 1):
            span = 3
        else:
            return 0
        other = at + span - 1
        if not self.is_open(other) or self.lattice.field(other, CAPITALS) == TITLE_CASE:
            return 0
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(other, KEY_END)
        self.screens = self.lattice.flags(at) & self.lattice.flags(other) & ACCEPTED != 0
        word = self.lexicon.words.find(self.lattice.tokens.keys, start, end)
        if word >= 0 and self.lexicon.flags[word] & OFFERED:
            reading = self.lattice.add_reading(JOIN, word, span)
            self.lattice.add_part(reading, word)
            self.screen(reading, at)
        elif (span == 3 or self.is_lone_letter(at) or self.is_lone_letter(other)) and self.spell(
            at, span, 0
        ):
            self.add_words(at, span, 0)
        return 0

    def is_lone_letter(self, at: int) -> bool:
        """Such as the "o" of "o clock", where a space may stand for an apostrophe."""
        start = self.lattice.field(at, KEY_START)
        if self.lattice.field(at, KEY_END) - start > 1:
            return False
        return self.lattice.tokens.keys[start] not in (ord("a"), ord("i"))

    def is_stray_mark(self, at: int) -> bool:
        if self.lattice.field(at, KIND) != PUNCTUATION or self.lattice.field(at + 1, KIND) != WORD:
            return False
        if self.lattice.field(at, GAP) != TOUCHING or self.lattice.field(at + 1, GAP) != TOUCHING:
            return False
        return self.lattice.marks.mark(self.lattice.token[at]) in (ord(";"), ord("`"))

    def screen(self, reading: int, at: int) -> int:
        """Drop the newest reading if the words around it give it no chance.

        It has to come near the word as typed, if that is accepted, and near the best rival.
        """
        if self.is_lone:
            return 0
        after, state = at + self.readings[reading, SPAN], self.lattice.spare
        gain = self.lattice.step(8 * at, state, self.readings[reading, FIRST_PART])
        for part in range(1, self.readings[reading, PARTS]):
            gain += self.lattice.step(state, state, self.readings[reading, FIRST_PART + part])
        for typed in range(at, after):
            gain -= self.lattice.typed_logprob[typed]
        bonus = 8 * min(self.readings[reading, FAMILIAR], 3)
        gain += (bonus - self.readings[reading, COST]) / COSTS_PER_LOG10
        needed = max(
            self.least_gain / COSTS_PER_LOG10 if self.screens else -99.0, self.best_gain - BEHIND
        )
        for following in range(after, min(after + 2, self.lattice.size)):
            if gain - self.lattice.typed_logprob[following] + 1 < needed:
                break  # not even if this word were certain, and the next one likelier
            gain += self.lattice.step(state, state, self.readings[following, FIRST_PART])
            gain -= self.lattice.typed_logprob[following]
            if self.lattice.states[state] == 1 == self.lattice.states[8 * following + 8]:
                break  # neither context reaches back to the change any more
        if gain < needed and self.readings[reading, OWN] < 0:
            self.lattice.count -= 1
        elif after == at + 1 and self.readings[reading, PARTS] == 1:
            self.best_gain = max(self.best_gain, gain)
        return 0
