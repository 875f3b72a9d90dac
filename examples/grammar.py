"""A probabilistic context-free grammar. N-grams cannot say who has the telescope; a parse can.

python examples/grammar.py [SENTENCE]
"""

import sys
from collections import defaultdict
from itertools import product

from predictor import tokenize

# P(right side | left side), in Chomsky normal form: two symbols, or one word.
GRAMMAR = {
    "S": {"NP VP": 1.0},
    "VP": {"V NP": 0.7, "VP PP": 0.3},
    "NP": {"Det N": 0.6, "NP PP": 0.2, "i": 0.2},
    "PP": {"P NP": 1.0},
    "V": {"saw": 0.7, "met": 0.3},
    "Det": {"a": 0.5, "the": 0.5},
    "N": {"man": 0.3, "telescope": 0.2, "hill": 0.2, "park": 0.1, "dog": 0.1, "saw": 0.1},
    "P": {"with": 0.4, "on": 0.3, "in": 0.3},
}
RULES = [(left, right.split(), p) for left in GRAMMAR for right, p in GRAMMAR[left].items()]


def parses(sentence):
    """Every (probability, tree) of a sentence, likeliest first, by the CKY algorithm."""
    words = [token for token in tokenize(sentence) if token.kind == "word"]
    chart = defaultdict(list)  # the trees of a symbol over words[start:end]
    for end, word in enumerate(words, 1):
        for symbol, right, p in RULES:
            if right == [word.key]:
                chart[symbol, end - 1, end].append((p, f"({symbol} {word.text})"))
        for start in reversed(range(end - 1)):
            for middle, (symbol, right, p) in product(range(start + 1, end), RULES):
                if len(right) == 2:
                    halves = product(chart[right[0], start, middle], chart[right[1], middle, end])
                    chart[symbol, start, end] += [
                        (p * p1 * p2, f"({symbol} {one} {two})") for (p1, one), (p2, two) in halves
                    ]
    return sorted(chart["S", 0, len(words)], reverse=True)


if __name__ == "__main__":
    found = parses(" ".join(sys.argv[1:]) or "I saw a man with a telescope")
    if not found:
        sys.exit("The grammar has no parse for that; add its words and rules to GRAMMAR.")
    total = sum(probability for probability, _ in found)
    for probability, tree in found:
        print(f"{probability / total:.0%} {tree}")
