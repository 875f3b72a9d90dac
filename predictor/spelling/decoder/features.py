"""The kernel that describes a reading to the ranker, as a row of named numbers.

To add a feature, call `rows.put` with a new name, on every path through the function. The rankers'
weights are stored with the names and matched by them, so the order does not matter, and a new
feature has no effect until they are fitted again. To change what a feature means, rename it.
The features that training/languages/rankers.py lists are stored in users' models, and must stay.
"""

from __future__ import annotations

from predictor.lm.vocabulary import EOS, UNK
from predictor.spelling.channel.rules import COSTS_PER_LOG10
from predictor.spelling.decoder.feature_rows import FeatureRows
from predictor.spelling.decoder.jargon_features import JargonFeatures
from predictor.spelling.decoder.lattice import Lattice
from predictor.spelling.decoder.lattice_fields import (
    AS_ITSELF,
    CHANGE,
    CLASS_LEFT,
    CLASS_RIGHT,
    COMPOUND,
    DIGIT_KEY,
    DOUBLED,
    ECHO,
    ENTRY,
    FIRST_WORD,
    HELD_KEY,
    HELD_SHIFT,
    JOIN,
    LEFT,
    LEFT_ORDER,
    LINKED_COMPOUND,
    LOG_ODDS,
    MISSED_SPACE_BAR,
    MISSING_SPACE,
    MOVED_SPACE,
    OWN,
    POSSESSIVE,
    REPLACE,
    RESCORED,
    RESCORED_AS,
    RIGHT,
    RIGHT_ORDER,
    SPAN,
    SPLIT,
    UNLISTED,
    WORD_COUNT,
)
from predictor.spelling.decoder.letter_features import LetterFeatures
from predictor.spelling.decoder.usage_features import UsageFeatures
from predictor.spelling.lexicon.word_fields import (
    CAPITALISED,
    COST,
    COUNT,
    EAR_COST,
    EDITS,
    FAMILIAR,
    FOREIGN,
    LISTED,
    SLIP_COST,
    ZIPF,
)
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    CODE,
    GAP,
    KIND,
    NUMBER,
    PUNCTUATION,
    STOP,
    TITLE_CASE,
    TOUCHING,
    WORD,
)

RARE_COUNT = 64  # about fifty uses
OWN_WORD_SHARE = -1.0  # log10 of the share of <unk> that an own or vouched word is given


class FeatureExtractor:
    """Fills `rows`. The three other *_features.py modules each have some of the features."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.readings, self.scores = lattice, lattice.readings, lattice.scores
        self.lexicon, self.rows = lattice.lexicon, FeatureRows()
        self.letters = LetterFeatures(lattice, self.rows)
        self.jargon = JargonFeatures(lattice, self.rows)
        self.usage = UsageFeatures(lattice, self.rows)
        self.lattice.read_example()
        self.survey()
        self.describe(0, 0.0, 0.0)
        self.first_pass_size = self.rows.filled
        self.describe_second_look(0)
        self.rows.finish_naming()

    def survey(self) -> int:
        """Add up what the features of the paragraph need, once for all of its positions."""
        self.words = self.rejected = self.rare = self.foreign = self.capitals = self.marks = 0.0
        self.logprob = 0.0
        for at in range(self.lattice.size):
            self.marks += self.readings[at, FIRST_WORD] == EOS
            if self.lattice.field(at, KIND) == WORD:
                self.words += 1
                self.rejected += self.lattice.is_rejected(at)
                self.rare += self.lattice.evidence(at, COUNT) < RARE_COUNT
                self.foreign += self.foreignness(at)
                self.capitals += self.lattice.field(at, CAPITALS) != 0
                self.logprob += self.lattice.typed_logprob[at]
        self.usage.survey()
        return self.jargon.survey()

    def foreignness(self, at: int) -> float:
        """How much commoner a word is in another language, in powers of ten, up to two."""
        excess = self.lattice.evidence(at, FOREIGN) - self.lattice.evidence(at, ZIPF)
        return min(max(excess / 25.0, 0.0), 2.0)

    def describe(self, at: int, errors: float, near_errors: float) -> int:
        """Fill the rows of a position's readings. `errors` are expected in the other words."""
        first, last = self.lattice.first[at], self.lattice.last[at]
        self.rows.start_row(first, first, 0)
        self.put_paragraph(at, errors, near_errors)
        self.put_typed(at)
        best = second = -30.0
        is_listed_typo = False
        for reading in range(first, last):
            gain = self.net_gain(reading, at)
            best, second = max(best, gain), max(second, min(best, gain))
            is_listed_typo |= self.is_known_misspelling(reading, at)
        self.rows.put("is_known_misspelling", is_listed_typo)
        shared = self.rows.filled
        for reading in range(first, last):
            self.rows.start_row(reading, first, shared)
            self.rows.begin("reading")
            self.rows.put("best_gain", best)
            self.rows.put("is_unlisted", self.readings[reading, CHANGE] == UNLISTED)
            if self.readings[reading, CHANGE] != UNLISTED:
                gain = self.net_gain(reading, at)
                self.rows.put("net_gain", gain)
                self.rows.put(
                    "lead", max(-6.0, min(gain - (second if gain == best else best), 6.0))
                )
                self.put_reading(reading, at)
                self.letters.put_candidate(reading, at)
                self.jargon.put_candidate(reading, at)
                self.usage.put_candidate(reading, at)
        return 0

    def describe_second_look(self, at: int) -> int:
        """Add to the rows of a position what the transformer and the first pass said of them."""
        first, last = self.lattice.first[at], self.lattice.last[at]
        best = -10.0
        for reading in range(first, last):
            best = max(best, self.rescored_gain(reading, at))
        for reading in range(first, last):
            self.rows.row, self.rows.filled = reading, self.first_pass_size
            self.rows.begin("rescorer")
            self.rows.put(
                "first_pass_log_odds", max(-10.0, min(self.scores[reading, LOG_ODDS], 10.0))
            )
            self.rows.put("typed_logprob", self.scores[at, RESCORED])
            self.rows.put("knows_typed", self.scores[at, RESCORED_AS] == AS_ITSELF)
            self.rows.put("best_gain", best)
            if self.scores[reading, RESCORED_AS] or self.rows.is_naming:
                self.rows.put("was_asked", True)
                self.rows.put("knows_reading", self.scores[reading, RESCORED_AS] == AS_ITSELF)
                self.rows.put("logprob", self.scores[reading, RESCORED])
                gain = self.scores[reading, RESCORED] - self.rescored_as_typed(reading, at)
                self.rows.put("gain", gain)
                is_pair = self.readings[reading, SPAN] > 1
                self.rows.put("next_logprob", self.scores[at + 1, RESCORED] if is_pair else 0.0)
                self.rows.put("lag", max(self.rescored_gain(reading, at) - best, -5.0))
        return 0

    def rescored_gain(self, reading: int, at: int) -> float:
        """The noisy channel's verdict with the transformer as its language model."""
        if self.scores[reading, RESCORED_AS] != AS_ITSELF:
            return -10.0
        gain = self.scores[reading, RESCORED] - self.rescored_as_typed(reading, at)
        return gain - self.readings[reading, COST] / COSTS_PER_LOG10

    def rescored_as_typed(self, reading: int, at: int) -> float:
        """The transformer's score for the one or two tokens that a reading stands for."""
        following = self.scores[at + 1, RESCORED] if self.readings[reading, SPAN] > 1 else 0.0
        return self.scores[at, RESCORED] + following

    def net_gain(self, reading: int, at: int) -> float:
        """The noisy channel's verdict: log10 P(text with it) P(typed | it) / P(typed text)."""
        if self.readings[reading, CHANGE] == UNLISTED:
            return -30.0
        gain = self.left(reading) + self.scores[reading, RIGHT]
        gain -= self.scores[at, LEFT] + self.scores[at, RIGHT]
        gain -= self.readings[reading, COST] / COSTS_PER_LOG10
        return max(gain - 2.0 * (self.readings[reading, WORD_COUNT] - 1), -30.0)

    def left(self, reading: int) -> float:
        """log10 P(reading | the words before it)."""
        is_new = self.readings[reading, OWN] >= 0 and self.readings[reading, FIRST_WORD] == UNK
        return self.scores[reading, LEFT] + (OWN_WORD_SHARE if is_new else 0.0)

    def put_paragraph(self, at: int, errors: float, near_errors: float) -> int:
        """How noisy, foreign and informal the other words of the paragraph are."""
        self.rows.begin("paragraph")
        others = self.words - (self.lattice.field(at, KIND) == WORD)
        rejected = self.rejected - self.lattice.is_rejected(at)
        self.rows.put("corpus_size", self.lexicon.log_tokens)
        self.rows.put("corpus_novelty", self.lexicon.log_novelty)
        self.rows.put("shortness", 4 / (others + 4))
        self.rows.put("rejected_share", rejected / (others + 4))
        self.rows.put("has_rejected", rejected / (rejected + 1))
        self.rows.put("rare_share", self.rare / (others + 4))
        self.rows.put("foreignness", (self.foreign - self.foreignness(at)) / (others + 1))
        self.rows.put("has_no_capitals", self.capitals == 0)
        self.rows.put("capitals_share", self.capitals / (others + 2))
        self.rows.put("has_no_stop", self.marks == 0)
        self.rows.put(
            "mean_logprob", (self.logprob - self.lattice.typed_logprob[at] - 6) / (others + 2)
        )
        self.rows.put("error_share", errors / (others + 4))
        self.rows.put("error_level", errors / (errors + 0.02 * others + 0.5))
        self.rows.put("errors_beside", near_errors)
        self.usage.put_paragraph(at, others)
        return self.jargon.put_paragraph(at, others)

    def put_typed(self, at: int) -> int:
        """What is known of the word as typed, and of its two neighbours."""
        self.rows.begin("typed")
        capitals = self.lattice.field(at, CAPITALS)
        opens = self.lattice.field(at - 1, KIND) == STOP
        self.rows.put("is_not_in_model", self.readings[at, FIRST_WORD] == UNK)
        self.rows.put("is_in_no_list", self.readings[at, ENTRY] == self.lexicon.unknown)
        self.rows.put("is_rejected", self.lattice.is_rejected(at))
        self.put_evidence(at)
        self.rows.put("foreignness", self.foreignness(at))
        self.rows.put("is_possessive", self.readings[at, POSSESSIVE])
        self.rows.put("opens_with_capital", capitals == TITLE_CASE and opens)
        self.rows.put("is_name", capitals == TITLE_CASE and not opens)
        self.rows.put("is_all_capitals", capitals == ALL_CAPS)
        self.rows.put("opens_sentence", opens)
        self.rows.put(
            "ends_line", self.readings[min(at + 1, self.lattice.size - 1), FIRST_WORD] < 0
        )
        self.rows.put("is_repeat", self.has_neighbour(at, at + 1, self.readings[at, FIRST_WORD]))
        is_tight = self.lattice.field(at + 1, GAP) == TOUCHING
        self.rows.put("is_called", is_tight and self.lattice.mark(at + 1) == ord("("))
        for side in range(2):
            self.rows.begin("next") if side else self.rows.begin("previous")
            beside = at - 1 + 2 * side
            is_word = self.lattice.field(beside, KIND) == WORD
            self.rows.put(
                "is_name",
                is_word
                and self.lattice.field(beside, CAPITALS) != 0
                and self.lattice.field(beside - 1, KIND) != STOP,
            )
            self.rows.put("is_rejected", self.lattice.is_rejected(beside))
            self.rows.put("foreignness", self.foreignness(beside) if is_word else 0.0)
            self.rows.put("is_code", NUMBER <= self.lattice.field(beside, KIND) <= CODE)
            self.rows.put("is_quote", self.lattice.mark(beside) in (ord('"'), ord("'"), ord("*")))
            self.rows.put(
                "is_bracket", self.lattice.mark(beside) in (ord("("), ord(")"), ord("["), ord("]"))
            )
            self.rows.put("is_mark", self.lattice.field(beside, KIND) == PUNCTUATION)
            self.rows.put("is_attached", self.lattice.is_attached(beside, at + side))
        self.rows.begin("typed")
        self.put_scores(at)
        before = self.readings[at - 1, FIRST_WORD] if at else UNK
        self.rows.put("article_before_fits", self.lattice.article_fit(at - 1, before))
        self.jargon.put_typed(at)
        self.usage.put_typed(at)
        return self.letters.put_typed(at)

    def put_evidence(self, reading: int) -> int:
        self.rows.put("log_count", self.lattice.evidence(reading, COUNT) / 16.0)
        self.rows.put("dictionary_level", self.lattice.evidence(reading, LISTED) / 16.0)
        self.rows.put("zipf", self.lattice.evidence(reading, ZIPF) / 25.0)
        return self.rows.put(
            "capitalised_share", self.lattice.evidence(reading, CAPITALISED) / 255.0
        )

    def put_scores(self, reading: int) -> int:
        self.rows.put("logprob", self.left(reading))
        self.rows.put("logprob_after", self.scores[reading, RIGHT])
        self.rows.put("class_logprob", self.scores[reading, CLASS_LEFT])
        self.rows.put("order", self.scores[reading, LEFT_ORDER])
        return self.rows.put("order_after", self.scores[reading, RIGHT_ORDER])

    def put_reading(self, reading: int, at: int) -> int:
        """What the channel, the lexicon and the language models say of a candidate."""
        change, last = self.readings[reading, CHANGE], at + self.readings[reading, SPAN] - 1
        self.rows.put("cost", self.readings[reading, COST] / 8.0)
        self.rows.put("slip_cost", min(self.readings[reading, SLIP_COST] / 8.0, 40.0))
        self.rows.put("ear_cost", min(self.readings[reading, EAR_COST] / 8.0, 40.0))
        self.rows.put("edits", self.readings[reading, EDITS])
        self.rows.put("familiarity", self.readings[reading, FAMILIAR])
        self.rows.put("is_split", change == SPLIT)
        self.rows.put("extra_words", min(self.readings[reading, WORD_COUNT] - 1, 4))
        self.rows.put("is_doubled", change == DOUBLED)
        self.rows.put("is_missing_space", change == MISSING_SPACE)
        self.rows.put("is_missed_space_bar", change == MISSED_SPACE_BAR)
        self.rows.put("is_held_key", change == HELD_KEY)
        self.rows.put("is_digit_key", change == DIGIT_KEY)
        self.rows.put("is_held_shift", change == HELD_SHIFT)
        self.rows.put("is_moved_space", change == MOVED_SPACE)
        self.rows.put("is_compound", change in (COMPOUND, LINKED_COMPOUND))
        self.rows.put("is_echo", change == ECHO)
        word = self.readings[reading, FIRST_WORD]
        self.rows.put("is_repeat", self.has_neighbour(at, last + 1, word))
        is_article = self.readings[at, FIRST_WORD] in (self.lexicon.a, self.lexicon.an)
        fit = self.lattice.article_fit(at, word)
        self.rows.put("article_fits", fit if is_article and change == REPLACE else 0.0)
        self.rows.put("is_join", change == JOIN)
        self.rows.put("joins_over_mark", last - at > 1)
        is_pair = change in (JOIN, MOVED_SPACE)
        self.rows.put("joined_log_count", self.lattice.evidence(last, COUNT) / 16.0 * is_pair)
        self.rows.put("joined_is_rejected", self.lattice.is_rejected(last) and is_pair)
        self.rows.put("is_possessive", self.readings[reading, POSSESSIVE])
        self.put_evidence(reading)
        self.rows.put(
            "lacks_its_capital",
            self.lattice.evidence(reading, CAPITALISED) > 128
            and self.lattice.field(at, CAPITALS) == 0,
        )
        self.put_scores(reading)
        self.rows.put("is_known_misspelling", self.is_known_misspelling(reading, at))
        self.rows.put("class_gain", self.scores[reading, CLASS_LEFT] - self.scores[at, CLASS_LEFT])
        self.rows.put(
            "class_gain_after", self.scores[reading, CLASS_RIGHT] - self.scores[at, CLASS_RIGHT]
        )
        gain = self.left(reading) - self.scores[at, LEFT]
        self.rows.put("gain_over_letters", max(-15.0, min(gain - self.letters.logprob, 15.0)))
        self.rows.put("gain", max(gain, -15.0))
        return self.rows.put("gain_after", self.scores[reading, RIGHT] - self.scores[at, RIGHT])

    def has_neighbour(self, at: int, stop: int, word: int) -> bool:
        """Whether a word was typed just before the positions at:stop, or just after them."""
        is_before = at > 0 and self.readings[at - 1, FIRST_WORD] == word
        is_after = stop < self.lattice.size and self.readings[stop, FIRST_WORD] == word
        return word != UNK and (is_before or is_after)

    def is_known_misspelling(self, reading: int, at: int) -> bool:
        """Whether a list of misspellings has the typed word for this reading."""
        if self.readings[reading, SPAN] > 1 or self.readings[reading, CHANGE] == UNLISTED:
            return False
        place = self.lexicon.misspellings.first(self.lattice.pair_key(reading, at))
        return place < len(self.lexicon.misspellings.keys)
