"""A profile's store, opened on first use, and the `LoadedProfile` that is kept in step with it.

Every Predictor has a connection, so SQLite and all that needs it are imported on first use.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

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

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._store, self._loaded, self._is_closed = None, None, True

    def store(self) -> Store | None:
        """The store, or None if the profile has no file or contents yet."""
        if not self._store and (self._is_closed or (self.path and os.path.exists(self.path))):
            return self.made_store()
        return self._store

    def made_store(self) -> Store:
        """The store, which is created if it does not exist yet."""
        from predictor.personal.store import Store

        if self._is_closed:
            raise PredictorError("this profile has been closed; open it again")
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

    def _current(self, store: Store) -> LoadedProfile:
        from predictor.personal.loaded_profile import LoadedProfile

        if not self._loaded or self._loaded.revision != store.revision():
            try:
                self._loaded = LoadedProfile(store)
            except (ValueError, TypeError, AttributeError, OverflowError) as error:
                raise store.damaged(error) from error
        return self._loaded
