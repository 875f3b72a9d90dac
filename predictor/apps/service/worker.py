"""The life of a worker: it starts once it has its models, and ends when the main process does."""

from __future__ import annotations

import gc
import json
import multiprocessing
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

from starlette.types import ASGIApp

from predictor import PredictorError
from predictor.apps.exit_status import describe
from predictor.apps.service.app import create_app
from predictor.apps.service.metrics import Metrics
from predictor.apps.service.reloading import LiveModels, log, stamps
from predictor.apps.service.settings import Settings

POLL_SECONDS = 0.25
_RETRY_SECONDS = 30  # for a file that has not changed: the fault may have been the disk's
_HANDOVER = "PREDICTOR_SERVICE"  # uvicorn gives a worker nothing but a name to import
_SWITCH_SECONDS = 0.0005  # the longest that a batch keeps the GIL from a small request


def application(live: LiveModels) -> ASGIApp:
    """One worker's application, with a thread that looks after its models and its metrics."""
    stop = threading.Event()

    def poll() -> None:
        while not stop.wait(POLL_SECONDS):
            live.metrics.restore()
            live.refresh()

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        thread = threading.Thread(target=poll, daemon=True)
        thread.start()
        yield
        stop.set()
        thread.join()
        if (main := multiprocessing.parent_process()) and not main.is_alive():
            shutil.rmtree(live.metrics.folder, ignore_errors=True)  # it had no time to

    sys.setswitchinterval(_SWITCH_SECONDS)
    return create_app(live, lifespan)


def hand_over(settings: Settings, folder: str) -> str:
    """Leave the settings where child processes find them, and return the name that they call."""
    os.environ[_HANDOVER] = json.dumps([folder, asdict(settings)])
    return f"{__name__}:{child_application.__name__}"


def child_application() -> ASGIApp:
    """The application of a worker that is a process of its own."""
    folder, settings = json.loads(os.environ[_HANDOVER])
    # uvicorn's handlers only set a flag, which nothing reads until the worker serves.
    handlers = {
        each: signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGTERM)
    }
    threading.Thread(target=_end_with_main_process, daemon=True).start()
    gc.freeze()  # as the main process does
    live = _awaited_models(Settings(**settings), Metrics(Path(folder)))
    for each, handler in handlers.items():
        signal.signal(each, handler)
    return application(live)


def _end_with_main_process() -> None:
    """Wait until the main process has ended, even by SIGKILL, and then stop as if told to."""
    if main := multiprocessing.parent_process():
        main.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _awaited_models(settings: Settings, metrics: Metrics) -> LiveModels:
    """The models, as soon as every file is usable. Until then, other workers take the requests."""
    while True:
        versions = stamps(settings)
        try:
            return LiveModels(settings, metrics)
        except (PredictorError, OSError) as error:
            log.warning("a new worker is waiting for the model: %s", describe(error))
            metrics.count_load(accepted=False)
        for _ in range(int(_RETRY_SECONDS / POLL_SECONDS)):
            time.sleep(POLL_SECONDS)
            if stamps(settings) != versions:
                break
