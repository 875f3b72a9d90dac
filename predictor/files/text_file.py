"""A file whose text can be changed while every other byte stays as it was."""

from __future__ import annotations

import codecs
from pathlib import Path

from predictor.errors import InputError
from predictor.files.text_io import codec_called, decoding, detect_encoding
from predictor.files.writing import replacing

MAX_TEXT_LENGTH = 20_000_000  # characters that are edited; every key copies them all
_MARK = "\ufeff"


class TextFile:
    """`text` has the file's own line ends, and no byte-order mark."""

    def __init__(self, path: Path, encoding: str | None = None, *, create: bool = False) -> None:
        """With `create`, a file that does not exist is empty, and is made when it is saved."""
        self.path = path
        self._data = self._on_disk() if create else path.read_bytes()
        whole, self.encoding = _decoded(self._data or b"", encoding, str(path))
        self.mark = _MARK if whole.startswith(_MARK) else ""
        # Some encodings have two ways to write a character.
        self.is_exact = not self._data or whole.encode(self.encoding, "replace") == self._data
        self.text = whole.removeprefix(_MARK)

    def notice_change(self) -> bool:
        """Whether another program has written the file since it was read, saved or last noticed."""
        known, self._data = self._data, self._on_disk()
        return self._data not in (known, None)

    def save(self, text: str) -> None:
        """Replace the file, whole or not at all, unless it holds a change that is not noticed."""
        if not self.is_exact:
            raise InputError(f"it cannot be kept exactly in {self.encoding}; convert it to UTF-8")
        try:
            data = (self.mark + text).encode(self.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise InputError(f"{character!r} cannot be written in {self.encoding}") from None
        if self._on_disk() != self._data:
            raise InputError("another program has changed it; try again")
        if data != self._data:
            with replacing(self.path) as stream:
                stream.write(data)
        self._data, self.text = data, text

    def _on_disk(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None


class EditedFile(TextFile):
    """`text` has LF line ends; a file of mixed line ends keeps its CRs. It need not exist yet."""

    def __init__(self, name: str, encoding: str | None = None) -> None:
        path = Path(name)
        if path.exists() and not path.is_file():
            raise InputError(f"{name} is not an ordinary file")
        if not path.resolve().parent.is_dir():
            raise InputError(f"{name} cannot be made: its folder does not exist")
        too_long = InputError(
            f"{name} has over {MAX_TEXT_LENGTH:,} characters; use `predictor check`"
        )
        if path.exists() and path.stat().st_size > 4 * MAX_TEXT_LENGTH:  # in any encoding
            raise too_long
        super().__init__(path, encoding, create=True)
        if len(self.text) > MAX_TEXT_LENGTH:
            raise too_long
        if not self.is_exact:
            raise InputError(f"{name} cannot be kept exactly in {self.encoding}; convert it")
        self._line_end = _line_end(self.text)
        self.text = self.text.replace(self._line_end, "\n")

    def save(self, text: str) -> None:
        super().save(text.replace("\n", self._line_end))
        self.text = text


def is_binary(head: bytes, encoding: str | None = None) -> bool:
    """Git's test, a zero among the first bytes, except where the encoding is full of them."""
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_wide |= b"\0" in "a".encode(codec_called(encoding or "utf-8"))
    return (b"\0" in head and not is_wide) or head.startswith(b"%PDF-")


def _decoded(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    """The text, with its byte-order mark, and the codec that turns it into the same bytes."""
    codec = codec_called(encoding) if encoding else detect_encoding(data, name)
    if codec in ("utf-16", "utf-32") and data:  # or else it is written in this machine's order
        codec += "-be" if data.startswith((codecs.BOM_UTF16_BE, b"\0")) else "-le"
    with decoding(name, codec):
        return data.decode(codec), codec


def _line_end(text: str) -> str:
    if "\n" not in text:
        return "\r" if "\r" in text else "\n"
    return "\r\n" if text.count("\r\n") == text.count("\n") else "\n"
