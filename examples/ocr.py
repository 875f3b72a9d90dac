"""Clean up scanned text. A scanner's errors are not a typist's: it reads "m" as "rn".

python examples/ocr.py                        a made-up scanner
python examples/ocr.py SCANNED PAIRS TEXT...  PAIRS has a scanned and a true word on each line
"""

import sys
from pathlib import Path

from predictor import Predictor, read_pairs, read_text, train

DATA = Path(__file__).parent / "data"
SCANNED = "Tlie storrn has damaged the main mast, and we coulcl see the islancl frorn tlie deck."


def clean_up(scanned, pairs, corpus):
    """The pairs teach P(scanned | true), and the corpus teaches P(true)."""
    return Predictor(train(corpus, order=3, pairs=pairs)).correct(scanned).text


if __name__ == "__main__":
    if sys.argv[1:]:
        print(clean_up(read_text(sys.argv[1]), read_pairs(sys.argv[2]), sys.argv[3:]), end="")
    else:
        print(SCANNED)
        print(clean_up(SCANNED, read_pairs(DATA / "scanned.tsv"), DATA / "captain.txt"))
