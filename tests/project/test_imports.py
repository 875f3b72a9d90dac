"""Every module of the model recipe and of the benchmarks can be imported.

No extra installs PyTorch, so a mock stands in for it. Our own names are checked, and not its names.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import predictor
from support.needs import ROOT

MOCK_TORCH = """
import sys
from unittest.mock import Mock
sys.modules["torch"] = sys.modules["torch.nn"] = torch = Mock(Module=object)
torch.nn = torch
"""


@pytest.mark.parametrize("folder", ["models/recipe", "benchmarks"])
def test_every_module_imports(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    modules = [name.removesuffix(".__init__") for name in names]
    assert len(modules) > 5
    command = [sys.executable, "-c", f"{MOCK_TORCH}import {', '.join(modules)}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.kernels
def test_the_build_under_test_is_the_one_that_is_imported():
    """CI names its bounds-checked build, which the clone must not hide."""
    build = os.environ.get("PREDICTOR_CHECKED_BUILD", ROOT)
    assert Path(predictor.__file__).resolve().parents[1] == Path(build).resolve()
