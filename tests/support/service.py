"""The real `predictor serve`, started on a free loopback port."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest


def eventually(condition):
    for _ in range(2400):
        with suppress(httpx.TransportError):
            if condition():
                return
        time.sleep(0.05)
    pytest.fail("it never happened")


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "predictor", "serve", "--port", "0", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            announced = process.stdout.readline()
            assert announced.startswith("serving on http://127.0.0.1:"), process.stdout.read()
            url = announced.split()[-1].rstrip("/")
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                eventually(lambda: client.get("/healthz").is_success)
                yield SimpleNamespace(url=url, process=process, get=client.get, client=client)
        finally:
            process.terminate()
