"""A file whose text can be changed while every other byte stays as it was."""

from __future__ import annotations

import codecs
import errno
import os
from pathlib import Path

from predictor import InputError, detect_encoding, replacing

_MARK = "\ufeff"


class TextFile:
    """`text` has the file's own line ends, and no byte-order mark."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._data = path, path.read_bytes()
        is_ascii = self._data.isascii() and b"\0" not in self._data
        name = encoding or ("utf-8" if is_ascii else detect_encoding(self._data, str(path)))
        self._codec = codecs.lookup(name).name.removesuffix("-sig")
        if self._codec in ("utf-16", "utf-32"):  # or else it is written in this machine's order
            self._codec += "-be" if self._data.startswith((codecs.BOM_UTF16_BE, b"\0")) else "-le"
        try:
            self._whole = self._data.decode(self._codec)
        except UnicodeError:
            raise InputError(
                f"{path} has bytes that are not {name}; name its encoding with --encoding"
            ) from None
        self.text = self._whole.removeprefix(_MARK)

    def save(self, text: str) -> None:
        """Replace the file, whole or not at all."""
        try:
            data = (_MARK * self._whole.startswith(_MARK) + text).encode(self._codec)
        except UnicodeError:
            data = None
        if data is None or self._whole.encode(self._codec) != self._data:
            raise InputError(f"it cannot be written exactly in {self._codec}; convert it to UTF-8")
        if self.path.read_bytes() != self._data:
            raise InputError("it changed while it was being checked; try again")
        if not os.access(self.path, os.W_OK):  # renaming over it would succeed
            raise PermissionError(errno.EACCES, "it is read-only", str(self.path))
        with replacing(self.path) as stream:
            stream.write(data)


def is_binary(head: bytes, encoding: str | None = None) -> bool:
    """Git's test, a zero among the first bytes, except where the encoding is full of them."""
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_wide |= b"\0" in "a".encode(encoding or "utf-8")
    return (b"\0" in head and not is_wide) or head.startswith(b"%PDF-")
