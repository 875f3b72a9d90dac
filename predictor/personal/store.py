"""A profile's SQLite file: its format, its transactions, and what can go wrong with it."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from predictor.array_types import Array
from predictor.errors import PredictorError

APPLICATION_ID, FORMAT = int.from_bytes(b"PRED", "big"), 1
LOCK_TIMEOUT = 15.0  # seconds to wait for another writer
MAX_VARIABLES = 999  # in one statement, before SQLite 3.32
RETRY = 0.005  # seconds between tries, where SQLite does not wait by itself

# A word's id is a salted hash of it, so it can be counted or banned without being spelt out.
# The table `tail` holds the recency cache. These names are part of the file format.
_TABLES = (
    "state (salt BLOB, revision INTEGER, clock INTEGER, weights TEXT)",
    "words (id INTEGER PRIMARY KEY, text TEXT, standing INTEGER, count INTEGER,"
    " capitals INTEGER, lead INTEGER, used INTEGER)",
    "ngrams (first INTEGER, second INTEGER, word INTEGER, count INTEGER, used INTEGER,"
    " PRIMARY KEY (first, second, word)) WITHOUT ROWID",
    "rejections (first INTEGER, last INTEGER, replacement INTEGER, used INTEGER,"
    " PRIMARY KEY (first, last, replacement)) WITHOUT ROWID",
    "tail (position INTEGER PRIMARY KEY, token INTEGER, share REAL)",
    "history (id INTEGER PRIMARY KEY, text TEXT UNIQUE)",
)
_FOREIGN = "is not a predictor profile; name another file"
_UNWRITABLE = "make the file and its folder writable, or name another file"
_PROBLEMS = {
    "not a database": _FOREIGN,
    "locked": "is held by another program; try again when that has finished",
    "readonly": f"is read-only; {_UNWRITABLE}",
    "unable to open": f"cannot be opened; {_UNWRITABLE}",
    "full": "cannot grow, as the disk is full; free some space",
    "I/O": "cannot be read or written; check the disk and its free space",
}


class UnusableFileError(PredictorError):
    """A profile's file cannot be used, and waiting will not change that."""


class Store:
    """One connection, for one thread at a time. With no path, the tables are in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        if path and not path.exists():
            self._create_file(path)
        if path and not os.access(path, os.W_OK):
            # SQLite would leave a read-only log behind, which would outlast the remedy.
            raise self._error(_PROBLEMS["readonly"])
        try:
            self._connection = sqlite3.connect(
                path or ":memory:",
                timeout=LOCK_TIMEOUT,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise self._explained(error) from error
        self._identity = self._file_identity()
        try:
            if self._is_blank():
                self._create_tables()
            # With a write-ahead log, NORMAL survives any crash and never waits for the disk.
            for setting in ("synchronous = NORMAL", "secure_delete = ON", "temp_store = MEMORY"):
                self.run(f"PRAGMA {setting}")
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explained(error) from error

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        try:
            self._connection.executemany(statement, rows)
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def insert(self, statement: str, rows: Array) -> None:
        """Run a statement whose {} stands for rows of integers. Many at once is twice as fast."""
        row, step = f"({','.join('?' * rows.shape[1])})", MAX_VARIABLES // rows.shape[1]
        whole = len(rows) - len(rows) % step
        batches = rows[:whole].reshape(-1, step * rows.shape[1])
        if whole:
            self.run_many(statement.format(",".join([row] * step)), (b.tolist() for b in batches))
        self.run_many(statement.format(row), rows[whole:].tolist())

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    def revision(self) -> int | None:
        return self.value("SELECT revision FROM state")

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[None]:
        """All or nothing, over one state of the file. Writers take turns; readers never wait."""
        self.run("BEGIN IMMEDIATE" if writes else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def is_replaced(self) -> bool:
        """Whether the file that is open has been deleted, or another has taken its path."""
        return self._file_identity() != self._identity

    def verify(self) -> None:
        if (verdict := self.value("PRAGMA quick_check(1)")) != "ok":
            raise self.damaged(verdict.splitlines()[-1])

    def scrub(self) -> None:
        """Rewrite the file and empty its log, so that no deleted byte is left in either."""
        self.run("VACUUM")
        deadline = time.monotonic() + LOCK_TIMEOUT
        while self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            self._wait(deadline)

    def close(self) -> None:
        self._connection.close()

    def damaged(self, cause: object) -> PredictorError:
        return self._error(f"is damaged ({cause}); restore a copy, or run: predictor profile clear")

    def _file_identity(self) -> int | None:
        try:
            return self.path.stat().st_ino if self.path else None
        except OSError:
            return None

    def _is_blank(self) -> bool:
        """Whether the tables are yet to be made. A file that is not ours is left untouched."""
        [(owner, version, tables)] = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        is_one_byte = self.path and self.path.stat().st_size == 1  # SQLite takes that for empty
        if owner != APPLICATION_ID and (owner or tables or is_one_byte):
            raise self._error(_FOREIGN)
        if version > FORMAT:
            raise self._error(f"has format {version}, from a later release; upgrade predictor")
        return not owner

    def _create_file(self, path: Path) -> None:
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)
        except OSError as error:
            raise self._error(f"cannot be made ({error.strerror}); name another file") from error

    def _create_tables(self) -> None:
        if self.path:
            self.path.chmod(0o600)  # SQLite gives its log the same mode
            self._start_log()
        with self.transaction():
            if self._is_blank():  # another process may have come first
                for table in _TABLES:
                    self.run(f"CREATE TABLE {table}")
                self.run("INSERT INTO state VALUES (?, 0, 0, '{}')", os.urandom(16))
                self.run(f"PRAGMA application_id = {APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {FORMAT}")

    def _start_log(self) -> None:
        """Switch to a write-ahead log. SQLite does not wait for a lock here, so this retries."""
        deadline = time.monotonic() + LOCK_TIMEOUT
        while True:
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except PredictorError as error:
                if "locked" not in str(error.__cause__):
                    raise
                self._wait(deadline)

    def _wait(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise self._error(_PROBLEMS["locked"])
        time.sleep(RETRY)

    def _explained(self, error: Exception) -> PredictorError:
        for sign, problem in _PROBLEMS.items():
            if sign in str(error):
                return self._error(problem)
        return self.damaged(error)

    def _error(self, problem: str) -> PredictorError:
        kind = PredictorError if problem == _PROBLEMS["locked"] else UnusableFileError
        return kind(f"the profile {self.path or 'in memory'} {problem}")
