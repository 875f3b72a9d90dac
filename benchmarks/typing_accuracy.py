"""What autocorrection mends and what it damages, when text is typed at the prompt key by key.

    python benchmarks/typing_accuracy.py chat-dev.jsonl code-clean-dev.jsonl

Each line of a file is a JSON object with the text as typed ("noisy") and as meant ("clean").
Every text is one entry: it is typed, and finished with Enter. Nothing is learned from it.
The figures are those of `predictor eval`.
"""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from predictor import Predictor, read_pairs
from predictor.apps.repl.draft import Draft
from predictor.evaluation import score_correction


def typed(predictor: Predictor, text: str) -> str:
    draft = Draft(predictor)
    for key in text:
        draft.type(key)
    draft.finish()
    return draft.text


def corrected(predictor: Predictor, text: str) -> str:
    return predictor.correct(text).text


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--learn", default=0, help="Also correct the rest after learning so many noisy lines."
)
def main(files: tuple[Path, ...], learn: int) -> None:
    for path in files:
        predictor, pairs = Predictor.load(), list(read_pairs(path))
        runs = {"typed": (partial(typed, predictor), pairs)}
        if learn:
            taught = Predictor(predictor.model)
            for noisy, _ in pairs[:learn]:
                taught.learn(noisy)
            runs["the rest, corrected"] = partial(corrected, predictor), pairs[learn:]
            runs["the same after learning"] = partial(corrected, taught), pairs[learn:]
        for name, (correct, texts) in runs.items():
            figures = score_correction(correct, texts)
            print(
                f"{path.stem}, {name}: left {figures['left']:.1f}, damage {figures['damage']:.1f}"
            )


if __name__ == "__main__":
    main()
