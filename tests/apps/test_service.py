"""The real `predictor serve`, over loopback."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest.mock import Mock
from xml.etree import ElementTree

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from predictor import LanguageModel, Predictor, QuerySuggestion
from predictor.apps.service.app import create_app
from predictor.apps.service.reloading import LiveModels
from predictor.apps.service.settings import Settings
from support.service import eventually, serving

CATALOGUE = "Nespresso Vertuo coffee machine\nApple AirPods with a case\n" * 5
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, or replaces a mapped file")
BOOKS = "Moby Dick\nThe Wind in the Willows\n" * 5
LOG = {"nespresso vertuo": 30, "nespresso machine": 10}
ORIGIN = "https://shop.example"


def metric(service, name, **labels):
    families = text_string_to_metric_families(service.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def top_query(service, catalogue=None):
    """The most popular query, according to whichever worker takes a new connection."""
    named = f"&catalogue={catalogue}" if catalogue else ""
    reply = service.get(f"/v1/complete?q=&k=1{named}", headers={"connection": "close"})
    return reply.json()["suggestions"][0]["text"]


def workers_of(service):
    children = psutil.Process(service.process.pid).children()
    return [each for each in children if "--multiprocessing-fork" in each.cmdline()]


@pytest.fixture(scope="module")
def model(trained, tmp_path_factory):
    path = tmp_path_factory.mktemp("service") / "shop.model"
    trained(CATALOGUE, queries=LOG).save(path)
    return path


@pytest.fixture(scope="module")
def service(model):
    limits = ("--max-length", 300, "--max-batch", 50, "--max-body", 20_000)
    with serving("--model", model, *limits) as running:
        yield running


def test_offsets_come_in_both_units(service):
    reply = service.get("/v1/correct", params={"q": "😀 nespreso vertuo"}).json()
    (edit,) = reply["edits"]
    assert reply["text"] == "😀 nespresso vertuo"
    assert [edit[name] for name in ("start", "end", "start_utf16", "end_utf16")] == [2, 10, 3, 11]


def test_completion_in_both_forms(service):
    no_entry = {"source": "log", "name": None, "id": None}
    assert service.get("/v1/complete?q=nes&k=2").json()["suggestions"] == [
        {"text": "nespresso vertuo", "probability": 0.75, **no_entry},
        {"text": "nespresso machine", "probability": 0.25, **no_entry},
    ]
    reply = service.get("/v1/opensearch?q=+Nes&k=1")
    assert reply.json() == [" Nes", ["nespresso vertuo"]]
    assert reply.headers["content-type"] == "application/x-suggestions+json"
    described = ElementTree.fromstring(service.get("/opensearch.xml").content)
    assert described[-1].get("template") == service.url + "/v1/opensearch?q={searchTerms}"


def test_entries_keep_their_names_and_ids_and_opensearch_repeats_no_text(model, monkeypatch):
    found = [
        QuerySuggestion("emma", 0.5, "catalogue", "Emma", "1"),
        QuerySuggestion("emma", 0.3, "catalogue", "EMMA", "2"),
        QuerySuggestion("emil", 0.1, "catalogue", "Émil"),
        QuerySuggestion("empire", 0.1, "catalogue"),
    ]
    monkeypatch.setattr(Predictor, "complete_query", lambda _, typed, k=5: found[:k])
    app = httpx.ASGITransport(create_app(LiveModels(Settings(str(model)), Mock()), None))

    def get(path):
        with ThreadPoolExecutor() as pool:  # a browser test may hold this thread's event loop
            request = httpx.AsyncClient(transport=app).get(f"http://localhost{path}")
            return pool.submit(asyncio.run, request).result()

    for query in ("q=em", "q=em&x=1"):
        given = get(f"/v1/complete?{query}").json()["suggestions"]
        assert [QuerySuggestion(**each) for each in given] == found
    assert get("/v1/opensearch?q=em&k=2").json() == ["em", ["emma", "emil"]]
    schema = get("/openapi.json").json()["components"]["schemas"]["Suggestion"]
    for field in ("name", "id"):
        assert field in schema["required"]
        assert schema["properties"][field]["anyOf"] == [{"type": "string"}, {"type": "null"}]


@pytest.fixture(scope="module")
def books(trained, model):
    trained(BOOKS, queries={"moby dick": 9}).save(path := model.with_name("books.model"))
    return path


@pytest.fixture(scope="module")
def several(model, books):
    with serving(
        "--catalogue", model, "--catalogue", f"bücher={books}", "--catalogue", books
    ) as it:
        yield it


@pytest.mark.parametrize("route", ["correct", "complete", "opensearch", "score"])
@pytest.mark.parametrize("query", ["nespreso", "mobby+dick"])
def test_each_catalogue_answers_as_it_would_alone(service, several, route, query):
    def answer(running, parameters):
        return running.get(f"/v1/{route}?{parameters}").raise_for_status().json()

    forms = ["q={q}&catalogue={name}", "catalogue={name}&k=5&q={q}", "x=1&q={q}&catalogue={name}"]
    alone = answer(service, f"q={query}")
    other = answer(several, f"q={query}&catalogue=books")
    assert alone != other
    for name, expected in {"shop": alone, "": alone, "books": other, "bücher": other}.items():
        for form in forms:
            assert answer(several, form.format(q=query, name=name)) == expected


def test_a_batch_names_its_catalogue_in_the_url(several):
    reply = several.client.post("/v1/correct?catalogue=books", json={"texts": ["mobby dick"]})
    assert reply.json()["results"][0]["text"] == "moby dick"


@pytest.mark.parametrize(
    "path", ["/v1/correct", "/v1/complete", "/v1/opensearch", "/v1/score", "/", "/opensearch.xml"]
)
def test_an_unknown_catalogue_is_refused_with_the_names(service, several, path):
    for running, remedy in [(several, "shop, bücher, books"), (service, "none is served by name")]:
        reply = running.get(f"{path}?q=a&catalogue=secret")
        assert reply.status_code == 404
        assert reply.json()["error"].endswith(remedy)
        assert "secret" not in reply.text


def test_a_browser_is_told_of_the_catalogue_of_its_page(several):
    page = several.get("/?catalogue=bücher").text
    assert 'title="bücher" href="opensearch.xml?catalogue=b%C3%BCcher"' in page
    name, *_, search, suggest = ElementTree.fromstring(
        several.get("/opensearch.xml?catalogue=bücher").content
    )
    assert name.text == "bücher"
    assert search.get("template") == several.url + "/?catalogue=b%C3%BCcher&q={searchTerms}"
    assert "moby dick" in several.get(suggest.get("template").format(searchTerms="mob")).json()[1]


def test_with_no_name_the_model_answers_or_else_the_first_catalogue(several, model, books):
    assert top_query(several) == "nespresso vertuo"
    with serving("--catalogue", books, "--model", model) as both:
        assert (top_query(both), top_query(both, "books")) == ("nespresso vertuo", "moby dick")


def test_documents_are_not_checked_with_a_catalogue(several):
    form = {"language": "en-US", "text": "I beleive that the weather is fine."}
    (match,) = several.client.post("/v2/check", data=form).json()["matches"]
    assert match["replacements"][0]["value"] == "believe"


@pytest.mark.parametrize("workers", [1, 2])
def test_each_catalogue_reloads_by_itself(trained, model, books, tmp_path, workers):
    shop, books = (shutil.copy(each, tmp_path) for each in (model, books))
    with serving("--catalogue", shop, "--catalogue", books, "--workers", workers) as service:

        def loads(outcome):
            return metric(service, "predictor_model_loads_total", outcome=outcome) / workers

        eventually(lambda: loads("accepted") == 3)  # the third is the model for documents
        os.unlink(shop)
        eventually(lambda: loads("refused") == 1)
        trained(BOOKS, queries={"wind willows": 9}).save(books)
        eventually(lambda: loads("accepted") == 4)
        answers = {(top_query(service, "shop"), top_query(service, "books")) for _ in range(10)}
        assert answers == {("nespresso vertuo", "wind willows")}
        assert (loads("refused"), service.get("/healthz").json()["loads"]) == (1, 4)


def test_the_score_is_the_models(service, model):
    logprob = pytest.approx(LanguageModel.load(model).score("apple pie"))
    expected = {"logprob": logprob, "tokens": 3, "unknown": ["pie"]}
    assert service.get("/v1/score?q=apple+pie").json() == expected


@pytest.mark.parametrize("route", ["correct", "complete"])
@pytest.mark.parametrize(
    "query", ["", "nespreso+v", "a%2Bb%26c=d;e", "%ff%00%ed%a0%80", "%C3%A9%0A%"]
)
def test_the_short_cut_answers_as_the_application_does(service, route, query):
    quick, routed = (service.get(f"/v1/{route}?{extra}q={query}") for extra in ("", "x=1&"))
    assert quick.status_code == routed.status_code == 200
    assert quick.json() == routed.json()


@pytest.mark.parametrize("size", [0, 2, 50])
def test_a_batch_is_its_single_requests(service, size):
    texts = [f"nespreso {number} " * (number % 20) for number in range(size)]
    singles = [service.get("/v1/correct", params={"q": text}).json() for text in texts]
    assert service.client.post("/v1/correct", json={"texts": texts}).json() == {"results": singles}


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "/v1/correct", None, 422, "q: Field required"),
        ("GET", "/v1/correct?q=" + "a" * 301, None, 422, "300 characters"),
        ("GET", "/v1/complete?q=a&k=0", None, 422, "k: "),
        ("GET", "/v1/complete?q=a&k=101", None, 422, "100"),
        ("GET", "/docs", None, 404, "Not Found"),
        ("PUT", "/v1/correct", None, 405, "Not Allowed"),
        ("POST", "/v1/correct", '{"texts": [' + '"a",' * 50 + '"a"]}', 422, "50 items"),
        ("POST", "/v1/correct", '{"texts": ["' + "a" * 301 + '"]}', 422, "texts.0"),
        ("POST", "/v1/correct", '{"texts": ["\\ud800"]}', 422, "JSON"),
        ("POST", "/v1/correct", "[" * 5000, 422, "JSON"),
        ("POST", "/v1/correct", b"\xff", 422, "JSON"),
        ("POST", "/v1/correct", [b" " * 7000] * 3, 413, "20000 bytes"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_their_cause(service, method, path, body, status, cause):
    reply = service.client.request(method, path, content=body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]


def test_metrics_count_requests_and_hold_no_text(service):
    labels = {"route": "/v1/correct", "status": "2xx"}
    before = metric(service, "predictor_requests_total", **labels)
    for path in ("/v1/correct?q=secret", "/v1/correct?x&q=secret", "/secret"):
        service.get(path)
    assert metric(service, "predictor_requests_total", **labels) == before + 2
    assert "secret" not in service.get("/metrics").text


def test_metrics_add_up_all_the_workers(model):
    with serving("-m", model, "--workers", 2) as service:
        eventually(lambda: metric(service, "predictor_model_loads_total") == 2)
        for _ in range(20):
            top_query(service)
        route = {"route": "/v1/complete"}
        assert metric(service, "predictor_requests_total", status="2xx", **route) == 20
        assert metric(service, "predictor_request_seconds_bucket", le="+Inf", **route) == 20


def test_other_origins_are_allowed_only_when_named(service, model):
    def allowed(running, origin):
        reply = running.get("/v1/correct?q=a", headers={"origin": origin})
        return reply.headers.get("access-control-allow-origin")

    assert allowed(service, ORIGIN) is None
    with serving("-m", model, "--allow-origin", ORIGIN + "/", "--root-path", "spell/") as other:
        assert (allowed(other, ORIGIN), allowed(other, "https://else.example")) == (ORIGIN, None)
        assert f"{other.url}/spell/v1/opensearch" in other.get("/opensearch.xml").text


@pytest.mark.slow
def test_schemathesis_finds_no_fault(service, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json"]
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance"
    options = ["--checks", checks, "--max-examples", "20", "--seed", "1", "--phases", "fuzzing"]
    options += ["--suppress-health-check", "all"]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_a_replaced_model_is_taken_up_and_a_bad_one_is_not(trained, tmp_path, workers):
    path, stop = tmp_path / "live.model", Event()
    trained(CATALOGUE, queries=LOG).save(path)
    with serving("-m", path, "--workers", workers) as service, ThreadPoolExecutor() as pool:

        def ask():
            while not stop.is_set():
                assert top_query(service) in ("nespresso vertuo", "apple case")

        asking = pool.submit(ask)
        try:
            path.write_bytes(path.read_bytes()[:999])  # in place, as `cp` does it
            eventually(lambda: metric(service, "predictor_model_loads_total", outcome="refused"))
            assert top_query(service) == "nespresso vertuo"
            trained(CATALOGUE, queries={"apple case": 9}).save(path)
            eventually(lambda: all(top_query(service) == "apple case" for _ in range(20)))
        finally:
            stop.set()
        asking.result()


@pytest.mark.parametrize("options", [[], ["--shared"]])
def test_the_models_file_is_mapped_only_on_request(model, options):
    with serving("-m", model, *options) as service:
        mapped = {each.path for each in psutil.Process(service.process.pid).memory_maps()}
        assert (str(model) in mapped) == bool(options)


@posix
def test_a_replaced_model_is_let_go(trained, model, tmp_path):
    path = shutil.copy(model, tmp_path)
    with serving("-m", path, "--shared", "--no-rescore") as service:
        maps = psutil.Process(service.process.pid).memory_maps
        trained(CATALOGUE, queries={"apple case": 9}).save(path)
        eventually(lambda: top_query(service) == "apple case")
        eventually(lambda: sum(path in each.path for each in maps(grouped=False)) == 1)


def test_a_new_worker_waits_for_the_named_model(trained, tmp_path, monkeypatch):
    """With its file gone, "english" would be the name of the bundled model."""
    path, scratch = tmp_path / "english", tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.chdir(tmp_path)
    trained(CATALOGUE, queries=LOG).save(path)
    with serving("-m", "english", "--workers", 2) as service:
        eventually(lambda: metric(service, "predictor_model_loads_total") == 2)
        shutil.rmtree(*scratch.iterdir(), ignore_errors=True)
        eventually(lambda: len(list(scratch.glob("*/counter_*"))) == 2)
        path.unlink()
        eventually(lambda: metric(service, "predictor_model_loads_total", outcome="refused") == 2)
        first, second = workers_of(service)
        first.kill()
        assert any("waiting for the model" in line for line in service.process.stdout)
        assert {top_query(service) for _ in range(20)} == {"nespresso vertuo"}
        second.kill()
        trained(CATALOGUE, queries={"apple case": 9}).save(path)
        eventually(lambda: top_query(service) == "apple case")


@posix
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM"])
def test_no_worker_outlives_the_main_process(model, tmp_path, monkeypatch, ending):
    """One worker is serving, and the other is waiting for a model."""
    path, scratch = shutil.copy(model, tmp_path), tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with serving("-m", path, "--workers", 2) as service:
        eventually(lambda: metric(service, "predictor_model_loads_total") == 2)
        os.unlink(path)
        workers_of(service)[0].kill()
        assert any("waiting for the model" in line for line in service.process.stdout)
        service.process.send_signal(getattr(signal, ending))
        assert "Traceback" not in service.process.stdout.read()  # ends when all of them have
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", httpx.URL(service.url).port))
    assert not list(scratch.iterdir())


def test_a_large_request_holds_up_no_small_one(model):
    texts = ["nespreso vertou cofee machin aple airpod " * 24] * 400
    with serving("--model", model) as service, ThreadPoolExecutor() as pool:
        large = pool.submit(service.client.post, "/v1/correct", json={"texts": texts})
        answered = 0
        while not large.done():
            answered += service.get("/v1/correct?q=apple").is_success
        assert len(large.result().json()["results"]) == 400
        assert answered > 20


@posix
@pytest.mark.parametrize(("workers", "ending"), [(1, "SIGTERM"), (2, "SIGTERM"), (1, "SIGHUP")])
def test_a_signal_drains_and_nothing_is_left_behind(model, tmp_path, monkeypatch, workers, ending):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    body = b'{"texts": ["nespreso vertuo"]}'
    with serving("--model", model, "--workers", workers) as service:
        service.get("/v1/correct?q=secret")
        with socket.create_connection(("127.0.0.1", httpx.URL(service.url).port)) as slow:
            slow.sendall(
                b"POST /v1/correct HTTP/1.1\r\nhost: a\r\nexpect: 100-continue\r\n"
                b"content-length: %d\r\n\r\n" % len(body)
            )
            assert b"100 Continue" in slow.recv(999)
            service.process.send_signal(getattr(signal, ending))
            time.sleep(1)
            slow.sendall(body)
            assert b'"text":"nespresso vertuo"' in slow.makefile("rb").read()
        assert service.process.wait() == 0
        assert service.process.stdout.read() == ""
    assert not list(tmp_path.iterdir())  # neither its folder nor a profile


def test_what_cannot_be_served_is_one_line(cli, service, model, tmp_path):
    (tmp_path / "notes.txt").write_text("not a model")
    for options, cause in [
        (["-m", "missing.model"], "missing.model: No such file"),
        (["-m", "notes.txt"], "notes.txt"),
        (["-m", "notes.txt", "--workers", 2], "notes.txt"),
        (["-m", tmp_path], "is not a file"),
        (["-m", model, "--port", httpx.URL(service.url).port], "choose another"),
        (["--allow-origin", "shop.example"], "not an origin"),
        (["--catalogue", "missing.model"], "missing.model: No such file"),
        (["--catalogue", "./day=1/missing.model"], "day=1/missing.model: No such file"),
        (["--catalogue", model, "--catalogue", "a=notes.txt", "--workers", 2], "notes.txt"),
        (
            ["--catalogue", model, "--catalogue", "shop=other.model"],
            "two catalogues are named shop",
        ),
        (["--catalogue", f"my shop={model}"], "give NAME=FILE"),
        (["--catalogue", "my shop.model"], "give NAME=FILE"),
        (["--catalogue", f"={model}"], "give NAME=FILE"),
        (["--catalogue", "shop="], "give NAME=FILE"),
    ]:
        done = cli("serve", *options)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert cause in done.stderr
