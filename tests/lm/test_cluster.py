"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import subprocess
import sys
import time

import pytest
from distributed import Client, WorkerPlugin

from predictor import InputError, LanguageModel, ModelFileError, Predictor, count, train
from predictor.lm.estimation import dask_counting
from support.corpora import image, prose
from support.needs import ROOT
from support.workers import model_identity


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def cluster(tmp_path):
    def dask(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        command += ["--dashboard-address", "127.0.0.1:0"]
        paths = [*filter(None, [os.environ.get("PYTHONPATH")]), str(ROOT / "tests")]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
        processes.append(
            subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path, env=env)
        )

    processes, notice = [], tmp_path / "scheduler.json"
    try:
        dask("scheduler", "--port", "0", "--scheduler-file", notice)
        wait_until(lambda: notice.exists() and notice.read_text().endswith("}"))
        address = json.loads(notice.read_text())["address"]
        for name in "01":
            dask("worker", address, "--name", f"worker{name}", "--nthreads", "1", "--no-nanny")
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, 120)
            yield address, client, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_same_model_although_a_worker_is_killed(cluster, tmp_path):
    address, client, (_, first_worker, _) = cluster
    files = [tmp_path / f"part{n}.txt" for n in range(13)]
    for seed, file in enumerate(files):
        file.write_text(prose(4000 * bool(seed), seed))

    class Death(WorkerPlugin):
        """The worker ends itself, since a test that watched for the moment could miss it."""

        def setup(self, worker):
            self.is_doomed = worker.name == "worker0"

        def transition(self, key, start, finish, **_):
            if self.is_doomed and finish == "executing" and "dealt" in str(key):
                os._exit(9)

    client.register_plugin(Death())
    model = train(files, min_count=2, scheduler=address)
    assert first_worker.wait(120) == 9
    assert image(model) == image(train(files, min_count=2))
    with pytest.raises(InputError, match="standard input"):
        train("-", scheduler=address)


def test_every_option_gives_the_model_of_one_machine(cluster, tmp_path, monkeypatch):
    address, *_ = cluster
    monkeypatch.setattr(dask_counting, "RANGE_ROWS", 700)
    monkeypatch.setattr(dask_counting, "_FAN_IN", 2)
    files = [tmp_path / name for name in ("a.txt", "b.txt", "c.counts", "tiny.txt")]
    for seed, file in enumerate(files):
        file.write_text(prose(100, seed) + "\n\nIt is 5.\n" if seed < 3 else "Hi")
    count(files[2], tmp_path / "local.counts", order=6)
    count(files[2], tmp_path / "remote.counts", order=6, scheduler=address)
    assert (tmp_path / "remote.counts").read_bytes() == (tmp_path / "local.counts").read_bytes()
    (tmp_path / "local.counts").replace(files[2])
    for paths, options in [
        (files, {"cutoff": [0, 1, 2]}),
        (files, {"smoothing": "katz", "order": 3, "cutoff": 1}),
        (files, {"smoothing": "jelinek-mercer", "order": 2}),
        (files, {"order": 1}),
        (files, {"vocabulary": [*prose(9, 0).split(), "unused", "<number>"], "order": 2}),
        (files[:2], {"smoothing": "stupid", "alpha": 0.3, "tokenizer": "whitespace"}),
        (files[3:], {"order": 6}),
    ]:
        assert image(train(paths, scheduler=address, **options)) == image(train(paths, **options))
    files[3].write_text("")
    with pytest.raises(InputError, match="no words"):
        train(files[3], scheduler=address)


def test_workers_correct_and_score_with_a_pickled_model(cluster, trained, tmp_path):
    _, client, _ = cluster
    p, texts = Predictor.load(), ["I dont beleive it", "She is taller then her brothr."] * 3
    assert client.gather(client.map(p.correct, texts)) == list(map(p.correct, texts))
    for name in ("kept", "lost"):
        trained(f"The cat is {name}.").save(tmp_path / name)
    kept, lost = (LanguageModel.load(tmp_path / name) for name in ("kept", "lost"))
    assert client.gather(client.map(kept.score, texts)) == list(map(kept.score, texts))
    marks = set()
    for _ in range(6):
        marks.add(client.submit(model_identity, kept, pure=False).result())
    assert len(marks) == len({process for process, _ in marks})
    (tmp_path / "lost").unlink()
    with pytest.raises(ModelFileError, match="cannot be read here"):
        client.submit(lost.score, "the cat").result()


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:x", "127.0.0.1", "127.0.0.1:99999", "a://b"])
def test_a_bad_address_is_refused(tmp_path, address):
    (tmp_path / "text").write_text("The cat sat.")
    with pytest.raises(InputError, match="not an address"):
        train(tmp_path / "text", scheduler=address)


def test_a_scheduler_that_stops_is_reported(cluster, tmp_path, monkeypatch):
    address, client, (scheduler, *_) = cluster
    client.close()
    (tmp_path / "text").write_text("The cat sat.")
    outline = dask_counting.outline_of
    monkeypatch.setattr(dask_counting, "WAIT_SECONDS", 3)
    monkeypatch.setattr(dask_counting, "outline_of", lambda *a: (scheduler.kill(), outline(*a))[1])
    with pytest.raises(InputError, match="has stopped"):
        train(tmp_path / "text", scheduler=address)
