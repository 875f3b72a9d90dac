"""The kernel that proposes other readings of a word: other words, splits and joins.

Its limits only save time. They are wide enough to let through nearly every right answer in the
fitting data, and the ranker makes the decision.
"""

from __future__ import annotations

from predictor.lm.state_fields import STATE_SIZE
from predictor.lm.vocabulary import BOS, EOS, UNK
from predictor.spelling.channel.alphabet import END, MAX_LETTERS, OTHER
from predictor.spelling.channel.beam_search import LetterTrie
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    BREAK,
    ENTRY,
    FIRST_WORD,
    JOIN,
    MAX_SPLIT_WORDS,
    OWN,
    POSSESSIVE,
    REPLACE,
    SPAN,
    SPLIT,
    UNLISTED,
    WORD_COUNT,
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
MAX_CANDIDATES, MAX_CUTS_IN_TWO, NO_CUT = 13, 4, 1 << 20
SHORT_WORD_BEAM = 26  # less two a letter: short words have many near neighbours
SHORT_WORD_COST = 36  # the letters of any text can be cut into short words, if rare ones will do
# The least that a change to an accepted word must gain, net of its cost: in a paragraph where all
# words are accepted, and in one with a word that may be a typo.
WORTH_RANKING, WORTH_RANKING_AMID_ERRORS = -36, -44
# In powers of ten: how far behind the best rival a reading may be, and how much likelier than
# by their classes the words around it are expected to find it.
BEHIND, BEYOND_CLASSES = 4.0, 0.2


class CandidateGenerator:
    """Adds to a lattice the readings of each word that are worth ranking."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.search = lattice.search
        self.is_lone, self.screens, self.min_gain, self.best_gain = False, True, 0, 0.0
        slots = [0] * MAX_LETTERS  # Cython refuses it if candidates.pxd has another size
        self.cut_cost, self.cut_start, self.cut_word = slots[:], slots[:], slots[:]

    def propose_all(self, lone: bool) -> int:
        """Add the readings of each position. A `lone` word has no context to screen them by."""
        self.is_lone, self.min_gain = lone, WORTH_RANKING
        for at in range(self.lattice.size):
            if self.lattice.flags(at) & ACCEPTED or self.lattice.field(at, CAPITALS):
                continue
            if self.is_open(at):
                self.min_gain = WORTH_RANKING_AMID_ERRORS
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
        """Give the search the letters of `span` tokens, without the last `less` bytes."""
        start, end = self.lattice.field(at, KEY_START), self.lattice.field(at + span - 1, KEY_END)
        return self.search.spell(self.lattice.tokens.keys, start, end - less)

    def add_confusions(self, at: int) -> int:
        """Add the stored confusions of a common word, which spare a search."""
        word = self.readings[at, ENTRY]
        last = self.lexicon.confusion_starts[word + 1]
        for row in range(self.lexicon.confusion_starts[word], last):
            other = self.lexicon.confusion_words[row]
            cost = self.lexicon.confusion_costs[row, COST]
            if self.is_hopeless(at, other, cost - 12 * self.lexicon.confusion_costs[row, FAMILIAR]):
                continue
            reading = self.lattice.add_reading(REPLACE, other, 1)
            self.lattice.add_word(reading, other)
            for column in range(FAMILIAR + 1):
                self.readings[reading, column] = self.lexicon.confusion_costs[row, column]
            self.screen(reading, at)
        return 0

    def is_hopeless(self, at: int, word: int, cost: int) -> bool:
        """Whether pairs of word classes rule a word out. That spares most reads of the n-grams."""
        if not (self.screens and self.lexicon.has_classes) or at + 1 == self.lattice.size:
            return False
        before = self.readings[at - 1, FIRST_WORD] if at else EOS
        after = self.readings[at + 1, FIRST_WORD]
        logprob = self.lexicon.class_logprob(before if before not in (EOS, BREAK) else BOS, word)
        if after != BREAK:
            logprob += self.lexicon.class_logprob(word, after)
        gain = logprob - self.lattice.typed_logprob[at] - self.lattice.typed_logprob[at + 1]
        return COSTS_PER_LOG10 * (gain + BEYOND_CLASSES) - cost < self.min_gain

    def add_words(self, at: int, span: int, possessive: int) -> int:
        """Add the words that the letters in the search may stand for."""
        self.add_found(self.lexicon.trie, at, span, possessive)
        if self.lattice.own.words.count and not self.screens:
            self.add_found(self.lattice.own.trie, at, span, possessive)
        return 0

    def add_found(self, trie: LetterTrie, at: int, span: int, possessive: int) -> int:
        """Search one trie of letters, as widely as the word deserves, and add the results."""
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
        for _ in range(3 if is_own or span > 1 or possessive else MAX_CANDIDATES):
            node = self.search.take_best()
            if node < 0:
                break
            word = trie.word(node)
            model_id = self.lattice.own.model_ids[word] if is_own else word
            if span == 1 and self.is_no_change(at, model_id, is_own):
                continue
            entry = self.lexicon.own if is_own else word
            reading = self.lattice.add_reading(JOIN if span > 1 else REPLACE, entry, span)
            self.lattice.add_word(reading, model_id)
            self.readings[reading, OWN] = word if is_own else -1
            self.readings[reading, POSSESSIVE] = possessive
            for column in range(EDITS + 1):
                self.readings[reading, column] = self.search.totals[column]
            self.screen(reading, at)
        return 0

    def is_no_change(self, at: int, word: int, is_own: bool) -> bool:
        """Whether a word is the typed one, its British or American variant, or a repeat."""
        if self.search.totals[EDITS] == 0:
            return True
        if is_own:
            for reading in range(self.lattice.first[at], self.lattice.count):
                if word != UNK and self.readings[reading, FIRST_WORD] == word:
                    return True
            return False
        typed, both = self.lattice.flags(at), AMERICAN | BRITISH
        return typed & both != 0 and (typed ^ self.lexicon.flags[word]) & both == both

    def add_splits(self, at: int) -> int:
        """Add the likeliest cuts into two words, and the likeliest into more."""
        self.segment()
        self.add_cuts_in_two(at)
        return 0 if self.screens else self.add_best_cut()

    def segment(self) -> int:
        """Find the cheapest way to cut the search's letters into words, by word frequency.

        This is Viterbi's algorithm: the best cut of the letters before letter i costs cut_cost[i],
        and its last word is cut_word[i], which starts at letter cut_start[i].
        """
        trie_root, length = 1, self.search.length - 1
        for stop in range(1, length + 1):
            self.cut_cost[stop], self.cut_start[stop] = NO_CUT * (stop > 1), 0
        for first in range(1, length):
            node = trie_root if self.cut_cost[first] < NO_CUT else 0
            for stop in range(first + 1, length + (first > 1)):
                node = self.lexicon.trie.child(node, self.search.letters[stop - 1])
                if node <= trie_root:
                    break
                if end := self.word_end(node, stop - first):
                    total = self.cut_cost[first] + 2 * self.lexicon.trie.lookahead[end]
                    if total < self.cut_cost[stop]:
                        self.cut_cost[stop], self.cut_start[stop] = total, first
                        self.cut_word[stop] = self.lexicon.trie.word(end)
        return 0

    def word_end(self, node: int, letters: int) -> int:
        """The node that ends a word below `node`, or 0. A short word must be a common one."""
        end = self.lexicon.trie.child(node, END) if node else 0
        is_rare = self.lexicon.trie.lookahead[end] > SHORT_WORD_COST + 4 * letters
        return 0 if letters < 4 and is_rare else end

    def add_cuts_in_two(self, at: int) -> int:
        length, added = self.search.length - 1, 0
        for cut in range(2, length):
            if added == MAX_CUTS_IN_TWO or self.cut_cost[cut] == NO_CUT:
                continue
            end = self.word_end(self.search.follow(self.lexicon.trie, 1, cut, length), length - cut)
            head = self.search.exact(self.lexicon.trie, 1, cut) if end else -1
            if head >= 0:
                added += 1
                reading = self.lattice.add_reading(SPLIT, head, 1)
                self.add_split_word(reading, head)
                self.add_split_word(reading, self.lexicon.trie.word(end))
                self.screen(reading, at)
        return 0

    def add_best_cut(self) -> int:
        """Add the cut that `segment` found, if it has more than two words."""
        words, length = 0, self.search.length - 1
        stop = length
        while self.cut_cost[length] < NO_CUT and stop > 1:
            words, stop = words + 1, self.cut_start[stop]
        if 2 < words <= min(MAX_SPLIT_WORDS, length // 2):
            reading = self.lattice.add_reading(SPLIT, self.cut_word[length], 1)
            for later in range(words - 1, -1, -1):
                stop = length
                for _ in range(later):
                    stop = self.cut_start[stop]
                self.add_split_word(reading, self.cut_word[stop])
        return 0

    def add_split_word(self, reading: int, word: int) -> int:
        self.lattice.add_word(reading, word)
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
            self.lattice.add_word(reading, word)
            self.screen(reading, at)
        elif (span == 3 or self.is_lone_letter(at) or self.is_lone_letter(other)) and self.spell(
            at, span, 0
        ):
            self.add_words(at, span, 0)
        return 0

    def is_lone_letter(self, at: int) -> bool:
        """Whether a word is like the "o" of "o clock", whose space may be an apostrophe."""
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
        gain = self.lattice.step(STATE_SIZE * at, state, self.readings[reading, FIRST_WORD])
        for part in range(1, self.readings[reading, WORD_COUNT]):
            gain += self.lattice.step(state, state, self.readings[reading, FIRST_WORD + part])
        for typed in range(at, after):
            gain -= self.lattice.typed_logprob[typed]
        bonus = 8 * min(self.readings[reading, FAMILIAR], 3)
        gain += (bonus - self.readings[reading, COST]) / COSTS_PER_LOG10
        needed = max(
            self.min_gain / COSTS_PER_LOG10 if self.screens else -99.0, self.best_gain - BEHIND
        )
        for following in range(after, min(after + 2, self.lattice.size)):
            if gain - self.lattice.typed_logprob[following] + 1 < needed:
                break  # not even if this word were certain, and the next one likelier
            gain += self.lattice.step(state, state, self.readings[following, FIRST_WORD])
            gain -= self.lattice.typed_logprob[following]
            if self.lattice.has_forgotten(state, following):
                break  # neither context reaches back to the change any more
        if gain < needed and self.readings[reading, OWN] < 0:
            self.lattice.count -= 1
        elif after == at + 1 and self.readings[reading, WORD_COUNT] == 1:
            self.best_gain = max(self.best_gain, gain)
        return 0
