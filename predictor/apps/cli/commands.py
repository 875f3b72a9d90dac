"""The subcommands. Each is imported only when it is run."""

from __future__ import annotations

import warnings
from importlib import import_module
from typing import Any

import click

from predictor import __version__
from predictor.apps.cli.output import tell
from predictor.apps.exit_status import reporting_errors

# The module of this package that defines each command, under the command's name.
COMMANDS = {
    "complete": "correct",
    "correct": "correct",
    "suggest": "correct",
    "train": "train",
    "count": "train",
    "convert": "train",
    "score": "score",
    "info": "score",
    "eval": "evaluate",
    "check": "check",
    "lsp": "lsp",
    "serve": "serve",
    "shell": "shell",
    "enrich": "enrich",
    "generate": "generate",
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


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        members = vars(import_module(f"{__package__}.{COMMANDS[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = not args or args[0].startswith("-")
        if (
            names_no_command
            and not ctx.resilient_parsing
            and args[:1] not in (["-h"], ["--help"], ["--version"])
        ):
            args = [DEFAULT_COMMAND, *args]
        with reporting_errors("predictor"):  # --help prints from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """click would give a closed pipe the status 1, which `check` gives to errors."""
        with reporting_errors("predictor"):
            return super().invoke(ctx)


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="predictor")
def cli() -> None:
    """Complete what you type and correct your spelling. With no command, start typing."""


def run() -> None:
    warnings.showwarning = lambda message, *_, **__: tell(f"predictor: {message}")
    cli(prog_name="predictor")
