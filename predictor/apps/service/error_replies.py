"""Replies to bad requests: a 4xx status, and one line of JSON that never echoes the request."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request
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
        return JSONResponse({"error": error.detail}, error.status_code, headers)

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(ValidationError)
    async def invalid(_: Request, error: RequestValidationError | ValidationError) -> JSONResponse:
        first: Mapping[str, Any] = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if part != "query") or "body"
        message = f"{place}: {first['msg']}"
        if first["type"] == "string_too_long":  # the one refusal that a search box shows to people
            limit, name = first["ctx"]["max_length"], "the query" if place == "q" else place
            message = f"{name} has more than {limit:,} characters; shorten it"
        return JSONResponse({"error": message}, 422)


async def bounded_body(request: Request, max_bytes: int, remedy: str) -> bytearray:
    """Read a request's body, and refuse it with a 413 as soon as it passes `max_bytes`."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > max_bytes:
                raise HTTPException(413, f"the body may have {max_bytes} bytes; {remedy}")
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    return body


async def _known_catalogue(
    request: Request,
    catalogue: Annotated[str, Query(description="The name of the catalogue to ask.")] = "",
) -> str:
    if catalogue and catalogue not in (names := request.app.state.catalogues):
        remedy = f"choose one of {', '.join(names)}" if names else "none is served by name"
        raise HTTPException(404, f"there is no such catalogue; {remedy}")
    return catalogue


Catalogue = Annotated[str, Depends(_known_catalogue)]  # a route's parameter: a known name, or ""


def _methods(app: FastAPI, request: Request) -> str:
    """The methods of all the routes with this path. Starlette names those of the first alone."""
    routes = (route for route in app.routes if route.matches(request.scope)[0] != Match.NONE)
    return ", ".join(sorted({m for route in routes for m in getattr(route, "methods", ())}))
