"""setup.py, on a tiny package of two kernels."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile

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

    assert compiled() == list("__aabb")  # with _cython; in the build's folder, and in place
    (package / "b.pxd").write_text(BROKEN)
    shutil.rmtree(tmp_path / "build" / "fast")
    for file in (tmp_path / "build").glob("lib*/predictor/b.*"):
        file.unlink()
    assert compiled() == []


def test_cythons_workers_may_be_spawned(tmp_path, package):
    """They are on macOS and Windows, where each imports setup.py again."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(
        "import multiprocessing\nmultiprocessing.set_start_method('spawn')\n"
    )
    done = setup(tmp_path, "build_ext", "--inplace", PYTHONPATH="site", PREDICTOR_RELEASE="1")
    assert done.returncode == 0, done.stderr
    subprocess.run([sys.executable, "-c", "import predictor.a"], cwd=tmp_path, check=True)


def test_the_recipe_is_in_the_source_archive_and_not_in_a_wheel(tmp_path, package):
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "models" / "recipe" / "stages").mkdir(parents=True)
    for name in ("__init__.py", "a.model", "recipe/__init__.py", "recipe/stages/__init__.py"):
        (tmp_path / "models" / name).touch()
    setup(tmp_path, "sdist").check_returncode()
    with tarfile.open(*tmp_path.glob("dist/*.tar.gz")) as archive:
        assert any(name.endswith("recipe/stages/__init__.py") for name in archive.getnames())
    done = setup(tmp_path, "bdist_wheel")
    assert (done.returncode, "would be ignored" in done.stderr) == (0, False)
    with zipfile.ZipFile(*tmp_path.glob("dist/*.whl")) as wheel:
        found = {name for name in wheel.namelist() if "models/" in name}
    assert found == {"predictor/models/__init__.py", "predictor/models/a.model"}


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
