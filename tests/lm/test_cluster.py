"""A real Dask scheduler and two workers, on loopback."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client

from predictor import InputError, train
from predictor.lm.estimation import dask_counting
from support.corpora import image, prose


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
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path))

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

    def holds_counts():
        workers = client.scheduler_info()["workers"]
        doomed = next(at for at, worker in workers.items() if worker["name"] == "worker0")
        return any(key.startswith(("_count", "count")) for key in client.processing()[doomed])

    with ThreadPoolExecutor() as pool:
        training = pool.submit(train, files, min_count=2, scheduler=address)
        wait_until(holds_counts)
        first_worker.kill()
        assert image(training.result()) == image(train(files, min_count=2))
    with pytest.raises(InputError, match="standard input"):
        train("-", scheduler=address)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:x", "127.0.0.1", "127.0.0.1:99999", "a://b"])
def test_a_bad_address_is_refused(tmp_path, address):
    (tmp_path / "text").write_text("The cat sat.")
    with pytest.raises(InputError, match="not an address"):
        train(tmp_path / "text", scheduler=address)


def test_a_scheduler_that_stops_is_reported(cluster, tmp_path, monkeypatch):
    address, client, (scheduler, *_) = cluster
    client.close()
    (tmp_path / "text").write_text("The cat sat.")
    counts = dask_counting._counts
    monkeypatch.setattr(dask_counting, "WAIT_SECONDS", 3)
    monkeypatch.setattr(dask_counting, "_counts", lambda *a: (scheduler.kill(), counts(*a))[1])
    with pytest.raises(InputError, match="has stopped"):
        train(tmp_path / "text", scheduler=address)
