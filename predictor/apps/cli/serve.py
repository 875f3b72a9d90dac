"""`serve`."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

import click

from predictor import InputError, default_profile_path
from predictor.apps.cli.options import model_option, rescore_option
from predictor.apps.cli.output import tell
from predictor.apps.service.settings import Settings
from predictor.errors import needs_extra
from predictor.files.installed_languages import BUNDLED, absolute_model

POSITIVE = click.IntRange(1)


@click.command()
@model_option
@click.option("--catalogue", metavar="[NAME=]FILE", multiple=True, help="A model to serve by name.")
@rescore_option
@click.option("--host", default="127.0.0.1", help="0.0.0.0 opens the service to other machines.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option("--workers", type=POSITIVE, default=1, help="Processes; use one for each core.")
@click.option("--shared", is_flag=True, help="Map the models' files, so that workers share them.")
@click.option("--own-words", is_flag=True, help="Accept your profile's words in documents.")
@click.option("--language", metavar="CODE", default="en", help="The model's, for documents.")
@click.option("--allow-origin", metavar="URL", multiple=True, help="A site whose pages may call.")
@click.option("--root-path", metavar="PATH", default="", help="The prefix that a proxy takes off.")
@click.option("--max-length", type=POSITIVE, default=Settings.max_length, help="Of a query.")
@click.option("--max-batch", type=POSITIVE, default=Settings.max_batch, help="Queries in a batch.")
@click.option("--max-body", type=POSITIVE, default=Settings.max_body, help="Bytes in a batch.")
@click.option("--max-document", type=POSITIVE, default=Settings.max_document, help="Characters.")
def serve(
    model: str | None,
    catalogue: tuple[str, ...],
    host: str,
    port: int,
    workers: int,
    own_words: bool,
    language: str,
    allow_origin: tuple[str, ...],
    root_path: str,
    **others: Any,
) -> None:
    """Serve search boxes and LanguageTool's add-ons over HTTP."""
    with needs_extra("serve"):
        from predictor.apps.service import server

    files, catalogues = absolute_model(model), _catalogues(catalogue)
    is_bundled = files in (None, BUNDLED)
    settings = Settings(
        model=None if is_bundled else files,
        catalogues=catalogues,
        default="" if model else next(iter(catalogues), ""),
        profile=os.path.abspath(default_profile_path()) if own_words else None,
        language=_language(language, is_bundled),
        allow_origin=tuple(map(_origin, allow_origin)),
        root_path=f"/{root_path.strip('/')}".rstrip("/"),
        **others,
    )
    if own_words and "*" in settings.allow_origin:
        raise InputError("every site could find out your own words; name each with --allow-origin")
    server.serve(host, port, workers, settings, lambda url: tell(f"serving on {url}"))


def _catalogues(options: tuple[str, ...]) -> dict[str, str]:
    """The absolute path of each catalogue, by its name. A bare path is named by its stem."""
    paths: dict[str, str] = {}
    for option in options:
        named = re.fullmatch(r"([^=/\\]*)=(.*)", option)  # a folder's name may have "=" in it
        name, path = named.groups() if named else (Path(option).stem, option)
        if not (path and re.fullmatch(r"[\w.-]+", name)):
            raise InputError(
                f"--catalogue {option}: give NAME=FILE, with a name of letters, digits, _, - and ."
            )
        if name in paths:
            raise InputError(f"two catalogues are named {name}; name each with NAME=FILE")
        paths[name] = os.path.abspath(os.path.expanduser(path))  # not every shell expands NAME=~
    return paths


def _language(code: str, is_bundled: bool) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*", code):
        raise InputError(f"{code} is not a language code; give one such as de or pt-BR")
    if is_bundled and code.partition("-")[0] != "en":
        raise InputError(f"the bundled model is English; name a model for {code} with --model")
    return code


def _origin(url: str) -> str:
    """An origin as browsers send it. Any other form would silently match nothing."""
    origin = url.rstrip("/").lower()
    if not re.fullmatch(r"\*|[a-z][a-z+.-]*://[^/*\s]+", origin):
        raise InputError(f"{url} is not an origin; give one such as https://shop.example, or *")
    return origin
