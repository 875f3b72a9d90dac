"""Bounds on what one client's connection may hold: time, memory and a file descriptor.

uvicorn times a connection only between requests, and takes in headers of any size. It also loses
the body of a request that offers HTTP/2, as Java's client does by default. And it has no way to
answer without a task, which middleware.py's quick replies do not need.

uvicorn has no public hook for these, so this module extends a class from inside it. pyproject.toml
therefore caps uvicorn's version. Raise the cap once the service's tests pass on a newer one.
"""

from __future__ import annotations

import asyncio
import sys
from collections import OrderedDict
from functools import cache
from typing import ClassVar

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser, parse_url
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 1 << 16  # bytes in a request's URL and headers
MAX_PIPELINED = 1000  # requests that are sent ahead of their replies
PATIENCE_SECONDS = 10.0  # longer than the 5 that uvicorn waits between requests
MIN_BYTES = 10_000  # of a body or a reply, in that time
_SPARE_FILES = 100  # for the model, the metrics and the connections that are being accepted

_TOO_LARGE = b'{"error":"the URL and the headers may have %d bytes"}' % MAX_HEAD
_HEAD_REFUSED = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
    b"content-length: %d\r\nconnection: close\r\n\r\n%b" % (len(_TOO_LARGE), _TOO_LARGE)
)


class BoundedConnection(HttpToolsProtocol):
    """An HTTP connection that is closed if its client keeps the service waiting.

    It is reviewed every `PATIENCE_SECONDS`. If it is then the client's turn, a request must have
    been answered since the last review, or `MIN_BYTES` of a body or a reply must have moved.
    """

    _open: ClassVar[OrderedDict[BoundedConnection, None]] = OrderedDict()  # the stalest is first

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_size = self._progress = self._unsent = 0
        self._is_first = self._is_answered = False  # of the request that is being parsed
        self._next_review = self.loop.call_later(PATIENCE_SECONDS, self._review)
        self._open[self] = None
        if len(self._open) > max_connections():
            next(each for each in self._open if each._is_clients_turn())._drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_review.cancel()
        self._open.pop(self, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        """Parse no more than a head may still hold, as the parser keeps an unfinished header."""
        super().data_received(b"")  # stops the timer that runs between requests
        self._is_first = True
        while data and not self.transport.is_closing():
            if not (room := MAX_HEAD - self._head_size):
                self.transport.write(_HEAD_REFUSED)
                return self.transport.close()
            piece, data = data[:room], data[room:]
            self._head_size += len(piece)
            try:
                self.parser.feed_data(piece)
            except HttpParserUpgrade as offer:
                data = self._head_without_offer() + bytes(piece[offer.args[0] :]) + bytes(data)
                self.parser = HttpRequestParser(self)
            except HttpParserError:
                self.send_400_response("The request is not valid HTTP.")
            if len(self.pipeline) > MAX_PIPELINED:
                self._drop()

    def on_headers_complete(self) -> None:
        self._head_size, self._is_answered = 0, False
        if self.parser.should_upgrade():
            if self.parser.get_method() == b"CONNECT":
                raise HttpParserError("this is no proxy")
        elif reply := self._quick_reply():
            self._is_answered = True
            self.transport.write(reply)
            self.on_response_complete()
        else:
            self._unset_keepalive_if_required()  # a quick reply may just have set it
            super().on_headers_complete()
        self._is_first = False

    def on_message_complete(self) -> None:
        if not (self._is_answered or self.parser.should_upgrade()):
            super().on_message_complete()

    def on_body(self, body: bytes) -> None:
        self._head_size = 0  # what follows a chunk, such as a trailer, is bounded as a head is
        if not (self._is_answered or self.cycle.response_complete):  # or else it earns no time
            self._progress += len(body)
            super().on_body(body)

    def on_response_complete(self) -> None:
        self._progress = MIN_BYTES
        if self in self._open:
            self._open.move_to_end(self)
        super().on_response_complete()

    def _quick_reply(self) -> bytes | None:
        """The whole reply to an ordinary GET, if the application has one at once.

        Only the first request of each read gets one, so that other clients have their turns.
        """
        ask, parser = self.app_state.get("quick_reply"), self.parser
        is_busy = self.flow.write_paused or (self.cycle and not self.cycle.response_complete)
        is_ordinary = (
            parser.get_method() == b"GET"
            and parser.get_http_version() == "1.1"
            and parser.should_keep_alive()
            and [name for name, _ in self.headers].count(b"host") == 1
        )
        if is_busy or not (ask and self._is_first and is_ordinary):
            return None
        url = parse_url(self.url)
        if not (url.query and (reply := ask(url.path.decode("latin-1"), url.query))):
            return None
        headers = map(b"%b: %b\r\n".__mod__, self.server_state.default_headers + reply[0])
        return b"HTTP/1.1 200 OK\r\n%b\r\n%b" % (b"".join(headers), reply[1])

    def _head_without_offer(self) -> bytes:
        """The last request's head, without its offer of another protocol, to be parsed again."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        headers = (b"%b:%b\r\n" % each for each in self.headers if each[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(headers))

    def _is_clients_turn(self) -> bool:
        """Whether the service is waiting for the client to send a request or to read a reply."""
        is_at_work = self.cycle and not (self.cycle.more_body or self.cycle.response_complete)
        return not is_at_work or self.transport.get_write_buffer_size() > 0

    def _review(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        if self._is_clients_turn() and self._progress + max(self._unsent - unsent, 0) < MIN_BYTES:
            return self._drop()
        self._progress, self._unsent = 0, unsent
        self._next_review = self.loop.call_later(PATIENCE_SECONDS, self._review)

    def _drop(self) -> None:
        self._open.pop(self, None)
        self.transport.abort()  # `close` would wait until the client has read what is unsent


@cache
def max_connections() -> int:
    """How many connections a worker keeps open: as many as its limit on open files allows."""
    if sys.platform == "win32":
        return 400  # its `select` takes 512 sockets
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if files == resource.RLIM_INFINITY else max(files - _SPARE_FILES, files // 2)
