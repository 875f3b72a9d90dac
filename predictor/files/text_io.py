"""The one place where bytes become text."""

from __future__ import annotations

import codecs
import errno
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from predictor.errors import InputError
from predictor.text.token_fields import MAX_LINE_LENGTH

FilePath = str | os.PathLike[str]
Paths = FilePath | Iterable[FilePath]
STANDARD_INPUT = "-"
_NOT_TEXT = "; give the name of a file, not text (in Python, `train` takes that as `sentences=`)"
BLOCK_BYTES = 1 << 22
# What Windows-1252 text does not hold.
_NOT_WESTERN = (
    rb"[\xc2-\xc5][\x80-\xbf]"  # UTF-8 for an accented letter,
    rb"|[\xe2\xef\xf0][\x80-\xbf]{2}"  # for a quotation mark, a symbol or an emoji,
    rb"|(?:[\xc6-\xed][\x80-\xbf]{1,2}){3}"  # or for a word of another alphabet;
    rb"|[\xc0-\xff]{5}"  # such a word in an 8-bit encoding
)


class EncodingError(InputError):
    """A file's bytes are not text in the encoding that was named or detected."""

    def __str__(self) -> str:
        return f"{self.args[0]}; mend it, or name its encoding with --encoding"


def list_files(paths: Paths) -> list[FilePath]:
    """The paths, with each folder replaced by the files below it that are not hidden."""
    found: list[FilePath] = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        if os.path.isdir(path):
            found += [
                file
                for file in sorted(Path(path).rglob("*"))
                if file.is_file() and not any(p[0] == "." for p in file.relative_to(path).parts)
            ]
        elif path == STANDARD_INPUT or os.path.exists(path):
            found.append(path)
        else:
            advice = _NOT_TEXT if " " in str(path) else ""
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT) + advice, str(path))
    return found


def codec_called(name: str) -> str:
    """Python's own name for a text encoding, such as "cp1252" for "Windows-1252"."""
    try:
        "".encode(name)  # `lookup` also finds codecs that are not for text, such as hex
    except (LookupError, UnicodeError):
        raise InputError(f"there is no encoding called {name!r}; try utf-8 or cp1252") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def detect_encoding(data: bytes, name: str, first_line: int = 1) -> str:
    """What a byte-order mark says; or UTF-8 if that is valid; or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data:
        raise EncodingError(f"{name} has zero bytes, so it is not text in UTF-8 or Windows-1252")
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        if not re.search(_NOT_WESTERN, data):
            return "cp1252"
        line = first_line + _lines_before(error)
        raise EncodingError(f"{name} is not all UTF-8: line {line} has a bad byte") from None
    return "utf-8"


@contextmanager
def decoding(name: str, codec: str, first_line: int = 1) -> Iterator[None]:
    """Wrap code that decodes the file `name`, to report bytes that `codec` does not have."""
    try:
        yield
    except UnicodeError as error:
        line = first_line + (_lines_before(error) if isinstance(error, UnicodeDecodeError) else 0)
        raise EncodingError(f"{name} has bytes that are not {codec} on line {line}") from None


def _lines_before(error: UnicodeDecodeError) -> int:
    good = error.object[: error.start]
    return good.count(b"\n") or good.count(b"\r")


def read_blocks(
    path: FilePath, encoding: str | None = None, advance: Callable[[int], object] | None = None
) -> Iterator[str]:
    """A file's text in blocks of whole lines, decompressed, with line ends as they came.

    `advance` is told how many more bytes of the file on disk have been read.
    """
    from xopen import xopen

    name = "standard input" if path == STANDARD_INPUT else os.fspath(path)
    source = sys.stdin.fileno() if path == STANDARD_INPUT else path
    with open(source, "rb", closefd=path != STANDARD_INPUT) as raw:
        done = 0
        try:
            with xopen(raw, "rb", threads=0) as stream:
                for block in _whole_lines(_decode(stream, encoding, name), name):
                    if advance and not raw.closed and raw.seekable():
                        advance(raw.tell() - done)
                        done = raw.tell()
                    yield block
        except (InputError, MemoryError):
            raise
        except Exception as error:  # each library that xopen may choose has errors of its own
            raise InputError(f"{name} is damaged or cut short: {error}") from error


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """The whole text of a file, with its line ends as they are.

    Args:
        path: The file, or "-" for standard input. It may be compressed.
        encoding: Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.
    """
    return "".join(read_blocks(path, encoding))


def read_lines(path: FilePath, encoding: str | None = None) -> Iterator[str]:
    r"""The lines of a file, without their ends. The file need not fit in memory.

    Args:
        path: The file, or "-" for standard input. It may be compressed.
        encoding: Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.

    >>> _ = Path("menu.txt").write_bytes(b"caf\xe9\r\ntea\r\n")
    >>> list(read_lines("menu.txt"))
    ['café', 'tea']
    """
    for block in read_blocks(path, encoding):
        yield from split_lines(block)


def split_lines(text: str) -> list[str]:
    """Lines without their ends. Only LF, CRLF and CR end one."""
    return with_plain_line_ends(text).removesuffix("\n").split("\n") if text else []


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode(stream: BinaryIO, encoding: str | None, name: str) -> Iterator[str]:
    data, line = _block(stream), 1
    # ASCII reads the same in UTF-8 and Windows-1252, so it cannot tell them apart.
    while not encoding and data and data.isascii() and b"\0" not in data:
        yield data.decode("ascii")
        line += data.count(b"\n")
        data = _block(stream)
    codec = codec_called(encoding) if encoding else detect_encoding(data, name, line)
    decoder, is_first = codecs.getincrementaldecoder(codec)(), True
    for block in chain([data], iter(lambda: stream.read(BLOCK_BYTES), b""), [b""]):
        with decoding(name, codec, line):
            text = decoder.decode(block, final=not block)
        yield text.removeprefix("\ufeff") if is_first else text
        line, is_first = line + text.count("\n"), False


def _block(stream: BinaryIO) -> bytes:
    data = stream.read(BLOCK_BYTES)
    while not data[-2:].isascii() and len(data) < 2 * BLOCK_BYTES and (more := stream.read(2)):
        data += more  # half a character would mislead the detection
    return data


def _whole_lines(pieces: Iterable[str], name: str) -> Iterator[str]:
    held: list[str] = []
    for piece in pieces:
        cut = piece.rfind("\n") + 1 or piece.rfind("\r", 0, -1) + 1
        if cut:
            yield "".join([*held, piece[:cut]])
            held.clear()
        held.append(piece[cut:])
        if sum(map(len, held)) > MAX_LINE_LENGTH:
            raise InputError(
                f"{name} has a line of over {MAX_LINE_LENGTH:,} characters; break it up"
            )
    if any(held):
        yield "".join(held)
