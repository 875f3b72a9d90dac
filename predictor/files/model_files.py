"""Telling models and saved counts from other files, without loading them."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from predictor.errors import InputError
from predictor.files.archive import archive_kind, is_archive
from predictor.files.text_io import FilePath, read_blocks, with_plain_line_ends

# An ARPA file's preamble may mention \data\ too, but only the real one has numbers below it.
ARPA_START = re.compile(r"(?m)^[ \t]*\\data\\\s*ngram\s+\d+\s*=\s*\d")


def has_arpa_name(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith((".arpa", ".arpa.gz", ".arpa.bz2", ".arpa.xz"))


def kind_of(path: FilePath) -> str | None:
    """What a file holds: "model" (in our format or ARPA), "counts" or "spelling"; or else None."""
    if is_archive(path):
        return archive_kind(path)
    return "model" if has_arpa_name(path) and ARPA_START.search(first_bytes(path)) else None


def first_bytes(path: FilePath) -> str:
    """The start of a file, decompressed, with a character for each byte. A pipe is never read."""
    if os.path.isfile(path):
        with suppress(InputError):
            return with_plain_line_ends(next(read_blocks(path, "latin-1"), ""))
    return ""
