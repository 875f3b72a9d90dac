"""The routes under /v2. As in LanguageTool, a refusal is one line of plain text."""

from __future__ import annotations

import os
import re
import time
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, quote_from_bytes

import orjson
from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from predictor import InputError, PredictorError, __version__
from predictor.apps.exit_status import describe
from predictor.apps.service.error_replies import bounded_body
from predictor.apps.service.languagetool.documents import document_in
from predictor.apps.service.languagetool.languages import Languages
from predictor.apps.service.languagetool.matches import Choices, listed, matches
from predictor.apps.service.reloading import LiveModels, log
from predictor.apps.service.settings import Settings

MAX_MATCHES = 5000
# The origins of what a person has installed, which no web page can have. `app` is Obsidian's.
ADD_ONS = r"(?:(?:chrome|moz|safari-web)-extension|app)://[\w.-]+"
_BYTES_A_CHARACTER = 20  # an emoji takes 16 as escaped JSON in a form
_MAX_FIELDS, _OTHER_FIELDS_BYTES = 100, 1 << 16
_THREADS = 4  # so that a sentence need not wait for a book
_SOFTWARE = {  # a client with a typed model of the reply needs every one of these
    "name": "predictor",
    "version": __version__,
    "buildDate": time.strftime("%Y-%m-%d %H:%M:%S +0000", time.gmtime(os.path.getmtime(__file__))),
    "apiVersion": 1,
    "premium": False,
    "status": "",
}


def languagetool_app(live: LiveModels) -> ASGIApp:
    """The application to mount at /v2."""
    settings, threads = live.settings, CapacityLimiter(_THREADS)
    languages = Languages(live)
    max_body = _BYTES_A_CHARACTER * settings.max_document + _OTHER_FIELDS_BYTES

    async def check(request: Request) -> Response:
        _refuse_web_pages(request, settings)
        body = await bounded_body(request, max_body, "send the document in parts")
        fields = request.scope["query_string"] + b"&" + _encoded(request, bytes(body))
        reply = await to_thread.run_sync(_reply, languages, settings, fields, limiter=threads)
        return Response(reply, media_type="application/json")

    async def list_languages(_: Request) -> Response:
        offered = languages.offered()
        return JSONResponse(
            [{"name": x.name, "code": x.short_code, "longCode": x.code} for x in offered]
        )

    async def max_text_length(_: Request) -> Response:
        return PlainTextResponse(str(settings.max_document))

    routes = [
        Route("/check", check, methods=["GET", "POST"]),
        Route("/languages", list_languages),
        Route("/maxtextlength", max_text_length),
    ]
    app = Starlette(
        routes=routes, exception_handlers=dict.fromkeys((HTTPException, PredictorError), _refusal)
    )
    app.router.redirect_slashes = False
    return CORSMiddleware(app, allow_origin_regex=ADD_ONS, allow_methods=("GET", "POST"))


def _refuse_web_pages(request: Request, settings: Settings) -> None:
    """Refuse a page that the owner has not named, since replies show which words a person knows.

    Withholding the CORS header is not enough: a site can point its own name at this machine, and
    then counts as the same origin. But a browser names the origin in every POST. In a GET it
    need not, so that method is served only if the reply owes nothing to a profile.
    """
    origin = request.headers.get("origin")
    if origin and not (re.fullmatch(ADD_ONS, origin) or {origin, "*"} & {*settings.allow_origin}):
        raise HTTPException(403, "a web page may call only if --allow-origin names its site")
    if settings.profile and request.method != "POST":
        raise HTTPException(405, "with --own-words, send the form by POST", {"allow": "POST"})


def _encoded(request: Request, body: bytes) -> bytes:
    """The body as a proper form.

    LibreOffice 7.4, which sends no User-Agent, leaves its text as it is. Decoding that would cut it
    at an "&" and shift the offsets after a "%20". No encoded form has a space in it.
    """
    text, language, rest = body.rpartition(b"&language=")
    if text.startswith(b"text=") and b" " in text and "user-agent" not in request.headers:
        return quote_from_bytes(text, safe="=").encode() + language + rest
    return body


def _reply(languages: Languages, settings: Settings, fields: bytes) -> bytes:
    """The answer to a check, from the fields of its form."""
    form = _form(fields)
    if "language" not in form:
        raise InputError("give language, and text or data, as a URL-encoded form")
    document = document_in(form)
    if document.size > settings.max_document:
        raise HTTPException(
            413, f"a document may have {settings.max_document} characters; send it in parts"
        )
    language = languages.chosen(form["language"], listed(form, "preferredVariants"), document.text)
    predictor = languages.predictor_for(language)
    found: list[dict[str, Any]] = []
    if form.get("mode") != "textLevelOnly":  # add-ons ask for that as well, and show both replies
        found += islice(matches(predictor, document, language, Choices(form)), MAX_MATCHES + 1)
    named = {"name": language.name, "code": language.code}
    return orjson.dumps(
        {
            "software": _SOFTWARE,
            "warnings": {"incompleteResults": len(found) > MAX_MATCHES},
            "language": {**named, "detectedLanguage": {**named, "confidence": 1.0}},
            "matches": found[:MAX_MATCHES],
        }
    )


def _form(fields: bytes) -> dict[str, str]:
    try:
        pairs = parse_qsl(fields.decode(), True, errors="strict", max_num_fields=_MAX_FIELDS)
    except UnicodeError:  # a guess at the characters would shift the offsets
        raise InputError("the form must be in UTF-8") from None
    except ValueError:
        raise InputError(f"the form may have {_MAX_FIELDS} fields; write & as %26") from None
    return dict(pairs)


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return PlainTextResponse(f"Error: {error.detail}", error.status_code, error.headers)
    if isinstance(error, InputError):
        return PlainTextResponse(f"Error: {error}", 400)
    log.error(describe(error))  # it may name the server's files, which are not for a caller
    return PlainTextResponse("Error: the text could not be checked; the server's log says why", 500)
