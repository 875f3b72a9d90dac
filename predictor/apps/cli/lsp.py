"""`lsp`."""

from __future__ import annotations

import io
import sys
from functools import cache
from typing import Any

import click

from predictor.apps.cli.options import model_option, rescore_option
from predictor.apps.exit_status import reporting_errors


class _Replies(io.FileIO):
    def write(self, data: Any) -> int:
        """pygls would log a closed pipe, with a traceback, and carry on."""
        with reporting_errors("predictor"):
            return super().write(data)


@click.command()
@click.option("--profile", metavar="PATH", help="Your words and habits.  [default: your own]")
@click.option("--no-profile", is_flag=True, help="Neither read nor write a profile.")
@click.option("-k", type=click.IntRange(1), default=8, help="How many completions.")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some clients add it
@model_option
@rescore_option
def lsp(profile: str | None, no_profile: bool, k: int, model: str | None, rescore: bool) -> None:
    """Serve an editor over standard input and output, by the Language Server Protocol."""
    from predictor import Predictor
    from predictor.apps.own_profile import usable_profile
    from predictor.errors import needs_extra
    from predictor.files.installed_languages import absolute_model

    with needs_extra("lsp"):
        from predictor.apps.lsp.server import serve
        from predictor.apps.lsp.session import Session

    personal = None if no_profile else usable_profile(profile)
    predictor_for = cache(lambda path: Predictor.load(path, profile=personal, rescore=rescore))
    model = absolute_model(model)
    predictor_for(model)  # a wrong path is an error now, not at each keystroke
    replies = io.BufferedWriter(_Replies(sys.stdout.fileno(), "w", closefd=False))
    serve(Session(predictor_for, model), k, sys.stdin.buffer, replies)
