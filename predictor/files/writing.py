"""Replacing a file whole or not at all.

The new content goes to a draft in the same folder. The draft is given the old file's owner, mode
and extended attributes, as far as the barriers of its inputs allow, and is then renamed over it.
"""

from __future__ import annotations

import errno
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from predictor.files.permissions import (
    ACCESS_LIST,
    PUBLIC,
    Barriers,
    allowed_mode,
    attribute_names,
    group_of_new_file,
    still_needed,
)
from predictor.files.text_io import FilePath

_DESCRIPTORS = "/proc/self/fd"


class TemporarySpaceError(OSError):
    """The folder of temporary files is full."""


@contextmanager
def replacing(path: FilePath, barriers: Barriers = PUBLIC) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file at `path` if the block succeeds.

    If the block fails, a signal ends the program, or the file's owner or attributes cannot be
    kept, the old file stays as it was and no other is left. At no moment can the new file be
    read by someone whom the `barriers` keep out.
    """
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be renamed
        with open(path, "wb") as stream:
            yield stream
        return
    require_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")
    with _unwinding_on_signals(), _blaming(path):
        barriers = still_needed(barriers, target)
        mode = 0o666 & allowed_mode(barriers, group_of_new_file(target.parent))
        try:
            with open(_create(draft, 0o600 if target.exists() else mode), "wb") as stream:
                yield stream
                stream.flush()
                if target.exists():
                    _copy_metadata(target, stream.fileno(), barriers)
                os.fsync(stream.fileno())
                if not draft.exists():  # `src_dir_fd` makes Python follow the link
                    os.link(f"{_DESCRIPTORS}/{stream.fileno()}", draft, src_dir_fd=stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def require_writable(path: FilePath) -> None:
    """Refuse a read-only file, even to root. Renaming over it would succeed."""
    if os.path.isfile(path) and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


@contextmanager
def using_temporary_space() -> Iterator[None]:
    """Wrap code that writes temporary files, so that a full disk is blamed on their folder."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        from tempfile import gettempdir

        cause = f"{os.strerror(error.errno)}; point TMPDIR at a folder with more room"
        raise TemporarySpaceError(error.errno, cause, gettempdir()) from None


def _create(draft: Path, mode: int) -> int:
    """Open the draft. Where Linux allows, it has no name yet, so even `kill -9` leaves nothing."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir(_DESCRIPTORS):
        with suppress(OSError):
            return os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, mode)
    return os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)


def _copy_metadata(old: Path, new: int, barriers: Barriers) -> None:
    """Copy the owner, group, extended attributes and mode. Each may reset those after it."""
    if sys.platform == "win32":
        return
    wanted, made = old.stat(), os.fstat(new)
    # The old owner, and those on the old access list, may be among those who are kept out.
    owner = wanted.st_uid if all(each.owner == wanted.st_uid for each in barriers) else made.st_uid
    try:
        if (owner, wanted.st_gid) != (made.st_uid, made.st_gid):
            os.chown(new, owner, wanted.st_gid)
        kept, inherited = _attributes(old), _attributes(new)
        group = None if ACCESS_LIST in kept else wanted.st_gid
        if barriers:
            kept.pop(ACCESS_LIST, None)
        mode = stat.S_IMODE(wanted.st_mode) & allowed_mode(barriers, group)
        for name in inherited.keys() - kept.keys():
            os.removexattr(new, name)
        for name, value in kept.items() - inherited.items():
            os.setxattr(new, name, value)
        if mode != stat.S_IMODE(os.fstat(new).st_mode):
            os.chmod(new, mode)
    except PermissionError as error:
        error.strerror = "its owner, group or attributes cannot be kept; write it as its owner"
        raise


def _attributes(file: Path | int) -> dict[str, bytes]:
    return {name: os.getxattr(file, name) for name in attribute_names(file)}


@contextmanager
def _blaming(path: FilePath) -> Iterator[None]:
    """Make errors name the file that the user knows, and not the draft."""
    try:
        yield
    except OSError as error:
        if not isinstance(error, TemporarySpaceError):
            error.filename = os.fspath(path)
        raise


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Let `finally` clauses in the block run before a signal ends the program."""
    caught: list[int] = []

    def unwind(number: int, _: object) -> None:
        caught.append(number)
        if len(caught) == 1:
            raise SystemExit(128 + number)

    names = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGINT")
    is_main = threading.current_thread() is threading.main_thread()  # only it may set handlers
    fatal = [s for s in signal.Signals if s.name in names and signal.getsignal(s) == signal.SIG_DFL]
    try:
        for number in fatal if is_main else ():
            signal.signal(number, unwind)
        yield
    finally:
        for number in fatal if is_main else ():
            signal.signal(number, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])
