"""Requests that cannot be answered get a 4xx, and one line in JSON that repeats none of them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match


def refuse_in_json(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> JSONResponse:
        headers = {"allow": _methods(app, request)} if error.status_code == 405 else None
        return _refusal(error.status_code, error.detail, headers)

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(ValidationError)
    async def invalid(_: Request, error: RequestValidationError | ValidationError) -> JSONResponse:
        first: Mapping[str, Any] = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if part != "query") or "body"
        return _refusal(422, f"{place}: {first['msg']}")


async def bounded_body(request: Request, most: int) -> bytearray:
    """The body, of which no more is read than is allowed."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise HTTPException(413, f"the body may have {most} bytes; send smaller batches")
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    return body


def _methods(app: FastAPI, request: Request) -> str:
    """The methods of all the routes with this path. Starlette names those of the first alone."""
    routes = (route for route in app.routes if route.matches(request.scope)[0] != Match.NONE)
    return ", ".join(sorted({m for route in routes for m in getattr(route, "methods", ())}))


def _refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": message}, status, headers)
