"""A profile's store, opened when it is first needed, and a `Memory` that is kept in step with it.

Every Predictor has one, so the store and all that needs it are imported on first use.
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
    from predictor.personal.loaded_profile import Memory
    from predictor.personal.store import Store


class Connection:
    """The context managers take `lock`. For the other methods, the caller holds it."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.lock = path, threading.RLock()
        self._store: Store | None = None
        self._memory: Memory | None = None
        self._is_closed = False

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._store, self._memory, self._is_closed = None, None, True

    def store(self) -> Store | None:
        """The store, unless it has yet to be made."""
        if not self._store and (self._is_closed or (self.path and os.path.exists(self.path))):
            return self.made_store()
        return self._store

    def made_store(self) -> Store:
        from predictor.personal.store import Store

        if self._is_closed:
            raise PredictorError("this profile has been closed; open it again")
        self._store = self._store or Store(self.path)
        return self._store

    def memory(self) -> Memory | None:
        """The present contents, if there are any."""
        store = self.store()
        if store and not (self._memory and self._memory.revision == store.revision()):
            with store.transaction(writes=False):
                self._current(store)
        return self._memory

    def invalidate(self) -> None:
        """Rows have been deleted behind the memory's back, so it must be read again."""
        self._memory = None

    @contextmanager
    def changing(self) -> Iterator[Memory]:
        """One transaction, which makes a new revision."""
        with self.lock:
            store = self.made_store()
            try:
                with store.transaction():
                    memory = self._current(store)
                    yield memory
                    memory.save_state()
            except BaseException:
                self.invalidate()  # it may hold half of a change that the file does not
                raise

    @contextmanager
    def snapshot(self) -> Iterator[Memory]:
        """One state of the contents. A profile that has no file yet stands as a blank one."""
        from predictor.personal.loaded_profile import Memory
        from predictor.personal.store import Store

        with self.lock:
            if store := self.store():
                with store.transaction(writes=False):
                    yield self._current(store)
            else:
                with closing(Store(None)) as blank:
                    yield Memory(blank)

    def _current(self, store: Store) -> Memory:
        from predictor.personal.loaded_profile import Memory

        if not self._memory or self._memory.revision != store.revision():
            try:
                self._memory = Memory(store)
            except (ValueError, TypeError, AttributeError, OverflowError) as error:
                raise store.damaged(error) from error
        return self._memory
