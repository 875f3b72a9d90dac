"""The editor's open folders, and where on disk a document belongs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from pygls.uris import to_fs_path


class Location(NamedTuple):
    path: Path  # the file whose project and name apply to the document; it need not exist
    folder: Path | None  # the innermost open folder that holds the path
    is_cell: bool = False  # the document is a part of that file, in a language of its own
    is_homeless: bool = False  # it has no file and no folder is open, so it has no project


class Workspace:
    def __init__(self, uris: Iterable[str] = ()) -> None:
        self.folders = [Path(path) for uri in uris if (path := to_fs_path(uri))]

    def locate(self, uri: str) -> Location:
        """Place a file, an old version of it, a cell of it, a commit message or a new buffer.

        What has no place on this machine's disk is put in the first open folder.
        """
        path = _path_in(uri)
        is_cell = uri.startswith("vscode-notebook-cell:")
        holders = [folder for folder in self.folders if path.is_relative_to(folder)]
        if holders or (path.is_absolute() and os.path.isdir(path.parent)):
            return Location(path, max(holders, default=None), is_cell)
        home = self.folders[0] if self.folders else Path.cwd()
        return Location(home / (path.name or "untitled"), home, is_cell, not self.folders)


def _path_in(uri: str) -> Path:
    """The path that a URI holds, whatever its scheme. That of a new buffer is a bare name."""
    if path := to_fs_path(uri):
        return Path(path)
    parts = urlsplit(uri)
    if parts.scheme == "vscode-scm":  # the commit message box names its repository
        return _path_in(parse_qs(unquote(parts.query)).get("rootUri", [""])[0]) / "COMMIT_EDITMSG"
    is_absolute = parts.path.startswith("/")
    return Path((is_absolute and to_fs_path(f"file://{parts.path}")) or unquote(parts.path))
