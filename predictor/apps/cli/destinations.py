"""Checks on the file that a command will write, made before the work starts."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

import click

from predictor import InputError
from predictor.files.model_files import kind_of
from predictor.files.text_io import list_files
from predictor.files.writing import require_writable

force_option = click.option("--force", is_flag=True, help="Replace a file of another kind.")


def check_output(
    output: str, inputs: Iterable[str | None], kind: str | None = None, force: bool = False
) -> None:
    """Refuse an output that cannot be written, or is among the input files and folders.

    With a `kind`, "model" or "counts", only `force` lets it replace a file of another kind.
    """
    if os.path.isdir(output) or not Path(output).absolute().parent.is_dir():
        raise InputError(f"{output} cannot be written; name a file in a folder that exists")
    require_writable(output)
    if os.path.isfile(output):
        for file in list_files(filter(None, inputs)):
            if os.path.exists(file) and os.path.samefile(file, output):
                raise InputError(f"{output} is also an input; write the output somewhere else")
        if kind and not force and os.path.getsize(output) and kind_of(output) != kind:
            raise InputError(
                f"{output} exists and is not a {kind} file; choose another name, or give --force"
            )
