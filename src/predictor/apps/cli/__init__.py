"""The `predictor` command. Each subcommand is imported only when it is run."""

from __future__ import annotations

import io
import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from predictor import PredictorError, __version__
from predictor.apps.terminal import printable

# The module of this package that defines each command, under the command's name.
COMMANDS = {
    "complete": "queries",
    "correct": "queries",
    "suggest": "queries",
    "train": "training",
    "count": "training",
    "convert": "training",
    "score": "inspection",
    "info": "inspection",
    "eval": "evaluation",
    "check": "checking",
    "lsp": "editors",
    "serve": "service",
    "enrich": "enrichment",
    "generate": "generation",
    "compare": "analysis",
    "stats": "analysis",
    "collocations": "analysis",
    "closest": "analysis",
    "split": "analysis",
    "type": "repl",
    "edit": "repl",
    "profile": "profile",
}
DEFAULT_COMMAND = "type"
USAGE_ERROR, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        members = vars(import_module(f"{__name__}.{COMMANDS[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = not args or args[0].startswith("-")
        if (
            names_no_command
            and not ctx.resilient_parsing
            and args[:1] not in (["-h"], ["--help"], ["--version"])
        ):
            args = [DEFAULT_COMMAND, *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Whatever the user can cause ends in one line and an exit status, never a traceback."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except (PredictorError, OSError, MemoryError) as error:
            _complain(describe(error))
            ctx.exit(USAGE_ERROR)


def _complain(message: str) -> None:
    click.echo(f"predictor: {printable(message)}", err=True)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or "there is not enough memory"


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="predictor")
def cli() -> None:
    """Complete what you type and correct your spelling. With no command, start typing."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    warnings.showwarning = lambda message, *_, **__: _complain(str(message))
    cli(prog_name="predictor")
