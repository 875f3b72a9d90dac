"""Private copies of unsaved text, written as it changes, so that no kind of death can lose it.

Each editor has a folder of its own, and holds a lock on it for as long as it lives. A folder that
nobody has locked was left by an editor that died, and its text is offered to the next one.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import stat
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

PAUSE = 0.1  # seconds between two writes
PAUSE_PER_CHARACTER = 2e-7  # a long text is written less often, so that keys stay fast
_TEXT, _ORIGIN, _PARTIAL, _LOCK = "unsaved.txt", "origin", "partial", "lock"
_MEMORY = Path("/dev/shm")  # password managers edit here, so that nothing reaches a disk


class RescuedText(NamedTuple):
    """Text that an earlier editor left behind."""

    path: Path
    text: str
    written_at: float
    origin: str  # the `fingerprint` of the file's text that it was made from; empty if unknown

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


class RescueCopy:
    """The copy of one editor's unsaved text. A thread writes it, so no key waits for the disk."""

    def __init__(self, file: Path, origin: str) -> None:
        self.origin = origin  # the `fingerprint` of the file's text that is being changed
        self.path: Path | None = None  # where the newest text was written, if it was
        self.has_failed = False
        self._file = file.resolve()
        self._folder: Path | None = None
        self._folder_lock: int | None = None
        self._text: str | None = None
        self._writing = threading.Lock()
        self._changed, self._closed = threading.Event(), threading.Event()
        self._writer = threading.Thread(target=self._write_changes, daemon=True)

    def update(self, text: str | None) -> None:
        """Have the copy hold this text soon. None means that nothing is unsaved."""
        self._text = text
        self._changed.set()
        if self._writer.ident is None:
            self._writer.start()

    def flush(self) -> None:
        """Bring the copy up to date now."""
        with self._writing:
            text = self._text
            if text is None:
                self._remove()
            self.has_failed = text is not None and not self._write(text)

    def close(self, text: str | None) -> None:
        """Leave this text for the next editor or, with None, leave nothing."""
        self._text = text
        self._closed.set()
        self._changed.set()
        self.flush()
        self._unlock()

    def _write_changes(self) -> None:
        while self._changed.wait() and not self._closed.is_set():
            self._changed.clear()
            self.flush()
            self._closed.wait(PAUSE + PAUSE_PER_CHARACTER * len(self._text or ""))

    def _write(self, text: str) -> bool:
        """Write to the first place that takes the text. The old copy stays until one has."""
        data = text.encode("utf-8", "surrogatepass")
        if self._folder:
            with suppress(OSError):
                self.path = _write_into(self._folder, data, self.origin)
                return True
        for place in _places(self._file):
            folder = None
            try:
                place.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not _is_own(place):
                    continue
                folder = Path(tempfile.mkdtemp(prefix=_prefix(self._file), dir=place))
                path = _write_into(folder, data, self.origin)
                lock = _lock(folder)
            except OSError:
                if folder:
                    shutil.rmtree(folder, ignore_errors=True)
                continue
            self._remove()
            self.path, self._folder, self._folder_lock = path, folder, lock
            return True
        return False

    def _remove(self) -> None:
        if self.path:  # while it is locked, so that no other editor offers it
            with suppress(OSError):
                self.path.unlink()
        self._unlock()  # Windows cannot delete a file that is open
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        self.path = self._folder = None

    def _unlock(self) -> None:
        lock, self._folder_lock = self._folder_lock, None
        if lock is not None:
            os.close(lock)


def rescued_texts(file: Path, saved: str) -> list[RescuedText]:
    """What dead editors of a file left, the newest last. A copy of `saved` itself is deleted."""
    file, found = file.resolve(), []
    for place in filter(_is_own, _places(file)):
        for path in place.glob(f"{_prefix(file)}*/{_TEXT}"):
            with suppress(OSError, UnicodeError):
                if (lock := _lock(path.parent)) is not None:
                    os.close(lock)
                text = path.read_bytes().decode("utf-8", "surrogatepass")
                rescued = RescuedText(path, text, path.stat().st_mtime, _origin_in(path.parent))
                if text == saved:
                    rescued.discard()
                else:
                    found.append(rescued)
    return sorted(found, key=lambda rescued: rescued.written_at)


def fingerprint(text: str) -> str:
    """A short value that differs between any two texts."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _origin_in(folder: Path) -> str:
    try:
        return (folder / _ORIGIN).read_text("ascii", "replace")
    except OSError:
        return ""


def _places(file: Path) -> list[Path]:
    """The folders that may hold a file's copies, the best first."""
    name = "predictor-rescue"
    if sys.platform != "win32":
        name += f"-{os.getuid()}"
    if file.is_relative_to(_MEMORY):
        return [_MEMORY / name]
    places = [user_state_path("predictor", appauthor=False) / "rescue"]
    with suppress(OSError):
        places.append(Path(tempfile.gettempdir(), name))
    return places


def _prefix(file: Path) -> str:
    return hashlib.sha256(os.fsencode(file)).hexdigest()[:16] + "-"


def _is_own(place: Path) -> bool:
    """Whether a path is a real folder of this user's, and not one that another has put there."""
    try:
        status = place.lstat()
    except OSError:
        return False
    is_owner = sys.platform == "win32" or status.st_uid == os.getuid()
    return is_owner and stat.S_ISDIR(status.st_mode)


def _write_into(folder: Path, data: bytes, origin: str) -> Path:
    if _origin_in(folder) != origin:
        (folder / _ORIGIN).write_text(origin, "ascii", "replace")
    with open(folder / _PARTIAL, "wb", opener=lambda path, how: os.open(path, how, 0o600)) as copy:
        copy.write(data)
        copy.flush()
        os.fsync(copy.fileno())
    return (folder / _PARTIAL).replace(folder / _TEXT)


def _lock(folder: Path) -> int | None:
    """Lock a folder until the descriptor is closed. Raises OSError if a living editor has it."""
    if sys.platform == "win32":
        import msvcrt

        descriptor = os.open(folder / _LOCK, os.O_CREAT | os.O_WRONLY)  # it locks only files
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError):
            raise
        return None  # this file system has no locks
    return descriptor
