"""Rebuild the bundled model: the n-gram file, the spelling file, or both."""

from __future__ import annotations

import logging
from pathlib import Path

import click

from models.recipe.class_model import class_model
from models.recipe.data import Sets, read_sources
from models.recipe.jargon import Jargon
from models.recipe.ngram_file import mixed_model, with_typed_text
from models.recipe.rankers import fit_rankers
from models.recipe.spelling_file import SpellingRecipe
from models.recipe.training_sets import TrainingSets
from models.recipe.wordlists import WordLists
from predictor import LanguageModel
from predictor.files.sizes import parse_size
from predictor.lm.transforms.pruning import fit_size

EXISTING = click.Path(exists=True, path_type=Path)
STEPS = 16_000  # of each network's fit
GENERAL_BYTES = 44_500_000  # of the model that the typed text is then mixed into


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("corpus", type=EXISTING)
@click.argument("sets_folder", metavar="SETS", type=EXISTING)
@click.option("-o", "--out", type=EXISTING, default=Path(__file__).parents[1], help="A folder.")
@click.option("--only-spelling", is_flag=True, help="Keep the n-grams of the last run.")
@click.option(
    "--work", type=click.Path(path_type=Path), default="build/recipe", help="A folder for them."
)
@click.option("--max-size", default="43.95MB", help="Of the n-gram file.")
@click.option("--scale", default=1.0, help="A share of the fitting effort, for a quick trial.")
@click.option("--scowl", type=EXISTING, default="/usr/share/dict/scowl")
@click.option("--hunspell", type=EXISTING, default="/usr/share/hunspell/en_US.dic")
@click.option("--cspell", type=EXISTING, default="build/cspell/node_modules/@cspell")
def main(
    corpus: Path,
    sets_folder: Path,
    out: Path,
    only_spelling: bool,
    work: Path,
    max_size: str,
    scale: float,
    scowl: Path,
    hunspell: Path,
    cspell: Path,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    work.mkdir(parents=True, exist_ok=True)
    sources, sets = read_sources(corpus), Sets.read(sets_folder)
    lists, jargon = WordLists(scowl, hunspell), Jargon.read(sets_folder / "code-words.tsv", cspell)
    general_path = work / "general.model"  # it has not seen the text that the rankers are fitted on
    if not only_spelling:
        typed, size = [each.clean for each in sets.web], parse_size(max_size)
        fit_size(mixed_model(sources, sets, lists, jargon), True, GENERAL_BYTES).save(general_path)
        final = with_typed_text(LanguageModel.load(general_path), sources, typed)
        fit_size(final, True, size).save(out / "english.model")
    general = LanguageModel.load(general_path)
    recipe = SpellingRecipe(general, class_model(general, sources), sources, sets, lists, jargon)
    training, steps = TrainingSets(recipe, scale), int(STEPS * scale)
    english = training.english()
    kinds = {
        "english": fit_rankers(english, steps),
        "general": fit_rankers(training.general(english[0].speller.fitted), steps // 2),
    }
    rankers = {f"{kind}.{name}": each for kind in kinds for name, each in kinds[kind].items()}
    recipe.final(rankers).save(out / "english.spelling")


if __name__ == "__main__":
    main()
