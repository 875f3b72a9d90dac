"""What autocorrection mends and what it damages, when text is typed at the prompt key by key.

    python benchmarks/typing_accuracy.py --typos code-dev.jsonl --clean code-clean-dev.jsonl

Each line of a file is a JSON object with the text as typed ("noisy") and as meant ("clean").
Every text is one entry: it is typed, and finished with Enter. Nothing is learned from it.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

import click

from predictor import Predictor
from predictor.apps.repl.draft import Draft

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
Change = tuple[int, str, str]  # a word's number, the word, and what takes its place


def typed(predictor: Predictor, text: str) -> str:
    draft = Draft(predictor)
    for key in text:
        draft.type(key)
    draft.finish()
    return draft.text


def changes(before: str, after: str) -> Iterator[Change]:
    old, new = before.split(), after.split()
    for kind, i, j, m, n in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "replace" and j - i == n - m:
            yield from zip(range(i, j), old[i:j], new[m:n], strict=True)
        elif kind != "equal":
            yield i, " ".join(old[i:j]), " ".join(new[m:n])


def mended_non_words(predictor: Predictor, noisy: str, clean: str) -> set[Change]:
    """The non-word typos that `correct` mends when it has the whole text."""
    edits = [edit for edit in predictor.correct(noisy).edits if edit.kind in ("spelling", "split")]
    text = noisy
    for edit in reversed(edits):
        text = f"{text[: edit.start]}{edit.replacement}{text[edit.end :]}"
    return set(changes(noisy, text)) & set(changes(noisy, clean))


def pairs(path: Path, limit: int | None) -> Iterator[tuple[str, str]]:
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, islice(lines, limit)):
            yield record["noisy"], record["clean"]


@click.command(help=__doc__)
@click.option("--typos", type=FILE, help="Texts with typos.")
@click.option("--clean", type=FILE, help="Texts whose clean side should stay as it is.")
@click.option("--limit", type=int, help="Read only so many lines of each file.")
@click.option("--show", is_flag=True, help="List each typo that stays, and each changed word.")
def main(typos: Path | None, clean: Path | None, limit: int | None, show: bool) -> None:
    predictor = Predictor.load()
    if typos:
        wanted = mended = 0
        for noisy, meant in pairs(typos, limit):
            if goal := mended_non_words(predictor, noisy, meant):
                missed = goal - set(changes(noisy, typed(predictor, noisy)))
                wanted, mended = wanted + len(goal), mended + len(goal) - len(missed)
                for _, old, new in sorted(missed) if show else ():
                    print(f"missed   {old} -> {new}")
        print(f"mended {mended} of the {wanted} that `correct` mends: {mended / (wanted or 1):.1%}")
    if clean:
        words = changed = 0
        for _, text in pairs(clean, limit):
            found = list(changes(text, typed(predictor, text)))
            words, changed = words + len(text.split()), changed + len(found)
            for _, old, new in found if show else ():
                print(f"changed  {old} -> {new}")
        print(f"changed {changed} of {words} words: {changed / (words or 1) * 1e4:.2f} in 10,000")


if __name__ == "__main__":
    main()
