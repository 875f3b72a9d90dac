"""The options and the output that the commands share."""

from __future__ import annotations

import sys
from typing import Any

import click

from predictor.apps.terminal import printable

model_option = click.option(
    "-m", "--model", metavar="PATH", help="A model or ARPA file.  [default: bundled English]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of the input, if not UTF-8, UTF-16 or Windows-1252."
)
dialect_option = click.option(
    "--dialect", type=click.Choice(["american", "british"]), help="Hold to one spelling."
)
k_option = click.option("-k", type=click.IntRange(1), default=5, help="How many suggestions.")


def write(text: str) -> None:
    """Print text as it is, unless a terminal would obey it."""
    sys.stdout.write(printable(text) if sys.stdout.isatty() else text)


def write_json(value: Any) -> None:
    """Print one line of JSON. Results are dataclasses, and become objects."""
    import json
    from dataclasses import asdict

    line = json.dumps(value, default=asdict, ensure_ascii=False)
    write(line.encode("utf-8", "backslashreplace").decode() + "\n")


def write_table(rows: dict[str, Any]) -> None:
    width = max(map(len, rows), default=0)
    for name, value in rows.items():
        write(f"{name:{width}}  {_shown(value)}\n")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return "  ".join(map(_shown, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return (
            f"{value:,}"
            if isinstance(value, int)
            else f"{value:,.2f}"
            if abs(value) >= 1
            else f"{value:.3g}"
        )
    return str(value)
