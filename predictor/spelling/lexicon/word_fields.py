"""The columns of the lexicon's tables, and the values in them."""

# A word's flags. CONFUSIONS: the words that it is confused with are stored. IN_DOMAIN: the text
# that the model was adapted to vouches for it. EMBARRASSING: it is offered only if it is likeliest.
OFFERED, ACCEPTED, AMERICAN, BRITISH, CONFUSIONS, IN_DOMAIN = 1, 2, 4, 8, 16, 32
EMBARRASSING = 64
NEVER_DOUBLED = 128  # in a language's model: it stands twice in a row only by mistake

# What is known of a word, a byte each: its count in the corpus (16 ln), how basic a dictionary
# lists it, its frequency in English and in other languages (25 Zipf), its share of capitals.
# Then its id in the model of word classes, and -16 log10 P(word | class).
COUNT, LISTED, ZIPF, FOREIGN, CAPITALISED, CLASS, IN_CLASS = range(7)
EVIDENCE_COLUMNS = 7
COMMON_COUNT = 112  # about a thousand uses

# What is known of a word as jargon, a byte each. The first three are 32 ln(1 + n), for the projects
# that have it in prose, those that have it in an identifier, and the software dictionaries that
# list it. TECHNICAL is 128 + 32 log10 of how much commoner it is in comments than in other text.
IN_PROSE, IN_NAMES, IN_DICTIONARIES, TECHNICAL = range(4)
JARGON_COLUMNS = 4

# How a word is used in the labelled text of chat and of programmers, a byte each. The first four
# are PER_LOG_USE ln(1 + n), for the times that it was right as typed, and that it was an error.
# CHATTY is 128 + 32 log10 of how much commoner it is in chat than in other text.
RIGHT_IN_CHAT, WRONG_IN_CHAT, RIGHT_IN_CODE, WRONG_IN_CODE, CHATTY, IS_CHAT_SPELLING = range(6)
USAGE_COLUMNS, PER_LOG_USE = 6, 24.0
# How often one text was mended into another there, on the same scale.
MENDED_IN_CHAT, MENDED_IN_CODE = range(2)
MEND_COLUMNS = 2

ARTICLE_PREFIX = 4  # the letters of an unlisted word that decide between "a" and "an"
OWN_WORD = 255  # the strength of a word that is the person's own, and not only vouched for
# Among the words that only lists know, this stands for each one that only the dictionary knows.
DICTIONARY_WORD = "<a word of the dictionary>"

# A stored confusion: the channel's three costs, its number of edits, and how well known it is.
COST, SLIP_COST, EAR_COST, EDITS, FAMILIAR = range(5)
MAX_CONFUSIONS = 14
