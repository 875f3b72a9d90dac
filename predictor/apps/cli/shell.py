"""`shell`."""

from __future__ import annotations

import os
import shutil
import sys

import click

from predictor.apps.cli.options import model_option
from predictor.apps.cli.output import write


@click.command()
@click.argument("name", type=click.Choice(["bash", "zsh", "fish"]))
@click.option("--no-profile", is_flag=True, help="Do not use your own words.")
@click.option("--correct-line", is_flag=True, hidden=True)  # what the key runs
@model_option
def shell(name: str, no_profile: bool, correct_line: bool, model: str | None) -> None:
    """Make F7 correct the quoted text at a shell's cursor.

    \b
    In ~/.bashrc:    eval "$(predictor shell bash)"
    In ~/.zshrc:     eval "$(predictor shell zsh)"
    In config.fish:  predictor shell fish | source
    """
    if correct_line:
        from predictor.apps.shell.key_press import reply

        sent = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
        return write(reply(sent, name, model, uses_profile=not no_profile))
    from predictor.apps.shell.start_up import binding
    from predictor.files.installed_languages import absolute_model

    # The key must work in any folder, and after a change to PATH.
    program = shutil.which(sys.argv[0])
    command = [os.path.abspath(program) if program else "predictor", "shell", name]
    if model := absolute_model(model):
        command += ["--model", model]
    write(binding(name, [*command, *["--no-profile"] * no_profile, "--correct-line"]))
