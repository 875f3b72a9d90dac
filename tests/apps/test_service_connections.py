"""What one connection may hold. Reviews are called by the tests, so that none waits for a clock."""

import asyncio
import socket
import sys
from contextlib import ExitStack
from unittest.mock import Mock

import httpx
import psutil
import pytest
import uvicorn
from uvicorn.server import ServerState

from predictor.apps.service import connections
from predictor.apps.service.connections import MAX_HEAD, MAX_PIPELINED, MIN_BYTES
from support.service import serving

GET = b"GET / HTTP/1.1\r\nhost: a\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nhost: a\r\ncontent-length: 999999\r\n\r\n"
QUICK = b"GET /quick?q=a HTTP/1.1\r\nhost: a\r\n\r\n"
CHUNKED = b"POST / HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n"


async def application(scope, receive, send):
    if scope["path"] == "/slow":
        await asyncio.Event().wait()
    while scope["path"] != "/refuse" and (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


def quick_reply(path, query):
    return ([(b"content-length", b"%d" % len(query))], query) if path == "/quick" else None


class Client:
    """The other end of a connection that has no socket."""

    def __init__(self, loop):
        self.loop, self.received, self.is_closed, self.unread = loop, b"", False, 0
        config = uvicorn.Config(application, ws="none", log_config=None, proxy_headers=False)
        state = {"quick_reply": quick_reply}
        self.connection = connections.BoundedConnection(config, ServerState(), state, loop)
        transport = Mock(
            write=self._receive,
            close=self._close,
            abort=self._close,
            is_closing=lambda: self.is_closed,
            get_write_buffer_size=lambda: self.unread,
            get_extra_info=lambda *_: None,
        )
        self.connection.connection_made(transport)

    def send(self, data):
        self.connection.data_received(data)
        self.loop.run_until_complete(asyncio.sleep(0))

    def survives_review(self):
        self.connection._review()
        return not self.is_closed

    def _receive(self, data):
        self.received += data

    def _close(self):
        self.is_closed = True


@pytest.fixture
def connect():
    loop = asyncio.new_event_loop()
    yield lambda: Client(loop)
    connections.BoundedConnection._open.clear()
    for task in asyncio.all_tasks(loop):
        task.cancel()
    loop.run_until_complete(asyncio.sleep(0))
    loop.close()


@pytest.mark.parametrize(
    ("sent", "survives"),
    [
        (b"", False),
        (GET[:-2] + b"x: " + b"y" * 2 * MIN_BYTES, False),
        (POST + b"x" * (MIN_BYTES - 1), False),
        (POST + b"x" * MIN_BYTES, True),
        (GET, True),
        (QUICK, True),
    ],
    ids=["nothing", "half a head", "a trickle", "a steady body", "a request", "a quick one"],
)
def test_a_connection_stays_while_its_client_gets_on(connect, sent, survives):
    client = connect()
    client.send(sent)
    assert client.survives_review() == survives
    assert not client.survives_review()


@pytest.mark.parametrize(
    ("reads", "statuses"),
    [
        ([QUICK, GET, QUICK], [200, 204, 200]),
        ([QUICK[:9], QUICK[9:]], [200]),
        ([QUICK + QUICK], [200, 204]),
        ([GET.replace(b"/ ", b"/slow "), QUICK], []),
        ([QUICK[:-2] + b"content-length: 2\r\n\r\n", b"xy", GET], [200, 204]),
        ([QUICK[:-2] + b"connection: close\r\n\r\n"], [204]),
        ([QUICK.replace(b"1.1", b"1.0")], [204]),
        ([QUICK.replace(b"GET", b"HEAD")], [204]),
    ],
    ids=["in turn", "in pieces", "pipelined", "behind another", "a body", "closing", "old", "HEAD"],
)
def test_only_an_ordinary_request_gets_a_quick_reply_and_never_out_of_turn(
    connect, reads, statuses
):
    client = connect()
    for data in reads:
        client.send(data)
    assert [int(reply[:3]) for reply in client.received.split(b"HTTP/1.1 ")[1:]] == statuses


def test_a_slow_request_behind_a_quick_one_is_not_timed_as_idle(connect):
    client = connect()
    client.send(QUICK + GET.replace(b"/ ", b"/slow "))
    assert client.received.endswith(b"\r\n\r\nq=a")
    assert client.connection.timeout_keep_alive_task is None


def test_a_client_that_does_not_read_gets_no_quick_reply(connect):
    client = connect()
    client.connection.pause_writing()
    client.send(QUICK)
    assert not client.received


def test_a_client_is_not_blamed_for_a_slow_answer(connect):
    client = connect()
    client.send(GET.replace(b"/ ", b"/slow "))
    assert all(client.survives_review() for _ in range(3))


def test_a_refused_body_earns_no_time(connect):
    client = connect()
    client.send(POST.replace(b"/ ", b"/refuse "))
    assert client.survives_review()
    client.send(b"x" * 2 * MIN_BYTES)
    assert not client.survives_review()


def test_a_reply_must_be_read(connect):
    client = connect()
    client.send(GET)
    client.unread = 5 * MIN_BYTES
    assert client.survives_review()
    client.unread -= MIN_BYTES
    assert client.survives_review()
    assert not client.survives_review()


@pytest.mark.parametrize("piece", [1000, 1 << 18])
@pytest.mark.parametrize(("size", "status"), [(MAX_HEAD, b"204"), (MAX_HEAD + 1, b"431")])
def test_the_limit_on_a_head_is_exact(connect, piece, size, status):
    client, head = connect(), (GET[:-2] + b"x: ").ljust(size - 4, b"y") + b"\r\n\r\n"
    client.send(GET)
    for at in range(0, size, piece):
        client.send(head[at : at + piece])
    assert client.received.rpartition(b"HTTP/1.1 ")[2][:3] == status


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /" + b"a" * MAX_HEAD,
        GET[:-2] + b"a: b\r\n" * MAX_HEAD,
        CHUNKED + b"1\r\na\r\n0\r\n" + b"a: b\r\n" * MAX_HEAD,
        GET * (MAX_PIPELINED + 2),
    ],
    ids=["a URL", "headers", "trailers", "requests"],
)
def test_nothing_piles_up(connect, sent):
    client = connect()
    client.send(sent)
    assert client.is_closed


@pytest.mark.parametrize("piece", [1, 1000])
def test_a_request_that_offers_http_2_keeps_its_body(connect, piece):
    offer = b"connection: upgrade\r\nUpgrade: h2c\r\n"
    head = b"POST / HTTP/1.1\r\nhost: a\r\n" + offer + b"content-length: 4\r\n\r\n"
    client, sent = connect(), head + b"body" + GET
    for at in range(0, len(sent), piece):
        client.send(sent[at : at + piece])
    client.send(b"")
    assert (client.received.count(b"HTTP/1.1 204"), client.is_closed) == (2, False)


@pytest.mark.parametrize(
    "sent", [b"CONNECT a:1 HTTP/1.1\r\n\r\n", b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", b"\x16\x03"]
)
def test_what_is_not_a_plain_request_is_refused(connect, sent):
    client = connect()
    client.send(sent)
    assert (client.received[:12], client.is_closed) == (b"HTTP/1.1 400", True)


def test_the_stalest_idle_connection_makes_room(connect, monkeypatch):
    monkeypatch.setattr(connections, "max_connections", lambda: 3)
    waiting, active, silent = connect(), connect(), connect()
    waiting.send(GET.replace(b"/ ", b"/slow "))
    active.send(GET)
    new = connect()
    assert [each for each in (waiting, active, silent, new) if each.is_closed] == [silent]


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
@pytest.mark.slow
def test_the_real_service_outlasts_silent_connections_and_long_headers():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, limits[1]))
        service = stack.enter_context(serving())
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        assert psutil.Process(service.process.pid).rlimit(resource.RLIMIT_NOFILE)[0] == 200

        address = "127.0.0.1", httpx.URL(service.url).port
        for _ in range(25):
            silent = [stack.enter_context(socket.create_connection(address)) for _ in range(10)]
            assert service.get("/healthz", headers={"connection": "close"}).is_success
        reply = service.get("/healthz", headers={"x": "y" * MAX_HEAD})
        assert (reply.status_code, "65536 bytes" in reply.json()["error"]) == (431, True)
        silent[-1].settimeout(120)
        assert silent[-1].recv(1) == b""
