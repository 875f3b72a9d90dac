"""A profile's store, opened on first use, and the `LoadedProfile` that is kept in step with it.

Every Predictor has a connection, so SQLite and all that needs it are imported on first use.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from predictor.errors import PredictorError

if TYPE_CHECKING:
    from predictor.personal.loaded_profile import LoadedProfile
    from predictor.personal.store import Store


class Connection:
    """Access to one profile.

    The context managers take `lock` themselves. The caller of any other method must hold it.
    """

    def __init__(self, path: Path | None) -> None:
        self.path, self.lock = path, threading.RLock()
        self._store: Store | None = None
        self._loaded: LoadedProfile | None = None
        self._is_closed = False
        _fork_guard.watch(self)

    @property
    def is_open(self) -> bool:
        return self._store is not None

    def close(self) -> None:
        self.release()
        self._is_closed = True

    def release(self) -> None:
        """Let go of the store. A file is opened again when it is next needed."""
        if self._store:
            self._store.close()
        self._store = self._loaded = None

    def store(self) -> Store | None:
        """The store, or None if the profile has no file or contents yet."""
        self._follow_path()
        if not self._store and (self._is_closed or (self.path and os.path.exists(self.path))):
            return self.made_store()
        return self._store

    def made_store(self) -> Store:
        """The store, which is created if it does not exist yet."""
        from predictor.personal.store import Store

        if self._is_closed:
            raise PredictorError("this profile has been closed; open it again")
        self._follow_path()
        self._store = self._store or Store(self.path)
        return self._store

    def memory(self) -> LoadedProfile | None:
        """The loaded profile, read again if the file has changed. None if there is no store."""
        store = self.store()
        if store and not (self._loaded and self._loaded.revision == store.revision()):
            with store.transaction(writes=False):
                self._current(store)
        return self._loaded

    def invalidate(self) -> None:
        """Drop the loaded profile, as rows were deleted from the store directly."""
        self._loaded = None

    @contextmanager
    def changing(self) -> Iterator[LoadedProfile]:
        """Change the profile in one transaction, which makes a new revision."""
        with self.lock:
            store = self.made_store()
            try:
                with store.transaction():
                    loaded = self._current(store)
                    yield loaded
                    loaded.save_state()
            except BaseException:
                self.invalidate()  # the loaded copy may hold half of the failed change
                raise

    @contextmanager
    def snapshot(self) -> Iterator[LoadedProfile]:
        """Read one consistent state of the profile. With no file yet, it is a blank one."""
        from predictor.personal.loaded_profile import LoadedProfile
        from predictor.personal.store import Store

        with self.lock:
            if store := self.store():
                with store.transaction(writes=False):
                    yield self._current(store)
            else:
                with closing(Store(None)) as blank:
                    yield LoadedProfile(blank)

    def _follow_path(self) -> None:
        """Let go of a file that has lost its name, as all that is written to it would be lost."""
        if self._store and self._store.is_replaced():
            self.release()

    def _current(self, store: Store) -> LoadedProfile:
        from predictor.personal.loaded_profile import LoadedProfile

        if not self._loaded or self._loaded.revision != store.revision():
            try:
                self._loaded = LoadedProfile(store)
            except (ValueError, TypeError, AttributeError, OverflowError) as error:
                raise store.damaged(error) from error
        return self._loaded


class _UnpickledConnection(Connection):
    """The connection of all the unpickled copies of a profile, which is read once for them all."""

    def __init__(self, path: Path, has_file: bool) -> None:
        super().__init__(path)
        self._needed = path if has_file else None

    def close(self) -> None:
        self.release()

    def _follow_path(self) -> None:
        super()._follow_path()
        if self._needed and not self._store and not self._needed.exists():
            raise PredictorError(
                f"a pickled profile refers to {self._needed}, which does not exist here; "
                "for other machines, make a predictor with no profile"
            )


unpickled_connection = lru_cache(4)(_UnpickledConnection)


class _ForkGuard:
    """Closes every profile's file before a fork. Parent and child then each open their own.

    A child does not inherit file locks, but its copy of SQLite believes that it holds them. So an
    inherited connection loses writes, and so does a new one that is opened beside it.
    """

    def __init__(self) -> None:
        self._connections: WeakSet[Connection] = WeakSet()
        self._lock, self._held = threading.RLock(), ExitStack()

    def watch(self, connection: Connection) -> None:
        with self._lock:
            self._connections.add(connection)

    def before(self) -> None:
        """Wait for other threads to finish their changes, and keep them out until `after`."""
        self._lock.acquire()
        for connection in list(self._connections):
            self._held.enter_context(connection.lock)
            if connection.path:
                connection.release()

    def after(self) -> None:
        self._held.close()
        self._lock.release()


_fork_guard = _ForkGuard()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_fork_guard.before,
        after_in_parent=_fork_guard.after,
        after_in_child=_fork_guard.after,
    )
