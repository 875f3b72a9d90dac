"""A file that is written back in the form in which it was found."""

from __future__ import annotations

import codecs
import errno
import os
from pathlib import Path

from predictor import InputError, detect_encoding, replacing

_MARK = "\ufeff"


class TextFile:
    """`text` has LF line ends and no byte-order mark; a file of mixed line ends keeps its CRs."""

    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.path = Path(path)
        if self.path.exists() and not self.path.is_file():
            raise InputError(f"{path} is not an ordinary file")
        if not self.path.resolve().parent.is_dir():
            raise InputError(f"{path} cannot be made: its folder does not exist")
        self._data = self._on_disk()
        text, self.encoding = _decoded(self._data or b"", encoding, path)
        self._mark = _MARK if text.startswith(_MARK) else ""
        self._line_end = _line_end(text)
        self.text = text.removeprefix(_MARK).replace(self._line_end, "\n")

    def notice_change(self) -> bool:
        """Whether another program has written the file since it was read, saved or last noticed."""
        known, self._data = self._data, self._on_disk()
        return self._data not in (known, None)

    def save(self, text: str) -> None:
        """Replace the file, whole or not at all."""
        try:
            data = (self._mark + text.replace("\n", self._line_end)).encode(self.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise InputError(f"{character!r} cannot be written in {self.encoding}") from None
        if data != self._data:
            # Renaming over a read-only file would succeed.
            if self._data is not None and not os.access(self.path, os.W_OK):
                raise PermissionError(errno.EACCES, "the file is read-only")
            with replacing(self.path) as stream:
                stream.write(data)
        self._data, self.text = data, text

    def _on_disk(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None


def _decoded(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    """The text, with its byte-order mark, and the codec that turns it into the same bytes."""
    try:
        encoding = codecs.lookup(encoding or _detected(data, name)).name.removesuffix("-sig")
        if encoding in ("utf-16", "utf-32") and data:
            encoding += "-be" if data.startswith((codecs.BOM_UTF16_BE, b"\0")) else "-le"
        text = data.decode(encoding)
        if not data or text.encode(encoding) == data:
            return text, encoding
    except LookupError:
        raise InputError(f"there is no encoding called {encoding!r}; try utf-8 or cp1252") from None
    except UnicodeError:
        pass
    raise InputError(f"{name} has bytes that are not {encoding}; name its encoding with --encoding")


def _detected(data: bytes, name: str) -> str:
    return "utf-8" if data.isascii() and b"\0" not in data else detect_encoding(data, name)


def _line_end(text: str) -> str:
    if "\n" not in text:
        return "\r" if "\r" in text else "\n"
    return "\r\n" if text.count("\r\n") == text.count("\n") else "\n"
