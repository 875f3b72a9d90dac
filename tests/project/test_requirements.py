"""pyproject.toml declares each package that is imported, and gives each a lower bound."""

import ast
import re
import sys
from importlib.metadata import packages_distributions

from support.needs import ROOT

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = SETTINGS["project"]["optional-dependencies"]
FOR_USERS = SETTINGS["project"]["dependencies"] + [
    requirement for extra in EXTRAS.keys() - {"dev", "test"} for requirement in EXTRAS[extra]
]


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_packages():
    for path in ROOT.glob("predictor/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_import_is_declared():
    declared, providers = set(map(name_of, FOR_USERS)), packages_distributions()
    outside = set(imported_packages()) - sys.stdlib_module_names - {"predictor", "tomllib"}
    assert "numpy" in outside
    assert not {p for p in outside if declared.isdisjoint(map(name_of, [p, *providers.get(p, [])]))}


def test_every_requirement_has_a_lower_bound():
    everything = SETTINGS["build-system"]["requires"] + FOR_USERS + EXTRAS["test"] + EXTRAS["dev"]
    unbounded = [name_of(each) for each in everything if ">=" not in each.partition(";")[0]]
    assert unbounded == ["predictor-lm"]
