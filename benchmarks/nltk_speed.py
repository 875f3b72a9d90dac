"""Training plus perplexity, here and in nltk.lm, on the same tokens.

    python benchmarks/nltk_speed.py CORPUS [--order 3] [--smoothing kneser-ney] [--patience 30]

CORPUS has one sentence a line, and every tenth line is held out. nltk rescans its counts for
each token, so after `--patience` seconds of scoring its time is projected from the tokens done,
and the row says so.
"""

from __future__ import annotations

import argparse
import random
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

from nltk import lm
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

from predictor import read_lines, train
from predictor.text.scanner import COMPILED

# Our parameters, and nltk's model with the same estimator.
PEERS: dict[str, tuple[dict[str, Any], Callable[..., Any]]] = {
    "kneser-ney": ({"discount": 0.75}, partial(lm.KneserNeyInterpolated, discount=0.75)),
    "absolute": ({"discount": 0.75}, partial(lm.AbsoluteDiscountingInterpolated, discount=0.75)),
    "witten-bell": ({}, lm.WittenBellInterpolated),
    "add-k": ({"k": 1}, lm.Laplace),
    "mle": ({}, lm.MLE),
}
Clock = Callable[[], float]


def our_seconds(corpus: Path, unseen: list[str], order: int, smoothing: str, now: Clock) -> float:
    start = now()
    model = train(
        corpus, order=order, smoothing=smoothing, tokenizer="whitespace", **PEERS[smoothing][0]
    )
    model.perplexity(unseen)
    return now() - start


def their_seconds(
    corpus: Path, unseen: list[str], order: int, smoothing: str, now: Clock, patience: float
) -> tuple[float, float]:
    """The time, and the share of the held-out tokens that were really scored."""
    start = now()
    model = PEERS[smoothing][1](order=order)
    model.fit(*padded_everygram_pipeline(order, [line.split() for line in read_lines(corpus)]))
    grams = [gram for line in unseen for gram in ngrams(pad_both_ends(line.split(), order), order)]
    grams = [gram for gram in grams if gram[-2:] != ("</s>", "</s>")]  # we end a sentence once
    training = now() - start
    random.Random(0).shuffle(grams)
    start, done = now(), 0
    while done < len(grams) and now() - start < patience:
        model.entropy(grams[done : done + 50])
        done = min(done + 50, len(grams))
    return training + (now() - start) * len(grams) / done, done / len(grams)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--order", type=int, default=3)
    parser.add_argument("--smoothing", choices=PEERS, action="append")
    parser.add_argument("--lines", type=int, help="use only the first lines")
    parser.add_argument("--patience", type=float, default=30)
    parser.add_argument("--cpu", action="store_true", help="processor time, not elapsed time")
    options = parser.parse_args()
    if not COMPILED:
        sys.exit("the kernels are not compiled; install a C compiler, then the package again")
    now = process_time if options.cpu else perf_counter
    lines = [line for line in read_lines(options.corpus) if line.strip()][: options.lines]
    unseen = lines[::10]
    del lines[::10]
    print(f"{sum(len(line.split()) for line in lines):,} tokens, order {options.order}")
    print(f"{'smoothing':12} {'predictor':>10} {'nltk.lm':>10} {'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        corpus.write_text("\n".join(lines) + "\n", "utf-8")
        for smoothing in options.smoothing or PEERS:
            task = corpus, unseen, options.order, smoothing, now
            ours = min(our_seconds(*task) for _ in range(3))
            theirs, share = their_seconds(*task, options.patience)
            note = "" if share == 1 else f"  (projected from {share:.1%} of the held-out tokens)"
            print(f"{smoothing:12} {ours:9.3f}s {theirs:9.1f}s {theirs / ours:7.0f}x{note}")


if __name__ == "__main__":
    main()
