"""Noticing that a file has changed, without reading it."""

from __future__ import annotations

import os


def file_stamp(path: str | os.PathLike[str] | None) -> tuple[int, ...] | None:
    """A value that changes when a file is written or replaced. None if there is no file."""
    try:
        status = os.stat(path or "")
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
