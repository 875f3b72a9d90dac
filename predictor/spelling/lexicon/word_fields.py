"""The columns of the tables that the corrector's kernels share, and the values in them."""

# A word's flags. CONFUSIONS: the words that it is confused with are stored.
OFFERED, ACCEPTED, AMERICAN, BRITISH, CONFUSIONS = 1, 2, 4, 8, 16

# What is known of a word, a byte each: its count in the corpus (16 ln), how basic a dictionary
# lists it, its frequency in English and in other languages (25 Zipf), its share of capitals.
# Then its id in the model of word classes, and -16 log10 P(word | class).
COUNT, LISTED, ZIPF, FOREIGN, CAPITALISED, CLASS, IN_CLASS = range(7)
EVIDENCE_COLUMNS = 7

# A reading of a token. The first five are also the stored columns of a confusion: the channel's
# three costs, its number of edits, and how well known the confusion is.
COST, SLIP_COST, EAR_COST, EDITS, FAMILIAR = range(5)
# What it is, the evidence row of its rarest word, and how many tokens it replaces.
CHANGE, ENTRY, SPAN = range(5, 8)
# Which of the person's own words it is, or -1; whether "'s" follows; its model ids.
OWN, POSSESSIVE, PARTS, FIRST_PART = range(8, 12)
MOST_PARTS = 12
READING_COLUMNS = FIRST_PART + MOST_PARTS

BREAK = -1  # in place of a model id: the context starts afresh, but no sentence is seen to end

# CHANGE. UNLISTED stands for all the words that are not among the readings.
KEEP, REPLACE, SPLIT, JOIN, UNLISTED = range(5)

# A reading's scores: log10 P of its words, and of the words after it; the orders that matched
# first in each; the probability that it is what was meant; the first two by the class model.
LEFT, RIGHT, LEFT_ORDER, RIGHT_ORDER, PROBABILITY, CLASS_LEFT, CLASS_RIGHT = range(7)
SCORE_COLUMNS = 7

FEATURES = 96
MOST_CONFUSIONS = 14

# A window ends with the first sentence past USUAL_SIZE tokens, and in any case at MOST_POSITIONS.
USUAL_SIZE, MOST_POSITIONS = 200, 600
MOST_READINGS = 24 * MOST_POSITIONS
