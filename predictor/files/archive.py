"""The container of every file that we write: one msgpack document, used without unpacking.

docs/file-format.md gives the layout.
"""

from __future__ import annotations

import math
import mmap
import os
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO, RawIOBase
from itertools import islice
from typing import IO, Any, NamedTuple

import msgpack
import numpy as np
import xxhash
from numpy.typing import DTypeLike

from predictor.array_types import Array
from predictor.errors import ModelFileError
from predictor.files.permissions import PRIVATE, Barriers, barriers_of
from predictor.files.text_io import STANDARD_INPUT, FilePath

VERSION = 1
ALIGNMENT = 64
MAGIC = b"\x85" + b"".join(map(msgpack.packb, ("format", "predictor", "version")))
_CHECKSUM_KEY = msgpack.packb("checksum") + b"\xc4\x08"
_CHECKED_FROM = len(MAGIC) + 1 + len(_CHECKSUM_KEY) + 8
_HEADER_ERRORS = (msgpack.UnpackException, ValueError, TypeError, KeyError, AttributeError)
_MAX_BIN_BYTES = 2**32 - 1
_HEADER_BLOCK, _BLOCK, _HUGE_PAGE = 1 << 14, 1 << 18, 1 << 21


class Stream(NamedTuple):
    """An array that may not fit in memory, given piece by piece."""

    dtype: DTypeLike
    shape: tuple[int, ...]
    pieces: Iterable[Array]


Sections = Mapping[str, Array | Stream]


class Archive:
    """A header and named arrays. It is immutable, so threads share it.

    `image` is all its bytes: a copy in memory, or the map of a file. `path` is the file from which
    another process can get the same bytes, if there is one, and `shared` says that it is mapped.
    `barriers` say who may read it once it is saved. It is private until its inputs are known.
    """

    def __init__(self, image: memoryview, name: str, mapped: IO[bytes] | None = None) -> None:
        self.image, self.name, self.size = image, name, len(image)
        self.checksum = bytes(image[_CHECKED_FROM - 8 : _CHECKED_FROM])
        self.path: str | None = None
        self.shared = False
        self.barriers = PRIVATE
        self._mapped = mapped
        self._lock = threading.Lock()
        if mapped:
            weakref.finalize(self, mapped.close)
        try:
            self.header, end = _unpacked_header(image)
            self._base = _aligned(end + 32)
            self._sections: dict[str, tuple[str, list[int], int]] = self.header.pop("sections")
        except _HEADER_ERRORS:
            raise self.damaged("its header cannot be read") from None

    @classmethod
    def open(cls, path: FilePath, *, shared: bool = False) -> Archive:
        """Read a file into memory, so that nothing that happens to the file later matters.

        With `shared` it is mapped instead. Processes then share its pages, but crash if the file
        is overwritten in place.
        """
        name = os.fspath(path)
        with open(path, "rb", buffering=0) as file:
            if shared:
                _verify(name, _blocks_of(file))
                return cls._of_file(open(os.dup(file.fileno()), "rb"), name).made_from(path, True)
            image = _allocate(os.fstat(file.fileno()).st_size)
            _verify(name, _filling(image, file))
        return cls(image.toreadonly(), name).made_from(path)

    @classmethod
    def of_bytes(cls, data: bytes) -> Archive:
        """An archive with a copy of another's `image`."""
        image = _allocate(len(data))
        _verify("the model", _filling(image, BytesIO(data)))
        return cls(image.toreadonly(), "the model")

    @classmethod
    def open_large(cls, path: FilePath) -> Archive:
        """Like `open`, for a file that may not fit in memory: the copy is a temporary file."""
        with open(path, "rb") as file, _temporary_file() as copy:
            copy.writelines(_blocks_of(file))
            _verify(os.fspath(path), _blocks_of(copy))
        return cls._of_file(copy, os.fspath(path))

    @classmethod
    def build(cls, header: Mapping[str, Any], sections: Sections) -> Archive:
        """Write an archive to a file that has no name, and so leaves nothing behind."""
        with _temporary_file() as file:
            _write(file, header, sections)
        return cls._of_file(file, "the model")

    @classmethod
    def _of_file(cls, file: IO[bytes], name: str) -> Archive:
        return cls(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)), name, file)

    def made_from(self, path: FilePath, shared: bool = False) -> Archive:
        """Note the file that a new archive was read from, unless that is a pipe."""
        if path != STANDARD_INPUT and os.path.isfile(path):
            self.path, self.shared = os.path.abspath(path), shared
            self.barriers = barriers_of([path])
        return self

    def behind(self, barriers: Barriers) -> Archive:
        """Note the barriers of all the inputs that a new archive was made from."""
        self.barriers = barriers
        return self

    def save(self, path: FilePath) -> None:
        from predictor.files.writing import replacing

        with replacing(path, self.barriers) as out:
            for block in self._blocks(0, self.size):
                out.write(block)

    def __contains__(self, name: str) -> bool:
        return name in self._sections

    def __iter__(self) -> Iterator[str]:
        return iter(self._sections)

    def __getitem__(self, name: str) -> Array:
        """A section in the machine's byte order. Only a big-endian machine needs a copy."""
        return _native(self._as_stored(name))

    def _as_stored(self, name: str) -> Array:
        try:
            dtype, shape, _ = self._sections[name]
            if np.dtype(dtype).kind not in "uif" or min(shape) < 0 or self.offset(name) % ALIGNMENT:
                raise ValueError(name)
            return np.ndarray(shape, _stored(dtype), self.image, self.offset(name))
        except (KeyError, ValueError, TypeError, OverflowError, SyntaxError):
            raise self.damaged(f"its section {name} is missing or does not fit") from None

    def checked(
        self, name: str, dtype: DTypeLike, *shape: int | None, below: int | None = None
    ) -> Array:
        """A section that a kernel will trust: of this type and shape (None is any length), and
        with no value that reaches `below`. A checksum only shows that a file is as written.
        """
        array, shape = self[name], shape or (None,)
        fits = array.dtype == dtype and len(shape) == array.ndim
        fits = fits and all(
            size in (None, has) for size, has in zip(shape, array.shape, strict=True)
        )
        self.require(fits and (below is None or not array.size or array.max() < below), name)
        return array

    def starts(self, name: str, length: int | None, end: int) -> Array:
        """A section of offsets that rise from 0 to `end`."""
        array = self.checked(name, np.uint32, length)
        self.require(len(array) and (array[0], array[-1]) == (0, end), name)
        self.require((array[1:] >= array[:-1]).all(), name)
        return array

    def require(self, holds: object, name: str) -> None:
        if not holds:
            raise self.damaged(f"its section {name} does not agree with the others")

    def words(self) -> Array:
        """The whole image as 64-bit words, for a kernel that reads several sections of them."""
        return _native(np.frombuffer(self.image, _stored(np.uint64), self.size // 8))

    def offset(self, name: str) -> int:
        """Where a section starts in `image`, in bytes."""
        return self._base + self._sections[name][2]

    def read(self, name: str, start: int, stop: int) -> Array:
        """A copy of some rows of a section. Unlike a map, it does not stay resident."""
        array = self._as_stored(name)
        first, last = (self.offset(name) + row * array.strides[0] for row in (start, stop))
        data = b"".join(self._blocks(first, min(last, self.offset(name) + array.nbytes)))
        return _native(np.frombuffer(data, array.dtype).reshape(-1, *array.shape[1:]))

    def stream(self, name: str) -> Stream:
        """A section, to be copied into another archive."""
        array = self[name]
        pieces = (self.read(name, row, row + _BLOCK) for row in range(0, len(array), _BLOCK))
        return Stream(array.dtype, array.shape, pieces)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wrap code that takes the header apart, and may find it to be anything at all."""
        try:
            yield
        except (LookupError, TypeError, ValueError, OverflowError, AttributeError):
            raise self.damaged("its header does not describe its arrays") from None

    def damaged(self, cause: str) -> ModelFileError:
        return _damaged(self.name, cause)

    def _blocks(self, start: int, stop: int) -> Iterator[bytes | memoryview]:
        for at in range(start, stop, _BLOCK):
            block: bytes | memoryview = self.image[at : min(at + _BLOCK, stop)]
            if self._mapped:
                with self._lock:
                    self._mapped.seek(at)
                    block = self._mapped.read(len(block))
            yield block


def is_archive(path: FilePath) -> bool:
    """Whether a file starts as an archive does. A pipe is never read."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        head = file.read(len(MAGIC))
    return bool(head) and MAGIC.startswith(head)


def archive_kind(path: FilePath) -> str | None:
    """The kind that an archive's header states, if it can be read. The rest is not verified."""
    with open(path, "rb") as file, suppress(*_HEADER_ERRORS):
        file.seek(_CHECKED_FROM)
        _, header = islice(msgpack.Unpacker(file), 2)
        return header["kind"]
    return None


def _stored(dtype: DTypeLike) -> np.dtype[Any]:
    """A type as files hold it, which is little-endian."""
    return np.dtype(np.dtype(dtype).newbyteorder("<").str)


def _native(array: Array) -> Array:
    return array.astype(array.dtype.type, copy=False)


def _allocate(size: int) -> memoryview:
    """Aligned memory. numpy asks the system for huge pages, which are much quicker to fill."""
    alignment = _HUGE_PAGE if size > _HUGE_PAGE else ALIGNMENT
    memory = np.empty(size + 2 * alignment, np.uint8)
    start = -memory.__array_interface__["data"][0] % alignment
    return memory[start : start + size].data


def _filling(image: memoryview, file: RawIOBase | BytesIO) -> Iterator[memoryview]:
    """Read a file into `image`. Each block is handed on while it is in the processor's cache."""
    while size := file.readinto(image[:_BLOCK]):
        yield image[:size]
        image = image[size:]


def _blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(lambda: file.read(_BLOCK), b"")


def _verify(name: str, blocks: Iterator[bytes | memoryview]) -> None:
    """Check a file's format, version and checksum."""
    first = next(blocks, b"")
    head = bytes(first[:_CHECKED_FROM])
    if not head or not head.startswith(MAGIC[: len(head)]):
        raise ModelFileError(f"{name} is not a model; make one with `predictor train`")
    if len(head) == _CHECKED_FROM and head[len(MAGIC)] > VERSION:
        raise ModelFileError(
            f"{name} has format version {head[len(MAGIC)]}, and this release reads "
            f"up to {VERSION}; upgrade predictor-lm"
        )
    checksum = xxhash.xxh3_64(first[_CHECKED_FROM:])
    for block in blocks:
        checksum.update(block)
    if head != _preamble(checksum.digest()):
        raise _damaged(name, "it is cut short or altered (wrong checksum)")


def _damaged(name: str, cause: str) -> ModelFileError:
    return ModelFileError(f"{name} is damaged: {cause}; copy or train it again")


def _unpacked_header(image: memoryview) -> tuple[Any, int]:
    """The header, and the offset at which it ends."""
    unpacker = msgpack.Unpacker()
    key_and_value: list[Any] = []
    for at in range(_CHECKED_FROM, len(image), _HEADER_BLOCK):
        unpacker.feed(image[at : at + _HEADER_BLOCK])
        key_and_value += islice(unpacker, 2 - len(key_and_value))
        if len(key_and_value) == 2:
            break
    _, header = key_and_value
    return header, _CHECKED_FROM + unpacker.tell()


@contextmanager
def _temporary_file() -> Iterator[IO[bytes]]:
    """A file with no name, which stays open unless the block fails."""
    from tempfile import TemporaryFile

    from predictor.files.writing import using_temporary_space

    with using_temporary_space(), ExitStack() as on_failure:
        yield on_failure.enter_context(TemporaryFile())
        on_failure.pop_all()


def _write(file: IO[bytes], header: Mapping[str, Any], sections: Sections) -> None:
    streams = {
        name: section
        if isinstance(section, Stream)
        else Stream(section.dtype, section.shape, [section])
        for name, section in sections.items()
    }
    table, sizes, offset = {}, {}, 0
    for name, (dtype, shape, _) in streams.items():
        sizes[name] = math.prod(map(int, shape)) * np.dtype(dtype).itemsize
        if sizes[name] > _MAX_BIN_BYTES:
            raise ModelFileError(
                f"section {name} would pass the limit of 4 GiB; "
                "lower the order, or raise the minimum count"
            )
        table[name] = [_stored(dtype).str, list(shape), offset]
        offset = _aligned(offset + sizes[name] + 10)
    checksum = xxhash.xxh3_64()

    def put(data: bytes | Array) -> None:
        checksum.update(memoryview(data))  # type: ignore[arg-type]
        file.write(memoryview(data))  # type: ignore[arg-type]

    file.seek(_CHECKED_FROM)
    put(msgpack.packb("header") + msgpack.packb({**header, "sections": table}))
    base = _aligned(file.tell() + 32)
    put(msgpack.packb("arrays") + b"\xdd" + (2 * len(streams) + 1).to_bytes(4, "big"))
    for name, (dtype, _, pieces) in streams.items():
        padding = base + table[name][2] - file.tell() - 10  # type: ignore[operator]
        put(_bin_head(padding) + bytes(padding) + _bin_head(sizes[name]))
        end = file.tell() + sizes[name]
        for piece in pieces:
            put(np.ascontiguousarray(piece, _stored(dtype)).reshape(-1).view(np.uint8))
        assert file.tell() == end, f"section {name} has not the size that it announced"
    put(_bin_head(ALIGNMENT) + bytes(ALIGNMENT))  # kernels read whole words past a section's end
    file.seek(0)
    file.write(_preamble(checksum.digest()))
    file.flush()


def _preamble(checksum: bytes) -> bytes:
    return MAGIC + bytes([VERSION]) + _CHECKSUM_KEY + checksum


def _bin_head(size: int) -> bytes:
    return b"\xc6" + size.to_bytes(4, "big")


def _aligned(offset: int) -> int:
    return -(-offset // ALIGNMENT) * ALIGNMENT
