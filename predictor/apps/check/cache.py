"""Results that are kept between runs, each under a hash of all that it was computed from.

Nothing is ever invalidated: a changed input has another hash, and so finds no result. A cache that
is missing, damaged or cannot be written only costs time.

The cache gives away no text. One half of the hash names a result. The other half is the key that
it is encrypted with, and is stored nowhere. So only one who has the whole input can read it.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256, shake_128
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgpack
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

import predictor
from predictor.files.installed_languages import model_files
from predictor.files.stamps import file_stamp
from predictor.files.writing import replacing

T = TypeVar("T")

MIN_SPARE_RESULTS = 50_000  # that this run did not need, and that are kept for other runs
MAX_IDLE_SECONDS = 30 * 24 * 3600  # after which a project's cache is deleted
_HASH_SIZE = 16
_BRIEF = b"brief"  # starts the name of a result that is not kept as a spare
_LIBRARIES = ("numpy", "pyromark", "rapidfuzz", "regex")  # those that a result may depend on


def default_folder() -> Path:
    """PREDICTOR_CACHE, or else the user's cache folder."""
    if chosen := os.environ.get("PREDICTOR_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("predictor", appauthor=False)


class Cache:
    """The results for one project and one model. With no folder, they last for one run."""

    def __init__(self, folder: Path | None, root: Path, model: str | None) -> None:
        name = xxh3_128_hexdigest(os.fsencode(root))
        self._path = folder and folder / f"{name}.check"
        self._program = digest(_program_stamp(model)) if folder else b""
        self._old: dict[bytes, bytes] = self._read()
        self._used: dict[bytes, bytes] = {}
        self._is_changed = False

    def get(self, inputs: object, compute: Callable[[], T], is_brief: bool = False) -> T:
        """What `compute` gives. `inputs` must hold all that it depends on, but for the program.

        Both are plain values. Lists and named tuples come back as tuples. A result that `is_brief`
        is large and soon out of date, so it is dropped by a run that saves and has not used it.
        """
        name, key = self._name_and_key(inputs, is_brief)
        if name not in self._used and name not in self._old:
            self._used[name], self._is_changed = _ciphered(_packed(compute()), key), True
        return self._opened(name, key)

    def stored(self, inputs: object) -> Any:
        """The result for these inputs, or None if it has yet to be computed."""
        name, key = self._name_and_key(inputs, False)
        return self._opened(name, key) if name in self._used or name in self._old else None

    def _name_and_key(self, inputs: object, is_brief: bool) -> tuple[bytes, bytes]:
        whole = digest((self._program, inputs))
        return _BRIEF * is_brief + whole[:_HASH_SIZE], whole[_HASH_SIZE:]

    def _opened(self, name: bytes, key: bytes) -> Any:
        self._used[name] = sealed = self._used.get(name) or self._old[name]
        packed = _ciphered(sealed, key)
        return msgpack.unpackb(packed, use_list=False, unicode_errors="surrogatepass")

    def save(self) -> None:
        """Write the results, if any is new, and delete the caches that have long been idle."""
        if not self._path or not self._is_changed:
            return
        unused = (item for item in self._old.items() if item[0] not in self._used)
        spare = (item for item in unused if not item[0].startswith(_BRIEF))
        body = _packed(self._used | dict(islice(spare, MIN_SPARE_RESULTS)))
        with suppress(OSError):
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._path.touch(0o600)
            with replacing(self._path) as stream:
                stream.write(xxh3_128_digest(self._program + body) + body)
            for other in self._path.parent.glob(f"{'[0-9a-f]' * 2 * _HASH_SIZE}.check"):
                if time.time() - other.stat().st_mtime > MAX_IDLE_SECONDS:
                    other.unlink()

    def _read(self) -> dict[bytes, bytes]:
        """The stored results, if they are whole and this very program wrote them."""
        with suppress(OSError):
            data = self._path.read_bytes() if self._path else b""
            if data[:_HASH_SIZE] == xxh3_128_digest(self._program + data[_HASH_SIZE:]):
                return msgpack.unpackb(data[_HASH_SIZE:])
        return {}


def _packed(value: object) -> bytes:
    return msgpack.packb(value, unicode_errors="surrogatepass")


def digest(value: object) -> bytes:
    """A hash of a plain value, from which the value cannot be found again."""
    return sha256(_packed(value)).digest()


def content_digest(path: str | Path) -> bytes:
    """A hash of a file's bytes. An empty file and a missing one are alike."""
    with suppress(OSError):
        return digest(Path(path).read_bytes() if os.path.isfile(path) else b"")
    return b""


def _ciphered(data: bytes, key: bytes) -> bytes:
    """Encrypt or decrypt, by XOR with SHAKE's output. No key ever serves two different results."""
    stream = shake_128(key).digest(len(data))
    mixed = int.from_bytes(data, "little") ^ int.from_bytes(stream, "little")
    return mixed.to_bytes(len(data), "little")


def _program_stamp(model: str | None) -> list[Any]:
    """A value that changes with any file of this program, its libraries or its models."""
    package = Path(predictor.__file__).parent  # in a clone, the bundled model is beside it
    files = list(_files_in(str(package)))
    files += [spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    files += [*map(str, package.parent.glob("models/english.*")), *filter(None, model_files(model))]
    return [sys.version, model, *map(file_stamp, sorted(files))]


def _files_in(top: str) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name != "__pycache__"]
        yield from (os.path.join(folder, name) for name in names)
