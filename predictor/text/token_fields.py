"""The columns of the scanner's table of tokens, and the values in them."""

START, END, KIND, CAPITALS, GAP, KEY_START, KEY_END = range(7)
COLUMNS = 7
MAX_LINE_LENGTH = 500_000_000  # characters, so that offsets into their UTF-8 fit in 31 bits

# KIND. CODE is all that is not prose; STOP is an empty token after each sentence.
WORD, NUMBER, CODE, PUNCTUATION, STOP = range(5)

# CAPITALS has bit i set if letter i is a capital. These patterns have names.
LOWER_CASE, TITLE_CASE, ALL_CAPS = 0, 1, 1 << 15

# GAP: the white space before the token.
TOUCHING, ONE_SPACE, SPACES, NEW_LINE, NEW_PARAGRAPH = range(5)

# The ways to cut a text, by the names of the tokenizers. All but PROSE keep each token as written.
PROSE, AT_SPACES, BY_CHARACTER = range(3)
CUTS = {"default": PROSE, "whitespace": AT_SPACES, "characters": BY_CHARACTER}
SPACE_TOKEN = "▁"  # a space in a model of characters, as no file format allows one in a token
