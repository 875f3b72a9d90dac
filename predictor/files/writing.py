"""Replacing a file whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from predictor.files.text_io import FilePath


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Write a file whole or not at all. Programs that have mapped the old one keep it."""
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be renamed
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        with open(partial, "xb") as stream:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def using_temporary_space() -> Iterator[None]:
    """Wrap code that writes temporary files, so that a full disk is blamed on their folder."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        from tempfile import gettempdir

        advice = "point TMPDIR at a folder with more room for temporary files"
        raise OSError(error.errno, f"{os.strerror(error.errno)}; {advice}", gettempdir()) from None
