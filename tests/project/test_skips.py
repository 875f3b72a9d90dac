"""In CI a test may skip only for the evaluation sets, and only in a clone that has no ../shared."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from support.needs import ROOT

TESTS = """
import pytest

def test_sets(sets): ...
def test_program(program): program("a program that nobody has")
@pytest.mark.skipif(True, reason="a mark")
def test_mark(): ...
"""
OTHERS = {"test_program", "test_mark", "test_module"}


@pytest.mark.parametrize(
    ("ci", "folder", "failures"),
    [
        ("", "shared", set()),
        ("1", "elsewhere", OTHERS),
        ("1", "shared", OTHERS | {"test_sets"}),
        ("1", "shared/sets", OTHERS),
    ],
)
def test_which_skips_fail(tmp_path, monkeypatch, ci, folder, failures):
    tests = tmp_path / "clone" / "tests"
    shutil.copytree(ROOT / "tests" / "support", tests / "support")
    shutil.copy(ROOT / "tests" / "conftest.py", tests)
    (tests / "test_some.py").write_text(TESTS)
    (tests / "test_module.py").write_text("import pytest\npytest.importorskip('absent')\n")
    (tmp_path / folder).mkdir(parents=True)
    monkeypatch.delenv("PREDICTOR_SETS", raising=False)
    environment = os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"]
    command += ["--basetemp", tmp_path / "scratch"]
    done = subprocess.run(command, cwd=tests, env=environment, capture_output=True, text=True)
    assert set(re.findall(r"(?m)^(?:FAILED|ERROR) (?:\S+::)?(\w+)", done.stdout)) == failures
    assert done.returncode == bool(failures), done.stdout
