"""The outermost layer: it counts every request, and answers the commonest ones itself.

FastAPI's routing and validation take longer than the answer does. Through them, a short correction
costs 110 µs of processor time instead of 46, and a short completion 133 instead of 66 (with the
application called in-process). So a short query in the plainest form skips them. Any other request,
and so every refusal, is left to the application.

uvicorn's task and messages for a request cost as much again. So connections.py asks for such an
answer itself where it can, and writes it at once.
"""

from __future__ import annotations

import re
from time import perf_counter
from urllib.parse import unquote_to_bytes

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from predictor.apps.service import schemas
from predictor.apps.service.reloading import LiveModels
from predictor.apps.service.settings import DEFAULT_K, MAX_INLINE_LENGTH

_PLAIN_QUERY = re.compile(
    rb"(?:(?:q=([ -%'-~]*)|k=([1-9]\d?)|catalogue=([\w.-]*))(?:&|\Z))+"
).fullmatch
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_HEADERS = (b"content-type", b"application/json"), _NO_SNIFFING


class Middleware:
    def __init__(self, app: ASGIApp, live: LiveModels) -> None:
        self.app, self.live, self.root = app, live, live.settings.root_path
        self.max_length = min(MAX_INLINE_LENGTH, live.settings.max_length)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            if not self.live.settings.allow_origin:  # or else a layer outside this adds headers
                scope["state"]["quick_reply"] = self.quick_reply
            return await self.app(scope, receive, send)
        started, path, status = perf_counter(), scope["path"].removeprefix(self.root), 500
        if scope["method"] == "GET" and (reply := self.quick_reply(path, scope["query_string"])):
            await send({"type": "http.response.start", "status": 200, "headers": reply[0]})
            return await send({"type": "http.response.body", "body": reply[1]})
        try:
            status = await self._delegate(scope, receive, send)
        finally:
            self.live.metrics.count_request(path, status, perf_counter() - started)

    def quick_reply(
        self, path: str, query: bytes
    ) -> tuple[list[tuple[bytes, bytes]], bytes] | None:
        """The headers and the body for a GET of a short, plain correction or completion."""
        started = perf_counter()
        try:
            body = self._answer(path, query)
        except Exception:  # the application will meet the fault too, and report it
            return None
        if not body:
            return None
        self.live.metrics.count_request(path, 200, perf_counter() - started)
        return [*_HEADERS, (b"content-length", b"%d" % len(body))], body

    def _answer(self, path: str, query_string: bytes) -> bytes | None:
        if not (plain := _PLAIN_QUERY(query_string)):
            return None
        typed, k, catalogue = plain[1], int(plain[2] or DEFAULT_K), (plain[3] or b"").decode()
        if typed is None or (catalogue and catalogue not in self.live.settings.catalogues):
            return None
        predictor = self.live.for_queries(catalogue)
        query = unquote_to_bytes(typed.replace(b"+", b" ")).decode("utf-8", "replace")
        if len(query) > self.max_length:
            return None
        if path == "/v1/correct":
            return orjson.dumps(schemas.correction(predictor, query))
        if path == "/v1/complete":
            return orjson.dumps(schemas.completion(predictor, query, k))
        return None

    async def _delegate(self, scope: Scope, receive: Receive, send: Send) -> int:
        """Let the application answer, and return its status."""
        status = 500

        async def watched(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], _NO_SNIFFING]
            await send(message)

        await self.app(scope, receive, watched)
        return status
