"""The columns of the tables that the decoder's kernels share, and the values in them."""

# A reading starts with the five columns of a stored confusion, which word_fields.py names.
CHANGE = 5  # how it differs from what was typed
ENTRY = 6  # the lexicon's entry for its rarest word
SPAN = 7  # how many tokens it replaces
OWN = 8  # which of the writer's own or vouched words it is, or -1
POSSESSIVE = 9  # whether "'s" follows it
WORD_COUNT, FIRST_WORD = 10, 11  # how many words it has, and where their model ids start
MAX_SPLIT_WORDS = 12
READING_COLUMNS = FIRST_WORD + MAX_SPLIT_WORDS

# A word that a search finds has the first four of those columns, and then its id.
FOUND_WORD = 4
MAX_FOUND = 13  # words from one search

BREAK = -1  # in place of a model id: the context starts afresh, but no sentence is seen to end

# The values of CHANGE. UNLISTED stands for all the words that are not among the readings.
KEEP, REPLACE, SPLIT, JOIN, UNLISTED = range(5)
DOUBLED, MISSING_SPACE, MISSED_SPACE_BAR, HELD_KEY, DIGIT_KEY, HELD_SHIFT = range(5, 11)
ECHO = 11  # a word is typed twice, in place of itself and a word like it: "it it" for "it is"
MOVED_SPACE = 12  # the space between two words is one letter early or late: "th eway"
# Two words that are written as one, with nothing between them or with an "s".
COMPOUND, LINKED_COMPOUND = 13, 14
JOINTS = {COMPOUND: "", LINKED_COMPOUND: "s"}

# A reading's scores. LEFT is log10 P(its words | those before), and RIGHT is that of the words
# after it. Then come the order of the n-gram that matched first in each, the probability that the
# reading is what was meant, and LEFT and RIGHT by the model of word classes.
LEFT, RIGHT, LEFT_ORDER, RIGHT_ORDER, PROBABILITY, CLASS_LEFT, CLASS_RIGHT = range(7)
# log10 P(it | the words on both sides) by the transformer, and how that knows it, if it was asked.
RESCORED, RESCORED_AS = 7, 8
AS_ITS_KIND, AS_ITSELF = 1, 2
LOG_ODDS = 9  # ln P(it) / P(the word as typed), by the last ranker that weighed it
SCORE_COLUMNS = 10

MAX_FEATURES = 176

# A lattice ends with the first sentence past USUAL_SIZE tokens, and in any case at MAX_POSITIONS.
USUAL_SIZE, MAX_POSITIONS = 200, 600
MAX_READINGS = 24 * MAX_POSITIONS

# How the decoder ranks: each word with no context, or a text in one sweep, in both, or in both and
# then with the transformer. Each is also the number of the ranker that has the last word.
ALONE, FIRST_SWEEP, BOTH_SWEEPS, SECOND_LOOK = range(4)
