"""Print the lowest version that pyproject.toml allows of each package, as pins for pip.

The `dev` extra is left out: its tools need later versions of some packages.
"""

import sys
from pathlib import Path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
requirements = settings["build-system"]["requires"] + settings["project"]["dependencies"]
for extra, packages in settings["project"]["optional-dependencies"].items():
    requirements += packages if extra != "dev" else []
for requirement in requirements:
    package, semicolon, marker = requirement.partition(";")
    if ">=" not in package:
        sys.exit(f"{requirement} has no lower bound")
    print(package.replace(">=", "==") + semicolon + marker)
