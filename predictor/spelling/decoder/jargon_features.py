"""The kernel for the features that tell a right word that the model lacks from a typo.

They say whether programmers use the word or its parts, whether the text is technical, whether the
paragraph uses the word again, and whether the caller or a domain's text vouches for it.
"""

from __future__ import annotations

import numpy as np

from predictor.array_types import FloatView
from predictor.lm.vocabulary import UNK
from predictor.spelling.channel.alphabet import MAX_LETTERS
from predictor.spelling.decoder.feature_rows import FeatureRows
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    ENTRY,
    FIRST_WORD,
    MAX_POSITIONS,
    OWN,
    POSSESSIVE,
)
from predictor.spelling.lexicon.word_fields import (
    COMMON_COUNT,
    COUNT,
    IN_DICTIONARIES,
    IN_DOMAIN,
    IN_NAMES,
    IN_PROSE,
    OWN_WORD,
    TECHNICAL,
)
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    CODE,
    KEY_END,
    KEY_START,
    KIND,
    TITLE_CASE,
    WORD,
)

MIN_PART = 3  # letters of each half of a compound such as "privkey"


class JargonFeatures:
    def __init__(self, lattice: Lattice, rows: FeatureRows) -> None:
        self.lattice, self.readings, self.lexicon = lattice, lattice.readings, lattice.lexicon
        self.rows = rows
        self.rows_by_word = np.zeros(len(self.lexicon.words), np.int32).data
        self.hashes = np.zeros(MAX_POSITIONS, np.int64).data
        self.technical: FloatView = np.zeros(MAX_POSITIONS).data  # by position, as are these two
        self.is_vouched = np.zeros(MAX_POSITIONS, np.int64).data
        self.total_technical = self.code = self.vouched = 0.0

    def survey(self) -> int:
        """Add up what the features of the paragraph need."""
        self.total_technical = self.code = self.vouched = 0.0
        for at in range(self.lattice.size):
            kind, capitals = self.lattice.field(at, KIND), self.lattice.field(at, CAPITALS)
            self.code += kind == CODE or (kind == WORD and TITLE_CASE < capitals < ALL_CAPS)
            self.hashes[at], self.technical[at], self.is_vouched[at] = -1, 0.0, 0
            if kind == WORD:
                start, end = self.lattice.field(at, KEY_START), self.stem_end(at)
                self.hashes[at] = self.lexicon.words.hash(self.lattice.tokens.keys, start, end)
                self.technical[at] = self.technicality(self.row_at(at))
                strength = self.lattice.own.strength(self.lattice.tokens.keys, start, end)
                self.is_vouched[at] = strength > 0 or self.lattice.flags(at) & IN_DOMAIN != 0
                self.total_technical += self.technical[at]
                self.vouched += self.is_vouched[at]
        return 0

    def row_at(self, at: int) -> int:
        """The row of jargon for the word at a position. Those of the model's words are cached."""
        word = max(self.readings[at, FIRST_WORD], UNK)
        if word == UNK or not self.rows_by_word[word]:
            self.rows_by_word[word] = 1 + self.lexicon.jargon.keys.first(self.hashes[at])
        return self.rows_by_word[word] - 1

    def stem_end(self, at: int) -> int:
        """Where the key of a word ends, without any "'s" that was taken off it."""
        return self.lattice.field(at, KEY_END) - 2 * self.readings[at, POSSESSIVE]

    def technicality(self, row: int) -> float:
        """log10 of how much commoner a word is in comments than in other text."""
        level = self.lexicon.jargon.rows[row, TECHNICAL]
        return (level - 128) / 32.0 if level else 0.0

    def put_paragraph(self, at: int, others: float) -> int:
        """`others` is the number of the paragraph's other words."""
        self.rows.put("technicality", (self.total_technical - self.technical[at]) / (others + 2))
        code = self.code - (self.lattice.field(at, KIND) == CODE)
        self.rows.put("has_code", code / (code + 1))
        self.rows.put("vouched_share", (self.vouched - self.is_vouched[at]) / (others + 0.5))
        self.rows.put(
            "vouched_words", self.lattice.own.vouched / (self.lattice.own.vouched + 100.0)
        )
        return self.rows.put("is_adapted", self.lexicon.domain_size > 0)

    def put_typed(self, at: int) -> int:
        start, end = self.lattice.field(at, KEY_START), self.stem_end(at)
        self.put_word(at, at, self.lattice.tokens.keys, start, end)
        is_rare = self.lattice.evidence(at, COUNT) < COMMON_COUNT and end - start < MAX_LETTERS
        self.rows.put("stem_in_names", self.stem_in_names(start, end) if is_rare else 0.0)
        self.rows.put("halves_in_names", self.halves_in_names(start, end) if is_rare else 0.0)
        return self.rows.put("is_part_of_code", is_rare and self.is_part_of_code(at, start, end))

    def put_candidate(self, reading: int, at: int) -> int:
        """Describe a candidate by its rarest word."""
        word = self.readings[reading, OWN]
        if word >= 0:
            start, end = (
                self.lattice.own.words.starts[word],
                self.lattice.own.words.starts[word + 1],
            )
            return self.put_word(reading, at, self.lattice.own.words.text, start, end)
        word = self.readings[reading, ENTRY]
        start, end = self.lexicon.words.starts[word], self.lexicon.words.starts[word + 1]
        return self.put_word(reading, at, self.lexicon.words.text, start, end)

    def put_word(self, reading: int, at: int, text: memoryview, start: int, end: int) -> int:
        key = self.lexicon.words.hash(text, start, end)
        row, uses = self.lexicon.jargon.keys.first(key), 0
        for other in range(self.lattice.size):
            uses += self.hashes[other] == key and other != at
        strength = self.lattice.own.strength(text, start, end)
        self.rows.put("in_prose", self.lexicon.jargon.rows[row, IN_PROSE] / 32.0)
        self.rows.put("in_names", self.lexicon.jargon.rows[row, IN_NAMES] / 32.0)
        self.rows.put("in_dictionaries", self.lexicon.jargon.rows[row, IN_DICTIONARIES] / 32.0)
        self.rows.put("technicality", self.technicality(row))
        self.rows.put("uses_in_paragraph", min(uses, 2))
        self.rows.put("vouching", min(strength / 16.0, 5.0) if strength < OWN_WORD else 0.0)
        return self.rows.put("in_domain", self.lattice.flags(reading) & IN_DOMAIN != 0)

    def in_names(self, start: int, end: int) -> float:
        """ln(1 + the projects with keys[start:end] in an identifier), or its vouching if higher."""
        row = self.lexicon.jargon_row(self.lattice.tokens.keys, start, end)
        strength = self.lattice.own.strength(self.lattice.tokens.keys, start, end)
        return max(self.lexicon.jargon.rows[row, IN_NAMES] / 32.0, min(strength / 16.0, 2.0))

    def stem_in_names(self, start: int, end: int) -> float:
        """`in_names` of the word without its -s, -ed, -er or -ing, as in "mallocs"."""
        last, letters = self.lattice.tokens.keys[end - 1], 0
        if end - start < MIN_PART + 1:
            return 0.0
        if last == ord("s"):
            letters = 1
        elif last in (ord("d"), ord("r")) and self.lattice.tokens.keys[end - 2] == ord("e"):
            letters = 2
        elif last == ord("g") and self.lattice.tokens.keys[end - 3] == ord("i"):
            letters = 3
        return self.in_names(start, end - letters) if letters else 0.0

    def halves_in_names(self, start: int, end: int) -> float:
        """For the best cut of the word in two, `in_names` of the rarer half."""
        best = 0.0
        for cut in range(start + MIN_PART, end - MIN_PART + 1):
            head = self.in_names(start, cut)
            if head > best:
                best = max(best, min(head, self.in_names(cut, end)))
        return best

    def is_part_of_code(self, at: int, start: int, end: int) -> bool:
        """Whether an identifier, a path or inline code in the paragraph has the word in it."""
        for other in range(self.lattice.size if self.code and end - start >= MIN_PART else 0):
            kind, capitals = self.lattice.field(other, KIND), self.lattice.field(other, CAPITALS)
            if other == at or not (kind == CODE or TITLE_CASE < capitals < ALL_CAPS):
                continue
            first = self.lattice.field(other, KEY_START)
            last = min(self.lattice.field(other, KEY_END), first + 200) - (end - start)
            for place in range(first, last + 1):
                same = 0
                while (
                    start + same < end
                    and self.lattice.tokens.keys[place + same]
                    == self.lattice.tokens.keys[start + same]
                ):
                    same += 1
                if start + same == end:
                    return True
        return False
