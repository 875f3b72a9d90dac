"""Who may read some inputs, and so who may read a file that is made from them.

An input lies behind a *barrier* for itself, and for each folder above it, that is not open to
everyone. What is made from several inputs has the barriers of them all.
"""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from predictor.files.text_io import STANDARD_INPUT, FilePath, list_files

ACCESS_LIST, DEFAULT_ACCESS_LIST = "system.posix_acl_access", "system.posix_acl_default"


class Barrier(NamedTuple):
    """A file or a folder that lets in only its owner, and perhaps its group."""

    owner: int | None = None
    group: int | None = None
    folder: Path | None = None


Barriers = frozenset[Barrier]
PUBLIC: Barriers = frozenset()
PRIVATE: Barriers = frozenset([Barrier()])


def barriers_of(files: Iterable[FilePath | None], in_memory: Iterable[object] = ()) -> Barriers:
    """The barriers of some files and folders, and of data that was given `in_memory`.

    Nothing says who may read such data, standard input or a pipe, so those are private. None stands
    for an input that was not given.
    """
    listed = list_files(filter(None, files))
    is_unknown = any(file == STANDARD_INPUT or not os.path.isfile(file) for file in listed)
    if is_unknown or any(data is not None for data in in_memory):
        return PRIVATE
    real = {Path(os.path.realpath(file)) for file in listed}
    folders = {folder for file in real for folder in file.parents}
    return frozenset(filter(None, map(_barrier_at, real | folders)))


def still_needed(barriers: Barriers, target: Path) -> Barriers:
    """The barriers that a file must keep up itself. A folder that it lies in guards it already."""
    return frozenset(each for each in barriers if each.folder not in target.parents)


def allowed_mode(barriers: Barriers, group: int | None) -> int:
    """The permission bits that a file of this group may have.

    >>> staff = frozenset([Barrier(group=50)])
    >>> [oct(allowed_mode(each, 50)) for each in (PUBLIC, staff, staff | PRIVATE)]
    ['0o7777', '0o770', '0o700']
    """
    if not barriers:
        return 0o7777
    return 0o770 if group is not None and all(each.group == group for each in barriers) else 0o700


def group_of_new_file(folder: Path) -> int | None:
    """Whom the group bits of a new file will let in, or None if an access list decides that."""
    if sys.platform == "win32" or DEFAULT_ACCESS_LIST in attribute_names(folder):
        return None
    facts = folder.stat()
    is_inherited = facts.st_mode & stat.S_ISGID or sys.platform != "linux"
    return facts.st_gid if is_inherited else os.getegid()


def attribute_names(file: Path | int) -> list[str]:
    """The names of a file's extended attributes, which include its access control list."""
    try:
        return os.listxattr(file) if hasattr(os, "listxattr") else []
    except OSError:  # the file system has none
        return []


def _barrier_at(path: Path) -> Barrier | None:
    facts = path.stat()
    folder = path if stat.S_ISDIR(facts.st_mode) else None
    group, others = (stat.S_IXGRP, stat.S_IXOTH) if folder else (stat.S_IRGRP, stat.S_IROTH)
    # An access list may shut out anyone but the owner, whatever the mode says.
    if not facts.st_mode & group or ACCESS_LIST in attribute_names(path):
        return Barrier(facts.st_uid, None, folder)
    return None if facts.st_mode & others else Barrier(facts.st_uid, facts.st_gid, folder)
