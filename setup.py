"""Compile the kernels: every module that has a .pxd file of C types beside it.

Two environment variables change the build:

    PREDICTOR_BOUNDS_CHECKS=1   The kernels check every index.
    PREDICTOR_RELEASE=1         The wheel is for other people. It uses the stable ABI where Python
                                allows, and a kernel that does not compile is an error.
"""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CHECKED = os.environ.get("PREDICTOR_BOUNDS_CHECKS") == "1"
RELEASE = os.environ.get("PREDICTOR_RELEASE") == "1"
# The kernels take buffers, which joined the stable ABI in 3.11. Free-threaded Python lacks it.
ABI3 = RELEASE and sys.version_info >= (3, 11) and not sysconfig.get_config_var("Py_GIL_DISABLED")

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    "cpow": True,
    "wraparound": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
}
# No flag may ask for an instruction that some processors lack, as -mpopcnt and -march do.
GCC_FLAGS = ["-O3", "-g0"]
MSVC_FLAGS = ["/D__builtin_prefetch=(void)"]
# Cython's own support code is compiled once, as this module, and not into every kernel.
SHARED = "predictor._cython"
CORES = os.cpu_count() or 1


class AllKernelsOrNone(build_ext):
    """Kernels call each other in C, so if one cannot be compiled, all run as plain Python."""

    def run(self):
        in_place = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if RELEASE:
                raise
            self.warn(f"the kernels will run as plain Python: {error}")
            for kernel in self.extensions:
                file = self.get_ext_filename(kernel.name)
                Path(self.build_lib, file).unlink(missing_ok=True)
                if in_place:
                    Path(file).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self):
        """Translate to C only now, so that metadata and source archives are made at once."""
        translated = cythonize(
            self.extensions,
            build_dir="build/checked" if CHECKED else "build/fast",
            include_path=["."],
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED,
            nthreads=CORES,
        )
        sources = {kernel.name: kernel.sources for kernel in translated}
        is_msvc = self.compiler.compiler_type == "msvc"
        for kernel in self.extensions:
            kernel.sources = sources[kernel.name]
            kernel.extra_compile_args = MSVC_FLAGS if is_msvc else GCC_FLAGS
        self.parallel = CORES  # an editable install forgets this if it is given as an option
        super().build_extensions()


def extension(name, source):
    return Extension(
        name,
        [source],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
        py_limited_api=ABI3,
    )


def kernels():
    for path in sorted(Path("predictor").rglob("*.py")):
        if path.with_suffix(".pxd").exists():
            yield extension(".".join(path.with_suffix("").parts), path.as_posix())


if __name__ == "__main__":  # where processes are spawned, Cython's workers import this file
    setup(
        packages=[*find_packages(include=["predictor", "predictor.*"]), "predictor.models"],
        ext_modules=[extension(SHARED, SHARED.replace(".", "/") + ".c"), *kernels()],
        cmdclass={"build_ext": AllKernelsOrNone},
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if ABI3 else {},
    )
