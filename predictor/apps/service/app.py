"""The routes of the service.

The annotations here hold limits from `Settings` and must be evaluated at once, so this module does
without `from __future__ import annotations`.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import orjson
from anyio import CapacityLimiter, to_thread
from fastapi import Depends, FastAPI, Query, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel, Field, TypeAdapter
from starlette.types import ASGIApp, Lifespan

from predictor import Predictor, __version__
from predictor.apps.service import schemas
from predictor.apps.service.error_replies import Catalogue, bounded_body, refuse_in_json
from predictor.apps.service.languagetool.routes import ADD_ONS, languagetool_app
from predictor.apps.service.middleware import Middleware
from predictor.apps.service.reloading import LiveModels
from predictor.apps.service.search_page import add_page
from predictor.apps.service.settings import DEFAULT_K, MAX_INLINE_LENGTH, MAX_K
from predictor.threads import batches

T = TypeVar("T")
TURN = 2000  # characters of a batch that are corrected before other large requests get a turn
_REFUSED = {
    "description": "The request is malformed, is past a limit, or names an unknown catalogue.",
    "content": {"application/json": {"schema": TypeAdapter(schemas.Refusal).json_schema()}},
}


class SuggestionsResponse(JSONResponse):
    media_type = "application/x-suggestions+json"


def create_app(live: LiveModels, lifespan: Lifespan[FastAPI]) -> ASGIApp:
    """Build the application that answers from one worker's models."""
    api = FastAPI(
        title="predictor",
        summary="Spelling correction and completion for search queries.",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # both viewers load scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": _REFUSED},
    )
    api.state.catalogues = live.settings.catalogues
    refuse_in_json(api)
    add_page(api)
    _add_queries(api, live)
    _add_monitoring(api, live)
    api.mount("/v2", languagetool_app(live))
    app = Middleware(api, live)
    if origins := live.settings.allow_origin:
        return CORSMiddleware(app, origins, ("GET", "POST"), allow_origin_regex=ADD_ONS)
    return app


def _add_queries(api: FastAPI, live: LiveModels) -> None:
    settings = live.settings
    text = Query(max_length=settings.max_length, description="What was typed.")
    count = Query(ge=1, le=MAX_K, description="The most suggestions to return.")
    one_thread = CapacityLimiter(1)  # more would only take the GIL from the small requests

    class Batch(BaseModel):
        texts: list[Annotated[str, Field(max_length=settings.max_length)]] = Field(
            max_length=settings.max_batch
        )

    async def named(catalogue: Catalogue) -> Predictor:
        return live.for_queries(catalogue)

    chosen = Depends(named)

    async def answer(size: int, work: Callable[..., T], *arguments: Any) -> T:
        if size <= MAX_INLINE_LENGTH:
            return work(*arguments)
        return await to_thread.run_sync(work, *arguments, limiter=one_thread)

    @api.get("/v1/correct")
    async def correct(
        predictor: Annotated[Predictor, chosen], q: Annotated[str, text]
    ) -> schemas.Correction:
        """The best reading of a query, and a verdict on it."""
        return await answer(len(q), schemas.correction, predictor, q)

    body = {
        "required": True,
        "content": {"application/json": {"schema": Batch.model_json_schema()}},
    }

    @api.post(
        "/v1/correct", response_model=schemas.Corrections, openapi_extra={"requestBody": body}
    )
    async def correct_many(predictor: Annotated[Predictor, chosen], request: Request) -> Response:
        """The best reading and the verdict for each of several queries, in their order."""
        sent = await bounded_body(request, settings.max_body, "send smaller batches")
        texts = Batch.model_validate_json(sent).texts
        size = sum(map(len, texts)) + len(texts)
        chunks = [await answer(size, _corrected, predictor, turn) for turn in batches(texts, TURN)]
        return Response(b'{"results":[%b]}' % b",".join(chunks), media_type="application/json")

    @api.get("/v1/complete")
    async def complete(
        predictor: Annotated[Predictor, chosen],
        q: Annotated[str, text],
        k: Annotated[int, count] = DEFAULT_K,
    ) -> schemas.Completion:
        """Whole queries for what has been typed so far, best first."""
        return await answer(len(q), schemas.completion, predictor, q, k)

    @api.get(
        "/v1/opensearch", response_model=list[str | list[str]], response_class=SuggestionsResponse
    )
    async def opensearch(
        predictor: Annotated[Predictor, chosen],
        q: Annotated[str, text],
        k: Annotated[int, count] = DEFAULT_K,
    ) -> tuple[str, list[str]]:
        """Completions in the OpenSearch suggestions format, for a browser's address bar."""
        return await answer(len(q), schemas.opensearch, predictor, q, k)

    @api.get("/v1/score")
    async def score(
        predictor: Annotated[Predictor, chosen], q: Annotated[str, text]
    ) -> schemas.Score:
        """How likely the language model finds a text."""
        return await answer(len(q), schemas.score, predictor, q)


def _add_monitoring(api: FastAPI, live: LiveModels) -> None:
    @api.get("/healthz")
    async def health() -> schemas.Health:
        """A worker answers only once it has all its models."""
        return {"status": "ok", "loads": live.loads}

    @api.get("/metrics", include_in_schema=False)
    async def scrape() -> Response:
        return Response(live.metrics.scrape(), media_type=CONTENT_TYPE_LATEST)


def _corrected(predictor: Predictor, texts: list[str]) -> bytes:
    """The corrections of some texts, as the items of a JSON array.

    They are encoded here, in the thread, as encoding a large reply would stall the event loop.
    """
    return b",".join(orjson.dumps(schemas.correction(predictor, text)) for text in texts)
