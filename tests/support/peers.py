"""KenLM's Python module, which benchmarks/peers/install.sh puts beside KenLM's programs."""

import shutil
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

from support.needs import require


def kenlm_module():
    if "kenlm" not in sys.modules:
        peers = Path(require(shutil.which("build_binary"), "KenLM")).parents[1]
        folders = list(map(str, peers.glob("venv/lib/*/site-packages")))
        spec = require(PathFinder.find_spec("kenlm", folders), "KenLM's Python module")
        sys.modules["kenlm"] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules["kenlm"])
    return sys.modules["kenlm"]
