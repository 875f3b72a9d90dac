"""The subcommands. Each is imported only when it is run."""

from __future__ import annotations

import warnings
from importlib import import_module
from typing import Any

import click

from predictor import __version__
from predictor.apps.cli.output import tell
from predictor.apps.exit_status import reporting_errors
from predictor.apps.imports import uncollected

# The commands under their headings in --help, each with the module of this package that defines it.
GROUPS = {
    "Write and check": {
        "type": "repl", "edit": "repl", "check": "check", "correct": "correct",
        "suggest": "correct", "complete": "correct", "profile": "profile",
    },
    "Serve editors and other programs": {"lsp": "lsp", "serve": "serve", "shell": "shell"},
    "Make a model": {"train": "train", "count": "train", "convert": "train", "enrich": "enrich"},
    "Use and measure a model": {
        "info": "score", "score": "score", "eval": "evaluate", "generate": "generate",
    },
    "Study a corpus": dict.fromkeys(
        ["stats", "compare", "collocations", "closest", "split"], "analysis"
    ),
}  # fmt: skip
COMMANDS = {name: module for group in GROUPS.values() for name, module in group.items()}
DEFAULT_COMMAND = "type"


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with uncollected():
            members = vars(import_module(f"{__package__}.{COMMANDS[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in GROUPS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            rows = [
                (f"{each.name:12}", each.get_short_help_str(formatter.width - 18))
                for each in commands
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)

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
