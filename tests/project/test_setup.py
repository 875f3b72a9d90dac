"""setup.py, on a tiny package of two kernels."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from support.needs import ROOT

pytestmark = pytest.mark.slow

BROKEN = 'cdef extern from "absent.h":\n    pass\n'


@pytest.fixture
def package(tmp_path, program):
    program("cc")
    shutil.copy(ROOT / "setup.py", tmp_path)
    package = tmp_path / "predictor"
    (package / "models").mkdir(parents=True)
    for name in ("__init__.py", "a.py", "a.pxd", "b.py", "b.pxd"):
        (package / name).touch()
    return package


def setup(folder, *arguments, **variables):
    command = [sys.executable, "setup.py", *arguments]
    return subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )


def test_all_kernels_or_none(tmp_path, package):
    def compiled():
        setup(tmp_path, "build_ext", "--inplace").check_returncode()
        return sorted(
            file.name[0] for file in tmp_path.rglob("*") if file.suffix in (".so", ".pyd")
        )

    assert compiled() == ["a", "a", "b", "b"]  # in the build's folder, and in place
    (package / "b.pxd").write_text(BROKEN)
    shutil.rmtree(tmp_path / "build" / "fast")
    for file in (tmp_path / "build").glob("lib*/predictor/b.*"):
        file.unlink()
    assert compiled() == []


def test_a_release_never_lacks_its_kernels(tmp_path, package):
    (package / "b.pxd").write_text(BROKEN)
    done = setup(tmp_path, "bdist_wheel", PREDICTOR_RELEASE="1")
    assert (done.returncode, "absent.h" in done.stderr) == (1, True)
    assert not list(tmp_path.rglob("*.whl"))


@pytest.mark.parametrize("release", ["0", "1"])
def test_only_a_release_uses_the_stable_abi(tmp_path, package, release):
    has_abi3 = sys.version_info >= (3, 11) and not sysconfig.get_config_var("Py_GIL_DISABLED")
    done = setup(tmp_path, "bdist_wheel", PREDICTOR_RELEASE=release)
    (wheel,) = tmp_path.glob("dist/*.whl")
    is_tagged, is_limited = "-cp311-abi3-" in wheel.name, "-DPy_LIMITED_API" in done.stdout
    assert is_tagged == is_limited == (release == "1" and has_abi3)
