"""Rebuild the bundled model: the n-gram file, the spelling file, or both."""

from __future__ import annotations

import json
import logging
from pathlib import Path

import click

from models.recipe.class_model import class_model
from models.recipe.ngram_file import mixed_model, read_sources, with_typed_text
from models.recipe.spelling_file import SpellingRecipe
from models.recipe.wordlists import WordLists
from predictor import LanguageModel, read_lines
from predictor.files.sizes import parse_size
from predictor.lm.transforms.pruning import fit_size

EXISTING = click.Path(exists=True, path_type=Path)


def read_pairs(paths: list[Path]) -> list[tuple[str, str]]:
    rows = (line.lower().split("\t") for path in paths for line in read_lines(path))
    return [(row[0], row[1]) for row in rows if len(row) > 1]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("corpus", type=EXISTING)
@click.argument("sets", type=EXISTING)
@click.option("-o", "--out", type=EXISTING, default=Path(__file__).parents[1], help="A folder.")
@click.option("--only-spelling", is_flag=True, help="Keep the n-grams of the last run.")
@click.option(
    "--work", type=click.Path(path_type=Path), default="build/recipe", help="A folder for them."
)
@click.option("--max-size", default="44.5MB", help="Of the n-gram file.")
@click.option("--scowl", type=EXISTING, default="/usr/share/dict/scowl")
@click.option("--hunspell", type=EXISTING, default="/usr/share/hunspell/en_US.dic")
def main(
    corpus: Path,
    sets: Path,
    out: Path,
    only_spelling: bool,
    work: Path,
    max_size: str,
    scowl: Path,
    hunspell: Path,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    work.mkdir(parents=True, exist_ok=True)
    sources, lists = read_sources(corpus), WordLists(scowl, hunspell)
    rows = map(json.loads, read_lines(sets / "web-train.jsonl"))
    marked = [(row["noisy"], row["clean"]) for row in rows]
    in_prose = sets / "pairs-train-wikipedia.tsv"
    typing_pairs = read_pairs(sorted(set(sets.glob("pairs-train-*.tsv")) - {in_prose}))
    prose_pairs = read_pairs([in_prose])
    general_path, final_path = work / "general.model", out / "english.model"
    if not only_spelling:
        typed, size = [clean for _, clean in marked], parse_size(max_size)
        fit_size(mixed_model(sources, typed, typing_pairs + prose_pairs, lists), True, size).save(
            general_path
        )
        fit_size(with_typed_text(LanguageModel.load(general_path), typed), True, size).save(
            final_path
        )
    general = LanguageModel.load(general_path)
    classes = class_model(general, sources)
    recipe = SpellingRecipe(general, sources, marked, typing_pairs, prose_pairs, lists, classes)
    recipe.build().save(out / "english.spelling")


if __name__ == "__main__":
    main()
