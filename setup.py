"""Compile the kernels: every module that has a .pxd file of C types beside it."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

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
    kernel.extra_compile_args = FLAGS


class AllKernelsOrNone(build_ext):
    """Kernels call each other in C, so if one cannot be compiled, all run as plain Python."""

    def run(self):
        in_place = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"the kernels will run as plain Python: {error}")
            for kernel in self.extensions:
                file = self.get_ext_filename(kernel.name)
                Path(self.build_lib, file).unlink(missing_ok=True)
                if in_place:
                    Path(file).unlink(missing_ok=True)
            self.extensions = []


setup(
    packages=[*find_packages(include=["predictor", "predictor.*"]), "predictor.models"],
    ext_modules=kernels,
    cmdclass={"build_ext": AllKernelsOrNone},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
