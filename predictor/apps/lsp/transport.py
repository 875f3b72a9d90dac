"""Messages on a byte stream.

The loop of pygls leaves a malformed request unanswered, drops a document that holds an invalid
byte, and trusts any Content-Length. This one hands it only whole, well-formed messages, and only
between `initialize` and `shutdown`.
"""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Iterator
from typing import Any, BinaryIO

from pygls.protocol import LanguageServerProtocol

from predictor.apps.exit_status import is_closed_pipe

PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS = -32700, -32600, -32602
NOT_INITIALIZED = -32002
_MAX_MESSAGE_LENGTH = 1 << 28
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,12})\s*$", re.IGNORECASE)
_INVALID_BYTE = re.compile("[\udc80-\udcff]")


class Transport:
    """Reads and writes JSON-RPC messages, each framed by a Content-Length header."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self.lock = threading.RLock()  # held while a message is dealt with
        self.is_initialized = self.is_shut_down = False

    def run(self, protocol: LanguageServerProtocol) -> None:
        protocol.set_writer(self, include_headers=False)
        for body in self._bodies():
            with self.lock:
                self._deliver(body, protocol)

    def send(self, **message: Any) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def write(self, data: bytes) -> None:
        self._outgoing.write(b"Content-Length: %d\r\n\r\n%b" % (len(data), data))
        self._outgoing.flush()

    def close(self) -> None:
        """Do nothing. pygls calls this, but the streams belong to the caller."""

    def _bodies(self) -> Iterator[bytes]:
        length = None
        for line in self._incoming:
            # The header is looked for at the line's end, where it stands after a miscounted body.
            if found := _LENGTH.search(line[-100:]):
                length = int(found[1])
            elif length is not None and not line.strip():
                if length <= _MAX_MESSAGE_LENGTH:
                    yield self._incoming.read(length)
                length = None

    def _deliver(self, body: bytes, protocol: LanguageServerProtocol) -> None:
        # An editor counts an invalid byte as one column, and "_" keeps its word from being fixed.
        text = _INVALID_BYTE.sub("_", body.decode("utf-8", "surrogateescape"))
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return self._refuse(None, PARSE_ERROR, "the message is not JSON")
        if not isinstance(message, dict):
            return self._refuse(None, INVALID_REQUEST, "the message is not an object")
        is_request = "id" in message and "result" not in message and "error" not in message
        if message.get("jsonrpc") != "2.0" or (is_request and "method" not in message):
            return self._refuse(message.get("id"), INVALID_REQUEST, "this is not JSON-RPC 2.0")
        method = message.get("method")
        if refusal := self._out_of_turn(method):
            return self._refuse(message["id"], *refusal) if is_request else None
        if method == "initialize" and isinstance(message.get("params"), dict):
            message["params"].pop("trace", None)  # pygls refuses the "compact" of VS Code
        if method in ("shutdown", "exit"):
            message.pop("params", None)  # Emacs and others send {} where null is due
        try:
            protocol.handle_message(protocol.structure_message(message))
        except Exception as error:
            if is_closed_pipe(error):
                raise
            if is_request:
                self._refuse(message["id"], INVALID_PARAMS, "the parameters do not fit the method")

    def _out_of_turn(self, method: object) -> tuple[int, str] | None:
        """The error for a method that the protocol does not allow at this stage."""
        if method == "exit":
            return None
        if self.is_shut_down:
            return INVALID_REQUEST, "the server has been shut down"
        if method == "initialize":
            return (INVALID_REQUEST, "it is initialized already") if self.is_initialized else None
        return None if self.is_initialized else (NOT_INITIALIZED, "send initialize first")

    def _refuse(self, id: Any, code: int, reason: str) -> None:
        self.send(id=id, error={"code": code, "message": reason})
