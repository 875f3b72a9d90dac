"""The `predictor` command.

commands.py lists the subcommands, and each of the other modules defines one or a family of them.
options.py has the options that they share, and output.py prints their results.
"""

from predictor.apps.exit_status import program
from predictor.apps.imports import uncollected


def main() -> None:
    with program("predictor"):
        with uncollected():
            from predictor.apps.cli.commands import run

        run()
