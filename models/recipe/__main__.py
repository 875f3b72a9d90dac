"""Build the bundled model in the work folder, and report how its rankers do.

Only the stages whose inputs have changed since the last run are run again.
"""

from __future__ import annotations

import logging
import shutil
from pathlib import Path

import click

from models.recipe.cache import ROOT, Cache
from models.recipe.fitting import PLANS
from models.recipe.report import report
from models.recipe.spelling_file import with_rankers
from models.recipe.stages import Data, earlier_rankers, kind_of, mode_of, stages

EXISTING = click.Path(exists=True, path_type=Path)
FILES = "english.model", "english.spelling"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("corpus", type=EXISTING)
@click.argument("sets", type=EXISTING)
@click.option(
    "--only",
    type=click.Choice(list(PLANS)),
    multiple=True,
    help="Fit this ranker, and keep the n-grams and the other rankers as they were saved.",
)
@click.option("--keep", metavar="STAGE", multiple=True, help="Use this stage as it was saved.")
@click.option("--install", is_flag=True, help="Replace the bundled files with the new ones.")
@click.option("--work", type=click.Path(path_type=Path), default="build/recipe", help="A folder.")
@click.option(
    "--scale",
    type=click.FloatRange(0.001, 1),
    default=1.0,
    help="A share of the simulated text and of each fit's steps, for a quick trial.",
)
@click.option("--scowl", type=EXISTING, default="/usr/share/dict/scowl")
@click.option("--hunspell", type=EXISTING, default="/usr/share/hunspell/en_US.dic")
@click.option("--cspell", type=EXISTING, default="build/cspell/node_modules/@cspell")
def main(
    only: tuple[str, ...],
    keep: tuple[str, ...],
    install: bool,
    work: Path,
    scale: float,
    **data: Path,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    table = stages(Data(**data), scale)
    saved = [name for name, stage in table.items() if stage.is_saved]
    if unknown := [name for name in keep if name not in saved]:
        raise click.BadParameter(
            f"{unknown[0]} is not one of {', '.join(saved)}", param_hint="--keep"
        )
    kept = {*keep, *({"ngrams", *PLANS}.difference(only) if only else ())}
    results = Cache(table, work, kept)

    rankers = {}
    for name in PLANS:
        rankers[name] = results[name]
        results.release(f"{name}.rows")
        if kind_of(name) == "english" and name not in kept:
            in_turn = [*map(results.__getitem__, earlier_rankers(name)), rankers[name]]
            click.echo(f"{name}\n{report(results['english.sets'], in_turn, mode_of(name))}")

    results["ngrams"].bundled.save(work / FILES[0])
    with_rankers(results["lexicons"].bundled, rankers).save(work / FILES[1])
    for name in FILES if install else ():
        shutil.copyfile(work / name, ROOT / "models" / name)
    click.echo(f"The model is in {ROOT / 'models' if install else work}.")


if __name__ == "__main__":
    main()
