"""How a model travels to another process: as the name of its file, or else as its bytes."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from predictor.errors import ModelFileError
from predictor.files.archive import Archive
from predictor.lm.model import LanguageModel, bundled_archive, bundled_file, live_models

KEPT_MODELS = 4  # a worker keeps so many between its tasks, when nothing else refers to them


class Reference(NamedTuple):
    """What identifies a model in any process."""

    checksum: bytes
    path: str | None  # None for a model with no file; a bare name for a file of this package
    shared: bool

    @classmethod
    def to(cls, archive: Archive) -> Reference:
        path = archive.path
        if path and Path(path) == bundled_file(Path(path).name).absolute():
            path = Path(path).name  # another machine installs the package elsewhere
        return cls(archive.checksum, path, archive.shared)

    def opened(self) -> LanguageModel:
        """The model in the file, which must be the one that was pickled."""
        assert self.path
        try:
            if os.path.dirname(self.path):
                model = LanguageModel.load(self.path, shared=self.shared)
            else:
                model = LanguageModel(bundled_archive(self.path, self.shared))
        except (OSError, ModelFileError) as error:
            raise self._refusal(f"cannot be read here ({error})") from error
        if model.internals.archive.checksum != self.checksum:
            raise self._refusal("has changed since it was loaded")
        return model

    def _refusal(self, cause: str) -> ModelFileError:
        return ModelFileError(
            f"a pickled model refers to {self.path}, which {cause}; "
            "put the same file at that path, or load the model again and send that"
        )


class UnpickledModel(LanguageModel):
    """A model that opens its file when it is first used.

    Unpickling must not fail: a worker of `multiprocessing.Pool` would die, and the pool would wait
    for ever. And Dask's scheduler unpickles tasks only to pass them on.
    """

    def __init__(self, reference: Reference) -> None:
        self._reference = reference

    def __getattr__(self, name: str) -> Any:
        if name not in LanguageModel.__annotations__:
            raise AttributeError(f"'LanguageModel' object has no attribute {name!r}")
        with _lock:
            if name not in vars(self):
                vars(self).update(vars(self._reference.opened()))
        return vars(self)[name]

    def __reduce__(self) -> tuple[Callable[..., LanguageModel], tuple[Any, ...]]:
        return unpickled, tuple(self._reference)

    def __repr__(self) -> str:
        is_open = "internals" in vars(self)
        return super().__repr__() if is_open else f"<LanguageModel {self._reference.path!r}>"


_unpickled: WeakValueDictionary[Reference, LanguageModel] = WeakValueDictionary()
_kept: deque[LanguageModel] = deque(maxlen=KEPT_MODELS)
_lock = threading.RLock()


def _renew_lock() -> None:
    """A forked child does not have the thread that may hold the lock."""
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


def reduced(archive: Archive) -> tuple[Callable[..., LanguageModel], tuple[Any, ...]]:
    """`LanguageModel.__reduce__`."""
    return unpickled, (*Reference.to(archive), None if archive.path else bytes(archive.image))


def unpickled(
    checksum: bytes, path: str | None, shared: bool, image: bytes | None = None
) -> LanguageModel:
    """The model that was pickled. One that this process has already is not loaded again."""
    reference = Reference(checksum, path, shared)
    with _lock:
        model = _unpickled.get(reference)
        if model is None:
            for ours in filter(None, (each() for each in live_models.valuerefs())):
                if Reference.to(ours.internals.archive) == reference:
                    return ours
            model = LanguageModel(Archive.of_bytes(image)) if image else UnpickledModel(reference)
            _unpickled[reference] = model
        if model in _kept:
            _kept.remove(model)
        _kept.append(model)
    return model
