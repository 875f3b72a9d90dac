"""Which keys are hit in place of one another."""

from __future__ import annotations


def neighbouring_keys(keyboard: str) -> dict[str, str]:
    """The keys around each key. Those of its own row stand twice, as they are hit more often.

    `keyboard` has the rows with spaces between them. Each is half a key to the right of the last.
    """
    places = {
        key: (row, column + row / 2)
        for row, keys in enumerate(keyboard.split())
        for column, key in enumerate(keys)
    }
    return {
        key: "".join(
            other * (2 if row == other_row else 1)
            for other, (other_row, other_column) in places.items()
            if other != key and abs(row - other_row) <= 1 and abs(column - other_column) <= 1
        )
        for key, (row, column) in places.items()
    }
