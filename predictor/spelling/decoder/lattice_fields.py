"""The columns of the tables that the decoder's kernels share, and the values in them."""

# A reading of a token starts with the five columns of a stored confusion.
# What it is, the evidence row of its rarest word, and how many tokens it replaces.
CHANGE, ENTRY, SPAN = range(5, 8)
# Which of the person's own words it is, or -1; whether "'s" follows; its model ids.
OWN, POSSESSIVE, PARTS, FIRST_PART = range(8, 12)
MAX_PARTS = 12
READING_COLUMNS = FIRST_PART + MAX_PARTS

BREAK = -1  # in place of a model id: the context starts afresh, but no sentence is seen to end

# CHANGE. UNLISTED stands for all the words that are not among the readings.
KEEP, REPLACE, SPLIT, JOIN, UNLISTED = range(5)

# A reading's scores: log10 P of its words, and of the words after it; the orders that matched
# first in each; the probability that it is what was meant; the first two by the class model.
LEFT, RIGHT, LEFT_ORDER, RIGHT_ORDER, PROBABILITY, CLASS_LEFT, CLASS_RIGHT = range(7)
SCORE_COLUMNS = 7

FEATURES = 96

# A lattice ends with the first sentence past USUAL_SIZE tokens, and in any case at MAX_POSITIONS.
USUAL_SIZE, MAX_POSITIONS = 200, 600
MAX_READINGS = 24 * MAX_POSITIONS
