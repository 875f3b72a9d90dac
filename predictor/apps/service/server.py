"""Run the service under uvicorn, in one process or in several."""

from __future__ import annotations

import gc
import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from starlette.types import ASGIApp

from predictor import InputError
from predictor.apps.service.app import create_app
from predictor.apps.service.reloading import Publisher, polling
from predictor.apps.service.settings import Settings

DRAIN_SECONDS = 25  # within the 30 that Kubernetes allows
_HANDOVER = "PREDICTOR_SERVICE"  # uvicorn gives a worker nothing but a name to import
_SWITCH_SECONDS = 0.0005  # the longest that a batch keeps the GIL from a small request


def serve(
    model: Path | None,
    host: str,
    port: int,
    workers: int,
    settings: Settings,
    announce: Callable[[str], None],
) -> None:
    """Serve until a signal ends it, then finish the requests that are under way."""
    # uvicorn raises the signal again when it has drained; by default that would skip the clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with TemporaryDirectory(prefix="predictor-", ignore_cleanup_errors=True) as folder:
        publisher = Publisher(model, Path(folder))
        os.environ[_HANDOVER] = json.dumps([folder, asdict(settings)])
        port = _free_port(host, port)
        announce(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
        with polling(publisher.refresh):
            uvicorn.run(
                f"{__name__}:worker",
                factory=True,
                host=host,
                port=port,
                workers=workers,
                root_path=settings.root_path,
                ws="none",
                access_log=False,  # it would hold the queries
                log_level="warning",
                server_header=False,
                timeout_graceful_shutdown=DRAIN_SECONDS,
            )


def worker() -> ASGIApp:
    """Build the application in a worker process. uvicorn calls this by name."""
    folder, settings = json.loads(os.environ[_HANDOVER])
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # the collection after a reload then passes over the imported modules
    return create_app(Path(folder), Settings(**settings))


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
