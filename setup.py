"""Compile the kernels: every module that has a .pxd file of C types beside it."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CHECKED = os.environ.get("PREDICTOR_BOUNDS_CHECKS") == "1"

if os.name == "nt":
    FLAGS = ["/D__builtin_prefetch=(void)", "/D__builtin_popcountll=__popcnt64"]
else:
    FLAGS = ["-O3", "-g0", *(["-mpopcnt"] if sysconfig.get_platform() == "linux-x86_64" else [])]

kernels = cythonize(
    [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()])
        for path in sorted(Path("predictor").rglob("*.py"))
        if path.with_suffix(".pxd").exists()
    ],
    build_dir="build/checked" if CHECKED else "build/fast",
    include_path=["."],
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "cdivision": True,
        "cpow": True,
        "wraparound": False,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
    },
)
for kernel in kernels:
    kernel.optional = True  # without a compiler they run as plain Python
    kernel.extra_compile_args = FLAGS

setup(
    packages=[*find_packages(include=["predictor", "predictor.*"]), "predictor.models"],
    ext_modules=kernels,
    options={"build_ext": {"parallel": os.cpu_count()}},
)
