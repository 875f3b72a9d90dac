"""`shell`."""

from __future__ import annotations

import os
import shutil
import sys

import click

from predictor.apps.cli.options import model_option
from predictor.apps.cli.output import write
from predictor.apps.terminal import printable

_MAX_SHOWN = 8  # corrections that are listed


@click.command()
@click.argument("name", type=click.Choice(["bash", "zsh", "fish"]))
@click.option("--no-profile", is_flag=True, help="Do not use your own words.")
@click.option("--correct-line", is_flag=True, hidden=True)  # what the key runs
@model_option
def shell(name: str, no_profile: bool, correct_line: bool, model: str | None) -> None:
    """Print the code that makes F7 correct the quoted text at a shell's cursor.

    \b
    In ~/.bashrc:    eval "$(predictor shell bash)"
    In ~/.zshrc:     eval "$(predictor shell zsh)"
    In config.fish:  predictor shell fish | source
    """
    if correct_line:
        return _correct_line(name, no_profile, model)
    from predictor.apps.shell.start_up import binding

    # The key must work in any folder, and after a change to PATH.
    program = shutil.which(sys.argv[0])
    command = [os.path.abspath(program) if program else "predictor", "shell", name]
    if model and (model != "english" or os.path.isfile(model)):
        command += ["--model", os.path.abspath(model)]
    write(binding(name, [*command, *["--no-profile"] * no_profile, "--correct-line"]))


def _correct_line(name: str, no_profile: bool, model: str | None) -> None:
    """Read the text before the cursor, that after it, and any lines of the command that have been
    entered. Write the first two corrected, and a note. Each field ends with NUL.
    """
    from predictor import Predictor, default_profile_path
    from predictor.apps.shell.correction import corrected, quoted_text

    sent = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    before, after, entered, *_ = *sent.split("\0"), "", ""
    line, cursor, note = entered + before + after, len(entered + before), "no quoted text here"
    parts = [part for part in quoted_text(line, cursor, name) if part.start >= len(entered)]
    if parts:
        with Predictor.load(model, None if no_profile else default_profile_path()) as predictor:
            line, cursor, edits = corrected(predictor, line, cursor, parts)
        shown = [f"{edit.original} -> {edit.replacement}" for edit in edits[:_MAX_SHOWN]]
        more = [f"and {len(edits) - _MAX_SHOWN} more"] * (len(edits) > _MAX_SHOWN)
        note = ", ".join(shown + more) or "nothing to correct"
    write(f"{line[len(entered) : cursor]}\0{line[cursor:]}\0{printable(note)}\0")
