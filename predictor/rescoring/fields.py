"""The sizes of the network, and the symbols that stand for something other than one word."""

WIDTH, HEAD, HIDDEN, LAYERS = 192, 32, 768, 4
MAX_SYMBOLS = 48  # that the network sees at once

# A word outside the network's list stands as its kind. The endings are tried in this order.
ENDINGS = ("'s", "ing", "ed", "ly", "tion", "er", "al", "s")
SPECIAL = ["<mask>", "<line>", "</line>", "<number>", "<code>", "<mark>", "<name>", "<rare>"]
SPECIAL += [f"<rare-{ending}>" for ending in ENDINGS]
MASK, LINE, END_OF_LINE, A_NUMBER, SOME_CODE, A_MARK, NAME, RARE = range(8)
FIRST_LISTED = len(SPECIAL)
CAPITAL = 1 << 15  # the number of symbols; it is added to that of a word with a capital

# The rows and columns of each matrix, and how many of it there are.
MATRICES = {
    "words": (CAPITAL, WIDTH, 1),
    "widen": (WIDTH, WIDTH, 1),
    "qkv": (3 * WIDTH, WIDTH, LAYERS),
    "mix": (WIDTH, WIDTH, LAYERS),
    "up": (HIDDEN, WIDTH, LAYERS),
    "down": (WIDTH, HIDDEN, LAYERS),
    "narrow": (WIDTH, WIDTH, 1),
}
