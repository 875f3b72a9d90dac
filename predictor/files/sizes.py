"""Sizes as people write them."""

import re

from predictor.errors import InputError


def parse_size(size: int | str) -> int:
    """Bytes in 1000000, "500k", "45 MB" or "2GiB"."""
    found = re.fullmatch(r"(\d{1,30}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", str(size).strip().lower())
    if not found:
        raise InputError(f"{size!r} is not a size; write it like 500MB or 2GB")
    number, unit, binary = found.groups()
    return int(float(number) * (1024 if binary else 1000) ** " kmgt".index(unit or " "))
