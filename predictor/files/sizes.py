"""Sizes as people write them, and the size of this machine's memory."""

import os
import re
import sys

from predictor.errors import InputError


def parse_size(size: int | str) -> int:
    """Bytes in 1000000, "500k", "45 MB" or "2GiB"."""
    found = re.fullmatch(r"(\d{1,30}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", str(size).strip().lower())
    if not found:
        raise InputError(f"{size!r} is not a size; write it like 500MB or 2GB")
    number, unit, binary = found.groups()
    return int(float(number) * (1024 if binary else 1000) ** " kmgt".index(unit or " "))


def machine_memory() -> int:
    """Bytes of physical memory."""
    if sys.platform == "win32":
        import psutil

        return psutil.virtual_memory().total
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
