"""A real Dask scheduler on loopback, with no workers."""

import pytest
from distributed import LocalCluster

from predictor import InputError, train
from predictor.lm.estimation import dask_counting


def test_a_scheduler_with_no_workers_is_reported(tmp_path, monkeypatch):
    """Before Python 3.11, the TimeoutError that Dask raises is not the built-in one."""
    (tmp_path / "text").write_text("The cat sat.")
    monkeypatch.setattr(dask_counting, "WAIT_SECONDS", 2)
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=0, **options)
    with cluster, pytest.raises(InputError, match="has no workers"):
        train(tmp_path / "text", scheduler=cluster.scheduler_address)
