"""setup.py, on a tiny package of two kernels."""

import shutil
import subprocess
import sys

from support.needs import ROOT


def test_all_kernels_or_none(tmp_path, program):
    program("cc")
    shutil.copy(ROOT / "setup.py", tmp_path)
    package = tmp_path / "predictor"
    (package / "models").mkdir(parents=True)
    for name in ("__init__.py", "a.py", "a.pxd", "b.py", "b.pxd"):
        (package / name).touch()

    def compiled():
        command = [sys.executable, "setup.py", "build_ext", "--inplace"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return sorted(
            file.name[0] for file in tmp_path.rglob("*") if file.suffix in (".so", ".pyd")
        )

    assert compiled() == ["a", "a", "b", "b"]  # in the build's folder, and in place
    (package / "b.pxd").write_text('cdef extern from "absent.h":\n    pass\n')
    shutil.rmtree(tmp_path / "build" / "fast")
    for file in (tmp_path / "build").glob("lib*/predictor/b.*"):
        file.unlink()
    assert compiled() == []
