"""Who wrote this? The author whose model is least surprised by it.

python examples/authorship.py                          three made-up authors
python examples/authorship.py DISPUTED KNOWN KNOWN...  a file or a folder for each author
"""

import sys
from pathlib import Path

from predictor import closest, read_text

DATA = Path(__file__).parent / "data"
AUTHORS = {name: DATA / f"{name}.txt" for name in ("captain", "cook", "lawyer")}
DISPUTED = [
    "We saw the coast at dawn, and the men were glad of it.",
    "Stir in the sugar, then leave it until it is cold.",
    "The buyer shall give notice of any defect in writing.",
]


def attribute(text, authors):
    best, second, *_ = closest(text, authors)
    return f"{best.name} ({best.cross_entropy:.1f} bits a token; next, {second.cross_entropy:.1f})"


if __name__ == "__main__":
    if sys.argv[1:]:
        print(attribute(read_text(sys.argv[1]), {path: path for path in sys.argv[2:]}))
    else:
        for text in DISPUTED:
            print(f"{attribute(text, AUTHORS)}: {text}")
