"""Results as text, tables or JSON, and messages beside them."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any


def tell(message: str) -> None:
    """Print a line that is not a result."""
    print(message, file=sys.stderr)


def write(text: str) -> None:
    sys.stdout.write(text)


def write_json(value: Any) -> None:
    """Print one line of JSON. Results are dataclasses, and become objects."""
    import json
    from dataclasses import fields

    def as_object(result: Any) -> dict[str, object]:
        """The fields that make up a result's value, which the features of an edit are not."""
        return {each.name: getattr(result, each.name) for each in fields(result) if each.compare}

    line = json.dumps(value, default=as_object, ensure_ascii=False)
    # These are the controls and the invalid characters that `json` leaves as they are.
    write(re.sub(r"[\x7f-\x9f\ud800-\udfff]", lambda c: f"\\u{ord(c[0]):04x}", line) + "\n")


def write_table(rows: dict[str, Any]) -> None:
    width = max(map(len, rows), default=0)
    for name, value in rows.items():
        write(f"{name:{width}}  {_shown(value)}\n")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return "  ".join(map(_shown, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}"
    return str(value)


def write_columns(headings: Sequence[str], rows: Iterable[Sequence[str]], names: int = 1) -> None:
    """Print a table. The first `names` columns are set to the left, and the others to the right."""
    table = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (
            cell.ljust(width) if at < names else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        write("  ".join(cells).rstrip() + "\n")


def finite(figures: dict[str, Any]) -> dict[str, Any]:
    """JSON has no infinity, so what a probability of zero gives is null."""
    return {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in figures.items()
    }
