"""The `predictor` command."""

from predictor.apps.exit_status import program


def main() -> None:
    with program("predictor"):
        from predictor.apps.cli.commands import run

        run()
