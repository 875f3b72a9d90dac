"""Getting a model from its file to the workers, and replacing it while they run.

The workers map a private copy, since overwriting a mapped file crashes the processes that map it.
The main process makes that copy, and replaces it only with one that has answered a trial query.
"""

from __future__ import annotations

import gc
import logging
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from predictor import LanguageModel, ModelFileError, Predictor, PredictorError
from predictor.apps.service.metrics import Metrics
from predictor.files.archive import is_archive

POLL_SECONDS = 0.25
_SERVED = "served.model"

log = logging.getLogger("uvicorn.error")


class Publisher:
    """Watches the model file from the main process, and copies each good version for workers.

    With no `source`, the workers open the bundled model.
    """

    def __init__(self, source: Path | None, folder: Path) -> None:
        self.source, self.folder, self.metrics = source, folder, Metrics(folder)
        self.seen = _version(source) if source else None
        if source:
            self._publish(source)
        self.metrics.count_load(accepted=True)

    def refresh(self) -> None:
        if not self.source or (version := _version(self.source)) == self.seen:
            return
        self.seen = version
        try:
            self._publish(self.source)
        except Exception as error:  # whatever is wrong with the new model, the old one works
            log.warning("keeping the old model: %s", error)
            self.metrics.count_load(accepted=False)
        else:
            self.metrics.count_load(accepted=True)
        gc.collect()  # unmaps a model that was refused

    def _publish(self, source: Path) -> None:
        copy = self.folder / "candidate"
        try:
            shutil.copyfile(source, copy)
            if not is_archive(copy):
                LanguageModel.load(copy).save(copy)  # ARPA is read once, for all the workers
            _warmed(copy)
            gc.collect()  # unmaps the trial
            _put_in_service(copy)
        except PredictorError as error:
            raise ModelFileError(str(error).replace(str(copy), str(source))) from None
        finally:
            with suppress(OSError):  # it has moved, or Windows holds it while it is mapped
                copy.unlink()


class LiveModel:
    """A worker's current model, which `refresh` replaces when a new one is published.

    A request reads `predictor` once, so it finishes on the model that it began with.
    """

    def __init__(self, folder: Path) -> None:
        self.path, self.loads = folder / _SERVED, 1
        self.seen = _version(self.path)
        self.predictor = _warmed(self.path if self.seen else None)

    def refresh(self) -> None:
        if (version := _version(self.path)) in (self.seen, None):
            return
        self.seen = version
        try:
            self.predictor = _warmed(self.path)
        except (PredictorError, OSError) as error:
            log.warning("keeping the old model: %s", error)
        else:
            self.loads += 1
            gc.collect()  # the old model is unmapped only when its cycles go


@contextmanager
def polling(refresh: Callable[[], None]) -> Iterator[None]:
    """Call a function again and again, in a thread of its own."""
    stop = threading.Event()

    def poll() -> None:
        while not stop.wait(POLL_SECONDS):
            refresh()

    thread = threading.Thread(target=poll, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _put_in_service(copy: Path) -> None:
    try:
        copy.replace(copy.with_name(_SERVED))
    except PermissionError:  # Windows
        raise PredictorError(
            "this system cannot replace a model in use; restart the service"
        ) from None


def _warmed(path: Path | None) -> Predictor:
    """Load a predictor and run trial queries, so that no request waits for its lazy set-up."""
    predictor = Predictor.load(path)
    predictor.correct_query("a trail qeury")
    predictor.complete_query("a trial qeur")
    return predictor


def _version(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = os.stat(path)
        return status.st_ino, status.st_size, status.st_ctime_ns
    return None
