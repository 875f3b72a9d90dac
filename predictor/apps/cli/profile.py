"""`profile` and its subcommands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from predictor import Predictor, Profile, default_profile_path
from predictor.apps.cli.options import encoding_option, json_option, model_option
from predictor.apps.cli.output import tell, write, write_json, write_table
from predictor.files.text_io import list_files


def _chosen_path(context: click.Context, _: click.Parameter, path: str | None) -> str | Path:
    """--profile may stand before the subcommand or after it."""
    if path is not None:
        return path
    return (context.parent and context.parent.params.get("path")) or default_profile_path()


profile_option = click.option(
    "--profile",
    "path",
    metavar="PATH",
    callback=_chosen_path,
    help="The profile.  [default: $PREDICTOR_PROFILE, or in your user-data folder]",
)


@click.group("profile", invoke_without_command=True)
@profile_option
@json_option
@click.pass_context
def profile_commands(context: click.Context, path: str, as_json: bool) -> None:
    """Show, fill or erase what has been learned about you."""
    if not context.invoked_subcommand:
        context.invoke(show, path=path, as_json=as_json)
    elif as_json:
        context.default_map = {context.invoked_subcommand: {"as_json": True}}


@profile_commands.command()
@profile_option
@json_option
def show(path: str, as_json: bool) -> None:
    """Print where the profile is, and how much it holds."""
    with Profile(path) as profile:
        summary = profile.summary()
    if as_json:
        write_json(summary)
    else:
        write_table({name.replace("_", " "): value for name, value in summary.items()})


@profile_commands.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--as",
    "kind",
    type=click.Choice(["text", "words"]),
    help="How to read the files.  [default: by each one's name and content]",
)
@profile_option
@model_option
@encoding_option
@json_option
def import_files(
    files: tuple[str, ...], path: str, model: str | None, as_json: bool, **options: Any
) -> None:
    """Learn from your own text, or add a Hunspell, Aspell or plain word list.

    A FILE may be a folder, or "-" for standard input.
    """
    with Predictor.load(model, path) as predictor:
        for file in list_files(files):
            done = predictor.import_file(file, **options)
            if as_json:
                write_json(done)
            else:
                name, read_as = done.pop("file"), done.pop("kind")
                counts = ", ".join(f"{count:,} {what}" for what, count in done.items())
                write(f"{name}: {'text' if read_as == 'text' else 'word list'}; words: {counts}\n")


@profile_commands.command()
@click.option("--format", "style", type=click.Choice(["hunspell", "aspell"]), default="hunspell")
@click.option("--language", metavar="CODE", default="en", help="For Aspell's header.")
@profile_option
@json_option
def export(style: str, language: str, path: str, as_json: bool) -> None:
    """Print your own words, one a line. With --json, all the words, phrases and history."""
    with Profile(path) as profile:
        write_json(profile.contents()) if as_json else write(profile.word_list(style, language))


@profile_commands.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@profile_option
def add(words: tuple[str, ...], path: str) -> None:
    """Accept and offer these words."""
    with Profile(path) as profile:
        profile.add_words(words)


@profile_commands.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@profile_option
def forget(words: tuple[str, ...], path: str) -> None:
    """Erase these words, from the history too, and stop offering them."""
    with Profile(path) as profile:
        profile.forget(words)


@profile_commands.command()
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@profile_option
def clear(yes: bool, path: str) -> None:
    """Erase everything in the profile, even if its file is damaged."""
    if not yes and not sys.stdin.isatty():
        raise click.UsageError("this erases the whole profile; confirm it with --yes")
    if not yes:
        click.confirm("Erase the whole profile?", abort=True, err=True)
    if moved := Profile.erase(path):
        tell(f"predictor: {path} did not look like a profile, so it is kept as {moved}")
