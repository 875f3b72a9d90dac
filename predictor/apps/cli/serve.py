"""`serve`."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

import click

from predictor import InputError
from predictor.apps.cli.options import model_option
from predictor.apps.cli.output import tell
from predictor.apps.service.settings import Settings
from predictor.errors import needs_extra

POSITIVE = click.IntRange(1)


@click.command()
@model_option
@click.option("--host", default="127.0.0.1", help="0.0.0.0 opens the service to other machines.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option("--workers", type=POSITIVE, default=1, help="Processes; they share one model.")
@click.option("--allow-origin", metavar="URL", multiple=True, help="A site whose pages may call.")
@click.option("--root-path", metavar="PATH", default="", help="The prefix that a proxy takes off.")
@click.option("--max-length", type=POSITIVE, default=Settings.max_length, help="Of a text.")
@click.option("--max-batch", type=POSITIVE, default=Settings.max_batch, help="Texts in a request.")
@click.option("--max-body", type=POSITIVE, default=Settings.max_body, help="Bytes in a request.")
def serve(
    model: str | None,
    host: str,
    port: int,
    workers: int,
    allow_origin: tuple[str, ...],
    root_path: str,
    **limits: Any,
) -> None:
    """Correct and complete search queries over HTTP. A replaced model file is taken up."""
    with needs_extra("serve"):
        from predictor.apps.service import server

    settings = Settings(
        allow_origin=tuple(map(_origin, allow_origin)),
        root_path=f"/{root_path.strip('/')}".rstrip("/"),
        **limits,
    )
    is_bundled = model is None or (model == "english" and not os.path.isfile(model))
    path = None if is_bundled else Path(str(model))
    server.serve(path, host, port, workers, settings, _announce)


def _origin(url: str) -> str:
    """An origin as browsers send it. Any other form would silently match nothing."""
    origin = url.rstrip("/").lower()
    if not re.fullmatch(r"\*|[a-z][a-z+.-]*://[^/*\s]+", origin):
        raise InputError(f"{url} is not an origin; give one such as https://shop.example, or *")
    return origin


def _announce(url: str) -> None:
    tell(f"serving on {url}")
