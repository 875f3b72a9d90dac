"""The columns of the lexicon's tables, and the values in them."""

# A word's flags. CONFUSIONS: the words that it is confused with are stored.
OFFERED, ACCEPTED, AMERICAN, BRITISH, CONFUSIONS = 1, 2, 4, 8, 16

# What is known of a word, a byte each: its count in the corpus (16 ln), how basic a dictionary
# lists it, its frequency in English and in other languages (25 Zipf), its share of capitals.
# Then its id in the model of word classes, and -16 log10 P(word | class).
COUNT, LISTED, ZIPF, FOREIGN, CAPITALISED, CLASS, IN_CLASS = range(7)
EVIDENCE_COLUMNS = 7

# A stored confusion: the channel's three costs,
# its number of edits, and how well known the confusion is.
COST, SLIP_COST, EAR_COST, EDITS, FAMILIAR = range(5)
MAX_CONFUSIONS = 14
