"""Print the lowest version that pyproject.toml allows of each package, as pins for pip.

Usage: lowest_pins.py [EXTRA ...]. What the build and the project need is always printed.
"""

import sys
from pathlib import Path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
requirements = settings["build-system"]["requires"] + settings["project"]["dependencies"]
for extra in sys.argv[1:]:
    requirements += settings["project"]["optional-dependencies"][extra]
for requirement in requirements:
    package, semicolon, marker = requirement.partition(";")
    if ">=" not in package:
        sys.exit(f"{requirement} has no lower bound")
    print(package.replace(">=", "==") + semicolon + marker)
