"""The perplexity of every smoother and richer model on one split, as docs/models.md has it.

python benchmarks/perplexity.py CORPUS [--lines N]
"""

import argparse
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from predictor import compare, enrich, read_documents, split, train

ORDER = 4
RICHER = {"classes": 150, "topics": 32, "triggers": 50_000, "cache": 500}


def row(name, bigrams, fit):
    figures = (bigrams.known_perplexity, fit.known_perplexity, fit.perplexity)
    print(
        f"| {name} |", " | ".join(f"{figure:,.1f}" for figure in figures).replace("inf", "∞"), "|"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="text with one paragraph on each line")
    parser.add_argument("--lines", type=int, default=40_000, help="read only this many")
    arguments = parser.parse_args()
    training, testing = split(islice(read_documents(arguments.corpus), arguments.lines))
    with TemporaryDirectory() as folder:
        seen, unseen = Path(folder, "train.txt"), Path(folder, "test.txt")
        seen.write_text("\n".join(training), "utf-8")
        unseen.write_text("\n".join(testing), "utf-8")
        plain = [train(seen, order=order) for order in (2, ORDER)]
        fit, tokens = plain[0].measure(testing), plain[0].info()["tokens"]
        print(
            f"{tokens:,} tokens to train on, {fit.tokens:,} to test on, {fit.unknown:,} unknown\n"
        )
        print(f"| model | order 2 | order {ORDER} | order {ORDER}, with unknown words |")
        print("|---|--:|--:|--:|")
        trials = compare(seen, held_out=unseen, orders=(2, ORDER))
        pairs = zip(trials[::2], trials[1::2], strict=True)
        for low, high in sorted(pairs, key=lambda pair: -pair[1].fit.known_perplexity):
            row(f"`{high.smoothing}`", low.fit, high.fit)
        choices = {f"`{name}={size}`": {name: size} for name, size in RICHER.items()}
        for name, options in {**choices, "all four": RICHER}.items():
            fits = (enrich(model, seen, **options).measure(testing) for model in plain)
            row(f"`kneser-ney` with {name}", *fits)


if __name__ == "__main__":
    main()
