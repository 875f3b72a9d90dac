"""The main process: check the models and the port, and run the workers under uvicorn."""

from __future__ import annotations

import gc
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from starlette.types import ASGIApp

from predictor import InputError
from predictor.apps.service import worker
from predictor.apps.service.connections import BoundedConnection
from predictor.apps.service.metrics import Metrics
from predictor.apps.service.reloading import LiveModels, tried_predictor
from predictor.apps.service.settings import Settings

DRAIN_SECONDS = 25  # within the 30 that Kubernetes allows


def serve(
    host: str, port: int, workers: int, settings: Settings, announce: Callable[[str], None]
) -> None:
    """Serve until a signal ends it, then finish the requests that are under way."""
    # uvicorn raises the signal again when it has drained; by default that would skip the clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    gc.freeze()  # the collection after a reload then passes over the imported modules
    with TemporaryDirectory(prefix="predictor-", ignore_cleanup_errors=True) as folder:
        app: ASGIApp | str
        if workers == 1:
            app = worker.application(LiveModels(settings, Metrics(Path(folder))))
        else:
            for name in settings.files:  # a bad file is one error now, not one in each worker
                tried_predictor(settings, name)
            gc.collect()
            app = worker.hand_over(settings, folder)
        port = _free_port(host, port)
        announce(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
        uvicorn.run(
            app,
            factory=workers > 1,
            host=host,
            port=port,
            workers=workers,
            root_path=settings.root_path,
            http=BoundedConnection,
            ws="none",
            access_log=False,  # it would hold the queries
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )


def _free_port(host: str, port: int) -> int:
    """Check that a port is free, and return it. For 0, return any free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return trial.getsockname()[1]
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --host or --port"
        ) from None
