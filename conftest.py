"""Each doctest runs in an empty folder, with a profile of its own."""

import pytest


@pytest.fixture(autouse=True)
def doctest_folder(request, tmp_path, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("PREDICTOR_PROFILE", str(tmp_path / "profile.db"))
